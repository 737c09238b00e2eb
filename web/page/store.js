// Stored scenes. Each is `{ id, when, record, pictures }`: the record holds its text and house rules.
//
// IndexedDB takes a moment, so the tab's own `sessionStorage` holds the latest record until it is written. That also
// says which scene is this tab's after a reload.

import { claim, releaseAllBut } from "./claims.js";
import { answerTo, attempt, change } from "./database.js";
import { lend, tell } from "./events.js";

const STORES = ["summaries", "records", "pictures"];
const JOURNAL = "throughshot-work";
const FULL = "the browser's storage is full";
const REFUSED = "the browser will not store it";

let database, current, lastTrouble = null;
let attached = [];
/** What is still to be written, or could not be, by id. */
const unwritten = new Map();

export async function openStore() {
  addEventListener("beforeunload", (event) => [...unwritten.values()].some(isAtRisk) && event.preventDefault());
  try {
    const opening = indexedDB.open("throughshot-scenes");
    opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
    database = await answerTo(opening);
    database.onversionchange = () => database.close();
  } catch {
    reportTrouble();
  }
}

function summary({ id, when, record }) {
  const { name, stem, is_saved } = JSON.parse(record);
  return { id, when, name, stem, is_saved };
}

const isAtRisk = (work) =>
  !summary(work).is_saved && (work.failure || !work.isInJournal || (work.hasNewPictures && work.pictures.length > 0));

function reportTrouble() {
  const matters = (work) => work.failure && (work.id === current?.id || !summary(work).is_saved);
  const trouble = database ? ([...unwritten.values()].find(matters)?.failure ?? null) : REFUSED;
  if (trouble !== lastTrouble) tell({ trouble: (lastTrouble = trouble) });
}

/** Returns whether the record went in too. */
function journal({ id, isListed, record }) {
  const put = (entry) => attempt(() => (sessionStorage.setItem(JOURNAL, JSON.stringify(entry)), true));
  return put({ id, isListed, record }) ?? (put({ id, isListed }), false);
}

/** Resolves to whether it was written. Until it is, it is listed and opened from memory. */
export async function write(work) {
  const earlier = unwritten.get(work.id);
  work.hasNewPictures ||= earlier?.hasNewPictures;
  work.failure = earlier?.failure;
  unwritten.set(work.id, work);
  try {
    await change(database, STORES, (summaries, records, pictures) => {
      summaries.put(summary(work), work.id);
      records.put(work.record, work.id);
      // Another tab may have deleted it.
      const putPictures = () => pictures.put(work.pictures, work.id);
      if (work.hasNewPictures) putPictures();
      else pictures.count(work.id).onsuccess = ({ target }) => target.result || putPictures();
    });
    work.failure = undefined;
    if (unwritten.get(work.id) === work) unwritten.delete(work.id);
    if (current === work) journal({ id: work.id, isListed: true });
  } catch (error) {
    work.failure = error?.name === "QuotaExceededError" ? FULL : REFUSED;
  }
  reportTrouble();
  return !work.failure;
}

async function read(id) {
  if (unwritten.has(id)) return unwritten.get(id);
  const transaction = database.transaction(STORES);
  const [about, record, pictures] = await Promise.all(STORES.map((it) => answerTo(transaction.objectStore(it).get(id))));
  return about && { id, when: about.when, record, pictures };
}

/** The latest first. */
export async function summaries() {
  const stored = await attempt(() => answerTo(database.transaction(STORES[0]).objectStore(STORES[0]).getAll()).catch(() => []));
  const all = new Map([...(stored ?? []), ...[...unwritten.values()].map(summary)].map((it) => [it.id, it]));
  return [...all.values()].sort((a, b) => b.when - a.when);
}

export const show = ({ id, record, pictures }, isListed = true) => tell({ resume: [id, record, lend(pictures), isListed] });

const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

/** A scene that another tab has open becomes a copy. */
function open(work, isOurs) {
  if (!isOurs) write((work = { ...work, id: freshId(), when: Date.now(), hasNewPictures: true }));
  show(work);
}

/** This tab's own scene or, in a new tab, the latest if no other has it open. */
export async function resume() {
  const own = attempt(() => JSON.parse(sessionStorage.getItem(JOURNAL)));
  if (own && !own.isListed) return own.record && show({ id: freshId(), record: own.record, pictures: [] }, false);
  const id = own?.id ?? (await summaries())[0]?.id;
  if (!id) return;
  const isOurs = await claim(id);
  let work = await read(id).catch(() => undefined);
  if (own?.record) {
    work = { id, when: Date.now(), record: own.record, pictures: work?.pictures ?? [] };
    if (isOurs) write(work);
  }
  if (work && (own || isOurs)) open(work, isOurs);
}

// What the program passes is a view of its own memory.
export const attach_picture = (name, bytes) => attached.push([name, bytes.slice()]);
export const takeAttached = () => attached.splice(0);

export function keep(id, record, isListed, isChanged, hasNewPictures) {
  const pictures = hasNewPictures ? takeAttached() : current.pictures;
  current = { id, when: Date.now(), record, pictures, isListed, hasNewPictures };
  const waiting = unwritten.get(id);
  const isInJournal = journal(isChanged || waiting || !isListed ? current : { id, isListed });
  if (isChanged) write(Object.assign(current, { isInJournal }));
  else if (waiting) waiting.isInJournal = isInJournal;
  claim(id);
  releaseAllBut(id);
  reportTrouble();
}

export async function fetch_work(id, opens) {
  const isOurs = opens && (await claim(id));
  const work = await read(id).catch(() => undefined);
  if (!work) tell({ problem: "that scene is no longer stored" });
  else if (opens) open(work, isOurs);
  else tell({ hand_over: [work.record, lend(work.pictures)] });
}

export async function forget(id) {
  unwritten.delete(id);
  await change(database, STORES, (...stores) => stores.forEach((store) => store.delete(id))).catch(() => {});
  reportTrouble();
  await list_stored();
  // There may be room now, or soon: a browser takes its time to free what was deleted.
  for (const seconds of [0, 1, 3, 10, 30]) {
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    const written = await Promise.all([...unwritten.values()].filter((work) => work.failure).map(write));
    if (written.every(Boolean)) break;
  }
}

export async function list_stored() {
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  // The program's fonts lack the narrow spaces that dates come with.
  tell({ listed: (await summaries()).map((it) => ({ ...it, when: dates.format(it.when).replace(/\s/g, " ") })) });
}

/** A tab keeps its own settings, and a new one starts with the last that any tab had. */
const settings = [() => sessionStorage, () => localStorage];
export const recall = (key) => settings.map((it) => attempt(() => it().getItem(`throughshot-${key}`))).find((it) => it != null);
export const remember = (key, text) => settings.forEach((it) => attempt(() => it().setItem(`throughshot-${key}`, text)));

/** All tabs share one. */
export const read_bestiary = () => attempt(() => localStorage.getItem("throughshot-bestiary")) ?? undefined;
export const write_bestiary = (text) => attempt(() => (localStorage.setItem("throughshot-bestiary", text), true)) ?? false;
