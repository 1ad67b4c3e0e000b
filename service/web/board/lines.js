// Roads, rivers, walls and cliffs: through hexes, and on the sides between them.

import { at } from "./grid.js";
import { BARE } from "./looks.js";
import { color, path, shapes } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Cell, Edge, Hex, Look, Looks, Point } from "./types.js" */
/** @typedef {Map<Cell, Cell[]>} Links */

const STYLES = Object.keys(shapes.lines);
const BRIDGE = { form: "line", color: "", pattern: "", edge: "bridge" };
const styleOf = (/** @type {Look} */ look) => look.edge ?? "band";

/**
 * A line in its look's style.
 * @type {(course: string, look: Look) => unknown[]}
 */
export function stroked(course, look) {
  /** @type {{stroke: string, width: number, dashes?: string}[]} */
  const layers = shapes.lines[styleOf(look)];
  return layers.map(({ stroke, width, dashes }) => {
    const own = stroke === "own";
    const broken = dashes ?? (own && look.form === "line" && look.pattern);
    return path(course, "none", own ? look.color : color(stroke), width, {
      "stroke-dasharray": broken || null,
      "stroke-linecap": broken || look === BRIDGE ? "butt" : null,
    });
  });
}

/**
 * A road joins its two hexes, over whatever lies along their side.
 * @type {(grid: Grid, looks: Looks) => unknown[]}
 */
export function edges(grid, looks) {
  /** @type {Map<Look, Edge[]>} */
  const byLook = new Map();
  for (const edge of grid.edges) {
    const own = new Set(edge.keys.map((key) => looks.get(key) ?? BARE));
    const styles = [...own].map(styleOf);
    if (styles.includes("road") && styles.includes("river")) own.add(BRIDGE);
    for (const look of own) listAt(byLook, look).push(edge);
  }
  return [...byLook]
    .sort(([one], [other]) => STYLES.indexOf(styleOf(one)) - STYLES.indexOf(styleOf(other)))
    .map(([look, sides]) => {
      if (look.edge === "road") return stroked(course(grid, joined(sides)), look);
      const outlines = sides.map(({ between: [one, other] }) => {
        const downhill = other.level > one.level ? [other, one] : [one, other];
        const [[x0, y0], [x1, y1]] = downhill.map((hex) => grid.center(hex));
        return along([(x0 + x1) / 2, (y0 + y1) / 2], [x1 - x0, y1 - y0], look);
      });
      return stroked(outlines.join(""), look);
    });
}

/**
 * The hexside with this middle. The second point leads from the higher hex to the lower.
 * @type {(middle: Point, downhill: Point, look: Look) => string}
 */
export function along([x, y], [dx, dy], look) {
  const point = (/** @type {Point} */ [aside, out]) =>
    [x + (out * dx - aside * dy) / 52, y + (out * dy + aside * dx) / 52].map(Math.round);
  /** @type {Point[][]} */
  const strokes = shapes.hexsides[styleOf(look)] ?? shapes.hexsides.band;
  return strokes.map((ends) => `M${ends.map(point)}`).join("");
}

/**
 * @template Key, Item
 * @param {Map<Key, Item[]>} lists
 * @param {Key} key
 */
function listAt(lists, key) {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}

/** @param {Edge[]} sides */
function joined(sides) {
  /** @type {Links} */
  const links = new Map();
  for (const { between } of sides)
    between.forEach((hex, n) => listAt(links, hex).push(between[1 - n]));
  return links;
}

/**
 * Link neighbors, unless three links or fewer join them: forks would show small loops.
 * @type {(grid: Grid, hexes: Cell[]) => Links}
 */
export function linked(grid, hexes) {
  /** @type {(one: Hex, other: Hex) => number} As in pictures. */
  const order = (one, other) => one.col - other.col || one.row - other.row;
  /** @type {Links} */
  const links = new Map([...hexes].sort(order).map((hex) => [hex, []]));
  for (const [hex, own] of links) {
    const later = grid.neighbors(hex).filter((next) => order(next, hex) > 0);
    for (const other of later.sort(order).flatMap((next) => grid.cells.get(at(next)) ?? [])) {
      const near = own.flatMap((next) => [next, ...listAt(links, next)]);
      const theirs = links.get(other);
      if (!theirs || theirs.some((next) => near.includes(next))) continue;
      own.push(other);
      theirs.push(hex);
    }
  }
  return links;
}

/**
 * Curves from hexside to hexside, through the hexes that hold a line.
 * @type {(grid: Grid, links: Links) => string}
 */
export const course = (grid, links) =>
  [...links]
    .map(([hex, others]) => {
      const [x, y] = grid.center(hex);
      const sides = others
        .map((other) => grid.center(other))
        .map(([ox, oy]) => [(x + ox) / 2, (y + oy) / 2]);
      if (sides.length === 2) return `M${sides[0]}Q${x} ${y} ${sides[1]}`;
      const spokes = sides.map((side) => `M${x} ${y}L${side}`);
      return spokes.join("") || `M${x} ${y}${shapes.ground.lone_line}`;
    })
    .join("");
