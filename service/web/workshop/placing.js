// Where things stand in a scenario: deployment areas, and what a changed map leaves behind.

import { at } from "../board/grid.js";
import { counted, listed } from "../common/words.js";
import { hexesOf } from "./terrain.js";

/** @import { Area, Hex, Scenario } from "./types.js" */

/** @param {string} text */
export function hexAt(text) {
  const [col, row] = text.split(",").map(Number);
  return { col, row };
}

/**
 * @param {Hex} one
 * @param {Hex} other
 * @returns {(hex: Hex) => boolean}
 */
export const between =
  (one, other) =>
  ({ col, row }) =>
    (col - one.col) * (col - other.col) <= 0 && (row - one.row) * (row - other.row) <= 0;

/**
 * @param {Area} area
 * @returns {(hex: Hex) => boolean}
 */
export function inside({ from, to, hexes }) {
  const named = new Set(hexes);
  const boxed = from && to ? between(hexAt(from), hexAt(to)) : () => false;
  return (hex) => boxed(hex) || named.has(at(hex));
}

/**
 * Takes off the map whatever its hexes no longer hold, and says what that was.
 * @param {Scenario} scenario
 */
export function fitToMap(scenario) {
  const land = hexesOf(scenario.map);
  const stranded = scenario.units.filter(({ hex }) => hex && !land.has(hex));
  for (const unit of stranded) {
    delete unit.hex;
    delete unit.arrives;
  }
  const objectives = scenario.objectives.length;
  scenario.objectives = scenario.objectives.filter(({ hex }) => land.has(hex));
  const cut = scenario.sides.filter(({ deployment: { from, to, hexes = [] } = {} }) =>
    [from, to, ...hexes].some((hex) => hex && !land.has(hex)),
  );
  for (const side of cut) {
    const within = inside(side.deployment ?? {});
    const hexes = [...land].filter((hex) => within(hexAt(hex)));
    side.deployment = hexes.length ? { hexes } : undefined;
  }
  const lost = objectives - scenario.objectives.length;
  const losses = [
    stranded.length && `${counted(stranded.length, "unit")} must be placed again`,
    lost && `${counted(lost, "objective")} went`,
    cut.length && `${counted(cut.length, "deployment area")} changed`,
  ].filter(Boolean);
  return losses.length ? `Some hexes are gone, so ${listed(losses)}.` : "";
}
