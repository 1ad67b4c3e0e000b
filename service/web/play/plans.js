// A move or a shot that waits to be confirmed, and the unit whose it is.

import { at, same } from "../board/grid.js";
import { listed, percent } from "../common/words.js";
import { routeTo } from "./picture.js";
import { able, alive, commanded, idle, unitName } from "./units.js";

/** @import { Attack, Command, Game, Options, Plan, Shot, Unit, View } from "./types.js" */

/** @type {(options: Options | null) => Shot[]} A unit's shots: alone, and then with others. */
export const shotsOf = (options) => (options ? [...options.targets, ...options.combined] : []);

/** @type {(view: View, attack: Attack) => string} */
export const firers = (view, { unit, target }) =>
  listed((target.units ?? [unit]).map((id) => unitName(view, id)));

/** @param {Shot} shot */
export const chance = ({ odds, ratio, pool, indirect }) =>
  [
    ratio,
    pool && `${pool} ${pool > 1 ? "dice" : "die"}`,
    `${percent(odds.hit)} to hit`,
    indirect && "indirect",
  ]
    .filter(Boolean)
    .join(", ");

/** @type {(view: View, plan: Plan) => Command} */
export function commandOf(view, { unit, route, target }) {
  if (route) return { type: "move", unit, to: at(route.to) };
  if (view.pending) return { type: "react", unit };
  return { type: "fire", ...(target.units ? { units: target.units } : { unit }), target: target.id };
}

/**
 * A plan outlasts other people's commands, as long as it can still be carried out.
 * @type {(game: Game) => Plan | null}
 */
export function stillOpen({ plan, chosen, options, reactions }) {
  if (!plan) return null;
  if (plan.route) {
    const route = plan.unit === chosen && routeTo(options, plan.route.to);
    return route ? Object.assign(plan, { route }) : null;
  }
  const shots = shotsOf(options).map((target) => ({ unit: chosen, target }));
  const shot = [...shots, ...reactions].find(
    ({ unit, target }) =>
      unit === plan.unit &&
      target.id === plan.target.id &&
      String(target.units) === String(plan.target.units) &&
      same(target.hex, plan.target.hex),
  );
  return shot ? Object.assign(plan, shot) : null;
}

/** @type {(units: Unit[], id: string | null) => Unit} The one after that, going round. */
export const after = (units, id) =>
  units[(units.findIndex((unit) => unit.id === id) + 1) % units.length];

/**
 * The next unit to give orders to. Those that have not acted come first.
 * @type {(game: Game) => Unit | undefined}
 */
export function nextUnit({ view, chosen }) {
  const waiting = idle(view).map(({ id }) => id);
  const skips = view.status === "playing" && waiting.some((id) => id !== chosen);
  const units = able(view).filter(({ id }) => !skips || id === chosen || waiting.includes(id));
  return after(units, chosen);
}

/**
 * The same unit as before, unless that is lost, or has just been deployed and others wait.
 * @type {(view: View, events: any[], before: string | null) => string | null}
 */
export function nextChosen(view, events, before) {
  if (!view.commands.length) return null;
  const bought = events.filter(({ type }) => type === "unit_bought").at(-1)?.unit;
  const id = bought?.id ?? bought ?? before;
  const kept = view.units.find((unit) => unit.id === id && commanded(view, unit));
  const unplaced = able(view).find(({ hex }) => !hex);
  const placed = events.some(({ type, unit }) => type === "deployed" && unit === kept?.id);
  if (kept && (alive(kept) || !view.side) && !(placed && unplaced)) return kept.id;
  return (unplaced ?? (view.side ? able(view)[0] : null))?.id ?? null;
}
