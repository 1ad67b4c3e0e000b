// After the end: the whole game with the fog lifted, from a slider or a line of the log.

import { answering } from "../common/answers.js";
import { button, card, fill, h } from "../common/dom.js";
import { entry } from "../common/log.js";
import { drawNews } from "./picture.js";
import { report } from "./report.js";
import { strikeUndone } from "./undone.js";

/** @import { Read, View } from "./types.js" */

const SLIDER_RESTS_S = 0.08;

/**
 * @param {any} board
 * @param {Read} readAsSeat
 * @param {AbortSignal} signal
 * @param {{shown: (view: View) => void, caption: Element, log: HTMLElement}} screen
 *   `shown` draws a moment's units. `log` gives way to the whole log, once that has come.
 */
export function review(board, readAsSeat, signal, { shown, caption, log }) {
  /** @type {Read} */
  const read = (tail, query) => readAsSeat(tail, { ...query, fog: "off" });
  /** @type {any[]} */
  const events = [];
  /** @type {HTMLElement[]} */
  let lines = [];
  const slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Moment of the game",
    oninput: () => go(slider.valueAsNumber),
  });
  const count = h("small");
  const controls = h("div", { class: "row" });

  const moments = answering({
    signal,
    rest: SLIDER_RESTS_S,
    load: (/** @type {number} */ seq) => read("", { at: seq }),
    clear: () => fill(caption),
    show(view, seq) {
      const event = events[seq - 1];
      const place = event.to ?? event.hex;
      shown(view);
      drawNews(board, view, [event]);
      if (place) board.reveal(place);
      fill(caption, report(event));
      count.textContent = `${view.turn ? `Turn ${view.turn}` : "Deployment"} · ${seq} of ${events.length}`;
    },
  });

  /** @param {number} wanted */
  function go(wanted) {
    slider.value = wanted; // which keeps it within the game
    const seq = slider.valueAsNumber;
    lines.forEach((line, n) => (line.ariaCurrent = n + 1 === seq ? "step" : null));
    const list = /** @type {HTMLElement} */ (lines[seq - 1].closest(".log"));
    const [line, box] = [lines[seq - 1], list].map((each) => each.getBoundingClientRect());
    list.scrollBy(0, Math.min(0, line.top - box.top) || Math.max(0, line.bottom - box.bottom));
    moments.ask(seq);
  }

  /** @type {(words: string, label: string, by: number) => HTMLElement} */
  const stepper = (words, label, by) =>
    button(words, () => go(slider.valueAsNumber + by), {
      "aria-label": label,
      "data-repeats": true,
    });

  const whole = answering({
    signal,
    async load() {
      for (;;) {
        const page = await read("/events", { after: events.length });
        events.push(...page.events);
        if (events.length >= page.version) return;
      }
    },
    clear: () => fill(controls),
    show() {
      lines = events.map(entry);
      for (const [n, line] of lines.entries())
        line.addEventListener("click", () => {
          go(n + 1);
          board.element.scrollIntoView({ block: "nearest" });
        });
      const scroller = { class: "log whole", role: "log", tabindex: 0, "aria-label": "Events" };
      log.replaceWith(card("Log", h("div", scroller, h("ol", {}, lines))));
      fill(caption, report(events.at(-1)));
      slider.max = slider.value = events.length;
      count.textContent = "Step through the game, with the fog lifted";
      fill(controls, stepper("◀", "Step back", -1), slider, stepper("▶", "Step on", 1), count);
      strikeUndone(read, (seq) => lines[seq - 1])(events);
    },
  });

  const element = h(
    "section",
    { class: "review", "aria-label": "The whole game", hidden: true },
    controls,
    whole.notice,
    moments.notice,
  );

  function start() {
    if (!element.hidden) return;
    element.hidden = false;
    whole.ask(null);
  }

  return { element, start };
}
