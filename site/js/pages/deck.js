/** A click on a board in a slide takes the keyboard from the deck around it. This gives the deck's keys back. */
import { BLANKING_KEYS, onPagingKey, TURNS } from "./paging.js";

const DECK_KEYS = [...Object.keys(TURNS), "Escape", ...BLANKING_KEYS];

export function giveKeysBack() {
  /** Whether the board was clicked since the deck last had the keyboard. */
  let clicked = false;
  addEventListener("pointerdown", () => (clicked = true), { capture: true });
  addEventListener("blur", () => (clicked = false));
  onPagingKey(DECK_KEYS, "textarea, select, [type=number]", (event) => {
    if (/** @type {Element} */ (event.target).matches("input, button, [role=application]")) event.preventDefault();
    // reveal.js acts on this message, from any origin. Another deck gets the keyboard from the next press on.
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
    if (clicked) parent.focus();
  });
}
