/** The board's state as the reader has asked for it, beside the frame that is painted. Only `board/` uses this. */
/** @import { Change, Dials, Slots, Status, Transport } from "../messages.js" */
import { all, onClick, one, readLink } from "../dom.js";
import { painter } from "./paint.js";
import { Queue } from "./queue.js";

/** How long an old answer may stay in sight while Python works on the new one. */
const LAG_MS = 150;

/**
 * Events: `input` when the reader changes something, `painting` before and `frame` after painting, `release` when a
 * drag ends, `panel` when one is opened, and `status` when `phase`, `stale` or `trouble` changes.
 */
export class Board extends EventTarget {
  /** True while the painted answer belongs to an earlier state than the dials show. */
  stale = false;
  #trouble = "";
  /** Whether listeners know that the Python now running has answered. */
  #told = false;
  #preview;
  #lag = 0;
  #refs = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Transport} transport
   */
  constructor(root, transport) {
    super();
    this.root = root;
    this.transport = transport;
    /** @type {Status} */
    this.painted = transport.opening;
    this.queue = new Queue(transport);
    this.paint = painter(root);
    this.#preview = transport.preview;
    if (this.#preview) this.#preview.onArrival = () => this.#showPreview();

    this.queue.onUpdate = (reply) => {
      const news = this.#trouble || !this.#told;
      [this.#preview, this.#trouble, this.#told] = [undefined, "", true];
      this.#show(reply.slots, reply, false);
      if (news) this.emit("status");
    };
    this.queue.onStep = (reply) => this.#show(reply.slots, this.painted, this.stale);
    this.queue.onTrouble = (trouble) => {
      this.#trouble = trouble;
      if (this.queue.answered) this.#show({}, this.painted, false);
      this.emit("status");
    };
    transport.addEventListener("reconnect", () => this.#trouble && this.queue.resume());
    transport.addEventListener("status", () => this.#followTransport());
    this.#followTransport();
  }

  /** @returns {"loading" | "ready" | "failed"} */
  get phase() {
    if (this.queue.answered) return "ready";
    return this.trouble ? "failed" : "loading";
  }

  /** Why Python failed, or why something that it needs could not be fetched. */
  get trouble() {
    return this.transport.trouble || this.#trouble;
  }

  /** The dials as the reader has set them, whether or not Python has seen that yet. */
  get dials() {
    return this.#withChanges(this.painted.values, this.transport.opening.values);
  }

  get link() {
    if (!this.pending) return this.painted.link;
    return String(new URLSearchParams(this.#withChanges(readLink(this.painted.link), {})));
  }

  get pending() {
    return this.queue.changes.length > 0;
  }

  /** The preview, while the query is confined to its points. */
  get preview() {
    return this.#preview?.covers(this.dials) ? this.#preview : undefined;
  }

  /** @param {Change} change */
  change(change) {
    this.queue.add(change); // first, so that Python works while the page does
    this.#markAnswered(false);
    this.emit("input", change);
    this.#showPreview();
  }

  /** @param {Dials} dials */
  set(dials) {
    this.change({ set: dials });
  }

  /** @param {boolean} dragging */
  setDragging(dragging) {
    if (dragging === this.queue.dragging) return;
    this.queue.setDragging(dragging);
    this.ref("instrument").toggleAttribute("data-dragging", dragging);
    if (!dragging) this.emit("release");
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /**
   * The board's element with this `data-ref`. An id would clash with another board's.
   * @template {Element} [T=HTMLElement]
   * @param {string} name
   * @returns {T}
   */
  ref(name) {
    if (!this.#refs.has(name)) this.#refs.set(name, one(`[data-ref=${name}]`, this.root));
    return this.#refs.get(name);
  }

  /**
   * @template {Element} [T=HTMLElement]
   * @param {string} selector
   * @returns {T[]}
   */
  all(selector) {
    return all(selector, this.root);
  }

  /** @type {(selector: string, handle: (element: HTMLElement) => void) => void} */
  onClick(selector, handle) {
    onClick(this.root, selector, handle);
  }

  #followTransport() {
    this.queue.answered = this.#told = false;
    this.#trouble = "";
    if (this.transport.phase === "running") this.queue.resume();
    this.emit("status");
  }

  /**
   * @param {Dials} base
   * @param {Dials} opening
   */
  #withChanges(base, opening) {
    let dials = base;
    for (const change of this.queue.changes) {
      if ("open" in change) dials = { ...opening, ...readLink(change.open) };
      if ("set" in change) dials = { ...dials, ...change.set };
    }
    return dials;
  }

  /** Until Python has answered, show a ready-made frame if there is one for exactly this state. */
  #showPreview() {
    if (!this.pending) return;
    if (!this.#preview) return this.#expectFrame();
    const acted = this.queue.changes.some((change) => "act" in change);
    const frame = acted ? undefined : this.#preview.frame(this.dials);
    if (frame) this.#show(frame.slots, frame, false);
    else this.#setStale(true);
  }

  #expectFrame() {
    this.#lag ||= setTimeout(() => this.#setStale(true), LAG_MS);
  }

  /**
   * @param {Slots} slots
   * @param {Status} status
   * @param {boolean} stale
   */
  #show(slots, status, stale) {
    const before = this.painted;
    this.painted = status;
    this.emit("painting", slots);
    this.paint(slots);
    if (!stale) {
      clearTimeout(this.#lag);
      this.#lag = 0;
      if (this.pending && !this.#preview) this.#expectFrame();
    }
    this.#setStale(stale);
    this.#markAnswered(!stale && (!this.pending || !!this.#preview));
    this.emit("frame", { before, slots });
  }

  /** @param {boolean} answered Whether the answer painted is the one for the dials as they stand. */
  #markAnswered(answered) {
    this.ref("plot").dataset.answered = answered ? "yes" : "no";
  }

  /** @param {boolean} stale */
  #setStale(stale) {
    if (stale === this.stale) return;
    this.stale = stale;
    this.emit("status");
  }
}

/** Whether two states plot the same columns of the same data. @type {(first: Dials, second: Dials) => boolean} */
export function samePlane(first, second) {
  return ["data", "fx", "fy"].every((key) => first[key] === second[key]);
}
