// The small parts that the map is drawn with.

import { s } from "../common/dom.js";
// @ts-expect-error The service makes this module from data/shapes.json, which its pictures use too.
import source from "../data/shapes.js";

/** @import { Point } from "./types.js" */

/** @type {any} */
export const shapes = source;
export const { ink: INK, faint: FAINT, paper: PAPER, white: WHITE } = shapes.colors;
export const { gold: GOLD, stop: STOP } = shapes.colors;

/** @type {(name: string) => string} One of the shapes' colors, or a color as it is. */
export const color = (name) => shapes.colors[name] ?? name;

/** @type {(d: string, fill?: string, stroke?: string | null, width?: number, more?: object) => any} */
export const path = (d, fill = "none", stroke = null, width = 1, more = {}) =>
  d && s("path", { d, fill, stroke, "stroke-width": stroke && width, ...more });

/**
 * A line with a rim, which shows on any ground.
 * @type {(d: string, color: string, width: number, more?: object, rim?: string) => unknown[]}
 */
export const rimmed = (d, color, width, more = {}, rim = WHITE) => [
  path(d, "none", rim, width + 4.5, more),
  path(d, "none", color, width, more),
];

/** @type {(place: Point, scale: number, ...parts: unknown[]) => SVGElement} */
export const placed = ([x, y], scale, ...parts) =>
  s("g", { transform: `translate(${x} ${y})scale(${scale})` }, parts);

/** @type {(r: number, fill: string, stroke?: string, width?: number) => SVGElement} */
export const ring = (r, fill, stroke, width) =>
  s("circle", { r, fill, stroke, "stroke-width": width });

/**
 * One of the shapes' symbols, around 0,0. Its layers call `color` and `outline` "own".
 * @param {string} name
 * @param {{color?: string, outline?: string}} [own]
 * @returns {SVGElement[]}
 */
export function symbol(name, { color = INK, outline = "" } = {}) {
  const colors = { ...shapes.colors, own: color };
  const outlines = { ...shapes.outlines, own: outline };
  /** @type {Record<string, string>[]} */
  const layers = shapes.symbols[name];
  return layers.map(({ d, fill = "none", stroke, ...rest }) =>
    s(d ? "path" : "circle", {
      d: outlines[d] ?? d,
      fill: colors[fill] ?? fill,
      stroke: colors[stroke] ?? stroke,
      ...rest,
    }),
  );
}

/**
 * A place's symbol, smaller than in pictures so that it covers less of the next hexes.
 * @param {string} name
 */
export const mark = (name) => placed([0, 0], 0.85, symbol(name));

let patterns = 0;

/**
 * An area filled with a symbol that repeats, such as rain.
 * @type {(outline: string, name: string, size?: number, more?: object) => unknown[]}
 */
export function covered(outline, name, size = 1, more = {}) {
  const [id, side] = [`pattern-${++patterns}`, shapes.weather_tile * size];
  const box = { id, width: side, height: side, patternUnits: "userSpaceOnUse" };
  return [
    s("pattern", box, placed([0, 0], size, symbol(name))),
    path(outline, `url(#${id})`, null, 0, more),
  ];
}

/**
 * Bold words around 0,0, made smaller until they fit `room`.
 * @type {(words: string | number, fill: string, largest: number, room: number) => SVGElement}
 */
export function lettering(words, fill, largest, room) {
  const advance = (/** @type {string} */ letter) =>
    /[ .,'\-fijlrtI]/.test(letter) ? 0.43 : /[mwMW%…\u2e80-\uffff]/.test(letter) ? 1.05 : 0.72;
  const size = Math.min(largest, room / [...`${words}`].reduce((sum, x) => sum + advance(x), 0));
  return s(
    "text",
    { y: size * 0.36, fill, "font-size": size, "font-weight": 700, "text-anchor": "middle" },
    words,
  );
}

/**
 * Something drawn around 0,0, to stand in a line of text.
 * @param {unknown[]} parts
 */
export const icon = (...parts) =>
  s("svg", { class: "icon", viewBox: "-32 -32 64 64", "aria-hidden": true }, parts);
