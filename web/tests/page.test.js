// The page itself: a shot, the clipboard, the browser's own keys, and phones.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { PLAIN_HOST, Tab, eventually, file, folder, native, profile } from "./support.js";

const scene = `name = "Range"
size = [12, 7]
creature = [
    { id = "gunner", at = [1, 3], side = "blue", hp = 90, attack = 15, weapon = "blunderbuss" },
    { id = "near", at = [5, 2], hp = 900 },
    { id = "target", at = [7, 3], side = "red", hp = 1 },
]
`;

const RED_TOKEN = [226, 88, 44];
const footprint = ([r, g, b]) => r > 150 && g > 115 && r > g + 25 && g > b + 30;
const withClipboard = () => profile({ permissions: ["clipboard-read", "clipboard-write"] });
const clipboard = (tab) => tab.page.evaluate(() => navigator.clipboard.readText());
const sceneIn = (link) => inflateSync(Buffer.from(link.split("#scene=")[1], "base64url")).toString();

test("a linked scene is aimed at and fired as it is natively, and survives a reload", async () => {
  const tab = await Tab.open(await profile(), { scene, query: "&seed=5" });
  await tab.page.mouse.move(...(await tab.square(7, 3)), { steps: 3 });
  await eventually("the footprint", async () => (await tab.pixels(footprint)) > 15_000);
  assert.ok((await tab.pixelsOf(RED_TOKEN)) > 100);
  await tab.clickAt(await tab.square(7, 3));
  await eventually("the target's token go grey", async () => (await tab.pixelsOf(RED_TOKEN)) < 10);

  const [before, fired] = ["before.toml", "fired.toml"].map((name) => join(folder, name));
  writeFileSync(before, scene);
  native("fire", before, "--by", "gunner", "--at", "target", "--seed", "5", "-o", fired);
  assert.notEqual(readFileSync(fired, "utf8"), scene);
  assert.equal((await tab.download()).buffer.toString(), readFileSync(fired, "utf8"));
  await tab.reload();
  assert.equal((await tab.download()).buffer.toString(), readFileSync(fired, "utf8"));
});

test("a text field copies, cuts and pastes through the real clipboard, and Ctrl+S saves from it", async () => {
  const tab = await Tab.open(await withClipboard(), { scene });
  await tab.press("s");
  await tab.enter("Name");
  await tab.press("Control+c");
  await eventually("the copy", async () => (await clipboard(tab)) === "Range");
  await tab.page.evaluate(() => navigator.clipboard.writeText("Große Halle"));
  await tab.press("Control+v");
  await tab.sees("Große Halle");
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.press("Control+a");
  await tab.press("Control+x");
  await eventually("the cut", async () => !(await tab.says("Große")) && (await clipboard(tab)) === "Große Halle");
  await tab.press("Control+v");
  assert.match((await tab.download()).buffer.toString(), /^name = "Große Halle"/);

  await Promise.all([tab.sees("It opens the GM's version"), tab.click("File", "Copy a link…", "For the GM")]);
  assert.match(sceneIn(await clipboard(tab)), /^name = "Große Halle"/);
});

test("on plain HTTP the whole text is shown to copy, and nothing says that it was copied", async () => {
  const long = `# ${Array.from({ length: 600 }, Math.random).join(" ")}\n${scene}`;
  const tab = await Tab.open(await profile(), { scene: long, host: PLAIN_HOST });
  assert.equal(await tab.page.evaluate(() => navigator.clipboard), undefined);
  const shown = async () => {
    const text = await tab.page.getByRole("textbox", { name: "The text to copy" }).inputValue();
    await tab.page.getByRole("button", { name: "Close" }).click();
    return text;
  };
  await tab.click("File", "Copy a link…", "For the GM");
  const link = await shown();
  assert.ok(link.length > 4000 && sceneIn(link) === long && !(await tab.says("is copied")));
  await tab.page.mouse.move(...(await tab.square(7, 3)));
  await tab.sees("target: hit");
  await tab.click("Copy", "For the players");
  assert.match(await shown(), /^gunner \(blunderbuss\) at /);
  await tab.press("F2");
  await tab.sees("Click an item for its rules");
});

const block = (name) => `${name}\nMedium fiend\nArmor Class 14\nHit Points 18 (4d8)\nDamage Resistances fire\n`;

