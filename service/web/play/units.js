// Questions about the units in a view.

import { counter, sidePlace } from "../board/counters.js";
import { icon } from "../board/shapes.js";
import { groupBy } from "../common/lists.js";
import { named } from "../common/words.js";

/** @import { Counter, Hex } from "../board/types.js" */
/** @import { Contact, Ruleset, Side, Unit, UnitType, View } from "./types.js" */

/** @param {Contact} unit */
export const alive = (unit) => unit.status === "active" || unit.status === "disrupted";
/** @param {Contact} unit */
export const inPlay = (unit) => Boolean(unit.hex) && alive(unit);
/** @type {(view: View, unit: Contact) => boolean} */
export const commanded = (view, unit) =>
  view.side ? unit.side === view.side : view.role === "referee";
/** @param {View} view */
export const able = (view) => view.units.filter((unit) => commanded(view, unit) && alive(unit));
/** @type {(view: View, id?: string | null) => Unit | undefined} */
export const unitOf = (view, id) => view.units.find((unit) => unit.id === id);
/** @type {(view: View, id: string) => string} */
export const unitName = (view, id) => named(unitOf(view, id) ?? { id });
/** @param {UnitType} type */
export const typeName = (type) => type.name ?? type.id.toUpperCase();

/**
 * The side's units that could act this turn, and have neither moved nor fired.
 * @param {View} view
 */
export const idle = (view) =>
  view.units.filter(
    ({ side, hex, status, move, moved, loaded }) =>
      side === view.side && hex && status === "active" && move && !moved && loaded,
  );

/**
 * The view, with what the ruleset says of each unit's type.
 * @type {(view: View, ruleset: Ruleset) => View}
 */
export function withTypes(view, ruleset) {
  const types = new Map(ruleset.unit_types?.map((type) => [type.id, type]));
  const units = view.units.map((unit) => {
    const type = types.get(unit.type ?? "");
    const full = Math.max(unit.steps, type?.steps ?? 1);
    return { ...unit, type_name: type && typeName(type), full_steps: full };
  });
  return { ...view, units };
}

/** @param {View} view */
export const hasSteps = (view) => view.units.some(({ full_steps: full = 1 }) => full > 1);

/** @type {(view: View) => Side[][]} The sides, with allies together. */
export const teamsOf = ({ sides }) => [
  ...groupBy(sides, (/** @type {Side} */ side) => side.team ?? side).values(),
];
/** @param {View} view */
export const alliesOf = (view) =>
  teamsOf(view)
    .find((team) => team.some(({ id }) => id === view.side))
    ?.filter(({ id }) => id !== view.side) ?? [];
/** @type {(view: View, unit: Contact) => boolean} */
export const allied = (view, unit) => alliesOf(view).some(({ id }) => id === unit.side);

/** @type {(view: View, unit: Contact, more?: object) => Counter & {hex: Hex | null}} */
export const asCounter = (view, unit, more = {}) => ({
  hex: unit.hex,
  side: sidePlace(view, unit.side),
  team: teamsOf(view)
    .filter((team) => team.length > 1)
    .findIndex((team) => team.some(({ id }) => id === unit.side)),
  label: unit.id,
  name: unit.name,
  state: unit.status ?? "ghost",
  class: unit.class,
  values: unit.attack == null ? undefined : `${unit.attack}-${unit.defense}-${unit.move ?? 0}`,
  ...(hasSteps(view) && { steps: unit.steps, fullSteps: unit.full_steps }),
  moved: unit.moved && (view.active_side ?? unit.side) === unit.side,
  fired: unit.loaded === false,
  malfunction: Boolean(unit.malfunctions?.length),
  ...more,
});

/** @type {(view: View, unit: Contact) => SVGElement} */
export const unitIcon = (view, unit) => icon(counter(asCounter(view, unit)));

/** @type {(unit: Partial<Unit>, view: View) => string} */
export function values(unit, { fog }) {
  const { ew = 0, weapon, range, steps = 1, full_steps: full = steps } = unit;
  const arms = [weapon, range != null && `range ${range}`, unit.indirect && "indirect"];
  return [
    (fog || ew > 0) && `EW ${ew}`,
    `attack ${unit.attack}`,
    `defense ${unit.defense}`,
    `move ${unit.move ?? 0}`,
    full > 1 && (steps < full ? `${steps} of ${full} steps` : `${steps} steps`),
    arms.filter(Boolean).join(", "),
  ]
    .filter(Boolean)
    .join(" · ");
}
