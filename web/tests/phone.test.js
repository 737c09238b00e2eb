// A phone, upright: sheets, taps, a pinch, the on-screen keyboard, and a drill from a link.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, eventually, profile } from "./support.js";

const [WIDTH, HEIGHT] = [390, 844];
const phone = () => profile({ viewport: { width: WIDTH, height: HEIGHT }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
const range = `size = [9, 12]
creature = [
    { id = "kit", at = [1, 4], side = "us", attack = 40, weapon = "longbow" },
    { id = "rat", at = [7, 4], side = "them", hp = 1 },
]
`;

test("it all fits, a tap aims, a button fires, and a pinch zooms", async () => {
  const tab = await Tab.open(await phone(), { scene: range, query: "&seed=5", byTouch: true });
  for (const { text, box } of await tab.widgets()) assert.ok(box[0] >= 0 && box[2] <= WIDTH + 1 && box[3] <= HEIGHT + 1, text);
  for (const name of ["Menu", "Undo", "Fire", "Tools", "Details", "Log"]) {
    const [left, top, right, bottom] = (await tab.find(name)).box;
    assert.ok(Math.min(right - left, bottom - top) >= 43.5, name);
  }
  const side = () => tab.page.evaluate(() => window.labels.map[2]);
  assert.ok((await side()) * 9 > 0.88 * WIDTH);

  await tab.clickAt(await tab.square(7, 4));
  await tab.sees("kit at rat");
  assert.equal(await tab.says("rat takes"), false);
  await tab.click("Fire", "Log");
  await tab.sees("rat is down");
  await tab.click("Log");

  const before = await side();
  const fingers = (apart) => [-1, 1].map((way, id) => ({ id, x: WIDTH / 2 + way * apart, y: 300 }));
  await tab.touch([40, 50, 60, 70, 80].map(fingers));
  assert.ok((await side()) > 1.5 * before);
});

test("a field raises the on-screen keyboard, and takes what that types", async () => {
  const tab = await Tab.open(await phone(), { scene: range, byTouch: true });
  const focused = () => tab.page.evaluate(() => document.activeElement.tagName);
  await tab.click("Tools", "Turns");
  assert.equal(await focused(), "CANVAS");
  await tab.click("Hurt or heal kit");
  await eventually("the keyboard", async () => (await focused()) === "INPUT");
  // As a predictive keyboard does it: a word in the making, which is then put right.
  const tools = await tab.page.context().newCDPSession(tab.page);
  await tab.page.keyboard.insertText("4 ");
  await tools.send("Input.imeSetComposition", { text: "frie", selectionStart: 4, selectionEnd: 4 });
  await tab.sees("4 frie");
  await tab.page.keyboard.insertText("fire");
  await tab.sees("kit: 10 hp → 6");
  await tab.page.keyboard.press("Enter");
  await eventually("the keyboard go", async () => (await focused()) === "CANVAS");
  await tab.click("Log");
  await tab.sees("kit takes 4");
});

test("a player who is sent a link plays the drill by touch", async () => {
  const scene = `drill = { side = "us", rounds = 5 }\n${range}`;
  const tab = await Tab.open(await phone(), { scene, query: "&seed=5", byTouch: true });
  assert.match(tab.hint, /This is a drill. Tap/);
  await tab.clickAt(await tab.square(1, 4));
  await tab.click("Move");
  await tab.clickAt(await tab.square(2, 2));
  await tab.click("Step");
  await tab.sees("Round 2");
  await tab.click("Fire");
  await tab.clickAt(await tab.square(7, 4));
  await tab.sees("Won");
});
