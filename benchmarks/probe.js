// Injected into the page by the benchmarks. It only sends events and watches the DOM.
(() => {
  const root = () => document.documentElement;
  let box = new DOMRect();
  /** Where the board is. In a notebook that is a shadow tree. @type {Document | ShadowRoot} */
  let scope = document;
  const plot = () => /** @type {HTMLElement} */ (scope.querySelector("[data-testid=board]"));

  /**
   * Resolves to the time at which `test` first holds.
   * @param {() => unknown} test
   * @returns {Promise<number>}
   */
  function when(test) {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(scope, {
        subtree: true,
        attributeFilter: ["data-engine", "data-busy", "data-x", "data-answered"],
      });
    });
  }

  /**
   * @param {string} type
   * @param {number} across
   * @param {number} down
   */
  function point(type, across, down) {
    if (type === "pointerdown") box = plot().getBoundingClientRect();
    const place = { clientX: box.left + across * box.width, clientY: box.top + down * box.height };
    plot().dispatchEvent(new PointerEvent(type, { ...place, pointerId: 1, pointerType: "mouse", isPrimary: true }));
  }

  /** Presses the plot until it answers, and notes when that answer has been drawn. */
  async function firstAnswer() {
    if (document.readyState === "loading") await new Promise((next) => addEventListener("DOMContentLoaded", next));
    if (!plot()) return ready; // a stock page can answer nothing sooner
    const before = plot().dataset.x;
    while (plot().dataset.x === before) {
      point("pointerdown", 0.3, 0.7);
      point("pointerup", 0.3, 0.7);
      await new Promise((next) => setTimeout(next, 5));
    }
    await new Promise(requestAnimationFrame);
    return performance.now();
  }

  /**
   * Time from each pointer event to its frame in the DOM.
   * @param {number} frames
   * @param {boolean} paced One event for each refresh of the screen, as a real pointer sends them.
   */
  async function drag(frames, paced) {
    const times = [];
    point("pointerdown", 0.1, 0.5);
    await new Promise((next) => setTimeout(next, 300));
    const started = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      if (paced) await new Promise(requestAnimationFrame);
      const before = plot().dataset.x;
      const sent = performance.now();
      point("pointermove", 0.2 + (frame % 97) / 160, 0.5 + 0.3 * Math.sin(frame / 13));
      times.push((await when(() => plot().dataset.x !== before)) - sent);
    }
    point("pointerup", 0.5, 0.5);
    return { times, rate: (1000 * frames) / (performance.now() - started) };
  }

  /**
   * Time from each pointer event on the digit pad to its answer in the DOM.
   * @param {number} frames
   */
  async function draw(frames) {
    const pad = /** @type {HTMLElement} */ (document.querySelector("[data-testid=digit-pad]"));
    pad.scrollIntoView({ block: "center" });
    const { left, top, width, height } = pad.getBoundingClientRect();
    const answered = () => when(() => document.getElementById("digits")?.dataset.answered === "yes");
    /** @type {(type: string, frame: number) => void} */
    const send = (type, frame) => {
      const [across, down] = [0.5 + 0.25 * Math.sin(frame / 10), 0.5 - 0.4 * Math.cos(frame / 20)]; // a figure of eight
      const place = { clientX: left + across * width, clientY: top + down * height };
      pad.dispatchEvent(new PointerEvent(type, { ...place, pointerId: 1, pointerType: "mouse", isPrimary: true }));
    };
    send("pointerdown", 0);
    await answered();
    const times = [];
    const started = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
      await new Promise(requestAnimationFrame);
      const sent = performance.now();
      send("pointermove", frame);
      times.push((await answered()) - sent);
    }
    send("pointerup", frames);
    return { times, rate: (1000 * frames) / (performance.now() - started) };
  }

  /**
   * Time from a change of state until all its slow work is in the DOM.
   * @param {string} hash
   */
  async function settle(hash) {
    const started = performance.now();
    history.replaceState(null, "", `#${hash}`);
    dispatchEvent(new Event("hashchange"));
    return (await when(() => !root().hasAttribute("data-busy"))) - started;
  }

  /** @param {Element} board */
  function watch(board) {
    scope = /** @type {ShadowRoot} */ (board.getRootNode());
  }

  const ready = when(() => root()?.dataset.engine === "ready");
  if (location.search === "?report") {
    Promise.all([ready, firstAnswer()]).then(([ready, answer]) =>
      fetch(`report?ready=${ready}&answer=${answer}`, { cache: "no-store" }),
    );
  }
  Object.assign(window, { probe: { ready, drag, draw, settle, watch } });
})();
