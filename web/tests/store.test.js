// Stored work: reloads, tabs, saves, a store that fails, and what the first site stored.

import assert from "node:assert/strict";
import { test } from "node:test";

import { GREEN, PLAIN_HOST, RED, Tab, eventually, file, origin, picture, profile, tabletopMap } from "./support.js";

const plain = (name) => `name = "${name}"\nsize = [10, 5]\n`;
const furnished = (name) => `rules = "house.toml"\npicture = { file = "map.png" }\n${plain(name)}`;
const HOUSE = 'extends = "flintlock"\nname = "Our rules"\n';

async function importAs(tab, name, map) {
  await tab.pick([map]);
  await eventually("the import", async () => {
    if (await tab.find("Keep it in this browser")) await tab.click("Keep it in this browser");
    return tab.find("Done");
  });
  await tab.click("Done");
  await tab.rename(name);
}

async function listed(tab) {
  await tab.click("File", "Stored scenes…");
  const names = (await tab.widgets()).map((it) => it.text.match(/^Delete (.*)/)?.[1]);
  return names.filter(Boolean).sort();
}

test("scenes and pictures of one name stay apart, and are listed to reopen, download and delete", async () => {
  const tab = await Tab.open(await profile());
  await importAs(tab, "Red", tabletopMap(RED));
  await importAs(tab, "Green", tabletopMap(GREEN));
  await tab.pick([file("green.toml", furnished("Bare")), file("house.toml", HOUSE)]);
  assert.equal((await tab.download(() => tab.click("Save first"))).name, "green.zip");
  await tab.sees("Where is the scene's picture?");
  await tab.click("Go on without");
  assert.ok((await tab.pixelsOf(GREEN)) + (await tab.pixelsOf(RED)) < 100);

  assert.deepEqual(await listed(tab), ["Bare", "Green", "Red"]);
  assert.equal((await tab.download(() => tab.click("Download Red"))).name, "red.zip");
  await tab.click("Delete Green", "Delete it", "Open Red");
  await tab.shows(RED);
  await tab.reload();
  await tab.shows(RED);
  assert.deepEqual(await listed(tab), ["Bare", "Red"]);
});

test("an edit outlasts a reload at once, even if the database has not taken it yet", async () => {
  const tab = await Tab.open(await profile(), { scene: plain("Before") });
  for (const name of ["Quick", "Quicker"]) {
    await tab.enter("Name");
    await tab.page.keyboard.type(`${name}\n`);
    await tab.page.waitForFunction((name) => window.labels.widgets.filter((it) => it.text === name).length > 2, name);
    await tab.reload();
    await tab.sees(name);
    // A transaction that never ends holds up all that come after it.
    await tab.page.evaluate(() => {
      indexedDB.open("throughshot-scenes").onsuccess = ({ target }) => {
        const store = target.result.transaction("records", "readwrite").objectStore("records");
        const again = () => (store.count().onsuccess = again);
        if (!sessionStorage.held) again((sessionStorage.held = true));
      };
    });
  }
});

for (const host of [undefined, PLAIN_HOST]) {
  test(`two tabs each keep their own work${host ? ", on plain HTTP" : ""}`, async () => {
    const browser = await profile();
    const first = await Tab.open(browser, { host });
    await importAs(first, "Red", tabletopMap(RED));
    const second = await Tab.open(browser, { host });
    await second.click("File", "Stored scenes…", "Open Red");
    await second.shows(RED);
    await second.rename("A copy");
    await importAs(second, "Green", tabletopMap(GREEN));
    await first.reload();
    await first.shows(RED);
    assert.deepEqual(await listed(first), ["A copy", "Green", "Red"]);
    await second.reload();
    await second.shows(GREEN);

    await second.page.goto("about:blank");
    await (await Tab.open(browser, { host })).shows(GREEN);
  });
}

