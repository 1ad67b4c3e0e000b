// One intent gives one order.

// Two taps this close in time and place may be one gesture.
const DOUBLE_TAP = { ms: 600, pixels: 44 };

/** @type {WeakSet<Event>} */
const doubles = new WeakSet();
/** @type {MouseEvent | null} */
let last = null;

addEventListener(
  "click",
  (click) => {
    // The browser counts touches, even one that gave no click, so `detail` alone would lose both.
    const follows =
      click.pointerType !== "touch" ||
      (last &&
        click.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
        Math.hypot(click.x - last.x, click.y - last.y) < DOUBLE_TAP.pixels);
    if (click.detail > 1 && follows) doubles.add(click);
    last = click;
  },
  true,
);

/**
 * Whether a click repeats one that the page has already had.
 * @param {Event} click
 */
export const isDouble = (click) => doubles.has(click);

/**
 * On the whole page, a double click or a held Enter presses a button once, even if another button
 * has taken its place meanwhile. A button with `data-repeats`, such as a zoom, takes every click.
 */
export function pressOnce() {
  /** @param {Event} event */
  function drop(event) {
    if (!(event.target instanceof Element)) return;
    if (!event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => isDouble(event) && drop(event), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && drop(event),
    true,
  );
}

/**
 * For a job that stores something. While it runs, `element` is marked busy and the same call
 * shares its outcome. A call with other arguments, compared as JSON, waits for its turn.
 * @template {unknown[]} Given
 * @template Outcome
 * @param {Element} element
 * @param {(...given: Given) => Promise<Outcome>} job
 * @returns {(...given: Given) => Promise<Outcome>}
 */
export function inTurn(element, job) {
  /** @type {Map<string, Promise<Outcome>>} */
  const waiting = new Map();
  return (...given) => {
    const key = JSON.stringify(given);
    const outcome =
      waiting.get(key) ??
      Promise.allSettled(waiting.values())
        .then(() => job(...given))
        .finally(() => {
          waiting.delete(key);
          element.ariaBusy = String(waiting.size > 0);
        });
    waiting.set(key, outcome);
    element.ariaBusy = "true";
    return outcome;
  };
}
