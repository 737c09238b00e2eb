// The canvas cancels every key that reaches it, so those that are the browser's are stopped on the way.

import { canvas, wake } from "./events.js";

/** With Ctrl or Cmd, these are for text fields and the selection. */
const EDITING = /^(A|D|Y|Z|Arrow\w+|Backspace|Delete|Home|End)$/;
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

const ours = new Set();
const spell = (key, command, alt, shift) => JSON.stringify([key, command, alt, shift]);

export const take_key = (...shortcut) => ours.add(spell(...shortcut));

function isOurs(event) {
  // By its place on the keyboard, where that types no Latin letter.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^Key/, "");
  const command = event.ctrlKey || event.metaKey;
  if (ours.has(spell(key, command, event.altKey, event.shiftKey))) return true;
  if (["Control", "Meta", "Alt", "Shift"].includes(event.key) || event.getModifierState("AltGraph")) return true;
  if (command) return EDITING.test(key) && !event.altKey;
  // Apple's Option key types characters.
  return !/^(F\d+|Browser\w+)$/.test(event.key) && (!event.altKey || IS_APPLE);
}

export function hearKeys() {
  addEventListener("keydown", (event) => event.target === canvas && !isOurs(event) && event.stopPropagation(), true);
  // bevy_egui hears these itself, but only on the next frame.
  for (const kind of ["copy", "cut", "paste"]) {
    document.addEventListener(kind, (event) => {
      if (event.target.closest?.("dialog, #keyboard")) event.stopImmediatePropagation();
      else setTimeout(wake);
    });
  }
}
