/** Mounts the board, and connects each part of the page to it. */
/** @import { Host, MountedBoard } from "../board/mount.js" */
/** @import { WorkerTransport } from "../engine/transport.js" */
/** @import { Address } from "./address.js" */
import { mount } from "../board/mount.js";
import { all, onClick, one, remembered, SHORTCUTS_SETTING } from "../dom.js";
import { wireSavingNotice } from "../work/notice.js";
import { wireAddress } from "./address.js";
import { giveKeysBack } from "./deck.js";
import { wireDigits } from "./digits.js";
import { wireDock } from "./dock.js";
import { setup, transport } from "./early.js";
import { wireExercises } from "./exercises.js";
import { followReading } from "./follow.js";
import { wireLivePython } from "./live.js";
import { wireOwnData } from "./owndata.js";
import { mirror, wireFullScreen } from "./page.js";
import { wireParts } from "./parts.js";
import { wirePrinting } from "./print.js";
import { wireProgram } from "./program.js";

const digits = document.getElementById("digits");

/** @type {Host} */
const host = {
  addressOf: (link, dials) => new URL(`${dials ? `board.html?dials=${dials}` : ""}#${link}`, location.href).href,
  hasOwnCode: () => all("textarea.code", document).some((/** @type {any} */ code) => code.value !== code.defaultValue),
  fonts: all("link[as=font]", document).map((link) => link.getAttribute("href") ?? ""),
  shortcuts: remembered("localStorage", SHORTCUTS_SETTING),
};

/**
 * @param {MountedBoard} board
 * @param {WorkerTransport} transport
 * @param {Address} address
 */
function wireLesson(board, transport, address) {
  const dock = wireDock(board);
  const reading = followReading(board, transport, address);
  /** @type {(link: string, from: HTMLElement) => void} */
  const show = (link, from) => {
    reading.hold(from);
    address.visit(link);
    dock.bringIntoView(from, from.dataset.panel);
  };
  onClick(document, "a.show", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(link.getAttribute("href")?.slice(1) ?? "", link);
  });
  wireParts(board, dock.bringIntoView);
  wireSavingNotice();
  wirePrinting();
  if (digits) wireDigits(digits, transport);
  if (document.getElementById("code")) wireProgram(board, transport);
  if (document.getElementById("own-data")) wireOwnData(board, transport, show);
  if (document.getElementById("live-python")) wireLivePython(board, transport, dock);
}

/** @param {MountedBoard} board */
function wireBoardPage(board) {
  const chosen = new URLSearchParams(location.search).get("dials");
  if (chosen !== null) board.showOnlyDials(chosen.split(","));
  if (window !== top) {
    board.makeCompact();
    giveKeysBack();
  }
  wireFullScreen();
}

if (transport) {
  const board = mount(one(".knn-board", document), transport, host);
  document.addEventListener("keydown", board.shortcut);
  const address = wireAddress(board);
  if (document.getElementById("lesson")) wireLesson(board, transport, address);
  else wireBoardPage(board);
  wireExercises(board);
  mirror(board, setup);
}
