// What the first view shows. It is kept in the address, so that a reload or a link brings it back.

import { at } from "../board/grid.js";
import { get } from "../common/api.js";
import { storedKey } from "../common/keys.js";
import { inAddress, keepInAddress, recall, remember } from "../common/memory.js";
import { WORLDS } from "./worlds.js";

/**
 * @typedef {{col: number, row: number}} Hex
 * @typedef {{hex: Hex, type: string, side: number, label: string}} Piece
 * @typedef {Record<string, string>} Scene
 */

const NAME = "sight scene";
const USUAL = {
  map: "demo",
  chart: "T",
  tank: "18,8",
  tank_type: "zeta5",
  target: "26,8",
  target_type: "nu3",
};

/** The address's scene, or else the one that this tab showed last. */
function askedScene() {
  const named = [...inAddress()].filter(([name]) => Object.hasOwn(USUAL, name));
  return { ...USUAL, ...(named.length ? Object.fromEntries(named) : recall(NAME)) };
}

/**
 * A map or chart that this browser's key does not have gives way to the usual one.
 * @param {AbortSignal} signal
 */
export async function loadScene(signal) {
  /** @type {Scene} */
  const scene = askedScene();
  /** @type {string[]} */
  const missing = [];
  /** @type {(kind: "map" | "chart", id: string) => Promise<any>} */
  const read = (kind, id) =>
    get(`${kind}s/${encodeURIComponent(id)}`, {
      signal,
      credential: credentialFor({ [kind]: id }),
    });
  /** @param {"map" | "chart"} kind */
  const chosen = (kind) =>
    read(kind, scene[kind]).catch((error) => {
      if (error.passing || error.name !== "Problem") throw error;
      missing.push(kind);
      return read(kind, USUAL[kind]);
    });
  const [ruleset, map, chart, ...charts] = await Promise.all([
    get("rulesets/standard", { signal }),
    chosen("map"),
    chosen("chart"),
    ...Object.keys(WORLDS).map((id) => read("chart", id)),
  ]);
  if (!Object.hasOwn(WORLDS, chart.id)) charts.push(chart);
  return { scene: { ...scene, map: map.id, chart: chart.id }, map, charts, ruleset, missing };
}

/**
 * Only a stored map or chart takes a key.
 * @param {{map?: string, chart?: string}} scene
 */
export const credentialFor = ({ map = "", chart = "" }) =>
  map.startsWith("map-") || chart.startsWith("chart-") ? storedKey() : null;

/**
 * The tank and the target, each near the middle if the map lacks its hex.
 * @param {Scene} scene
 * @param {any} grid
 * @param {{unit_types: {id: string}[]}} ruleset
 * @returns {Piece[]}
 */
export function piecesOf(scene, grid, ruleset) {
  const middle = grid.hexes[Math.floor(grid.hexes.length / 2)];
  /** @type {Hex[]} */
  const row = grid.hexes.filter((/** @type {Hex} */ hex) => hex.row === middle.row);
  const nearMiddle = (/** @type {number} */ aside) =>
    row[Math.max(0, Math.min(row.length - 1, Math.floor(row.length / 2) + aside))];
  const given = [scene.tank, scene.target].map((hex) => grid.cells.get(hex));
  const [from, to] = given.every(Boolean) ? given : [nearMiddle(-2), nearMiddle(2)];
  /** @param {"tank_type" | "target_type"} name */
  const typeOf = (name) =>
    ruleset.unit_types.some(({ id }) => id === scene[name]) ? scene[name] : USUAL[name];
  return [
    { hex: from, type: typeOf("tank_type"), side: 0, label: "A" },
    {
      hex: to === from ? (grid.hexes.find((/** @type {Hex} */ hex) => hex !== from) ?? to) : to,
      type: typeOf("target_type"),
      side: 1,
      label: "B",
    },
  ];
}

/** @type {(map: string, chart: string, tank: Piece, target: Piece) => void} */
export function keepScene(map, chart, tank, target) {
  /** @type {Scene} */
  const scene = {
    map,
    chart,
    tank: at(tank.hex),
    tank_type: tank.type,
    target: at(target.hex),
    target_type: target.type,
  };
  remember(NAME, scene);
  const unusual = Object.entries(USUAL).map(([name, usual]) => [
    name,
    scene[name] === usual ? null : scene[name],
  ]);
  keepInAddress({ sight: "", ...Object.fromEntries(unusual) });
}
