// The bar beside the map: what to do next, or the step that waits for a second click.

import { at } from "../board/grid.js";
import { button, h } from "../common/dom.js";
import { named, percent, sideName, unescaped } from "../common/words.js";
import { chance, commandOf, firers, nextUnit } from "./plans.js";
import { able, unitName, unitOf } from "./units.js";

/** @import { Hex } from "../board/types.js" */
/** @import { Actions, Game, Options, Plan, Ruleset, Unit, View } from "./types.js" */

const MOST_COMBINED = 3; // on offer beside the map; the others are with the unit's orders

/** @type {(game: Game, plan: Plan, actions: Actions) => unknown[]} */
function confirmation({ view, options }, plan, { send, propose, cancel }) {
  const { unit, route, target } = plan;
  /** @type {(words: string, verb: string, tone: string) => HTMLElement[]} */
  const offer = (words, verb, tone) => [
    h("p", {}, words),
    button("Cancel", cancel),
    button(verb, () => send(commandOf(view, plan)), { class: tone, "data-key": "confirm" }),
  ];
  if (route) {
    const cost = route.cost ? `, at cost ${route.cost}` : "";
    return offer(`${unitName(view, unit)} to ${at(route.to)}${cost}`, "Move", "primary");
  }
  const together = (options?.combined ?? [])
    .filter(({ id, units }) => id === target.id && units?.length !== target.units?.length)
    .slice(0, MOST_COMBINED)
    .map((shot) =>
      button(
        `${shot.units?.length} together (${shot.ratio ?? percent(shot.odds.hit)})`,
        () => propose({ unit, target: shot }),
        { class: "small" },
      ),
    );
  const words = `${firers(view, plan)} at ${unitName(view, target.id)}: ${chance(target)}`;
  return [
    together.length > 0 && h("div", { class: "row together" }, together),
    offer(words, "Fire", "danger"),
  ];
}

/** @type {(game: Game, actions: Actions) => unknown} */
export function nextStep(game, actions) {
  const { view, chosen, plan, stack, reactions, remark } = game;
  if (plan) return confirmation(game, plan, actions);
  if (view.pending && reactions.length) {
    return [
      h("p", {}, `Fire on ${unitName(view, view.pending.unit)} with`),
      reactions.map((attack) =>
        button(
          `${unitName(view, attack.unit)} (${percent(attack.target.odds.hit)})`,
          () => actions.send(commandOf(view, attack)),
          { class: "danger", "data-key": `react ${attack.unit}` },
        ),
      ),
    ];
  }
  const words = remark ?? prompt(game);
  const next = view.side && view.commands.includes("end_turn") && nextUnit(game);
  if (!words) return null;
  return [
    h("p", { class: "faint" }, unescaped(words)),
    view.side &&
      view.commands.includes("buy") &&
      button("To the shop", actions.showShop, { class: "small next to-shop" }),
    stack
      ? button(`Stack ${unitName(view, stack.unit)} here`, () => actions.propose(stack), {
          class: "small",
          "data-key": "confirm",
        })
      : next &&
        next.id !== chosen &&
        button("Next unit", () => actions.choose(next), { class: "small next" }),
  ];
}

/** @param {Game} game */
function prompt({ view, options, chosen }) {
  if (!view.commands.length) return "";
  const buys = view.side && view.commands.includes("buy");
  if (buys && !able(view).length) return "Buy units, and place each in the outlined area.";
  if (!options) return chosen ? "" : "Pick a unit on the map or in the list.";
  const name = unitName(view, options.unit);
  const can = (/** @type {string} */ command) => options.commands.includes(command);
  if (can("deploy") && !unitOf(view, options.unit)?.hex) return `Pick a marked hex for ${name}.`;
  if (can("deploy")) {
    const finish = buys ? "buy more, or say Ready" : view.side && "or say Ready";
    const unplaced = able(view).some(({ hex }) => !hex);
    return `Pick another marked hex for ${name}${finish && !unplaced ? `, ${finish}` : ""}.`;
  }
  if (buys) return "Buy units and place each, then say Ready.";
  if (view.pending) return `The move waits for ${sideName(view, view.pending.waiting_for)}.`;
  const choices = [
    can("move") && "a dotted hex to move to",
    can("fire") && "an enemy in the sights",
  ].filter(Boolean);
  return choices.length ? `${name}: pick ${choices.join(", or ")}.` : options.text;
}

/** @type {(view: View, options: Options, hex: Hex) => string} Why an empty hex cannot be picked. */
export function noWay(view, options, hex) {
  const name = unitName(view, options.unit);
  if (options.commands.includes("deploy"))
    return `${name} cannot deploy at ${at(hex)}. Pick a marked hex.`;
  const bar = options.barred[view.status === "deploying" ? "deploy" : "move"];
  return bar?.detail ?? `${at(hex)} is out of ${name}'s reach. Pick a dotted hex.`;
}

/**
 * Why a unit has no shot at an enemy that its side can see.
 * @type {(unit: Unit, options: Options, enemy: Unit, ruleset: Ruleset) => string}
 */
export function noShot(unit, options, enemy, ruleset) {
  if (options.barred.fire) return options.barred.fire.detail;
  const seesFarther = unit.range !== null && (ruleset.range_in === "hexes" || unit.range < unit.ew);
  const why = seesFarther
    ? `${named(enemy)} is beyond ${named(unit)}'s range of ${unit.range}, or hidden from it`
    : `${named(unit)} does not detect ${named(enemy)} itself`;
  return `${why}. Move closer, or find a clearer line.`;
}
