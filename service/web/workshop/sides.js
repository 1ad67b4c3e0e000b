// A side's team, and the budget from which it buys its force.

import { h } from "../common/dom.js";
import { capital, named, spaced } from "../common/words.js";
import { typeName } from "./unit-types.js";

/** @import { Bench, Side } from "./types.js" */

const TEAMS = ["team-1", "team-2", "team-3", "team-4"];
const MOST_BUDGET = 1_000_000;

/** @type {(bench: Bench, side: Side) => HTMLElement} */
export function teamAndBudget({ draft, fields, ruleset }, side) {
  const teams = new Set([...draft.scenario.sides.flatMap(({ team }) => team ?? []), ...TEAMS]);
  const priced = (ruleset.unit_types ?? []).filter(({ cost }) => cost);
  /** @type {(label: string, name: string) => import("./fields.js").Bound} */
  const bound = (label, name) => ({ label, of: `side ${side.id}`, holder: side, name });

  /** @param {import("./types.js").UnitType} type */
  function offer(type) {
    const checked = Boolean(side.may_buy?.includes(type.id));
    const onchange = () =>
      draft.change(`the change to what ${named(side)} may buy`, () => {
        const others = side.may_buy?.filter((id) => id !== type.id) ?? [];
        side.may_buy = checked ? others : [...others, type.id];
        if (!side.may_buy.length) delete side.may_buy;
      });
    const box = { type: "checkbox", checked, onchange, "data-key": `${side.id} buys ${type.id}` };
    return h("label", { class: "check" }, h("input", box), `${typeName(type)}, ${type.cost}`);
  }

  return h(
    "div",
    {},
    h(
      "div",
      { class: "abreast" },
      fields.choice(bound("Team", "team"), [
        ["", "No allies"],
        ...[...teams].sort().map((team) => [team, capital(spaced(team))]),
      ]),
      (priced.length > 0 || side.budget) &&
        fields.number(bound("Budget", "budget"), { min: 1, max: MOST_BUDGET, placeholder: "none" }),
    ),
    priced.length
      ? h(
          "details",
          {},
          h("summary", { "data-key": `offers ${side.id}` }, "What its budget may buy"),
          h("small", {}, "With none ticked, any of these."),
          h("div", { class: "ticks" }, priced.map(offer)),
        )
      : h("small", {}, "For a budget, give some unit types a cost under Rules."),
  );
}
