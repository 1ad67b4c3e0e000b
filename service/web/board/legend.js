// What the map's colors and signs mean on one world.

import { h } from "../common/dom.js";
import { at } from "./grid.js";
import { coveredSwatch, edgeSwatch, swatch } from "./ground.js";
import { BARE } from "./looks.js";
import { deepened, tint } from "./relief.js";
import { shapes } from "./shapes.js";
import { fog } from "./sight.js";

/** @import { Grid } from "./grid.js" */
/** @import { Cell, Chart, Look, Looks, Row } from "./types.js" */
/** @typedef {[symbols: unknown, name: string, values?: string]} Entry */

/** @type {() => Entry} */
export const unseen = () => [
  coveredSwatch((hexagon) => fog(hexagon, `M0 0${shapes.hatch.pointy.fine}`)),
  "not seen",
];

const remarks = (/** @type {string[]} */ cases) => (cases.length ? ` (${cases.join(", ")})` : "");

/** @type {(row: Row, more: string) => string} */
function moving({ move, road, impassable, impassable_to = [], move_by_class = {} }, more) {
  if (impassable) return "impassable";
  const cases = [...new Set([...Object.keys(move_by_class), ...impassable_to])].map((name) =>
    impassable_to.includes(name) ? `no ${name}` : `${name} ${more}${move_by_class[name]}`,
  );
  return `${road ? "road, " : ""}move ${more}${move}${remarks(cases)}`;
}

/** @type {(row: Row, onSide: boolean) => string} */
function values(row, onSide) {
  if (onSide && row.road) return `move ${row.move}`;
  const more = onSide ? "+" : "";
  const covers = Object.entries(row.defense_by_class ?? {}).map(([to, n]) => `${to} ${more}${n}`);
  const defense = `defense ${more}${row.defense}${remarks(covers)}`;
  return `detect ${more}${row.detect} · ${defense} · ${moving(row, more)}`;
}

/**
 * The chart's rows that the map uses, then its levels, then `more`.
 * @type {(chart: Chart, board: {grid: Grid, looks: Looks}, more?: Entry[]) => HTMLElement}
 */
export function legend(chart, { grid, looks }, more = []) {
  /** @type {(places: {keys: string[]}[], draw: (look: Look) => unknown) => Entry[]} */
  const entries = (places, draw) => {
    const used = new Set(places.flatMap(({ keys }) => keys));
    const drawn = (/** @type {string[]} */ keys) =>
      keys.filter((key) => used.has(key)).map((key) => draw(looks.get(key) ?? BARE));
    /** @type {[unknown[], string, string][]} */
    const all = chart.terrain.map((row) => [
      drawn(row.keys),
      row.name ?? row.keys[0],
      values(row, draw === edgeSwatch),
    ]);
    for (const key of chart.ignore ?? []) all.push([drawn([key]), key, "no effect here"]);
    return all.filter(([symbols]) => symbols.length);
  };
  const terrain = [...entries(grid.hexes, swatch), ...entries(grid.edges, edgeSwatch)];
  return h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    [...terrain, ...heights(chart, grid, looks), ...more].map(([symbols, name, detail]) =>
      h(
        "li",
        {},
        h("span", { class: "symbols" }, symbols),
        h("span", {}, name, detail && h("small", {}, detail)),
      ),
    ),
  );
}

/** @type {(chart: Chart, grid: Grid, looks: Looks) => Entry[]} */
function heights(chart, grid, looks) {
  const { lowest, highest } = grid;
  if (lowest === highest) return [];
  const { color } = [...looks.values()].find(({ form }) => form === "ground") ?? BARE;
  const levels = [...new Set([lowest, Math.floor((lowest + highest) / 2), highest])];
  const signs = levels.map((level) =>
    swatch({ ...BARE, color: deepened(color, tint(grid, level)) }),
  );
  const climb = `move +${chart.climb?.up ?? 1} for each level up`;
  return [[signs, `levels ${lowest} to ${highest}`, climb]];
}

/** @type {(chart: Chart, place: {keys: string[]}) => Row[]} */
const rowsAt = (chart, place) =>
  chart.terrain.filter(({ keys }) => keys.some((key) => place.keys.includes(key)));

/**
 * What a hex's terrain does, if it has only one. How several combine is for the service to say.
 * @type {(chart: Chart, hex: Cell) => string | false}
 */
export function terrainValues(chart, hex) {
  const rows = rowsAt(chart, hex);
  return rows.length === 1 && values(rows[0], false);
}

/** @type {(chart: Chart, place: {keys: string[]}) => string} */
const rowNames = (chart, place) =>
  rowsAt(chart, place)
    .map(({ name, keys }) => name ?? keys[0])
    .join(" with ");

/**
 * What the chart calls a hex's terrain, and its level. With the grid, what lies on its sides too.
 * @type {(chart: Chart, hex: Cell, grid?: Grid) => string}
 */
export function terrainName(chart, hex, grid) {
  const sides = (grid?.edges ?? []).flatMap((edge) => {
    const [name, here] = [rowNames(chart, edge), edge.between.indexOf(hex)];
    return name && here >= 0 ? `${name} toward ${at(edge.between[1 - here])}` : [];
  });
  const level = hex.level && `level ${hex.level}`;
  return [rowNames(chart, hex), level, ...sides].filter(Boolean).join(" · ");
}
