// The orders of a battle that need a form or a question.

import { check, formDialog } from "../common/dialog.js";
import { field, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { named } from "../common/words.js";
import { described, unitFields } from "./units.js";

/**
 * @typedef {object} Battle
 * @property {string | null} side
 * @property {{id: string}[]} sides
 * @property {{planet: boolean, gu: number}} [stakes]
 * @property {{table_size: {width: number, depth: number}}} setup
 */
/** @typedef {(command: object) => Promise<boolean>} Send */
/** @typedef {import("./units.js").Trait} Trait */

const JUST_NOW_MS = 10_000;

/**
 * When another phone rolls the turn, the button moves on to the next just as a thumb comes down
 * on it. So for a moment after that, it asks.
 * @param {Send} send
 */
export function turnRoller(send) {
  let [sent, rolledElsewhereAt] = [0, -Infinity];
  return {
    /** @param {{type: string, turn?: number}[]} events */
    hear(events) {
      for (const { type, turn } of events) {
        if (type === "turn_started" && turn !== sent) rolledElsewhereAt = Date.now();
        if (type === "undone") [sent, rolledElsewhereAt] = [0, -Infinity];
      }
    },
    /** @param {number} turn */
    async roll(turn) {
      const question = `Someone has just rolled turn ${turn - 1}. Roll turn ${turn} as well?`;
      const hasty = Date.now() - rolledElsewhereAt < JUST_NOW_MS;
      if (hasty && !(await confirmed(question, "Roll it"))) return;
      [sent, rolledElsewhereAt] = [turn, -Infinity];
      await send({ type: "start_turn", turn });
    },
  };
}

/**
 * @param {{id: string}} unit
 * @param {Send} send
 */
export async function removeUnit(unit, send) {
  if (await confirmed(`Remove ${named(unit)} from the battle?`, "Remove"))
    await send({ type: "remove_unit", unit: unit.id });
}

/**
 * @param {Battle} view
 * @param {Trait[]} traits
 * @param {Send} send
 */
export function addUnit(view, traits, send) {
  const sides = view.sides.filter(({ id }) => !view.side || id === view.side);
  const unit = { name: "", side: sides[0].id, kind: "infantry" };
  const id = `u${crypto.getRandomValues(new Uint32Array(1))}`; // two phones may add one at once
  formDialog(
    "Add a unit",
    "Add",
    [h("div", { class: "row unit" }, unitFields(unit, sides, traits))],
    () => send({ type: "add_unit", unit: { id, side: unit.side, ...described(unit) } }),
  );
}

/**
 * Only what was changed is sent, so that another phone's change to the rest stands.
 * @param {import("./units.js").Unit} before
 * @param {Trait[]} traits
 * @param {Send} send
 */
export function editUnit(before, traits, send) {
  const unit = { ...before, name: named(before) };
  const was = described(unit);
  const fields = h("div", { class: "row unit" }, unitFields(unit, [], traits));
  // The service can change a faction, but not take it away.
  if (before.faction)
    Object.assign(fields.querySelector("[name=faction]"), { required: true, placeholder: "" });
  formDialog(`Edit ${unit.name}`, "Save", [fields], () => {
    const changes = Object.entries(described(unit)).filter(([name, value]) => value !== was[name]);
    return send({ type: "edit_unit", unit: before.id, ...Object.fromEntries(changes) });
  });
}

/**
 * Two fields for a spot on the table.
 * @param {Battle} view
 * @param {string} id of what stands there
 * @param {Record<string, unknown>} [more] attributes of both
 */
export function spotFields({ setup: { table_size: size } }, id, more) {
  /** @type {(name: string, max: number) => HTMLElement} */
  const inches = (name, max) =>
    h("input", {
      type: "number",
      name,
      min: 0,
      max,
      step: "any",
      placeholder: "in.",
      "data-key": `${name} ${id}`,
      ...more,
    });
  return [field("From left", inches("x", size.width)), field("From top", inches("y", size.depth))];
}

/**
 * @param {Battle} view
 * @param {{id: string, x: number, y: number}} geyser
 * @param {Send} send
 */
export function placeGeyser(view, { id, x, y }, send) {
  const fields = [
    h("p", {}, `Where does it stand on your table? The picture has it at ${x}, ${y}.`),
    h("div", { class: "row" }, spotFields(view, id, { required: true })),
  ];
  formDialog(`Place geyser ${id}`, "Place", fields, (at) =>
    send({ type: "place_geyser", geyser: id, x: at.x.valueAsNumber, y: at.y.valueAsNumber }),
  );
}

/**
 * @param {Battle} view
 * @param {Send} send
 */
export function endBattle({ sides, stakes }, send) {
  /** @type {(words: string, value: string) => HTMLElement} */
  const outcome = (words, value) =>
    check(words, { type: "radio", name: "winner", value, required: true });
  const fields = [
    h(
      "div",
      { class: "choices", role: "radiogroup", "aria-label": "Who won?" },
      sides.map((side) => outcome(`${named(side)} won`, side.id)),
      outcome("A draw", ""),
    ),
    h(
      "p",
      { class: "faint" },
      "A battle that has ended never reopens.",
      stakes && " This settles the campaign's stakes. A wrong result can be corrected there.",
    ),
  ];
  formDialog("How did the battle end?", "End it", fields, ({ winner }) =>
    send({ type: "end_battle", winners: winner.value ? [winner.value] : [] }),
  );
}
