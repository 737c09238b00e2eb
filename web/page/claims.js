// A stored scene belongs to one tab at a time, so that no tab writes over another's work.

import { attempt } from "./database.js";

/** The answer to each claim that this tab has made, and how to let go of those that it holds. */
const asked = new Map();
const releases = new Map();

/** The browser drops a lock however the tab ends. The wait is for the page that this one is a reload of. */
const lock = (name) =>
  new Promise((resolve) => {
    const hold = () => new Promise((letGo) => resolve(letGo));
    navigator.locks.request(name, { signal: AbortSignal.timeout(1500) }, hold).catch(() => resolve(undefined));
  });

/** Plain HTTP has no locks. A mark that a crash leaves behind costs only a needless copy. */
function mark(name) {
  if (attempt(() => localStorage.getItem(name))) return undefined;
  attempt(() => localStorage.setItem(name, "open"));
  return () => attempt(() => localStorage.removeItem(name));
}

/** Returns whether this tab now holds it. */
export async function claim(id) {
  if (!asked.has(id)) asked.set(id, Promise.resolve((navigator.locks ? lock : mark)(`throughshot-open-${id}`)));
  const letGo = await asked.get(id);
  if (letGo) releases.set(id, letGo);
  else asked.delete(id);
  return Boolean(letGo);
}

export function releaseAllBut(kept) {
  for (const [id, letGo] of releases) {
    if (id === kept) continue;
    letGo();
    releases.delete(id);
    asked.delete(id);
  }
}

addEventListener("pagehide", () => releaseAllBut(undefined));
// A page that comes back from the history has let go of its scene.
addEventListener("pageshow", (event) => event.persisted && location.reload());
