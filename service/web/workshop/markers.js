// A scenario's deployment areas, objectives and units, as they are drawn on the map.

import { pieces, sideColor, sidePlace } from "../board/counters.js";
import { rimmed } from "../board/shapes.js";
import { s } from "../common/dom.js";
import { hexAt, inside } from "./placing.js";
import { counterValues } from "./unit-types.js";

/** @import { Ruleset, Scenario, Unit } from "./types.js" */

/** @type {(scenario: Scenario, ruleset: Ruleset, unit: Unit) => import("../board/types.js").Counter} */
export function counterOf(scenario, ruleset, unit) {
  const values = { ...ruleset.unit_types?.find(({ id }) => id === unit.type), ...unit };
  return {
    label: unit.id,
    name: unit.name,
    side: sidePlace(scenario, unit.side),
    class: values.class ?? ruleset.classes[0].id,
    values: counterValues(values),
  };
}

/**
 * @param {any} grid
 * @param {Scenario} scenario
 * @param {Ruleset} ruleset
 * @param {string} [chosen] A unit's id.
 */
export function markers(grid, scenario, ruleset, chosen) {
  const areas = scenario.sides.map(({ id, deployment }) => {
    const color = sideColor(sidePlace(scenario, id));
    const hexes = deployment ? grid.hexes.filter(inside(deployment)) : [];
    const d = grid.area(hexes);
    return (
      d && [
        s("path", {
          d,
          fill: color,
          opacity: 0.25,
          "data-area": id,
          "data-size": hexes.length,
        }),
        rimmed(d, color, 4),
      ]
    );
  });
  const objectives = scenario.objectives.map(({ hex, held_by: holder }) => ({
    hex: hexAt(hex),
    side: sidePlace(scenario, holder),
  }));
  const units = scenario.units.flatMap((unit) =>
    unit.hex
      ? {
          ...counterOf(scenario, ruleset, unit),
          hex: hexAt(unit.hex),
          chosen: unit.id === chosen,
          state: (unit.arrives ?? 1) > 1 ? "ghost" : undefined,
        }
      : [],
  );
  return [areas, pieces(grid, units, objectives)];
}
