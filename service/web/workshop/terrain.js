// The words of a map and of a chart.

/** @import { Chart, Hex, HexMap } from "./types.js" */

export const HOLE = ".";

/** @param {string[]} rows */
export const cellsOf = (rows) => rows.map((row) => row.trim().split(/\s+/));

/** @param {Chart} chart */
export const keysOf = (chart) => [
  ...chart.terrain.flatMap(({ keys }) => keys),
  ...(chart.ignore ?? []),
];

/**
 * The map's words that the chart does not list.
 * @param {HexMap} map
 * @param {Chart} chart
 */
export function unknownWords(map, chart) {
  const known = new Set([HOLE, "", ...keysOf(chart)]);
  const all = [...map.rows, ...(map.edges ?? []).map(({ terrain }) => terrain)];
  return [...new Set(all.join(" ").split(/[\s+]+/))].filter((word) => !known.has(word));
}

/**
 * Such as "forests (green)".
 * @param {Chart} chart
 * @param {string} key
 */
export function terrainWords(chart, key) {
  const name = chart.terrain.find(({ keys }) => keys.includes(key))?.name ?? key;
  return name === key ? key : `${name} (${key})`;
}

/**
 * @param {HexMap} map
 * @param {Hex[]} hexes
 * @param {(keys: string[]) => string[]} brush Gives a hex's new words. With none, it is a hole.
 */
export function paint(map, hexes, brush) {
  const cells = cellsOf(map.rows);
  for (const { col, row } of hexes) {
    const [line, n] = [cells[row - map.origin.row], col - map.origin.col];
    line[n] = brush(line[n].split("+").filter((key) => key !== HOLE)).join("+") || HOLE;
  }
  map.rows = cells.map((line) => line.join(" "));
}

/**
 * Each hex that is not a hole, as "col,row".
 * @param {HexMap} map
 */
export const hexesOf = (map) =>
  new Set(
    cellsOf(map.rows).flatMap((line, y) =>
      line.flatMap((word, x) =>
        word === HOLE ? [] : `${map.origin.col + x},${map.origin.row + y}`,
      ),
    ),
  );

/** @param {HexMap} map */
export const sizeOf = (map) => `${map.rows[0].trim().split(/\s+/).length} × ${map.rows.length}`;
