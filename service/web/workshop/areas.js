// The tool that draws a side's deployment area.

import { at } from "../board/grid.js";
import { named } from "../common/words.js";
import { isHole } from "./canvas.js";
import { between, inside } from "./placing.js";

/** @import { Area, Bench, Cell, Side, Tool } from "./types.js" */

/** @type {(bench: Bench, side: Side) => Tool} */
export function areaTool({ draft, canvas }, side) {
  /** @param {(hex: Cell) => boolean} wanted */
  const land = (wanted) => canvas.hexes().filter((hex) => !isHole(hex) && wanted(hex));

  /** @param {Cell[]} path */
  const covers = (path) => land(between(path[0], path[path.length - 1]));

  /** @param {Cell[]} hexes */
  const list = (hexes) => (hexes.length ? { hexes: hexes.map(at) } : undefined);

  /** @param {Area | undefined} area */
  const set = (area) =>
    draft.change(`the change to ${named(side)}'s area`, () => void (side.deployment = area));

  return {
    hint: `Drag a rectangle for ${named(side)}, or click hexes.`,
    grabs: () => true,
    covers,
    drop(path) {
      const corners = [path[0], path[path.length - 1]];
      const [from, to] = corners.map(at);
      set(corners.some(isHole) ? list(covers(path)) : { from, to });
    },
    pick(picked) {
      const within = inside(side.deployment ?? {});
      set(list(land((hex) => within(hex) !== (hex === picked))));
    },
  };
}
