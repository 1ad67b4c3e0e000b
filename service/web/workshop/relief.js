// A map's levels, and the terrain on its hexsides.

import { at } from "../board/grid.js";
import { cellsOf, hexesOf, HOLE } from "./terrain.js";

/** @import { Hex, HexMap } from "./types.js" */

export const HIGHEST = 99;

/** @type {(map: HexMap, hexes: Hex[], brush: (level: number) => number) => void} */
export function paintLevels(map, hexes, brush) {
  const [cells, before] = [cellsOf(map.rows), cellsOf(map.levels ?? [])];
  const levels = cells.map((line, y) => line.map((_, x) => Number(before[y]?.[x]) || 0));
  for (const { col, row } of hexes) {
    const [line, x] = [levels[row - map.origin.row], col - map.origin.col];
    line[x] = Math.max(-HIGHEST, Math.min(HIGHEST, brush(line[x])));
  }
  const words = levels.map((line, y) => line.map((n, x) => (cells[y][x] === HOLE ? HOLE : n)));
  if (words.flat().some((level) => level && level !== HOLE))
    map.levels = words.map((line) => line.join(" "));
  else delete map.levels;
}

/** @param {(string | Hex)[]} pair */
const namesOf = (pair) => pair.map((hex) => (typeof hex === "string" ? hex : at(hex)));

/** @param {(string | Hex)[]} pair */
const sideOf = (pair) => namesOf(pair).sort().join(" ");

/** @type {(map: HexMap, pair: Hex[]) => string[]} */
export const keysBetween = (map, pair) =>
  map.edges?.find(({ between }) => sideOf(between) === sideOf(pair))?.terrain.split("+") ?? [];

/** @type {(map: HexMap, pairs: Hex[][], brush: (keys: string[]) => string[]) => void} */
export function paintEdges(map, pairs, brush) {
  const edges = new Map(map.edges?.map((edge) => [sideOf(edge.between), edge]));
  for (const pair of pairs) {
    const keys = brush(edges.get(sideOf(pair))?.terrain.split("+") ?? []);
    if (keys.length) edges.set(sideOf(pair), { between: namesOf(pair), terrain: keys.join("+") });
    else edges.delete(sideOf(pair));
  }
  const land = hexesOf(map);
  map.edges = [...edges.values()].filter(({ between }) =>
    namesOf(between).every((hex) => land.has(hex)),
  );
  if (!map.edges.length) delete map.edges;
}

/**
 * An erased hex takes its level and its hexsides with it. One that comes back is at level 0.
 * @param {HexMap} map
 */
export function fitRelief(map) {
  paintLevels(map, [], (level) => level);
  paintEdges(map, [], (keys) => keys);
}
