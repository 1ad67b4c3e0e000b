// What has just happened, held at the foot of the screen whenever the log could not show it.

import { button, fill, h } from "./dom.js";
import { entry } from "./log.js";

const BATCHES = 3;
const NARROW = matchMedia("(width < 1000px)");

/** @param {Element} log */
export function newsSheet(log) {
  const [told, asked] = [h("div"), h("div", { class: "row" })];
  const element = h("aside", { class: "news", "aria-label": "News", hidden: true }, told, asked);

  function clear() {
    element.hidden = true;
    told.replaceChildren();
  }

  /**
   * The newest come first, above any that have not been dismissed.
   * @param {{type: string, text: string}[]} events
   * @param {unknown} [action] a button for what they call for
   */
  function tell(events, action) {
    const { top, bottom } = log.getBoundingClientRect();
    fill(asked, action, button("OK", clear, { class: "small" }));
    if (events.some(({ type }) => ["turn_started", "undone"].includes(type))) clear();
    if (!events.length) return;
    if (!NARROW.matches && top >= 0 && bottom <= innerHeight) return clear();
    told.prepend(h("ol", {}, events.map(entry)));
    told.children[BATCHES]?.remove();
    element.hidden = false;
    told.scrollTop = 0;
  }

  return { element, tell, clear };
}
