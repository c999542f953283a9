/** Moving the query by pointer and arrow keys, and using the other tools on the plot. */
/** @import { Board } from "./board.js" */
/** @import { Action, Point, Span } from "../messages.js" */
import { samePlane } from "./board.js";

const TAP_SLOP = 10;
/** How many pixels from a row a press may be, and still be on it. */
const REACH = { mouse: 12, touch: 20 };
const DOUBLE_CLICK_MS = 500;
/** A finger must rest this long before it can carry a row up or down; otherwise it is scrolling the page. */
const REST_MS = 300;
/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/**
 * The nearest value on the axis that has no more decimals than the axis allows.
 * @param {Span} span
 * @param {number} value
 */
function settle({ low, high, decimals }, value) {
  const unit = 10 ** -decimals;
  const steps = Math.min(
    Math.max(Math.round(value / unit), Math.ceil(low / unit - 1e-6)),
    Math.floor(high / unit + 1e-6),
  );
  return Number(`${steps}e${-decimals}`);
}

/** @param {Board} board */
export function wireQuery(board) {
  const plot = board.ref("plot");
  const handle = board.ref("query");
  /** @type {{id: number, grip: Point, start: Point, tool: string, follows: boolean, onKnob: boolean, touch: boolean} | undefined} */
  let press;
  let resting = 0;
  let lastEdit = { time: -Infinity, x: 0, y: 0 };

  // Measuring makes the browser lay the page out, so during a drag it is done between events, not in them.
  let box = new DOMRect();
  function measure() {
    box = plot.getBoundingClientRect();
  }
  board.addEventListener("frame", () => press && setTimeout(measure));
  plot.addEventListener("wheel", () => press && setTimeout(measure, 100), { passive: true });

  const position = () => ({ x: Number(board.dials.x), y: Number(board.dials.y) });
  /** @param {Point} point */
  const moveTo = ({ x, y }) => board.set({ x: String(x), y: String(y) });

  /** @param {PointerEvent} event */
  function under(event) {
    const { x, y } = board.painted.axes;
    const grip = press?.grip ?? { x: 0, y: 0 };
    return {
      x: settle(x, x.low + ((event.clientX - grip.x - box.left) / box.width) * (x.high - x.low)),
      y: settle(y, y.low + ((box.bottom - event.clientY + grip.y) / box.height) * (y.high - y.low)),
    };
  }

  /**
   * @param {string} tool
   * @param {Point} point
   */
  function use(tool, point) {
    // While other axes are on their way, a place on these ones means nothing.
    if (!samePlane(board.dials, board.painted.values)) return;
    const within = (press?.touch ? REACH.touch : REACH.mouse) / box.width;
    if (tool !== "query") return board.change({ act: /** @type {Action} */ (tool), ...point, within });
    const [from, to] = [position(), board.preview?.snap(point) ?? point];
    if (to.x !== from.x || to.y !== from.y) moveTo(to);
  }

  /**
   * Use the tool where the press began. The second half of a double click is not another edit.
   * @param {PointerEvent} event
   */
  function begin(event) {
    if (!press) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const again = time - lastEdit.time < DOUBLE_CLICK_MS && Math.hypot(x - lastEdit.x, y - lastEdit.y) < TAP_SLOP;
    if (press.tool === "add" || press.tool === "remove") {
      lastEdit = { time, x, y };
      if (again) return;
    }
    use(press.tool, under(event));
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!press) return;
    press.follows = true;
    board.setDragging(true);
    plot.setPointerCapture(event.pointerId);
  }

  /** @type {PointerEvent} */
  let down;
  function pickUp() {
    if (!press || press.follows) return;
    follow(down);
    begin(down);
  }

  plot.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) press = undefined; // a second finger starts a pinch
    if (event.button !== 0 || !event.isPrimary) return;
    measure();
    const { left, top, width, height } = handle.getBoundingClientRect();
    const grip = { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
    const onKnob = event.target instanceof Node && board.ref("knob").contains(event.target);
    const onHandle = onKnob || (board.dials.tool === "query" && Math.hypot(grip.x, grip.y) < width / 2);
    const tool = onHandle ? "query" : board.dials.tool;
    const [start, touch] = [{ x: event.clientX, y: event.clientY }, event.pointerType === "touch"];
    press = { id: event.pointerId, grip: onHandle ? grip : { x: 0, y: 0 }, start, tool, follows: false, onKnob, touch };
    down = event;
    // A finger away from the handle may be about to scroll the page, so it counts only once it lifts or rests.
    if (onHandle) follow(event);
    else if (!touch) pickUp();
    else if (tool === "move") resting = setTimeout(pickUp, REST_MS);
  });

  plot.addEventListener("mousedown", (event) => {
    event.preventDefault();
    handle.setAttribute("data-pressed", ""); // so that it shows no focus ring until a key is pressed
    handle.focus({ preventScroll: true });
  });
  for (const type of ["keydown", "blur"]) handle.addEventListener(type, () => handle.removeAttribute("data-pressed"));
  plot.addEventListener("touchmove", (event) => press?.follows && event.cancelable && event.preventDefault(), {
    passive: false,
  });

  plot.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    if (!press.follows) {
      const [across, up] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
      if (up > TAP_SLOP / 2) clearTimeout(resting);
      if (press.tool === "move" && across > TAP_SLOP && across > 2 * up) pickUp();
    }
    if (!press.follows || !moved(event, 0)) return;
    if (press.tool === "query") use("query", under(event));
    if (press.tool === "move") use("carry", under(event));
  });

  /**
   * @param {PointerEvent} event
   * @param {number} slop
   */
  function moved({ clientX, clientY }, slop) {
    if (!press) return false;
    const far = Math.abs(clientX - press.start.x) > slop || Math.abs(clientY - press.start.y) > slop;
    if (far) press.start = { x: Infinity, y: Infinity };
    return far;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    clearTimeout(resting);
    if (press?.id !== event.pointerId) return;
    const { tool, follows, onKnob } = press;
    const tapped = event.type === "pointerup" && !moved(event, follows ? 0 : TAP_SLOP);
    // The handle is wider than its cross, so a click on it that goes nowhere is a click on the plot.
    press.grip = { x: 0, y: 0 };
    if (tapped && !onKnob && (tool === "query" || (!follows && tool !== "move"))) begin(event);
    press = undefined;
    board.setDragging(false);
  }
  plot.addEventListener("pointerup", release);
  plot.addEventListener("pointercancel", release);

  handle.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    measure();
    if (event.key === "Enter") use(board.dials.tool, position());
    if (!arrow) return;
    event.preventDefault();
    const from = position();
    const { axes } = board.painted;
    /** @param {"x" | "y"} axis */
    const along = (axis) => {
      // A magnified plot follows the query past its edge.
      const span = board.dials.zoom === "1" ? axes[axis] : { ...axes[axis], low: -Infinity, high: Infinity };
      return settle(span, from[axis] + arrow[axis] * 10 ** ((event.shiftKey ? 2 : 1) - span.decimals));
    };
    const stops = event.shiftKey ? 2 : 1;
    const snapped = board.preview?.snap(from, { x: arrow.x * stops, y: arrow.y * stops });
    moveTo(snapped ?? { ...from, ...(arrow.x ? { x: along("x") } : { y: along("y") }) });
  });

  /** The handle does not wait for Python. */
  function place() {
    const point = position();
    for (const [axis, side] of /** @type {const} */ ([
      ["x", "left"],
      ["y", "bottom"],
    ])) {
      const { low, high } = board.painted.axes[axis];
      const fraction = (point[axis] - low) / (high - low);
      if (axis === "y" && board.dials.task === "regress-one") continue; // that query has no height
      if (fraction >= 0 && fraction <= 1) handle.style[side] = `${100 * fraction}%`;
    }
  }
  board.addEventListener("input", place);
  board.addEventListener("input", () => board.ref("invitation").remove(), { once: true });
  let paintedPlace = handle.getAttribute("style") ?? "";
  board.addEventListener("frame", (event) => {
    paintedPlace = /** @type {CustomEvent} */ (event).detail.slots.query?.style ?? paintedPlace;
    if (board.pending) place();
    else if (handle.getAttribute("style") !== paintedPlace) handle.setAttribute("style", paintedPlace);
  });
}
