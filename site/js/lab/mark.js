/** The marking page. Hand-ins and marks stay in this tab's memory, and are never stored. */
/** @import { Work } from "./messages.js" */
import { painter } from "../board/paint.js";
import { messageOf, onClick, one, save } from "../dom.js";
import { WorkerTransport } from "../engine/transport.js";
import { embedded, keepOnce, markWired } from "../pages/page.js";
import { markAll } from "./marker.js";
import { deskOf } from "./messages.js";

function start() {
  const [setup, { assignment }] = [embedded("setup"), embedded("lab")];
  const transport = new WorkerTransport(setup);
  const desk = deskOf(transport, assignment);
  const input = /** @type {HTMLInputElement} */ (one("[data-testid=hand-ins]", document));
  const key = /** @type {HTMLInputElement | null} */ (document.getElementById("key"));
  const download = /** @type {HTMLButtonElement} */ (one("[data-testid=marks]", document));
  const bar = /** @type {HTMLProgressElement} */ (one("#marking progress", document));
  const [note, results] = [one("#mark-note", document), one("#results", document)];
  const paint = painter(results);
  const limits = { files: Number(input.dataset.most), bytes: Number(input.dataset.largest) };
  let marked = 0;
  let csv = "";
  let downloaded = true;
  /** @type {AbortController | undefined} */
  let marking;

  async function showResults() {
    const reply = await desk({ action: "results" });
    paint(reply.slots);
    [csv, downloaded] = [reply.csv, !marked];
    results.hidden = !marked;
    download.disabled = !marked || !one("[data-slot=lacks-key]", results).hidden;
  }

  /** @type {(files: File[], signal: AbortSignal) => Promise<Work[]>} */
  async function read(files, signal) {
    if (marked + files.length > limits.files) {
      throw new Error(`There are more than ${limits.files.toLocaleString("en-GB")} hand-ins. Mark them in parts.`);
    }
    const pile = [];
    for (const file of files) {
      // One byte past the limit is enough for Python to refuse.
      const { work = [], error } = await desk({ action: "read", file: file.name }, file.slice(0, limits.bytes + 1));
      signal.throwIfAborted();
      if (error) throw new Error(error);
      pile.push(...work);
    }
    return pile;
  }

  /** These are marked as well as any before. @param {File[]} files */
  async function mark(files) {
    if (marking || !files.length) return;
    marking = new AbortController();
    const { signal } = marking;
    [input.disabled, download.disabled, one("#marking", document).hidden] = [true, true, false];
    bar.removeAttribute("value");
    note.textContent = transport.phase === "running" ? "Reading…" : "Waiting for Python…";
    try {
      const pile = await read(files, signal);
      if (!pile.length) throw new Error("There is no hand-in in that.");
      /** @param {number} done */
      const onProgress = (done) => {
        bar.value = done / pile.length;
        note.textContent = `Marking: ${done} of ${pile.length}.`;
      };
      onProgress(0);
      await markAll(pile, { desk, assets: setup.assets, signal, onProgress });
      marked += pile.length;
      note.textContent = `Marked ${marked} hand-in${marked === 1 ? "" : "s"}. Any more that you add will join them.`;
    } catch (error) {
      note.textContent = `${signal.aborted ? "Cancelled." : messageOf(error)} None of those files was marked.`;
      marking.abort();
    }
    await desk({ action: "forget", keep: marked }).then(showResults, () => {});
    [marking, input.disabled, input.value, one("#marking", document).hidden] = [undefined, false, "", true];
  }

  /** A new Python knows of no hand-in, and of no key. */
  function forgetFiles() {
    marked = 0;
    if (!key?.value) return;
    key.value = "";
    one("#key-note", document).textContent = "Python had to start again. Choose the key once more.";
  }

  input.addEventListener("change", () => mark([...(input.files ?? [])]));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (event.target === key) return;
    event.preventDefault();
    mark([...(event.dataTransfer?.files ?? [])]);
  });
  key?.addEventListener("change", async () => {
    const [file] = key.files ?? [];
    if (!file) return;
    const { error } = await desk({ action: "key" }, file.slice(0, limits.bytes)).catch((error) => ({
      error: messageOf(error),
    }));
    one("#key-note", document).textContent = error ? `That cannot be the key. ${error}` : `The key is ${file.name}.`;
    if (!error && !marking) await showResults();
  });
  onClick(document, "#cancel-marking", () => marking?.abort());
  onClick(results, ".script-name", (button) => button.parentElement?.querySelector("dialog")?.showModal());
  onClick(results, "dialog .close", (button) => button.closest("dialog")?.close());
  download.addEventListener("click", () => {
    save(new Blob(["\ufeff", csv], { type: "text/csv" }), "knn-marks.csv"); // the mark tells Excel that it is UTF-8
    downloaded = true;
  });
  addEventListener("beforeunload", (event) => (marking || !downloaded) && event.preventDefault());

  transport.addEventListener("status", () => {
    const phase = { starting: "loading", running: "ready", failed: "failed" }[transport.phase];
    document.documentElement.dataset.engine = phase;
    one("[data-ref=engine-message]", document).textContent = phase === "failed" ? transport.trouble : "";
    one("[data-ref=retry]", document).hidden = phase !== "failed";
    if (phase === "loading") forgetFiles();
    if (phase === "ready") keepOnce(setup);
  });
  onClick(document, "[data-ref=retry]", () => transport.restart());
  transport.restart();
  markWired();
}

if (!document.documentElement.hasAttribute("data-unsupported")) start();
