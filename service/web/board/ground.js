// The map itself: terrain, lines and cities.

import shapes from "../data/shapes.js";
import { at } from "./grid.js";
import { BARE } from "./looks.js";
import { icon, INK, PAPER, path, placed, rimmed } from "./shapes.js";

const { swatch: SWATCH, skyline: SKYLINE, windows: WINDOWS, insets: INSETS } = shapes.ground;
const INSET_SIZE = shapes.ground.inset_size;

const patterned = (d) => path(d, "none", "#00000070", 2.6);
const line = (d, look) =>
  rimmed(d, look.color, 7, { "stroke-dasharray": look.pattern || null }, shapes.colors.verge);
const buildings = (stamp, look) => [
  path(stamp(SKYLINE), look.color, PAPER, 5, { "paint-order": "stroke" }),
  path(stamp(WINDOWS), "none", PAPER, 3),
];

export function ground(grid, looks) {
  const hexesOf = new Map([BARE, ...looks.values()].map((look) => [look, []]));
  const insets = [];
  for (const hex of grid.hexes) {
    const own = new Set(hex.keys.map((key) => looks.get(key)));
    const [first = BARE, ...further] = [...own].filter(({ form }) => form === "ground");
    for (const look of [first, ...[...own].filter(({ form }) => form !== "ground")])
      hexesOf.get(look).push(hex);
    further
      .slice(0, INSETS.length)
      .forEach((look, n) =>
        insets.push(placed(grid.center(hex), 1, placed(INSETS[n], INSET_SIZE, sample(look)))),
      );
  }
  const each = (form, draw) =>
    [...hexesOf].filter(([look]) => look.form === form).map((pair) => draw(...pair));
  return [
    each("ground", (look, hexes) => [
      path(grid.area(hexes), look.color),
      patterned(grid.stamped(look.pattern && `m0-6${look.pattern}`, hexes)),
    ]),
    path(grid.stamped(grid.hexagon, grid.hexes), "none", shapes.colors.hexside, 1.5),
    each("line", (look, hexes) => line(course(grid, hexes), look)),
    insets,
    each("buildings", (look, hexes) => buildings((shape) => grid.stamped(shape, hexes), look)),
    path(grid.area(grid.hexes), "none", shapes.colors.border, 2),
  ];
}

function sample(look) {
  const hexagon = path(SWATCH, look.form === "ground" ? look.color : BARE.color, INK, 1.5);
  if (look.form === "line") return [hexagon, line(shapes.ground.sample_line, look)];
  if (look.form === "buildings") return [hexagon, buildings((shape) => `M0-6${shape}`, look)];
  return [hexagon, patterned(look.pattern && `M0-7${look.pattern}`)];
}

export const swatch = (look) => icon(sample(look));

/** Curves from hexside to hexside, through the hexes that hold a line. */
function course(grid, hexes) {
  const order = (one, other) => one.col - other.col || one.row - other.row; // as in pictures
  const links = new Map(hexes.toSorted(order).map((hex) => [hex, []]));
  for (const [hex, joined] of links) {
    const later = grid.neighbors(hex).filter((next) => order(next, hex) > 0);
    for (const other of later.sort(order).map((next) => grid.cells.get(at(next)))) {
      // Join neighbors unless three links or fewer already do: a fork is not a little loop.
      const near = joined.flatMap((next) => [next, ...links.get(next)]);
      if (!links.has(other) || links.get(other).some((next) => near.includes(next))) continue;
      joined.push(other);
      links.get(other).push(hex);
    }
  }
  return [...links]
    .map(([hex, others]) => {
      const [x, y] = grid.center(hex);
      const sides = others
        .map((other) => grid.center(other))
        .map(([ox, oy]) => [(x + ox) / 2, (y + oy) / 2]);
      if (sides.length === 2) return `M${sides[0]}Q${x} ${y} ${sides[1]}`;
      return (
        sides.map((side) => `M${x} ${y}L${side}`).join("") ||
        `M${x} ${y}${shapes.ground.lone_line}`
      );
    })
    .join("");
}
