// Buying a force with a side's budget.

import { button, card, h } from "../common/dom.js";
import { counted, named } from "../common/words.js";
import { values } from "./units.js";

/** @import { Send, View } from "./types.js" */

/**
 * @param {View} view
 * @param {{unit_types: any[]}} ruleset
 * @param {Send} send
 */
export function shop(view, ruleset, send) {
  const own = view.sides.find(({ id }) => id === view.side);
  if (!own?.prices || !view.commands.includes("buy")) return null;
  const left = own.budget_left ?? 0;

  /** @param {[string, number]} price */
  function offer([id, cost]) {
    const type = ruleset.unit_types.find((each) => each.id === id);
    const name = type.name ?? id.toUpperCase();
    return h(
      "li",
      {},
      h("span", {}, h("b", {}, name), h("small", {}, values(type))),
      button(`Buy for ${cost}`, () => send({ type: "buy", unit_type: id }), {
        class: "small",
        disabled: cost > left,
        "aria-label": `Buy ${name} for ${cost}`,
        "data-key": `buy ${id}`,
      }),
    );
  }

  const bought = view.units.filter(({ side, paid }) => side === own.id && paid != null);
  const sales = bought.map((unit) =>
    button(`Sell ${named(unit)} for ${unit.paid}`, () => send({ type: "sell", unit: unit.id }), {
      class: "small",
      "data-key": `sell ${unit.id}`,
    }),
  );
  return card(
    "Buy your force",
    h("p", {}, `${left} of ${counted(own.budget, "point")} left. What you do not spend is lost.`),
    h("ul", { class: "prices" }, Object.entries(own.prices).map(offer)),
    sales.length > 0 && h("div", { class: "row" }, sales),
  );
}
