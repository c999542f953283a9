/** When the scale changes, the picture glides from the old window to the new one. */
/** @import { Board } from "./board.js" */
/** @import { Span, Status } from "../messages.js" */
import { prefersStillness } from "../dom.js";
import { samePlane } from "./board.js";

const DURATION_MS = 500;

/**
 * The stretch and shift that carry the new picture back to where the old one was.
 * @param {Span} before
 * @param {Span} after
 * @param {"low" | "high"} origin The end of the axis at which the picture's coordinate is zero.
 * @param {number} length
 */
function back(before, after, origin, length) {
  const size = before.high - before.low;
  const shift = ((after[origin] - before[origin]) / size) * length;
  return { stretch: (after.high - after.low) / size, shift: origin === "low" ? shift : -shift };
}

/**
 * @param {Span} before
 * @param {Span} after
 */
function same(before, after) {
  // The build and the browser may differ in the last digit of a true-scale window.
  return Math.abs(before.low - after.low) + Math.abs(before.high - after.high) < (after.high - after.low) / 1e6;
}

/** @param {Board} board */
export function wireMorph(board) {
  const [points] = board.all("[data-slot=points]");
  const layers = board.all("[data-morph]");
  const handle = board.ref("query");
  const { width, height } = /** @type {SVGSVGElement} */ (points.closest("svg")).viewBox.baseVal;
  let finish = () => {};

  board.addEventListener("frame", (event) => {
    /** @type {Status} */
    const before = /** @type {CustomEvent} */ (event).detail.before;
    const after = board.painted;
    if (same(before.axes.x, after.axes.x) && same(before.axes.y, after.axes.y)) return;
    finish();
    if (
      !samePlane(before.values, after.values) ||
      board.queue.dragging ||
      before.values.data === "own" ||
      prefersStillness() ||
      points.hasAttribute("data-crowd")
    )
      return;

    const x = back(before.axes.x, after.axes.x, "low", width);
    const y = back(before.axes.y, after.axes.y, "high", height);
    // The marks must move without stretching, so a copy of them is redrawn at each step.
    const copy = /** @type {Element} */ (points.cloneNode(true));
    const marks = [...copy.children].map((path) => ({ path, d: path.getAttribute("d") ?? "" }));
    copy.removeAttribute("data-slot");
    points.after(copy);
    points.style.visibility = "hidden";
    const started = performance.now();
    let request = 0;

    finish = () => {
      cancelAnimationFrame(request);
      copy.remove();
      points.style.visibility = "";
      handle.style.removeProperty("translate");
      for (const layer of layers) layer.removeAttribute("transform");
    };

    (function draw() {
      const done = (performance.now() - started) / DURATION_MS;
      if (done >= 1) return finish();
      const left = (1 + Math.cos(Math.PI * done)) / 2;
      const [a, d, e, f] = [1 + (x.stretch - 1) * left, 1 + (y.stretch - 1) * left, x.shift * left, y.shift * left];
      for (const layer of layers) layer.setAttribute("transform", `matrix(${a} 0 0 ${d} ${e} ${f})`);
      for (const mark of marks) {
        mark.path.setAttribute(
          "d",
          mark.d.replace(/M([-\d.]+) ([-\d.]+)/g, (_, u, v) => `M${a * u + e} ${d * v + f}`),
        );
      }
      const across = Number.parseFloat(handle.style.left) / 100;
      const down = 1 - Number.parseFloat(handle.style.bottom) / 100;
      const box = board.ref("plot").getBoundingClientRect();
      handle.style.translate = `${((a - 1) * across + e / width) * box.width}px ${((d - 1) * down + f / height) * box.height}px`;
      request = requestAnimationFrame(draw);
    })();
    for (const ticks of board.all(".chart .ticks")) ticks.animate({ opacity: [0, 0, 1] }, DURATION_MS);
  });
}
