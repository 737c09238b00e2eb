// Drives the site that `web/build` made, in headless Chromium on loopback.
// SITE names another folder, CHROMIUM another browser, and THROUGHSHOT a native binary that is built already.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

const SEED = "5";
const SCENE = `size = [12, 7]
creature = [
    { id = "gunner", at = [1, 3], side = "blue", hp = 90, attack = 15, weapon = "blunderbuss" },
    { id = "near", at = [5, 2], hp = 900 },
    { id = "target", at = [7, 3], side = "red", hp = 1 },
]
`;

const folder = mkdtempSync(join(tmpdir(), "throughshot-"));
const server = createServer(sirv(process.env.SITE ?? "../target/site")).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ],
});
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

function native(...words) {
  const [program, ...first] = process.env.THROUGHSHOT
    ? [process.env.THROUGHSHOT]
    : ["cargo", "run", "--quiet", "--no-default-features", "--"];
  return execFileSync(program, [...first, ...words]);
}

/** Waits on the outcome, so that a slow machine passes too. */
async function eventually(what, look) {
  for (const start = Date.now(); Date.now() - start < 90_000; await sleep(200)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what}`);
}

/** The places that have a colour, on the part of the page that the panels leave. */
async function pixels(page, wanted) {
  const clip = { x: 205, y: 40, width: 730, height: 500 };
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  const found = [];
  for (let n = 0; n < clip.width * clip.height; n++) {
    if (wanted(data.subarray(n * 4))) found.push([clip.x + (n % clip.width), clip.y + Math.floor(n / clip.width)]);
  }
  return found;
}

const redToken = ([r, g, b]) => Math.abs(r - 226) + Math.abs(g - 88) + Math.abs(b - 44) < 20;
const footprint = ([r, g, b]) => r > 150 && g > 115 && r > g + 25 && g > b + 30;

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s", { delay: 200 })]);
  return readFileSync(await download.path(), "utf8");
}

test("a linked scene is aimed at and fired as it is natively, and survives a reload", async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  const address = `http://127.0.0.1:${server.address().port}/?seed=${SEED}`;
  await page.goto(`${address}#scene=${deflateSync(SCENE).toString("base64url")}`);

  const token = await eventually("the target's token", async () => {
    const found = await pixels(page, redToken);
    return found.length > 100 && found;
  });
  const [x, y] = [0, 1].map((axis) => token.reduce((sum, place) => sum + place[axis], 0) / token.length);
  assert.ok((await pixels(page, footprint)).length < 2_000, "nothing is aimed at yet");
  await page.mouse.move(x, y, { steps: 3 });
  await eventually("the footprint", async () => (await pixels(page, footprint)).length > 15_000);
  await page.mouse.click(x, y, { delay: 200 });
  await eventually("the target's token go grey", async () => (await pixels(page, redToken)).length < 10);

  const [before, fired] = ["before.toml", "fired.toml"].map((name) => join(folder, name));
  writeFileSync(before, SCENE);
  native("fire", before, "--by", "gunner", "--at", "target", "--seed", SEED, "-o", fired);
  assert.notEqual(readFileSync(fired, "utf8"), SCENE);
  assert.equal(await save(page), readFileSync(fired, "utf8"));

  // Long enough for the unsaved work to be stored.
  await sleep(4000);
  await page.reload();
  await page.waitForSelector("#loading", { state: "hidden", timeout: 90_000 });
  await sleep(4000);
  assert.equal(await save(page), readFileSync(fired, "utf8"));
  assert.deepEqual(errors, []);
});
