// Height: higher ground is a deeper shade of its color, with a slope and a contour at each step.

import { groupBy } from "../common/lists.js";
import { path, placed, shapes } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Cell } from "./types.js" */

const FIGURE_SIZE = 1.25;
const MOST_SLOPES = 6000; // past this many steps there are only contours, so that it scrolls

/**
 * From 0 for the map's lowest ground to 1 for its highest, in a few steps.
 * @type {(grid: Grid, level: number) => number}
 */
export function tint({ lowest, highest }, level) {
  const steps = shapes.relief.tints;
  return Math.floor(((level - lowest) * steps) / Math.max(highest - lowest, 3)) / steps;
}

/**
 * Darker and richer, but the same hue: a hill of ice is not brown.
 * @type {(color: string, tint: number) => string}
 */
export const deepened = (color, tint) =>
  color.replaceAll(/\w\w/g, (digits) => {
    const channel = parseInt(digits, 16);
    const deeper = Math.trunc(channel - tint * (20 + 0.8 * Math.min(255 - channel, 55)));
    return Math.max(0, deeper).toString(16).padStart(2, "0");
  });

/**
 * Each step is drawn inside the lower hex, and lit from the top left.
 * @param {Grid} grid
 */
export function relief(grid) {
  if (grid.lowest === grid.highest) return [];
  const levels = new Map(grid.hexes.map((hex) => [`${grid.center(hex)}`, hex.level]));
  const feet = grid.sides().map(([[x0, y0], [x1, y1]]) => {
    const rise = (/** @type {Cell} */ hex) => {
      const [x, y] = grid.center(hex);
      return (levels.get(`${x + x0 + x1},${y + y0 + y1}`) ?? hex.level) - hex.level;
    };
    const hexes = grid.hexes.filter((hex) => rise(hex) > 0);
    const side = `m${x0} ${y0}l${x1 - x0} ${y1 - y0}`;
    /** @param {number} depth */
    const face = (depth) =>
      `${side} ${[-depth * x1, -depth * y1, (1 - depth) * (x0 - x1), (1 - depth) * (y0 - y1)]}z`;
    return { hexes, rise, side, face, shaded: x0 + y0 + x1 + y1 < 0 };
  });
  /** @type {{depth: number, shaded: string, lit: string}[]} */
  const slopes =
    feet.reduce((sum, { hexes }) => sum + hexes.length, 0) > MOST_SLOPES
      ? []
      : shapes.relief.slopes;
  return [
    slopes.map((slope) =>
      feet.map(({ hexes, face, shaded }) =>
        path(grid.stamped(face(slope.depth), hexes), shaded ? slope.shaded : slope.lit),
      ),
    ),
    [false, true].map((steep) => {
      const sides = feet.map(({ hexes, rise, side }) =>
        grid.stamped(
          side,
          hexes.filter((hex) => rise(hex) > 1 === steep),
        ),
      );
      return path(sides.join(""), "none", shapes.colors.contour, shapes.relief.contours[+steep]);
    }),
  ];
}

/**
 * Each hex's level, unless it is 0, at the hex's foot.
 * @param {Grid} grid
 */
export function figures(grid) {
  let strokes = "";
  const raised = grid.hexes.filter((hex) => hex.level);
  for (const [level, hexes] of groupBy(raised, (/** @type {Cell} */ hex) => hex.level)) {
    const written = [...`^${level}`.replace("^-", "-")].map((figure) => shapes.figures[figure]);
    let left = 0.5 - written.reduce((sum, [, advance]) => sum + advance, 0) / 2;
    for (const [figure, advance] of written) {
      strokes += grid.stamped(`m${left} 12.5${figure}`, hexes, FIGURE_SIZE);
      left += advance;
    }
  }
  return placed(
    [0, 0],
    FIGURE_SIZE,
    path(strokes, "none", "#ffffffb0", 3),
    path(strokes, "none", shapes.colors.contour, 1.1),
  );
}
