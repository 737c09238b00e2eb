// The players' pop-up.

import { tell, wake } from "./events.js";

let playersWindow, pictureAddress;

addEventListener("pagehide", () => playersWindow?.close());

/** Returns whether it is open. */
export function keep_players_window(wanted) {
  if (wanted && !playersWindow) {
    playersWindow = open("", "throughshot-players", "popup,width=1120,height=630");
    if (!playersWindow) tell({ problem: "the browser blocked the players' window; allow pop-ups for this page" });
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
