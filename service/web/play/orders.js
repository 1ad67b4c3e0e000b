// The chosen unit's card: its values, its shots and its standing order.

import { at } from "../board/grid.js";
import { button, h, toggles } from "../common/dom.js";
import { groupBy } from "../common/lists.js";
import { arithmetic, effects } from "../common/odds.js";
import { capital, hexes, named, percent } from "../common/words.js";
import { chance, commandOf, firers, shotsOf } from "./plans.js";
import { alive, unitIcon, unitName, unitOf, values } from "./units.js";

/** @import { Actions, Game, Options, Ruleset, Send, Shot, Unit } from "./types.js" */

const REACTIONS = {
  auto: "It fires on a moving enemy by itself, if the odds are good enough.",
  ask: "The enemy's move waits for your answer. While unseen, it acts as on Auto.",
  hold: "It never fires on a moving enemy.",
};

/** @type {(game: Game, ruleset: Ruleset, actions: Actions) => HTMLElement | null} */
export function orders({ view, options, chosen }, ruleset, { send, showMap }) {
  const unit = unitOf(view, chosen);
  /** @type {Send} */
  const fire = (command) => (showMap(), send(command)); // the dice are shown under the map
  if (!unit) return null;
  const target = (/** @type {Shot} */ shot) => {
    const attack = { unit: unit.id, target: shot };
    const { id, odds, distance, units } = shot;
    const by = units ? ` with ${firers(view, attack)}` : "";
    return h(
      "li",
      {},
      h(
        "details",
        {},
        h(
          "summary",
          { "data-key": `odds ${unit.id} ${id}${by}` },
          h("b", {}, unitName(view, id)),
          ` ${chance(shot)}${by}`,
          h("small", {}, `${hexes(distance)} away · ${effects(odds, ruleset)}`),
        ),
        arithmetic(shot),
      ),
      button("Fire", () => fire(commandOf(view, attack)), {
        class: "danger",
        "aria-label": `Fire on ${unitName(view, id)}${by}`,
        "data-key": `fire ${id}${by}`,
      }),
    );
  };
  return h(
    "section",
    { class: "card orders", "aria-label": "Orders" },
    h(
      "header",
      {},
      unitIcon(view, unit),
      h(
        "div",
        {},
        h("h2", {}, named(unit)),
        unit.type_name && [" ", h("span", { class: "faint" }, unit.type_name)],
        h("small", {}, values(unit, view)),
      ),
    ),
    shotsOf(options).length > 0 && h("ul", { class: "targets" }, shotsOf(options).map(target)),
    options && !view.pending && salvos(options, fire),
    view.commands.includes("set_reaction") &&
      ruleset.reactions !== false &&
      (alive(unit) || unit.status === "reserve") &&
      standingOrder(unit, send),
  );
}

/**
 * Missiles may share one shot among the enemies in a hex.
 * @type {(options: Options, send: Send) => HTMLElement[]}
 */
function salvos({ unit, targets }, send) {
  /** @type {Map<string, Shot[]>} */
  const stacks = groupBy(
    targets.filter(({ shared }) => shared.length),
    (/** @type {Shot} */ { hex }) => at(hex),
  );
  return [...stacks].map(([hex, stack]) => {
    const all = stack.slice(0, stack[0].shared.length + 1);
    const chances = all.map(({ shared }) => percent(shared[all.length - 2].odds.hit)).join(", ");
    return button(`Fire on all ${all.length} at ${hex} (${chances})`, () =>
      send({ type: "fire", unit, targets: all.map(({ id }) => id) }),
    );
  });
}

/** @type {(unit: Unit, send: Send) => HTMLElement} */
function standingOrder(unit, send) {
  /** @param {object} order */
  const set = (order) => send({ type: "set_reaction", unit: unit.id, ...order });
  /** @type {HTMLInputElement} */
  const least = h("input", {
    type: "number",
    min: 0,
    max: 100,
    required: true,
    value: unit.min_percent,
    "data-key": `least ${unit.id}`,
    "aria-label": "Lowest chance to hit, in percent",
    onchange: () => least.reportValidity() && set({ min_percent: least.valueAsNumber }),
  });
  return h(
    "div",
    { class: "standing" },
    h("h3", {}, "When an enemy moves"),
    h(
      "div",
      { class: "row" },
      toggles(
        "Standing order",
        Object.keys(REACTIONS).map((each) => [each, capital(each)]),
        unit.reaction,
        (/** @type {string} */ reaction) => set({ reaction }),
      ),
      unit.reaction !== "hold" && h("label", {}, "from ", least, " %"),
    ),
    h("small", {}, REACTIONS[unit.reaction ?? "auto"]),
  );
}