test("a stat block is pasted by key or button, kept over a reload, and put under a fireball", async () => {
  const tab = await Tab.open(await withClipboard(), { scene });
  for (const [name, paste] of [["Ash imp", () => tab.press("Control+v")], ["Bog imp", () => tab.click("Paste")]]) {
    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), block(name));
    await paste();
    await tab.sees(`Keep ${name}`);
  }
  await tab.click("Keep Bog imp");
  await tab.reload();
  await tab.click("Place", "Bog imp");
  assert.equal(await tab.says("Ash imp"), false);
  await tab.clickAt(await tab.square(9, 5));
  await tab.click("Area");
  await tab.page.mouse.move(...(await tab.square(9, 5)));
  await tab.sees("28, fire halved: 14");
});

test("on plain HTTP, Paste opens a box to paste into", async () => {
  const tab = await Tab.open(await profile(), { scene, host: PLAIN_HOST });
  await tab.click("Place", "Paste");
  const box = tab.page.getByRole("textbox", { name: "The stat block" });
  await box.fill(block("Ash imp"));
  for (const keys of ["Control+a", "Control+x", "Control+v"]) await box.press(keys);
  await tab.sees("Keep Ash imp");
  assert.equal(await box.isVisible(), false);
});

test("the browser keeps its own keys, and the page's are ones that it can take", async () => {
  const tab = await Tab.open(await profile(), { scene });
  // Real keys, since those from the debugging protocol never reach the browser's own commands.
  const press = (keys) => execFileSync("xdotool", ["key", "--delay", "300", keys]);
  const focus = async () => {
    const [x, y] = await tab.page.evaluate(() => [screenX + 100, screenY + outerHeight - 100]);
    execFileSync("xdotool", ["mousemove", x, y, "click", "1"]);
    await tab.settle();
  };
  for (const keys of ["F5", "ctrl+r"]) {
    await focus();
    await Promise.all([tab.page.waitForEvent("load"), press(keys)]);
    await tab.started();
  }
  await focus();
  press("F8");
  await tab.sees("2000 trials");
  press("F1");
  await tab.sees("The card's rules");
  press("alt+n");
  await tab.sees("New scene");

  await tab.page.evaluate(() => addEventListener("keydown", (event) => (window.last = event), true));
  const isCancelled = async (keys) => (await tab.press(keys), tab.page.evaluate(() => window.last.defaultPrevented));
  for (const keys of ["Control+l", "F6", "F11", "F12", "Control+t", "Control+Shift+I", "Control+Minus", "Alt+d"]) {
    assert.equal(await isCancelled(keys), false, keys);
  }
  for (const keys of ["Control+s", "Control+o", "Control+z", "Control+d", "F3", "Space", "Tab"]) {
    assert.equal(await isCancelled(keys), true, keys);
  }
});

test("on a phone the canvas never passes 4,096 pixels, and no file is greyed out", async () => {
  const phone = await profile({ viewport: { width: 700, height: 390 }, deviceScaleFactor: 3.5 });
  await phone.addInitScript(() => {
    const { set, ...rest } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
    window.widths = [];
    Object.defineProperty(HTMLCanvasElement.prototype, "width", {
      ...rest,
      set(width) {
        window.widths.push(width);
        set.call(this, width);
      },
    });
  });
  const tab = await Tab.open(phone);
  const widest = Math.max(...(await tab.page.evaluate(() => window.widths)));
  assert.ok(widest >= 700 && widest <= 4096, `${widest}`);
  const chooser = await tab.pick([file("range.toml", scene)]);
  assert.equal(await chooser.element().getAttribute("accept"), "");
});

test("the coach offers the plans that the command does", async () => {
  const drill = readFileSync(new URL("../../tests/drills/powder.toml", import.meta.url), "utf8");
  const path = join(folder, "powder.toml");
  writeFileSync(path, drill);
  const coach = (...flags) => JSON.parse(native("coach", path, "--seed", "1", "--json", ...flags));
  const { plans } = coach("--budget", `${coach().budget / 4}`);
  assert.ok(plans.length > 0);

  const tab = await Tab.open(await profile(), { scene: drill });
  await tab.click("Coach", "With care", "Quickly", "Find plans");
  for (const plan of plans) await tab.sees(plan.summary);
  assert.equal((await tab.widgets()).filter((it) => it.text === "Keep").length, plans.length);
});
