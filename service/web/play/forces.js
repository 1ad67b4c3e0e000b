// The lists of one's own units, allies and enemies.

import { at } from "../board/grid.js";
import { card, chip, h } from "../common/dom.js";
import { named, spaced } from "../common/words.js";
import { alive, allied, commanded, unitIcon, values } from "./units.js";

/** @import { Actions, Contact, Game, View } from "./types.js" */

/** @type {(view: View, unit: Contact) => unknown} */
function marks(view, unit) {
  if (!unit.status) return chip(unit.turn ? `last seen on turn ${unit.turn}` : "started there");
  if (unit.status === "reserve") return chip(`due on turn ${unit.arrives}`);
  if (unit.malfunctions?.length && alive(unit))
    return chip(spaced(unit.malfunctions.join(", ")), "warning");
  if (unit.status !== "active") return chip(unit.status, alive(unit) ? "warning" : "");
  if (view.pending?.offered?.includes(unit.id)) return chip("may react", "warning");
  if (view.status !== "playing" || view.mode === "free") return null;
  return [unit.moved && chip("moved"), unit.loaded === false && chip("fired")];
}

/** @type {(game: Game, actions: Actions) => unknown[]} */
export function forces({ view, chosen }, { choose, look, showMap }) {
  /** @type {(unit: Contact, act: Actions["choose"]) => HTMLElement} */
  const row = (unit, act) =>
    h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          "data-key": `unit ${unit.id}`,
          "aria-pressed": act === choose ? unit.id === chosen : null,
          onclick(/** @type {MouseEvent} */ { detail: byPointer }) {
            // On a phone the map is far above. The keyboard's focus must stay in view, though.
            if (byPointer) showMap();
            return act(unit);
          },
        },
        unitIcon(view, unit),
        h(
          "span",
          {},
          h("b", {}, named(unit)),
          " ",
          h(
            "small",
            {},
            [unit.type_name, unit.hex ? `at ${at(unit.hex)}` : "not placed"]
              .filter(Boolean)
              .join(" "),
          ),
          act === look &&
            unit.status &&
            alive(unit) &&
            h("small", { class: "values" }, values(unit, view)),
        ),
        marks(view, unit),
      ),
    );
  /** @type {(units: Contact[], act: Actions["choose"]) => HTMLElement} */
  const list = (units, act) =>
    h(
      "ul",
      { class: "force" },
      units.map((unit) => row(unit, act)),
    );
  const own = view.units.filter((unit) => commanded(view, unit));
  const allies = view.units.filter((unit) => allied(view, unit));
  const others = [
    ...view.units.filter((unit) => !commanded(view, unit) && !allied(view, unit)),
    ...view.last_seen,
  ];
  const nobody = view.side
    ? "None in sight."
    : "Spectators are shown the units when the game ends.";
  return [
    own.length > 0 && card(view.side ? "Your units" : "Units", list(own, choose)),
    allies.length > 0 && card("Allies", list(allies, look)),
    (view.side || !own.length) &&
      card(
        view.side ? "Enemies" : "Units",
        others.length ? list(others, look) : h("p", { class: "faint" }, nobody),
      ),
  ];
}
