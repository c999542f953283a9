/** What every page does: it tells the guard and the style sheets how far it has got, and keeps the site. */
/** @import { MountedBoard } from "../board/mount.js" */
/** @import { Setup } from "../engine/engine.js" */
import { one } from "../dom.js";
import { keepSite } from "../offline/keep.js";

const html = document.documentElement;
let keeping = false;

/** The data that the build has put in the page under this id. @param {string} id */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

export function markWired() {
  html.setAttribute("data-wired", "");
  html.classList.add("js"); // the guard removes it if these scripts were very late
}

/** Call this whenever Python is running. @param {Setup} setup */
export function keepOnce(setup) {
  if (keeping) return;
  keeping = true;
  // The board alone needs few packs, and in a frame it offers no slide. From any other page the reader may go on.
  const forTheBoard = window === top ? ["extras", "tables"] : ["extras"];
  keepSite(setup, html.matches(".board-page") ? forTheBoard : Object.keys(setup.assets));
}

/**
 * Show the board's state on `<html>`.
 * @type {(board: MountedBoard, setup: Setup, onReady?: () => void) => void}
 */
export function mirror(board, setup, onReady) {
  function show() {
    const { phase, stale, busy } = board.now();
    html.toggleAttribute("data-stale", stale);
    html.toggleAttribute("data-busy", busy);
    if (html.dataset.engine === phase) return;
    html.dataset.engine = phase;
    if (phase !== "ready") return;
    keepOnce(setup);
    onReady?.();
  }
  for (const type of /** @type {const} */ (["input", "frame", "release", "status"])) board.on(type, show);
  show();
  markWired();
}

export function wireFullScreen() {
  const button = one("#full-screen", document);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen(),
  );
}
