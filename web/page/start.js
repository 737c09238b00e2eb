// Downloads the program with a progress bar, and starts it.

import init from "./throughshot.js";
import { prepare } from "./host.js";

const bar = document.querySelector("progress");
const status = document.querySelector("#status");

function giveUp(message) {
  document.querySelector("#loading").hidden = false;
  bar.hidden = true;
  status.textContent = message;
}

async function download() {
  // The file is compressed by the build, so that its size does not depend on the host.
  const response = await fetch("throughshot.wasm.gzipped");
  if (!response.ok) throw new Error(`the program could not be downloaded (${response.status})`);
  let received = 0;
  bar.max = Number(bar.dataset.bytes);
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value = received += chunk.length;
      status.textContent = received < bar.max ? `Loading… ${(received / 1e6).toFixed(1)} MB` : "Starting…";
      next.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) giveUp("Throughshot has stopped. Reload the page to carry on.");
});

// Where a browser emulates a phone, this size ignores the pixel ratio, and all would be drawn too large. Without it, the
// canvas is sized as it is in Safari.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL2");
  const [program] = await Promise.all([download(), prepare()]);
  await init({ module_or_path: program });
} catch (error) {
  giveUp(`Throughshot cannot start: ${error.message}.`);
}
