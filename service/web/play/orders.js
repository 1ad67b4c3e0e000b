// The chosen unit's orders, and the lists of units.

import { at } from "../board/grid.js";
import { button, card, chip, h, toggles } from "../common/dom.js";
import { groupBy } from "../common/lists.js";
import { arithmetic, effects } from "../common/odds.js";
import {
  capital,
  hexes,
  listed,
  named,
  percent,
  sideName,
  spaced,
  unescaped,
} from "../common/words.js";
import { alive, allied, commanded, unitIcon, unitName, unitOf, values } from "./units.js";

const REACTIONS = {
  auto: "It fires on a moving enemy by itself, if the odds are good enough.",
  ask: "The enemy's move waits for your answer. While unseen, it acts as on Auto.",
  hold: "It never fires on a moving enemy.",
};

const MOST_COMBINED = 3; // on offer beside the map; the others are with the unit's orders

function shotOf(view, unit, { id: target, units } = {}) {
  if (view.pending) return { type: "react", unit };
  return units ? { type: "fire", units, target } : { type: "fire", unit, target };
}

const firers = (view, unit, { units = [unit] }) => listed(units.map((id) => unitName(view, id)));
const chance = ({ odds, ratio, indirect }) =>
  `${ratio ? `${ratio}, ` : ""}${percent(odds.hit)} to hit${indirect ? ", indirect" : ""}`;

/** The chosen unit's shots: alone, and then with others. */
export const shotsOf = (options) => (options ? [...options.targets, ...options.combined] : []);

/** The bar under the map: what to do next, or the step that waits for a second click. */
export function nextStep(game, { send, propose, cancel }) {
  const { view, plan, stack, reactions, remark } = game;
  const offer = (words, verb, command, tone = "primary") => [
    h("p", {}, words),
    button("Cancel", cancel),
    button(verb, () => send(command), { class: tone, "data-key": "confirm" }),
  ];
  if (plan?.route) {
    const { to, cost } = plan.route;
    return offer(
      `${unitName(view, plan.unit)} to ${at(to)}${cost ? `, at cost ${cost}` : ""}`,
      "Move",
      commandOf(view, plan),
    );
  }
  if (plan?.target) {
    const { unit, target } = plan;
    const together = (game.options?.combined ?? [])
      .filter(({ id, units }) => id === target.id && units.length !== target.units?.length)
      .slice(0, MOST_COMBINED)
      .map((shot) =>
        button(
          `${shot.units.length} together (${shot.ratio ?? percent(shot.odds.hit)})`,
          () => propose({ unit, target: shot }),
          { class: "small" },
        ),
      );
    return [
      together.length > 0 && h("div", { class: "row together" }, together),
      offer(
        `${firers(view, unit, target)} at ${unitName(view, target.id)}: ${chance(target)}`,
        "Fire",
        commandOf(view, plan),
        "danger",
      ),
    ];
  }
  if (reactions.length) {
    return [
      h("p", {}, `Fire on ${unitName(view, view.pending.unit)} with`),
      reactions.map(({ unit, target }) =>
        button(
          `${unitName(view, unit)} (${percent(target.odds.hit)})`,
          () => send(shotOf(view, unit)),
          { class: "danger", "data-key": `react ${unit}` },
        ),
      ),
    ];
  }
  const words = remark ?? hint(game);
  return (
    words && [
      h("p", { class: "faint" }, unescaped(words)),
      stack &&
        button(`Stack ${unitName(view, stack.unit)} here`, () => propose(stack), {
          class: "small",
          "data-key": "confirm",
        }),
    ]
  );
}

export const commandOf = (view, { unit, route, target }) =>
  route ? { type: "move", unit, to: at(route.to) } : shotOf(view, unit, target);

/** Why a click on an empty hex does nothing. */
export function noWay({ view, options }, hex) {
  const name = unitName(view, options.unit);
  if (options.commands.includes("deploy"))
    return `${name} cannot deploy at ${at(hex)}. Pick a marked hex.`;
  const bar = options.barred[view.status === "deploying" ? "deploy" : "move"];
  return bar?.detail ?? `${at(hex)} is out of ${name}'s reach. Pick a dotted hex.`;
}

