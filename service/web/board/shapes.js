// The small parts that the map is drawn with.

import { s } from "../common/dom.js";
import shapes from "../data/shapes.js";

export const { ink: INK, faint: FAINT, paper: PAPER, white: WHITE } = shapes.colors;
export const { gold: GOLD, stop: STOP } = shapes.colors;

export const path = (d, fill = "none", stroke = null, width = 1, more = {}) =>
  d && s("path", { d, fill, stroke, "stroke-width": stroke && width, ...more });

/** A line with a rim, which shows on any ground. */
export const rimmed = (d, color, width, more = {}, rim = WHITE) => [
  path(d, "none", rim, width + 4.5, more),
  path(d, "none", color, width, more),
];

export const placed = ([x, y], scale, ...parts) =>
  s("g", { transform: `translate(${x} ${y})scale(${scale})` }, parts);

export const ring = (r, fill, stroke, width) =>
  s("circle", { r, fill, stroke, "stroke-width": width });

/** One of the shapes' symbols, around 0,0. Its layers call `color` and `outline` "own". */
export function symbol(name, { color = INK, outline = "" } = {}) {
  const colors = { ...shapes.colors, own: color };
  const outlines = { ...shapes.outlines, own: outline };
  return shapes.symbols[name].map(({ d, fill = "none", stroke, ...rest }) =>
    s(d ? "path" : "circle", {
      d: outlines[d] ?? d,
      fill: colors[fill] ?? fill,
      stroke: colors[stroke] ?? stroke,
      ...rest,
    }),
  );
}

/** A place's symbol, smaller than in pictures so that it covers less of the next hexes. */
export const mark = (name, own) => placed([0, 0], 0.85, symbol(name, own));

/** Bold words around 0,0, made smaller until they fit `room`. */
export function lettering(words, fill, largest, room) {
  const size = Math.min(largest, room / (0.66 * `${words}`.length));
  return s(
    "text",
    { y: size * 0.36, fill, "font-size": size, "font-weight": 700, "text-anchor": "middle" },
    words,
  );
}

/** Something drawn around 0,0, to stand in a line of text. */
export const icon = (...parts) =>
  s("svg", { class: "icon", viewBox: "-34 -34 68 68", "aria-hidden": true }, parts);
