/** Decides whether a key turns the page of a talk, or belongs to the control that has the focus. */

/** @type {Record<string, number>} */
export const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1, " ": 1 };
/** What a clicker's button for blanking the screen sends. */
export const BLANKING_KEYS = ["b", "."];

/**
 * A clicker's Page Up and Page Down always turn the page. So do the other keys, unless the focus was moved with Tab:
 * a control that was only clicked does not keep them.
 * @param {string[]} keys
 * @param {string} fields Controls that keep those keys even after a click.
 * @param {(event: KeyboardEvent) => void} turn
 */
export function onPagingKey(keys, fields, turn) {
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });
  addEventListener("keyup", (event) => (tabbed ||= event.key === "Tab")); // Tab may come from outside a frame
  addEventListener(
    "keydown",
    (event) => {
      tabbed ||= event.key === "Tab";
      if (!keys.includes(event.key) || event.ctrlKey || event.altKey || event.metaKey || event.shiftKey) return;
      const target = /** @type {HTMLElement} */ (event.target);
      const usesIt = target.matches(event.key === " " ? "button, input" : ".knn-board *");
      if (!event.key.startsWith("Page") && (target.matches(fields) || (tabbed && usesIt))) return;
      event.stopPropagation();
      turn(event);
    },
    { capture: true },
  );
}
