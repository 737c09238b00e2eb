// What the program asks of its page. See src/gui/host/browser.rs and src/disk/store/browser.rs.

const MOST_FILE_BYTES = 256 << 20;
const MOST_SCENE_BYTES = 32 << 20;
const canvas = document.querySelector("#table");

let trouble, linked, database, playersWindow, pictureAddress;
let picked = [];
let dropped = [];
/** Every file by name. It is read whole from IndexedDB at the start, since the program cannot wait for it. */
const files = new Map();

/** The program draws only after an input, so it is told of one. */
function wake() {
  canvas.dispatchEvent(new FocusEvent("blur"));
  canvas.dispatchEvent(new FocusEvent("focus"));
}

function complain(message) {
  trouble = message;
  wake();
}

export function take_trouble() {
  const message = trouble;
  trouble = undefined;
  return message;
}

const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function cannotKeep() {
  complain("the browser will not store this work, so a reload would lose it; save the scene");
}

async function loadFiles() {
  const opening = indexedDB.open("throughshot");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
  database = await answerTo(opening);
  for (const file of await answerTo(database.transaction("files").objectStore("files").getAll())) {
    files.set(file.name, file);
  }
}

async function readLink() {
  const packed = new URLSearchParams(location.hash.slice(1)).get("scene");
  if (!packed) return;
  // Once it has been read, a reload should bring back the work done since.
  history.replaceState(null, "", location.pathname + location.search);
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      if ((length += chunk.length) > MOST_SCENE_BYTES) throw new Error("too long");
      next.enqueue(chunk);
    },
  });
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  linked = await new Response(text).text();
}

export async function prepare() {
  await loadFiles().catch(cannotKeep);
  await readLink().catch(() => complain("the link is damaged or cut short, or its scene is past the limit of 32 MB"));
  addEventListener("hashchange", () => location.reload());
  addEventListener("pagehide", () => playersWindow?.close());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    dropped = await takeIn(event.dataTransfer.files);
  });
}

export function ready() {
  document.querySelector("#loading").hidden = true;
  canvas.focus();
}

export const linked_scene = () => linked;
export const linked_seed = () => new URLSearchParams(location.search).get("seed") ?? undefined;
export const random = Math.random;
export const pause = () => new Promise((resolve) => setTimeout(resolve));

function change(edit) {
  if (!database) return;
  const transaction = database.transaction("files", "readwrite");
  transaction.onabort = cannotKeep;
  edit(transaction.objectStore("files"));
}

export const file_bytes = (name) => files.get(name)?.bytes;
export const file_stamp = (name) => files.get(name)?.stamp;
export const file_names = () => [...files.keys()];

export function write_file(name, bytes) {
  // What the program passes is a view of its own memory.
  const file = { name, bytes: bytes.slice(), stamp: Date.now() };
  files.set(name, file);
  if (needsKeeping(name)) change((store) => store.put(file));
}

/** Maps are only imported, and diagrams only exported. */
const needsKeeping = (name) => !/(vtt|\.svg|-(diagram|players)\.png)$/i.test(name);

export function discard_file(name) {
  if (files.delete(name)) change((store) => store.delete(name));
}

export function download_file(name) {
  const href = URL.createObjectURL(new Blob([file_bytes(name)]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function takeIn(list) {
  const names = [];
  for (const file of [...list]) {
    if (file.size > MOST_FILE_BYTES) {
      complain(`${file.name} is past the limit of ${MOST_FILE_BYTES >> 20} MB`);
    } else {
      write_file(file.name, new Uint8Array(await file.arrayBuffer()));
      names.push(file.name);
    }
  }
  setTimeout(wake);
  return names;
}

export function pick_files(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.onchange = async () => (picked = await takeIn(input.files));
  input.click();
}

export const picked_files = () => picked.splice(0);
export const dropped_files = () => dropped.splice(0);

export async function share(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const link = `${location.origin}${location.pathname}#scene=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    prompt("Copy this link:", link);
  }
}

/** Returns whether it is open. */
export function keep_players_window(wanted) {
  if (wanted && !playersWindow) {
    playersWindow = open("", "throughshot-players", "popup,width=1120,height=630");
    if (!playersWindow) complain("the browser blocked the players' window; allow pop-ups for this page");
    playersWindow?.addEventListener("pagehide", () => setTimeout(wake, 200));
  } else if (!wanted || playersWindow.closed) {
    playersWindow?.close();
    playersWindow = undefined;
  }
  return Boolean(playersWindow);
}

export function picture_address(bytes, type) {
  URL.revokeObjectURL(pictureAddress);
  return (pictureAddress = URL.createObjectURL(new Blob([bytes], { type })));
}

export function show_players(svg) {
  if (!playersWindow || playersWindow.closed) return;
  const diagram = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  diagram.style.cssText = "display: block; width: 100vw; height: 100vh";
  playersWindow.document.title = "Players' view";
  playersWindow.document.body.style.cssText = "margin: 0; background: #1c1e24";
  playersWindow.document.body.replaceChildren(diagram);
}
