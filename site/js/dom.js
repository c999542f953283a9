/** Small helpers for elements, the clipboard, files and storage. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, within) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T[]}
 */
export function all(selector, within) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Handle clicks on whatever matches the selector, now or later.
 * @param {EventTarget} within
 * @param {string} selector
 * @param {(element: HTMLElement, event: MouseEvent) => void} handle
 */
export function onClick(within, selector, handle) {
  within.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), /** @type {MouseEvent} */ (event));
  });
}

/** @param {string} link */
export function readLink(link) {
  return Object.fromEntries(new URLSearchParams(link.replace(/^#/, "")));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Copy the text. If the clipboard is denied, show it ready to be copied by hand.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} [caveat]
 */
export async function copy(button, text, caveat = "") {
  const group = /** @type {HTMLElement} */ (button.closest(".copier"));
  const fallback = /** @type {HTMLTextAreaElement} */ (one("textarea", group));
  try {
    await navigator.clipboard.writeText(text);
    fallback.hidden = true;
    tell(button, `Copied. ${caveat}`);
  } catch {
    fallback.hidden = false;
    fallback.value = text;
    fallback.focus();
    fallback.select();
    tell(button, `The clipboard is not available here, so copy the selected text. ${caveat}`);
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
export function tell(button, text) {
  one("[role=status]", button.closest(".copier") ?? button).textContent = text.trim();
}

/**
 * Hand the reader a file.
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * One stored value. Where storage is denied it is simply never there.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function remembered(storage, key) {
  return {
    get() {
      try {
        return window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} value */
    set(value) {
      try {
        window[storage].setItem(key, value);
      } catch {}
    },
  };
}

/** Whether single keys turn the dials. Unlike saved work, it is shared by every lesson on a host. */
export const SHORTCUTS_SETTING = "knn-shortcuts";
