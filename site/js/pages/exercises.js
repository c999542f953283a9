/** Keeps each exercise's guess, shows the current task on the board, and ticks what Python says has been done. */
/** @import { MountedBoard } from "../board/mount.js" */
import { all, one } from "../dom.js";
import { amend, follow, read } from "../work/store.js";

/** @param {HTMLElement} exercise */
const keyOf = (exercise) => `exercise/${exercise.dataset.id}`;

/**
 * How the guess in these inputs compares with the answer.
 * @param {HTMLInputElement[]} inputs
 */
function remarkOn(inputs) {
  const guess = inputs.find((input) => (input.type === "radio" ? input.checked : input.value));
  if (!guess) return "";
  const error = Math.abs(guess.valueAsNumber - Number(guess.dataset.number));
  if (guess.hasAttribute("data-right") || error === 0) return "Your guess was right.";
  return error <= Number(guess.dataset.leeway) ? "Your guess was close." : "Your guess missed.";
}

/** @param {HTMLElement} exercise */
function showProgress(exercise) {
  const { guess, done } = read(keyOf(exercise)) ?? {};
  exercise.toggleAttribute("data-done", !!done);
  if (!exercise.matches(".exercise")) return; // the board's own page has only the task
  /** @type {HTMLInputElement[]} */
  const inputs = all("input", exercise);
  for (const input of inputs) {
    if (input.type === "radio") input.checked = input.value === guess;
    else if (input !== document.activeElement) input.value = Number.isFinite(Number(guess)) ? guess : "";
  }
  const answer = /** @type {HTMLDetailsElement} */ (one("details", exercise));
  // The tick is for the task, and must not be taken for a verdict on the guess.
  const tick = guess && !answer.open && !answer.hidden ? "✓ Done. Now check your guess" : "✓ Done";
  one(".done", exercise).textContent = done ? tick : "";
  one(".guess-result", exercise).textContent = answer.open ? remarkOn(inputs) : "";
}

/** @param {Map<string | undefined, HTMLElement>} exercises */
function showOverview(exercises) {
  const links = all("[data-progress]", document);
  if (!links.length) return;
  for (const link of links) {
    const done = !!exercises.get(link.dataset.progress)?.hasAttribute("data-done");
    link.toggleAttribute("data-done", done);
    one("i", link).textContent = done ? ", done" : "";
  }
  const count = links.filter((link) => link.hasAttribute("data-done")).length;
  one("#exercises-done", document).setAttribute("value", String(count));
  one("#exercises-count", document).textContent = `${count} of ${links.length} done`;
}

/** @param {MountedBoard} board */
export function wireExercises(board) {
  const exercises = new Map(all("[data-exercise]", document).map((exercise) => [exercise.dataset.exercise, exercise]));

  function showTask() {
    const current = exercises.get(board.now().dials.exercise);
    const done = !!current?.hasAttribute("data-done");
    const task = (current?.querySelector(".task") ?? current)?.textContent ?? "";
    board.showTask(done ? `✓ Done. ${task}` : task, done);
  }

  function showAll() {
    for (const exercise of exercises.values()) showProgress(exercise);
    showOverview(exercises);
    showTask();
  }

  for (const exercise of exercises.values()) {
    exercise.addEventListener("input", ({ target }) => {
      amend(keyOf(exercise), { guess: /** @type {HTMLInputElement} */ (target).value });
      showProgress(exercise);
    });
    exercise.querySelector("details")?.addEventListener("toggle", () => showProgress(exercise));
  }
  follow("exercise/", showAll);

  board.on("frame", ({ slots }) => {
    for (const [name, link] of Object.entries(slots["host:solved"] ?? {})) {
      const solved = exercises.get(name);
      if (!solved || solved.hasAttribute("data-done")) continue;
      amend(keyOf(solved), { done: link });
      showAll();
    }
    showTask();
  });
}
