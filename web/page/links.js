// A scene in the page's address.

import { copy } from "./clipboard.js";
import { tell } from "./events.js";

const MOST_BYTES = 32 << 20;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      if ((length += chunk.length) > MOST_BYTES) throw new Error("too long");
      next.enqueue(chunk);
    },
  });
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(text).text();
}

/** Returns whether the address brings a scene. */
export async function readLink() {
  addEventListener("hashchange", () => location.reload());
  const packed = new URLSearchParams(location.hash.slice(1)).get("scene");
  if (!packed) return false;
  // Once it has been read, a reload should bring back the work done since.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    tell({ link: await unpack(packed) });
    return true;
  } catch {
    tell({ problem: "the link is damaged or cut short, or its scene is past the limit of 32 MB" });
    return false;
  }
}

export async function copy_link(scene, news) {
  const stream = new Blob([scene]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  await copy(`${location.origin}${location.pathname}#scene=${safe}`, news);
}
