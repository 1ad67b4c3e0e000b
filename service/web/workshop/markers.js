// A scenario's deployment areas, objectives and units, as they are drawn on the map.

import { pieces, sideColor } from "../board/counters.js";
import { rimmed } from "../board/shapes.js";
import { s } from "../common/dom.js";
import { sidePlace } from "../common/words.js";
import { hexAt, inside } from "./placing.js";

/**
 * @param {any} grid
 * @param {import("./types.js").Scenario} scenario
 * @param {string} [chosen] A unit's id.
 */
export function markers(grid, scenario, chosen) {
  const areas = scenario.sides.map(({ id, deployment }, n) => {
    const hexes = deployment ? grid.hexes.filter(inside(deployment)) : [];
    const d = grid.area(hexes);
    return (
      d && [
        s("path", {
          d,
          fill: sideColor(n),
          opacity: 0.25,
          "data-area": id,
          "data-size": hexes.length,
        }),
        rimmed(d, sideColor(n), 4),
      ]
    );
  });
  const objectives = scenario.objectives.map(({ hex, held_by: holder }) => ({
    hex: hexAt(hex),
    side: sidePlace(scenario, holder),
  }));
  const units = scenario.units.flatMap(({ id, side, hex, arrives = 1 }) =>
    hex
      ? {
          label: id,
          side: sidePlace(scenario, side),
          hex: hexAt(hex),
          chosen: id === chosen,
          state: arrives > 1 ? "ghost" : undefined,
        }
      : [],
  );
  return [areas, pieces(grid, units, objectives)];
}
