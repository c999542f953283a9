/** One place in a notebook where a board is shown. A shadow tree keeps its styles and ids from the notebook's. */
/** @import { Model } from "./transport.js" */
import { mount } from "../board/mount.js";
import { one, remembered, SHORTCUTS_SETTING } from "../dom.js";
import { shareKeys } from "./keys.js";
import { followTheme } from "./theme.js";
import { KernelTransport } from "./transport.js";

const SILENT = "The kernel is not answering. If it has been restarted, run this cell again.";

/**
 * @param {Model} model
 * @param {HTMLElement} output
 * @returns {() => void} What to do when the output is removed.
 */
export function show(model, output) {
  /** @type {{styles: string, fonts: string}} */
  const { styles, fonts } = model.get("_files");
  const { html, status, summary } = model.get("_opening");
  const removal = new AbortController();

  // Browsers ignore a font that is declared inside a shadow tree.
  const faces = Object.assign(document.createElement("style"), { textContent: fonts });
  const holder = document.createElement("div");
  output.append(faces, holder);
  const shadow = holder.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  shadow.adoptedStyleSheets = [sheet];
  shadow.innerHTML = `<div class="knn js in-notebook" tabindex="-1">${html}<p class="hint summary"></p></div>`;
  const card = one(".in-notebook", shadow);
  one(".in-notebook > .summary", shadow).textContent = summary;
  followTheme(card, sheet, removal.signal);

  const transport = new KernelTransport(model, status, removal.signal);
  const board = mount(one(".knn-board", shadow), transport, {
    addressOf: () => "", // there is none, so notebook.css hides the buttons that would ask
    hasOwnCode: () => false,
    fonts: fonts.match(/data:font\/woff2;name=(sans|serif)-\d+;[^"]+/g) ?? [],
    shortcuts: remembered("localStorage", SHORTCUTS_SETTING),
  });
  transport.addEventListener("behind", board.refresh);
  transport.addEventListener("silent", () => board.notify(SILENT));
  transport.addEventListener("heard", () => board.notify(""));
  card.addEventListener("keydown", board.shortcut);
  shareKeys(holder, removal.signal);
  return () => removal.abort();
}
