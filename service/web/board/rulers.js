// The numbers of the columns and rows, which stay at the edges while the map scrolls.

import { s } from "../common/dom.js";
import { FAINT, PAPER } from "./shapes.js";

const BAND = 38;

/**
 * @param {any} grid A Grid.
 * @param {{x: number, y: number, width: number, height: number}} box All that the board draws.
 */
export function rulers(grid, box) {
  const { col, row } = grid.origin;
  /** @type {(width: number, height: number) => SVGElement} */
  const band = (width, height) => s("rect", { ...box, width, height, fill: PAPER, stroke: "none" });
  const [topBand, leftBand] = [band(box.width, BAND - 10), band(BAND, box.height)];
  const corner = band(BAND, BAND - 10);
  const top = s(
    "g",
    { "data-ruler": "columns" },
    topBand,
    Array.from({ length: grid.columns }, (_, n) =>
      s("text", { x: grid.center({ col: col + n, row })[0], y: box.y + 21 }, col + n),
    ),
  );
  const left = s(
    "g",
    { "data-ruler": "rows" },
    leftBand,
    Array.from({ length: grid.rows }, (_, n) =>
      s("text", { x: box.x + BAND / 2, y: grid.center({ col, row: row + n })[1] + 7 }, row + n),
    ),
  );
  const lettering = { fill: FAINT, "font-size": 18, "text-anchor": "middle" };

  /** @type {(right: number, down: number) => void} How far the map has scrolled, in its units. */
  const follow = (right, down) => {
    top.setAttribute("transform", `translate(0 ${down})`);
    left.setAttribute("transform", `translate(${right} 0)`);
    corner.setAttribute("transform", `translate(${right} ${down})`);
    topBand.setAttribute("opacity", down ? "0.92" : "0"); // at rest, a badge may reach into it
  };
  follow(0, 0);
  return { element: s("g", lettering, top, left, corner), follow };
}