test("each save opens whole in a fresh profile, and Save as asks for a name", async () => {
  const tab = await Tab.open(await profile());
  await importAs(tab, "Crypt", tabletopMap(RED));
  await tab.click("Rulings");
  await tab.pick([file("house.toml", HOUSE)], () => tab.click("House rules…"));
  await tab.download();
  const again = await tab.download();
  await tab.click("File", "Save as…");
  await tab.page.keyboard.type("vault");
  const renamed = await tab.download(() => tab.press("Enter"));
  assert.deepEqual([again.name, renamed.name], ["crypt.zip", "vault.zip"]);
  for (const save of [again, renamed]) {
    const friend = await Tab.open(await profile());
    await friend.pick([save]);
    await friend.shows(RED);
    await friend.sees("Our rules");
    await friend.page.close();
  }
});

test("the later rounds and the quartermaster's list outlast a reload", async () => {
  const tab = await Tab.open(await profile());
  await tab.click("Examples", "Hold the bridge", "Step", "Step", "Step", "Go to round 2");
  await tab.click("Quartermaster", "Take the map's guns and powder");
  await tab.reload();
  await tab.sees("Round 1 ends");
  await tab.click("Go to round 4", "Quartermaster");
  await tab.sees("Round 3 ends");
  await tab.sees("Total");
});

test("a full store says so, offers the download, and recovers when a scene is deleted", async () => {
  const browser = await profile();
  const tab = await Tab.open(browser);
  const tools = await browser.newCDPSession(tab.page);
  await tools.send("Storage.overrideQuotaForOrigin", { origin: origin(), quotaSize: 2_600_000 });
  await importAs(tab, "Red", tabletopMap(RED, 140, 16));
  await importAs(tab, "Green", tabletopMap(GREEN, 140, 16));
  await tab.sees("the browser's storage is full");
  assert.equal((await tab.download(() => tab.click("Download it"))).name, "green.zip");
  assert.equal(await tab.says("storage is full"), false);
  await tab.rename("Greener");
  await tab.click("Stored scenes…", "Delete Red", "Delete it");
  await eventually("the warning go", async () => !(await tab.says("storage is full")));
  await tab.reload();
  await tab.shows(GREEN);
});

test("a refused store says so, and offers the download", async () => {
  const browser = await profile();
  await browser.addInitScript(() => {
    const get = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const tab = await Tab.open(browser, { scene: plain("Before") });
  await tab.rename("After");
  await tab.sees("the browser will not store it");
  assert.equal((await tab.download(() => tab.click("Download it"))).buffer.toString(), plain("After"));
});

test("what the first site stored is all there, and is moved only once", async () => {
  const browser = await profile();
  const inHand = { name: "In hand", path: "keep.toml", stamp: 1, text: furnished("In hand"), is_saved: false };
  const files = [
    file("keep.toml", furnished("Saved")),
    file("house.toml", HOUSE),
    file("map.png", picture(RED)),
    file("unsaved-00000000000000a1.json", JSON.stringify(inHand)),
    file("unsaved-00000000000000a1.picture", picture(GREEN)),
    file("broken.toml", "size = [10,"),
    file("recent.json", '["keep.toml"]'),
  ];
  const old = await browser.newPage();
  await old.goto(`${origin()}/icon.svg`);
  await old.evaluate(async (files) => {
    const opening = indexedDB.open("throughshot");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("files", { keyPath: "name" });
      for (const [name, bytes] of files) store.put({ name, bytes: new Uint8Array(bytes), stamp: Date.now() });
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, files.map((it) => [it.name, [...it.buffer]]));

  const tab = await Tab.open(browser);
  await tab.shows(GREEN);
  assert.deepEqual(await listed(tab), ["In hand", "Saved", "broken"]);
  assert.equal((await tab.download(() => tab.click("Download broken"))).buffer.toString(), "size = [10,");
  await tab.click("Delete broken", "Delete it", "Open Saved", "Keep it in this browser");
  await tab.reload();
  await tab.shows(RED);
  await tab.sees("Our rules");
  assert.deepEqual(await listed(tab), ["In hand", "Saved"]);
});
