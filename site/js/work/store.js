/**
 * A student's work, kept on this device for this lesson alone. docs/saved-work.md gives the format.
 *
 * Each piece of work has a key of its own, so two tabs write over nothing but what they both change.
 */
import { clear, createStore, del, get, set } from "idb-keyval";
import { SHORTCUTS_SETTING } from "../dom.js";

const VERSION = 1;
/** All of an account's GitHub Pages sites share one origin, so the lesson's folder is part of every name. */
export const LESSON = `knn-explainer ${VERSION} ${new URL(".", location.href).pathname} `;
const FORGOTTEN = `${LESSON}forgotten`;

/** Fires `change` when `trouble` does. */
export const saving = Object.assign(new EventTarget(), { trouble: "" });
/** Why each thing that has not been saved could not be. @type {Map<string, string>} */
const unsaved = new Map();
/** What this tab has written, in case the device has not kept it. @type {Map<string, unknown>} */
const onlyHere = new Map();
/** @type {import("idb-keyval").UseStore | undefined} */
let fileStore;
let forgotten = false;

/** @type {(key: string, error?: any) => void} */
function noteOutcome(key, error) {
  if (error)
    unsaved.set(key, error.name === "QuotaExceededError" ? "its storage is full" : "it does not allow storage");
  else unsaved.delete(key);
  saving.trouble = [...unsaved.values()][0] ?? "";
  saving.dispatchEvent(new Event("change"));
}

/** @type {(key: string) => any} */
export function read(key) {
  if (onlyHere.has(key)) return onlyHere.get(key);
  try {
    return JSON.parse(localStorage.getItem(LESSON + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: unknown) => void} Writing `undefined` removes it. */
export function write(key, value) {
  if (forgotten) return;
  try {
    if (value === undefined) localStorage.removeItem(LESSON + key);
    else localStorage.setItem(LESSON + key, JSON.stringify(value));
    onlyHere.delete(key);
    noteOutcome(key);
  } catch (error) {
    onlyHere.set(key, value);
    noteOutcome(key, error);
  }
}

/** @type {(key: string, fields: object) => void} Changes some fields of a value, and leaves the rest as stored. */
export function amend(key, fields) {
  write(key, { ...read(key), ...fields });
}

/** The keys that start in this way. @param {string} start */
export function keys(start) {
  const found = new Set(onlyHere.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(LESSON)) found.add(key.slice(LESSON.length));
  } catch {}
  return [...found].filter((key) => key.startsWith(start) && read(key) !== undefined);
}

/**
 * Call `show` now, and whenever another tab may have changed something that starts in this way.
 * @type {(start: string, show: () => void) => void}
 */
export function follow(start, show) {
  addEventListener("storage", ({ key }) => key?.startsWith(LESSON + start) && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  show();
}

function files() {
  fileStore ??= createStore(`${LESSON}files`, "files");
  return fileStore;
}

/** @type {(id: string, file: Blob) => Promise<boolean>} Resolves to whether it was kept. */
export async function writeFile(id, file) {
  try {
    await set(id, await file.arrayBuffer(), files()); // Safari's private windows refuse a Blob
    noteOutcome("files");
    return true;
  } catch (error) {
    noteOutcome("files", error ?? new Error());
    return false;
  }
}

/** @param {string} id */
export async function readFile(id) {
  return new Blob([(await get(id, files())) ?? ""]);
}

/** @param {string} id */
export function removeFile(id) {
  return del(id, files()).catch(() => {});
}

function startAfresh() {
  forgotten = true;
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

/** Remove all of it, here and in the lesson's other tabs. */
export async function forgetEverything() {
  for (const key of keys("")) write(key, undefined);
  forgotten = true;
  try {
    localStorage.removeItem(SHORTCUTS_SETTING);
    localStorage.setItem(FORGOTTEN, "true");
    localStorage.removeItem(FORGOTTEN);
    await clear(files());
  } catch {} // where storage is denied, there is nothing in it
  startAfresh();
}

addEventListener("storage", ({ key, newValue }) => key === FORGOTTEN && newValue && startAfresh());
