// A campaign's factions and their GU.

import { counter, sidePlace } from "../board/counters.js";
import { icon } from "../board/shapes.js";
import { formDialog } from "../common/dialog.js";
import { button, card, chip, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { counted, signed } from "../common/words.js";
import { amountField, rowButton, textField } from "./fields.js";

/** @import {Campaign, Faction, Send} from "./types.js" */

/** @param {Campaign} view */
export const referees = (view) => view.role === "referee" && view.status !== "finished";

/** @type {(view: Campaign, id: string) => string} */
export const factionName = (view, id) => view.factions.find((each) => each.id === id)?.name ?? id;

/** @type {(view: Campaign, id: string) => Element} */
export const emblem = (view, id) =>
  icon(counter({ side: sidePlace({ sides: view.factions }, id) }));

/** @param {number} gu a balance, which a correction may have taken below zero */
export const funds = (gu) => (gu < 0 ? signed(gu) : String(gu));

/** @param {Campaign} view */
export const playing = (view) => view.factions.filter(({ retired }) => !retired);

/** @param {Faction[]} factions */
export const factionChoices = (factions) => factions.map(({ id, name }) => [id, name]);

/**
 * An id that players of a chat bot could type, and that no other faction has.
 * @param {string} name
 * @param {{id: string}[]} others
 */
export function factionId(name, others) {
  const stem =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 40) ?? "faction";
  let id = stem;
  for (let n = 2; others.some((other) => other.id === id); n++) id = `${stem}-${n}`;
  return id;
}

/**
 * @param {"spend" | "grant"} type
 * @param {Faction} faction
 * @param {Send} send
 */
function moveFunds(type, { id, name, balance }, send) {
  const [title, verb] =
    type === "spend" ? [`${name} spends`, "Spend"] : [`A grant to ${name}`, "Grant"];
  const fields = [
    h("p", {}, `${name} has ${funds(balance)} GU.`),
    amountField("GU", "amount", { min: 1, required: true }),
    textField("What for", "reason", { placeholder: "Optional" }),
  ];
  formDialog(title, verb, fields, ({ amount, reason }) =>
    send({
      type,
      faction: id,
      amount: amount.valueAsNumber,
      reason: reason.value.trim() || undefined,
    }),
  );
}

/**
 * @param {Faction} faction
 * @param {Send} send
 */
function rename({ id, name }, send) {
  const fields = [textField("Name", "title", { value: name, required: true })];
  formDialog(`Rename ${name}`, "Rename", fields, ({ title }) =>
    send({ type: "edit_faction", faction: id, name: title.value.trim() }),
  );
}

/**
 * @param {Faction} faction
 * @param {Send} send
 */
async function retire({ id, name }, send) {
  const question = `Retire ${name}? It loses its planets and gives no more orders. Its ledger stays.`;
  if (await confirmed(question, "Retire")) await send({ type: "retire_faction", faction: id });
}

/**
 * @param {Campaign} view
 * @param {Send} send
 * @param {(name: string, balance: number) => Promise<boolean>} add
 */
export function factionsCard(view, send, add) {
  /** @param {Faction} faction */
  function row(faction) {
    const { id, name, balance, income, retired } = faction;
    const held = view.planets.filter(({ owner }) => owner === id).length;
    /** @type {(words: string, act: () => unknown) => HTMLElement} */
    const order = (words, act) => rowButton(words, faction, act);
    const mayRule = referees(view) && !retired;
    const maySpend = referees(view) || (view.side === id && view.status !== "finished");
    return h(
      "li",
      {},
      emblem(view, id),
      h(
        "div",
        {},
        h("b", {}, name),
        retired
          ? [" ", chip("Retired")]
          : h("small", {}, `${counted(held, "planet")} · ${signed(income)} GU a turn`),
      ),
      h("b", { class: "balance" }, `${funds(balance)} GU`),
      h(
        "span",
        { class: "row" },
        maySpend && !retired && order("Spend", () => moveFunds("spend", faction, send)),
        mayRule && order("Grant", () => moveFunds("grant", faction, send)),
        referees(view) && order("Rename", () => rename(faction, send)),
        mayRule && order("Retire", () => retire(faction, send)),
      ),
    );
  }
  const fields = () => [
    textField("Name", "title", { required: true }),
    amountField("Starting GU", "balance", { value: 0, required: true }),
  ];
  const ask = () =>
    formDialog("Add a faction", "Add", fields(), ({ title, balance }) =>
      add(title.value.trim(), balance.valueAsNumber),
    );
  return card(
    "Factions",
    h("ul", { class: "holdings" }, view.factions.map(row)),
    referees(view) && button("Add a faction", ask, { class: "small" }),
  );
}
