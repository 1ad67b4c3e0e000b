// The log. It shows each event's `text`, so a type that it has never met still reads well.

import { button, card, h } from "./dom.js";
import { unescaped } from "./words.js";

const PAGE = 100;
const LATEST = 3;

/** @param {{type: string, text: string, seq?: number}} event */
export function entry({ type, text, seq }) {
  const [headline, ...rest] = unescaped(text).split("\n");
  return h(
    "li",
    { "data-type": type, "data-seq": seq },
    headline,
    rest.map((line) => h("small", {}, line)),
  );
}

/** `read(after, limit)` fetches earlier events. `latest` repeats the last few headlines. */
export function eventLog(read) {
  const list = h("ol");
  const earlier = button("Show earlier events", goBack, { class: "small", hidden: true });
  const scroller = h(
    "div",
    { class: "log", role: "log", tabindex: 0, "aria-label": "Events" },
    h("div", {}, earlier, list),
  );
  const latest = h("ol", { class: "latest", "aria-hidden": true }); // the log speaks for it
  let first = null;

  async function goBack() {
    const before = first;
    const after = Math.max(0, before - 1 - PAGE);
    const { events } = await read(after, before - 1 - after);
    if (first !== before) return;
    list.prepend(...events.map(entry));
    first = after + 1;
    earlier.hidden = first === 1;
  }

  function add(event) {
    first ??= event.seq;
    earlier.hidden = first === 1;
    list.append(entry(event));
    latest.append(entry({ type: event.type, text: event.text.split("\n")[0] }));
    if (latest.children.length > LATEST) latest.firstChild.remove();
  }

  return { element: card("Log", scroller), latest, add };
}
