// Drives the site that `web/build` made, in Chromium on loopback. It has a window, since its own keys need one.
// SITE names another folder, CHROMIUM another browser, and THROUGHSHOT a native binary that is built already.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

/** A name for loopback that the browser does not count as secure. */
export const PLAIN_HOST = "throughshot.test";

export const folder = mkdtempSync(join(tmpdir(), "throughshot-"));
const server = createServer(sirv(process.env.SITE ?? "../target/site", { etag: true })).listen(0, "127.0.0.1");
await once(server, "listening");
export const origin = (host = "127.0.0.1") => `http://${host}:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  headless: false,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  ],
});

const errors = [];
afterEach(async () => {
  await Promise.all(browser.contexts().map((it) => it.close()));
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

export function native(...words) {
  const [program, ...first] = process.env.THROUGHSHOT
    ? [process.env.THROUGHSHOT]
    : ["cargo", "run", "--quiet", "--no-default-features", "--"];
  return execFileSync(program, [...first, ...words]);
}

/** Waits on the outcome, so that a slow machine passes too. */
export async function eventually(what, look) {
  for (const start = Date.now(); Date.now() - start < 60_000; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`never saw ${what}`);
}

/** A browser that has never seen the site. */
export const profile = (options) => browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });

export const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

export const [RED, GREEN] = [[200, 0, 0], [0, 200, 0]];

/** One colour all over. `side` is a square's, in pixels; `noise` makes the file large. */
export function picture(colour, side = 70, noise = 0) {
  const png = new PNG({ width: side * 10, height: side * 5 });
  png.data = png.data.map((_, n) => (n % 4 === 3 ? 255 : colour[n % 4] + Math.floor(Math.random() * noise)));
  return PNG.sync.write(png);
}

export function tabletopMap(colour, side = 70, noise = 0) {
  const resolution = { map_origin: { x: 0, y: 0 }, map_size: { x: 10, y: 5 }, pixels_per_grid: side };
  const image = picture(colour, side, noise).toString("base64");
  return file("map.dd2vtt", JSON.stringify({ resolution, line_of_sight: [[{ x: 4, y: 0 }, { x: 4, y: 5 }]], image }));
}

export class Tab {
  /** `scene` goes in the address, as a link does. */
  static async open(context, { scene, host, query = "", byTouch = false } = {}) {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), byTouch });
    tab.page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    tab.page.on("pageerror", (error) => errors.push(error.message));
    tab.page.on("dialog", (dialog) => dialog.accept());
    const link = scene ? `#scene=${deflateSync(scene).toString("base64url")}` : "";
    await tab.page.goto(`${origin(host)}/?labels${query}${link}`);
    await tab.started();
    return tab;
  }

  async started() {
    await this.sees("Undo");
    await this.settle();
    this.hint = (await this.widgets()).map((it) => it.text).join("\n");
    if (await this.find("Got it")) await this.click("Got it");
  }

  async reload() {
    await this.page.bringToFront();
    await this.page.reload();
    await this.started();
  }

  /** Until the program draws no more frames. */
  settle() {
    return this.page.evaluate(async () => {
      const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 15)));
      for (let still = 0, last; still < 4; await frame()) [still, last] = [last === window.labels ? still + 1 : 0, window.labels];
    });
  }

  /** Each widget's text, less its icons, and its box. */
  async widgets() {
    const all = await this.page.evaluate(() => window.labels?.widgets ?? []);
    return all.map((it) => ({ ...it, text: it.text.replace(/[\ue000-\uf8ff]/g, "").trim() }));
  }

  find = async (text) => (await this.widgets()).find((it) => it.text === text);
  says = async (part) => (await this.widgets()).some((it) => it.text.includes(part));
  sees = (part) => eventually(`\`${part}\``, () => this.says(part));

  /** Each step is where all of the fingers are. */
  async touch(steps) {
    const tools = (this.tools ??= await this.page.context().newCDPSession(this.page));
    for (const [index, touchPoints] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : touchPoints.length ? "touchMove" : "touchEnd";
      await tools.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await this.settle();
  }

  async clickAt([x, y]) {
    if (this.byTouch) return this.touch([[{ x, y }]]);
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async click(...texts) {
    for (const text of texts) {
      const [left, top, right, bottom] = (await eventually(`\`${text}\``, () => this.find(text))).box;
      await this.clickAt([(left + right) / 2, (top + bottom) / 2]);
    }
  }

  /** The field to the right of a label, with all of its text selected. */
  async enter(label) {
    const [, top, right, bottom] = (await this.find(label)).box;
    await this.clickAt([right + 90, (top + bottom) / 2]);
    await this.press("Control+a");
  }

  async rename(name) {
    await this.enter("Name");
    await this.page.keyboard.type(name);
    await this.press("Enter");
  }

  async press(keys) {
    const all = keys.split("+");
    for (const key of all) await this.page.keyboard.down(key);
    await this.settle();
    for (const key of all.reverse()) await this.page.keyboard.up(key);
    await this.settle();
  }

  async square(x, y) {
    const [left, top, side] = await this.page.evaluate(() => window.labels.map);
    return [left + (x + 0.5) * side, top + (y + 0.5) * side];
  }

  async pick(files, ask = () => this.press("Control+o")) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    const before = await this.page.evaluateHandle(() => window.labels);
    await chooser.setFiles(files);
    await this.page.waitForFunction((it) => window.labels !== it, before);
    await this.settle();
    return chooser;
  }

  async download(ask = () => this.press("Control+s")) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    return file(download.suggestedFilename(), readFileSync(await download.path()));
  }

  /** How many pixels of the map have a colour. */
  async pixels(isWanted) {
    const { data } = PNG.sync.read(await this.page.screenshot({ clip: { x: 205, y: 40, width: 730, height: 500 } }));
    return data.filter((_, n) => n % 4 === 0 && isWanted(data.subarray(n, n + 3))).length;
  }

  pixelsOf = (colour) => this.pixels((it) => colour.every((part, n) => Math.abs(part - it[n]) < 24));
  shows = (colour) => eventually(`a picture of ${colour}`, async () => (await this.pixelsOf(colour)) > 50_000);
}
