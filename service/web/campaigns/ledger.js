// Every change to a faction's GU, newest first.

import { answering } from "../common/answers.js";
import { card, field, fill, h, options } from "../common/dom.js";
import { capital, signed } from "../common/words.js";
import { factionChoices, factionName, funds } from "./factions.js";

/** @import {Campaign} from "./types.js" */
/**
 * @typedef {object} Entry
 * @property {string} type
 * @property {string} faction
 * @property {number} turn
 * @property {number} amount
 * @property {number} balance
 * @property {string | null} reason
 * @property {{reason: string}[]} [terms]
 */

/** @param {Entry} entry */
function cause({ type, reason, terms = [] }) {
  const detail = terms.map((term) => term.reason).join(", ") || reason;
  return detail ? `${capital(type)}: ${detail}` : capital(type);
}

/**
 * @param {(query: object) => Promise<{items: Entry[], next: string | null}>} read
 * @param {AbortSignal} signal
 */
export function ledgerCard(read, signal) {
  const [filter, rows] = [h("div"), h("tbody")];
  /** @type {{entries: Entry[], cursor: string | null}} Entries are only added, so full pages stand. */
  let settled = { entries: [], cursor: null };

  async function load() {
    let { entries, cursor } = settled;
    for (;;) {
      const { items, next } = await read({ cursor, limit: 200 });
      entries = [...entries, ...items];
      if (!next) return entries;
      settled = { entries, cursor: (cursor = next) };
    }
  }

  /**
   * @param {Entry[]} entries
   * @param {Campaign} view
   */
  function show(entries, view) {
    /** @param {Entry} entry */
    const row = (entry) =>
      h(
        "tr",
        {},
        h("td", {}, entry.turn),
        h("td", {}, h("b", {}, factionName(view, entry.faction)), h("small", {}, cause(entry))),
        h("td", {}, signed(entry.amount)),
        h("td", {}, funds(entry.balance)),
      );
    const draw = () => {
      const whose = filter.querySelector("select")?.value;
      fill(
        rows,
        entries
          .filter(({ faction }) => !whose || faction === whose)
          .map(row)
          .reverse(),
      );
    };
    const choices = options([["", "All factions"], ...factionChoices(view.factions)]);
    fill(filter, field("Show", h("select", { "data-key": "whose" }, choices)));
    draw();
    filter.onchange = draw;
  }

  const { ask, notice } = answering({ load, show, clear: () => fill(rows), signal });
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      ["Turn", "Faction", "GU", "Has"].map((words) => h("th", {}, words)),
    ),
  );
  const table = h(
    "div",
    { class: "ledger", tabindex: 0, role: "group", "aria-label": "Entries" },
    h("table", {}, head, rows),
  );
  return { element: card("Ledger", filter, table, notice), show: ask };
}
