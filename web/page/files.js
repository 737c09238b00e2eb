// Files in and out. Those that come together are handed over together, and none is kept by its name.

import { lend, tell } from "./events.js";

const MOST_BYTES = 256 << 20;

async function takeIn(how, list) {
  const files = [...list];
  const huge = files.find((file) => file.size > MOST_BYTES);
  if (huge) return tell({ problem: `${huge.name} is past the limit of ${MOST_BYTES >> 20} MB` });
  try {
    const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
    tell({ [how]: lend(await Promise.all(files.map(read))) });
  } catch {
    tell({ problem: "that cannot be read; if it is a folder, pick the files in it" });
  }
}

export function hearDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeIn("dropped", event.dataTransfer.files);
  });
}

export function pick_files(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.onchange = () => takeIn("picked", input.files);
  input.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
