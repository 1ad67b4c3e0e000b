// Making unit types. The first one gives the scenario its own copy of the ruleset.

import { counter } from "../board/counters.js";
import { icon } from "../board/shapes.js";
import { button, card, field, h, options } from "../common/dom.js";
import { listed, named, spaced } from "../common/words.js";

/** @import { Bench, UnitType } from "./types.js" */

const MOST_COST = 100_000;

/** @param {{id: string, name?: string}} type */
export const typeName = ({ id, name }) => name ?? id.toUpperCase();

/** @param {UnitType} type */
export const typeWords = (type) =>
  [typeName(type), [type.class, type.weapon].filter(Boolean).join(", ")].filter(Boolean).join(": ");

/** @param {Partial<UnitType>} values */
export const counterValues = ({ attack = 0, defense = 0, move = 0 }) =>
  `${attack}-${defense}-${move}`;

/** @param {Bench} bench */
export function typesCard(bench) {
  const { draft, fields } = bench;
  let chosen = "";

  /** @param {UnitType | undefined} model */
  const make = (model) =>
    draft.change("the new unit type", (scenario) => {
      const ruleset = (scenario.ruleset = structuredClone(bench.ruleset));
      const types = (ruleset.unit_types ??= []);
      let n = 1;
      while (types.some(({ id }) => id === `type-${n}`)) n++;
      chosen = `type-${n}`;
      types.push({ attack: 3, defense: 3, move: 3, ...model, id: chosen, name: `Type ${n}` });
    });

  /** @param {UnitType} type */
  function editor(type) {
    const { classes, weapons = [], unit_types: types = [] } = bench.ruleset;
    /** @type {(label: string, name: string) => import("./fields.js").Bound} */
    const bound = (label, name) => ({ label, of: `the type ${type.id}`, holder: type, name });
    /** @type {(label: string, name: string, more?: object) => HTMLElement} */
    const value = (label, name, more) =>
      fields.number(bound(label, name), { min: 0, max: 99, ...more });
    const users = [
      ...draft.scenario.units.filter((unit) => unit.type === type.id),
      ...draft.scenario.sides.filter((side) => side.may_buy?.includes(type.id)),
    ];
    const remove = () =>
      draft.change(
        `the removal of ${typeName(type)}`,
        () => void types.splice(types.indexOf(type), 1),
      );
    return [
      fields.text(bound("Name", "name")),
      h(
        "div",
        { class: "abreast" },
        fields.choice(
          bound("Class", "class"),
          classes.map(({ id }) => [id, spaced(id)]),
        ),
        fields.choice(bound("Weapon", "weapon"), [
          ["", "None"],
          ...weapons.map((id) => [id, spaced(id)]),
        ]),
      ),
      h(
        "div",
        { class: "abreast five" },
        value("EW", "ew", { placeholder: 0 }),
        value("Attack", "attack", { required: true }),
        value("Defense", "defense", { required: true }),
        value("Range", "range", { placeholder: "any" }),
        value("Move", "move", { placeholder: 0 }),
      ),
      h(
        "div",
        { class: "abreast" },
        value("Steps", "steps", { min: 1, placeholder: 1 }),
        value("Height", "height", { min: 1, placeholder: 1 }),
        value("Cost", "cost", { min: 1, max: MOST_COST, placeholder: "none" }),
      ),
      h(
        "div",
        { class: "row" },
        fields.check(bound("Active defense", "active_defense")),
        fields.check(bound("Indirect fire", "indirect")),
      ),
      users.length
        ? h("small", {}, `Used by ${listed(users.map(named))}.`)
        : h("div", {}, button("Remove this type", remove, { class: "small" })),
    ];
  }

  return () => {
    const types = bench.ruleset.unit_types ?? [];
    const isOwn = typeof draft.scenario.ruleset === "object";
    const type = types.find(({ id }) => id === chosen) ?? types.at(isOwn ? -1 : 0);
    const pairs = types.map((each) => [each.id, typeWords(each)]);
    const select = h("select", { "data-key": "unit type" }, options(pairs, type?.id));
    select.onchange = () => ((chosen = select.value), bench.redraw());
    return card(
      "Unit types",
      h(
        "div",
        { class: "row ends picker" },
        type && icon(counter({ side: 0, name: typeName(type), class: type.class })),
        type && field("Unit type", select),
        button(type ? "Make one like it" : "Make a type", () => make(type)),
      ),
      type && isOwn && editor(type),
    );
  };
}
