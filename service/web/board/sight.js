// What is seen, and one sight line with its running total.

import { s } from "../common/dom.js";
import shapes from "../data/shapes.js";
import { at, same } from "./grid.js";
import { INK, lettering, path, placed, rimmed, STOP, symbol, WHITE } from "./shapes.js";

/** Darkens the rest. The bright edge tells a dark terrain that is seen from a shaded one. */
export function shade(grid, seen, color = shapes.colors.shade) {
  const lit = new Set(seen.map(at));
  return [
    path(grid.area(grid.hexes.filter((hex) => !lit.has(at(hex)))), color, null, 0, {
      "data-unseen": grid.hexes.length - lit.size,
    }),
    path(grid.area(seen), "none", WHITE, 3.5),
  ];
}

/** Solid as far as the firer sees and dotted beyond, over the hexes that were counted. */
export function sightLine(grid, from, to, { line, blocked_at: block }) {
  const [[x0, y0], [x1, y1]] = [grid.center(from), grid.center(to)];
  const [x, y] = grid.center(block ?? to);
  const share =
    ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
  const stop = [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  return [
    rimmed(
      grid.stamped(
        grid.hexagon,
        line.map((step) => step.hex),
      ),
      INK,
      2,
      {},
      "#ffffff70",
    ),
    block && rimmed(`M${stop}L${x1} ${y1}`, STOP, 7, { "stroke-dasharray": "0.1 15" }),
    rimmed(`M${x0} ${y0}L${stop}`, INK, 6),
  ];
}

/** The total wherever it grows up to the block, and at the target. Never on a counter. */
export function totals(grid, to, { line, ew, blocked_at: block }, occupied) {
  const worthShowing = (step) =>
    (step.value && step.total <= ew) || same(step.hex, block) || same(step.hex, to);
  return line.filter(worthShowing).map((step) => {
    const badge = total(step.total, { over: step.total > ew, stops: same(step.hex, block) });
    const aside = occupied.some((hex) => same(hex, step.hex));
    return placed(grid.center(step.hex), 1, aside ? placed([28, -34], 0.95, badge) : badge);
  });
}

/** The total that passes the firer's EW is a stop sign. */
export function total(value, { over = false, stops = false } = {}) {
  const color = over ? STOP : INK;
  return [
    symbol(stops ? "blocked" : "total", { color }),
    lettering(value, stops ? WHITE : color, 27, 31),
  ];
}

export const crosshairs = (color = INK) => symbol("target", { color });

export const burst = () => s("g", { class: "burst" }, symbol("hit"));
