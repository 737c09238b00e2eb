// Copying and pasting. A page on plain HTTP has no clipboard, and any other may be refused it.

import { canvas, tell } from "./events.js";

const dialog = document.querySelector("#copy");
const field = dialog.querySelector("textarea");
dialog.addEventListener("close", () => canvas.focus());

/** `news` is told only if the text was copied. Otherwise it is shown whole, to copy by hand. */
export async function copy(text, news) {
  try {
    await navigator.clipboard.writeText(text);
    if (news) tell({ news });
  } catch {
    field.value = text;
    dialog.showModal();
    field.select();
  }
}

const box = document.querySelector("#paste");
box.addEventListener("close", () => canvas.focus());
box.addEventListener("paste", (event) => {
  event.preventDefault();
  box.close();
  tell({ pasted: event.clipboardData.getData("text") });
});

/** If the browser will not hand it over, the GM pastes it into a box. */
export async function read_clipboard() {
  try {
    tell({ pasted: await navigator.clipboard.readText() });
  } catch {
    box.showModal();
  }
}
