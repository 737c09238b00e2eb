// The first site kept files by their bare names. The program sorts them into scenes, and they are moved over.

import { answerTo, change } from "./database.js";
import { brings_a_scene, lend } from "./events.js";
import { remember, show, summaries, takeAttached, write } from "./store.js";

let database;
let files = [];
const adopted = [];

export async function readFirstSite() {
  try {
    const opening = indexedDB.open("throughshot");
    // There was none, and none is wanted.
    opening.onupgradeneeded = () => opening.transaction.abort();
    database = await answerTo(opening);
    files = await answerTo(database.transaction("files").objectStore("files").getAll());
  } catch {
    files = [];
  }
}

export function first_site_files() {
  if (files.length) remember("hints-seen", "");
  return JSON.stringify(lend(files.map(({ name, bytes }) => [name, bytes])));
}

export function adopt(name, record) {
  const when = files.find((file) => file.name === name).stamp;
  const isInHand = name.startsWith("unsaved-");
  adopted.push({ id: `first-${name}`, when, record, pictures: takeAttached(), hasNewPictures: true, isInHand });
}

export async function finish_migration() {
  if (!files.splice(0).length) return;
  const scenes = adopted.splice(0).sort((a, b) => b.isInHand - a.isInHand || b.when - a.when);
  // The work in hand may be just what was last saved.
  const isRepeat = (work) => !work.isInHand && scenes.some((it) => it.isInHand && it.record === work.record);
  if (scenes[0]?.isInHand && !brings_a_scene()) show(scenes[0]);
  // An earlier try may have moved some, and they may have changed since.
  const moved = new Set((await summaries()).map((it) => it.id));
  const written = await Promise.all(scenes.filter((it) => !moved.has(it.id) && !isRepeat(it)).map(write));
  if (written.every(Boolean)) await change(database, ["files"], (store) => store.clear());
}
