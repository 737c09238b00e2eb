// What the program asks of its page. `src/gui/host/browser/js.rs` is the other half.

import { canvas } from "./events.js";
import { hearDrops } from "./files.js";
import { readFirstSite } from "./first-site.js";
import { hearKeys } from "./keys.js";
import { readLink } from "./links.js";
import { openStore, resume } from "./store.js";

export { copy, read_clipboard } from "./clipboard.js";
export { brings_a_scene, next_event, take_bytes } from "./events.js";
export { download, pick_files } from "./files.js";
export { adopt, finish_migration, first_site_files } from "./first-site.js";
export { take_typed, want_keyboard } from "./keyboard.js";
export { take_key } from "./keys.js";
export { copy_link } from "./links.js";
export { keep_players_window, picture_address, show_players } from "./players.js";
export { attach_picture, fetch_work, forget, keep, list_stored, read_bestiary, recall, remember, write_bestiary } from "./store.js";

const query = new URLSearchParams(location.search);

/** All that the program cannot wait for once it has started. */
export async function prepare() {
  await Promise.all([openStore(), readFirstSite()]);
  if (!(await readLink())) await resume();
  hearDrops();
  hearKeys();
}

export function ready() {
  document.querySelector("#loading").hidden = true;
  canvas.focus();
}

export const linked_seed = () => query.get("seed") ?? undefined;
export const is_for_fingers = () => matchMedia("(pointer: coarse)").matches;
export const page_width = () => Math.max(innerWidth, 1);
export const page_height = () => Math.max(innerHeight, 1);
export const pause = () => new Promise((resolve) => setTimeout(resolve));
export const wants_labels = () => query.has("labels");
export const show_labels = (json) => (window.labels = JSON.parse(json));
