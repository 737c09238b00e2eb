// The on-screen keyboard, which only a real field can raise. What is typed into ours goes on to the program.
import { canvas, wake } from "./events.js";

const field = document.querySelector("#keyboard");
/** Something for Backspace to delete, or a phone would report nothing. */
const PADDING = " ".repeat(200);
let isWanted = false;
let wasTouched = false;
let last = PADDING;
let typed = "";

function raise() {
  if (!isWanted || !wasTouched || document.activeElement === field) return;
  field.value = last = PADDING;
  field.focus({ preventScroll: true });
  field.setSelectionRange(last.length, last.length);
  // The program must go on believing that it has the focus.
  setTimeout(wake);
}

export function want_keyboard(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  // Not at once, since the program is the caller and hears of any change of focus.
  setTimeout(() => (isWanted ? raise() : document.activeElement === field && canvas.focus()));
}

function send(text) {
  typed += text;
  wake();
}

export function take_typed() {
  const text = typed;
  typed = "";
  return text;
}

canvas.addEventListener("pointerdown", (event) => (wasTouched = event.pointerType !== "mouse"), true);
// iOS raises its keyboard only from within a touch.
canvas.addEventListener("touchend", raise);
field.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), send("\n")));
// Predictive keyboards rewrite whole words, so the change is read off the text and not off the keys.
field.addEventListener("input", () => {
  const [before, now] = [[...last], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  last = field.value;
  send("\b".repeat(before.length - same) + now.slice(same).join(""));
});
