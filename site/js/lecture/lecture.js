/** The lecture's page: one board, which each step puts in a state of its own. */
import { mount } from "../board/mount.js";
import { all, onClick, one, readLink } from "../dom.js";
import { WorkerTransport } from "../engine/transport.js";
import { embedded, mirror, wireFullScreen } from "../pages/page.js";
import { BLANKING_KEYS, onPagingKey, TURNS } from "../pages/paging.js";
import { arrange } from "./arrange.js";
import { wireHandout } from "./handout.js";
import { onSwipe } from "./swipe.js";

/**
 * @typedef {object} Step `knn_build/lecture.py` describes most of these.
 * @property {string} name
 * @property {DocumentFragment} words
 * @property {string} link
 * @property {string} [left] The board as it was when the lecturer moved on.
 * @property {string} printed
 * @property {string[]} offers
 * @property {string} kFrom
 */

const html = document.documentElement;

/** @returns {Step[]} */
function readSteps() {
  /** @type {HTMLTemplateElement[]} */
  const templates = all("template[data-scene]", document);
  return templates.map(({ content, dataset: { name = "", scene = "", printed = "", offers = "", kFrom = "" } }) => {
    return { name, words: content, link: scene.slice(1), printed, offers: offers.split(" "), kFrom };
  });
}

function start() {
  const [setup, steps] = [embedded("setup"), readSteps()];
  const [slide, root] = [one("#slide", document), one(".knn-board", document)];
  one(".large-curve", root).append(one(".curve-figure", root));
  const blank = /** @type {HTMLElement} */ (root.cloneNode(true));
  const transport = new WorkerTransport(setup);
  transport.restart();
  const board = mount(root, transport);
  let at = -1;

  /**
   * Open a link at this step, with any k that the room has chosen for it.
   * @type {(link: string, dials?: Record<string, string>) => void}
   */
  function open(link, dials) {
    const { kFrom } = steps[at];
    const choice = kFrom && steps.find(({ name }) => name === kFrom)?.left;
    const chosen = choice ? { k: readLink(choice).k } : undefined;
    board.open(String(new URLSearchParams({ ...readLink(link), ...chosen, ...dials })));
  }

  /** @type {(index: number, dials?: Record<string, string>) => void} */
  function show(index, dials = {}) {
    if (at >= 0) steps[at].left = board.now().link;
    at = Math.min(Math.max(index, 0), steps.length - 1);
    const { words, link, left } = steps[at];
    slide.dataset.slide = one("#number", slide).textContent = String(at + 1);
    one("header", slide).replaceChildren(words.cloneNode(true));
    one("#previous", slide).setAttribute("aria-disabled", String(at === 0));
    one("#next", slide).setAttribute("aria-disabled", String(at === steps.length - 1));
    open(left ?? link, dials);
    board.forget(() => true); // Undo stays within a step
  }

  /** @param {number} index */
  function go(index) {
    if (index === at || !steps[index]) return;
    show(index);
    try {
      history.replaceState(null, "", `#slide=${at + 1}`);
    } catch {} // history is denied in some frames; the lecture works without it
  }

  function followAddress() {
    const { slide: number, ...dials } = readLink(location.hash);
    show((Number.parseInt(number, 10) || 1) - 1, dials);
  }

  function reflect() {
    const { dials } = board.now();
    arrange(root, dials, steps[at].offers);
    const [label, words] = [one("#hide span", slide), `${dials.hide === "on" ? "Show" : "Hide"} the answer`];
    if (label.textContent !== words) label.textContent = words;
  }

  board.on("input", reflect);
  board.on("frame", reflect);
  addEventListener("hashchange", followAddress);
  followAddress();

  onPagingKey([...Object.keys(TURNS), "Home", "End"], "textarea, select", (event) => {
    event.preventDefault();
    go({ Home: 0, End: steps.length - 1 }[event.key] ?? at + TURNS[event.key]);
  });
  onPagingKey(BLANKING_KEYS, "[type=number]", (event) => event.repeat || board.toggleAnswer());
  document.addEventListener("keydown", board.shortcut);
  onSwipe(
    slide,
    () => board.now().dragging,
    (by) => go(at + by),
  );
  onClick(slide, "#previous", () => go(at - 1));
  onClick(slide, "#next", () => go(at + 1));
  onClick(slide, "#hide", board.toggleAnswer);
  onClick(slide, "#reset", () => open(steps[at].link));
  wireFullScreen();
  if (transport.preview) wireHandout(blank, steps, transport.preview);
  mirror(board, setup);
}

if (!html.hasAttribute("data-unsupported")) start();
