// Buying a force with a side's budget.

import { button, card, h } from "../common/dom.js";
import { counted, named, spaced } from "../common/words.js";
import { typeName, unitIcon, values } from "./units.js";

/** @import { Actions, Ruleset, View } from "./types.js" */

/**
 * @param {View} view
 * @param {Ruleset} ruleset
 * @param {Actions} actions
 */
export function shop(view, ruleset, { send, showMap }) {
  const own = view.sides.find(({ id }) => id === view.side);
  if (!own?.prices || !view.commands.includes("buy")) return null;
  const left = own.budget_left ?? 0;

  /** @param {[string, number]} price */
  function offer([id, cost]) {
    const type = ruleset.unit_types?.find((each) => each.id === id) ?? { id };
    const name = typeName(type);
    const sample = { ...type, name, side: view.side ?? "", status: "active", hex: null };
    return h(
      "li",
      {},
      unitIcon(view, sample),
      h("span", {}, h("b", {}, name), " ", spaced(type.class ?? ""), h("small", {}, values(type, view))),
      button(`Buy for ${cost}`, () => send({ type: "buy", unit_type: id }), {
        class: "small",
        disabled: cost > left,
        "aria-label": `Buy ${name} for ${cost}`,
        "data-key": `buy ${id}`,
      }),
    );
  }

  const prices = Object.entries(own.prices).sort(([, one], [, other]) => one - other);
  const bought = view.units.filter(({ side, paid }) => side === own.id && paid != null);
  const sales = bought.map((unit) =>
    button(`Sell ${named(unit)} for ${unit.paid}`, () => send({ type: "sell", unit: unit.id }), {
      class: "small",
      "data-key": `sell ${unit.id}`,
    }),
  );
  return card(
    "Buy your force",
    h("small", {}, `${left} of ${counted(own.budget, "point")} left. The unspent are lost.`),
    h("ul", { class: "prices", "data-key": "prices" }, prices.map(offer)),
    bought.some(({ hex }) => !hex) && button("Place on the map", showMap, { class: "primary to-map" }),
    sales.length > 0 && h("div", { class: "row" }, sales),
  );
}
