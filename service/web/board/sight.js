// What is seen, and one sight line with its running total.

import { s } from "../common/dom.js";
import { at, same } from "./grid.js";
import {
  color,
  shapes,
  INK,
  lettering,
  path,
  placed,
  rimmed,
  STOP,
  symbol,
  WHITE,
} from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Detection, Hex, Step } from "./types.js" */

/** @type {(area: string, strokes: string) => unknown[]} */
export const fog = (area, strokes) => [
  path(area, color("fog")),
  path(strokes, "none", color("hatch"), 1.3),
];

/**
 * Hatches what is not seen. Its colors still show, and no terrain is hatched.
 * @type {(grid: Grid, seen: Hex[]) => unknown[]}
 */
export function shade(grid, seen) {
  const lit = new Set(seen.map(at));
  const dark = grid.hexes.filter((hex) => !lit.has(at(hex)));
  const strokes = grid.stamped(shapes.hatch[grid.pointy ? "pointy" : "flat"].fine, dark);
  return [
    s("g", { "data-unseen": dark.length }, fog(grid.area(dark), strokes)),
    path(grid.area(seen), "none", WHITE, 2.5),
    path(grid.area(grid.hexes), "none", color("border"), 2),
  ];
}

/**
 * What a unit would see from a hex that it has not yet moved to. It shows over the fog.
 * @type {(grid: Grid, seen: Hex[]) => unknown[]}
 */
export function glimpse(grid, seen) {
  const outline = grid.area(seen);
  return [
    path(outline, "#fff3a04d", null, 0, { "data-glimpse": seen.length }),
    rimmed(outline, color("gold"), 2.5, {}, "#1f243080"),
  ];
}

/**
 * Solid as far as the firer sees and dotted beyond, over the hexes that were counted.
 * @type {(grid: Grid, from: Hex, to: Hex, detection: Detection) => unknown[]}
 */
export function sightLine(grid, from, to, { line, blocked_at: block }) {
  const [[x0, y0], [x1, y1]] = [grid.center(from), grid.center(to)];
  const [x, y] = grid.center(block ?? to);
  const share =
    ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
  const stop = [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  const counted = line.map((step) => step.hex);
  return [
    path(grid.stamped(grid.hexagon, counted), "#ffffff30", INK, 1.5, { "stroke-dasharray": "2 4" }),
    block && rimmed(`M${stop}L${x1} ${y1}`, STOP, 7, { "stroke-dasharray": "0.1 15" }),
    rimmed(`M${x0} ${y0}L${stop}`, INK, 6),
  ];
}

/** @param {Step} step */
export const grows = (step) => Boolean(step.value || step.edge?.value);

/**
 * The total wherever it grows up to the block, and at the target. Never on a counter.
 * @type {(grid: Grid, to: Hex, detection: Detection, occupied: Hex[]) => unknown[]}
 */
export function totals(grid, to, detection, occupied) {
  const { line, ew, blocked_at: block } = detection;
  return line
    .filter(
      (step) => (grows(step) && step.total <= ew) || same(step.hex, block) || same(step.hex, to),
    )
    .map((step) => {
      const sign = badge(detection, step);
      const aside = occupied.some((hex) => same(hex, step.hex));
      return placed(grid.center(step.hex), 1, aside ? placed([28, -34], 0.95, sign) : sign);
    });
}

/**
 * A step's running total. From where the ground blocks, that is no number a player would count.
 * @type {(detection: Detection, step: Step) => unknown[]}
 */
export function badge({ line, ew, blocked_at: block }, step) {
  const stops = same(step.hex, block);
  if (stops && step.blocks) return [symbol("blocked"), symbol("hill")];
  if (line.some(({ blocks, total }) => blocks && total <= step.total)) return [];
  return total(step.total, { over: step.total > ew, stops });
}

/**
 * The total that passes the firer's EW is a stop sign.
 * @type {(value: number | string, how?: {over?: boolean, stops?: boolean}) => unknown[]}
 */
export function total(value, { over = false, stops = false } = {}) {
  const color = over ? STOP : INK;
  return [
    symbol(stops ? "blocked" : "total", { color }),
    lettering(value, stops ? WHITE : color, 27, 31),
  ];
}

export const crosshairs = (color = INK) => symbol("target", { color });

/**
 * A target's odds, over its silhouette, so that its name and the next counters still show.
 * @param {number} percent
 */
export const odds = (percent) =>
  placed(
    [5, -4],
    1,
    path("M-8 0h16", "none", WHITE, 17),
    path("M-8 0h16", "none", STOP, 14.5),
    lettering(`${percent > 1 && percent < 99 ? Math.round(percent) : percent}%`, WHITE, 13, 28),
  );

export const burst = () => s("g", { class: "burst" }, symbol("hit"));
