// The map itself: terrain, hills, lines and cities, and the weather over it.

import { groupBy } from "../common/lists.js";
import { along, course, edges, linked, stroked } from "./lines.js";
import { BARE } from "./looks.js";
import { deepened, figures, relief, tint } from "./relief.js";
import { covered, icon, INK, PAPER, path, placed, shapes } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Cell, Look, Looks } from "./types.js" */

const { swatch: SWATCH, skyline: SKYLINE, windows: WINDOWS, insets: INSETS } = shapes.ground;
const INSET_SIZE = shapes.ground.inset_size;

/** @param {string} d */
export const patterned = (d) => path(d, "none", shapes.colors.pattern, 2.6);

/** @type {(stamp: (shape: string) => string, look: Look) => unknown[]} */
const buildings = (stamp, look) => [
  path(stamp(SKYLINE), look.color, PAPER, 5, { "paint-order": "stroke" }),
  path(stamp(WINDOWS), "none", PAPER, 3),
];

/** @type {(grid: Grid, looks: Looks) => unknown[]} */
export function ground(grid, looks) {
  /** @type {Map<Look, Cell[]>} */
  const hexesOf = new Map([BARE, ...looks.values()].map((look) => [look, []]));
  const insets = [];
  for (const hex of grid.hexes) {
    const own = [...new Set(hex.keys.map((key) => looks.get(key) ?? BARE))];
    const [first = BARE, ...further] = own.filter(({ form }) => form === "ground");
    for (const look of [first, ...own.filter(({ form }) => form !== "ground")])
      hexesOf.get(look)?.push(hex);
    for (const [n, look] of further.slice(0, INSETS.length).entries())
      insets.push(placed(grid.center(hex), 1, placed(INSETS[n], INSET_SIZE, sample(look))));
  }
  /** @type {(form: string, draw: (look: Look, hexes: Cell[]) => unknown) => unknown[]} */
  const each = (form, draw) =>
    [...hexesOf].filter(([look]) => look.form === form).map((pair) => draw(...pair));
  return [
    each("ground", (look, hexes) => [
      [...groupBy(hexes, (/** @type {Cell} */ hex) => tint(grid, hex.level))].map(
        ([depth, alike]) => path(grid.area(alike), deepened(look.color, depth)),
      ),
      patterned(grid.stamped(look.pattern && `m0-6${look.pattern}`, hexes)),
    ]),
    path(grid.stamped(grid.hexagon, grid.hexes), "none", shapes.colors.hexside, 1.2),
    relief(grid),
    edges(grid, looks),
    each("line", (look, hexes) => stroked(course(grid, linked(grid, hexes)), look)),
    insets,
    each("buildings", (look, hexes) => buildings((shape) => grid.stamped(shape, hexes), look)),
    figures(grid),
    path(grid.area(grid.hexes), "none", shapes.colors.border, 2),
  ];
}

/** @param {Look} look */
function sample(look) {
  const hexagon = path(SWATCH, look.form === "ground" ? look.color : BARE.color, INK, 1.5);
  if (look.form === "line") return [hexagon, stroked(shapes.ground.sample_line, look)];
  if (look.form === "buildings") return [hexagon, buildings((shape) => `M0-6${shape}`, look)];
  return [hexagon, patterned(look.pattern && `M0-7${look.pattern}`)];
}

/** @param {Look} look */
export const swatch = (look) => icon(sample(look));

/**
 * The same for a look on a hexside.
 * @param {Look} look
 */
export function edgeSwatch(look) {
  /** @type {number[][]} */
  const middles = shapes.ground.sample_sides;
  const sides = middles.map(([x, y]) => along([x, y], [2 * x, 2 * y], look)).join("");
  const line = stroked(look.edge === "road" ? shapes.ground.sample_road : sides, look);
  return icon(placed([0, 0], 0.9, sample(BARE), line));
}

/** @type {(cover: (hexagon: string) => unknown) => SVGElement} A hex under fog or weather. */
export const coveredSwatch = (cover) => icon(sample(BARE), cover(SWATCH));

/** @type {(name: string) => string} */
const skyOf = (name) =>
  new Map(Object.entries(shapes.weather)).get(name.toLowerCase()) ?? "storm";

/**
 * Over the whole map. The names are a view's `hazards.now.weather`.
 * @type {(grid: Grid, names?: string[]) => unknown[]}
 */
export const weather = (grid, names = []) =>
  [...new Set(names.map(skyOf))].map((sky) =>
    covered(grid.area(grid.hexes), sky, 1, { "data-weather": sky }),
  );
