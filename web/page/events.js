// The queue of things to tell the program. `PageEvent`, in src/gui/host/browser/events.rs, lists them.

export const canvas = document.querySelector("#table");

const queue = [];
const lent = new Map();
let handles = 0;

/** The program draws only after an input, so it is told of one. */
export function wake() {
  canvas.dispatchEvent(new FocusEvent("blur"));
  canvas.dispatchEvent(new FocusEvent("focus"));
}

export function tell(event) {
  queue.push(event);
  // Not at once, since the program may be the caller.
  setTimeout(wake);
}

/** From `[name, bytes]` pairs to `[name, handle]`, since bytes do not go into JSON. */
export const lend = (files) => files.map(([name, bytes]) => [name, (lent.set(++handles, bytes), handles)]);

export function take_bytes(handle) {
  const bytes = lent.get(handle);
  lent.delete(handle);
  return bytes;
}

export const next_event = () => (queue.length ? JSON.stringify(queue.shift()) : undefined);
export const brings_a_scene = () => queue.some((event) => "link" in event || "resume" in event);