/** Why the chosen unit has no shot at an enemy that its side can see. */
export function noShot({ view, options }, enemy, ruleset) {
  if (options.barred.fire) return options.barred.fire.detail;
  const unit = unitOf(view, options.unit);
  const seesFarther = unit.range !== null && (ruleset.range_in === "hexes" || unit.range < unit.ew);
  return seesFarther
    ? `${named(enemy)} is beyond ${named(unit)}'s range of ${unit.range}, or hidden from it. Move closer, or find a clearer line.`
    : `${named(unit)} does not detect ${named(enemy)} itself. Move closer, or find a clearer line.`;
}

function hint({ view, options, chosen }) {
  if (!view.commands.length) return "";
  if (!options) return chosen ? "" : "Pick a unit on the map or in the list.";
  const [name, can] = [
    unitName(view, options.unit),
    (command) => options.commands.includes(command),
  ];
  if (can("deploy")) return `Pick a marked hex for ${name}.`;
  if (view.commands.includes("buy") && view.side)
    return "Buy units and place each, then say Ready.";
  if (view.pending) return `The move waits for ${sideName(view, view.pending.waiting_for)}.`;
  const choices = [
    can("move") && "a dotted hex to move to",
    can("fire") && "an enemy in the sights",
  ].filter(Boolean);
  return choices.length ? `${name}: pick ${choices.join(", or ")}.` : options.text;
}

export function orders({ view, options, chosen }, ruleset, { send, showMap }) {
  const unit = unitOf(view, chosen);
  const fire = (command) => (showMap(), send(command)); // the dice are shown under the map
  if (!unit) return null;
  const target = (shot) => {
    const { id, odds, distance, units } = shot;
    const by = units ? ` with ${firers(view, unit.id, shot)}` : "";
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
      button("Fire", () => fire(shotOf(view, unit.id, shot)), {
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
      h("div", {}, h("h2", {}, named(unit)), h("small", {}, values(unit))),
    ),
    shotsOf(options).length > 0 && h("ul", { class: "targets" }, shotsOf(options).map(target)),
    options && !view.pending && salvos(view, options, fire),
    view.commands.includes("set_reaction") &&
      ruleset.reactions !== false &&
      (alive(unit) || unit.status === "reserve") &&
      standingOrder(unit, Object.keys(REACTIONS), send),
  );
}

/** Missiles may share one shot among the enemies in a hex. */
function salvos(view, { unit, targets }, send) {
  const stacks = groupBy(
    targets.filter(({ shared }) => shared.length),
    ({ hex }) => at(hex),
  );
  return [...stacks].map(([hex, stack]) => {
    const all = stack.slice(0, stack[0].shared.length + 1);
    const chances = all.map(({ shared }) => percent(shared[all.length - 2].odds.hit)).join(", ");
    return button(`Fire on all ${all.length} at ${hex} (${chances})`, () =>
      send({ type: "fire", unit, targets: all.map(({ id }) => id) }),
    );
  });
}

function standingOrder(unit, reactions, send) {
  const set = (order) => send({ type: "set_reaction", unit: unit.id, ...order });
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
        reactions.map((each) => [each, capital(each)]),
        unit.reaction,
        (reaction) => set({ reaction }),
      ),
      unit.reaction !== "hold" && h("label", {}, "from ", least, " %"),
    ),
    h("small", {}, REACTIONS[unit.reaction]),
  );
}

function marks(view, unit) {
  if (!unit.status) return chip(unit.turn ? `last seen on turn ${unit.turn}` : "started there");
  if (unit.status === "reserve") return chip(`due on turn ${unit.arrives}`);
  if (unit.malfunctions && alive(unit))
    return chip(spaced(unit.malfunctions.join(", ")), "warning");
  if (unit.status !== "active") return chip(unit.status, alive(unit) ? "warning" : "");
  if (view.pending?.offered?.includes(unit.id)) return chip("may react", "warning");
  if (view.status !== "playing" || view.mode === "free") return null;
  return [unit.moved && chip("moved"), unit.loaded === false && chip("fired")];
}

export function forces({ view, chosen }, { choose, look, showMap }) {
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
          onclick({ detail: byPointer }) {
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
            [unit.type?.toUpperCase(), unit.hex ? `at ${at(unit.hex)}` : "not placed"]
              .filter(Boolean)
              .join(" "),
          ),
          act === look &&
            unit.status &&
            alive(unit) &&
            h("small", { class: "values" }, values(unit)),
        ),
        marks(view, unit),
      ),
    );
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
