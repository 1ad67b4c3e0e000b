// What the first view shows. It is kept in the address, so that a reload or a link brings it back.

import { at } from "../board/grid.js";
import { get } from "../common/api.js";
import { storedKey } from "../common/keys.js";
import { inAddress, keepInAddress, recall, remember } from "../common/memory.js";
import { keptScenario } from "../workshop/draft.js";
import { isBuiltIn } from "../workshop/library.js";
import { WORLDS } from "./worlds.js";

/**
 * @typedef {{col: number, row: number}} Hex
 * @typedef {{hex: Hex, type: string, side: number, label: string}} Piece
 * @typedef {Record<string, string>} Scene
 * @typedef {"map" | "chart" | "ruleset"} Kind
 */

/** Stands for the id of a part of the workshop's draft, which is sent whole and never stored. */
export const DRAFT = "draft";
const NAME = "sight scene";
const USUAL = {
  map: "demo",
  chart: "T",
  own_chart: "", // stays beside the five worlds while one of them is shown
  ruleset: "standard",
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
 * A document that this browser's key does not have gives way to the usual one.
 * @param {AbortSignal} signal
 */
export async function loadScene(signal) {
  /** @type {Scene} */
  const scene = askedScene();
  /** @type {string[]} */
  const missing = [];
  /** @type {(kind: Kind, id: string) => Promise<any>} */
  async function read(kind, id) {
    const drafted = id === DRAFT && keptScenario();
    const given = drafted ? (drafted[kind] ?? USUAL[kind]) : id;
    const found =
      typeof given === "object"
        ? given
        : await get(`${kind}s/${encodeURIComponent(given)}`, {
            signal,
            credential: credentialFor([given]),
          });
    return drafted ? { ...found, id } : found;
  }
  /** @type {(kind: Kind, id?: string) => Promise<any>} */
  const chosen = (kind, id = scene[kind]) =>
    read(kind, id).catch((error) => {
      if (error.passing || error.name !== "Problem") throw error;
      missing.push(kind);
      return read(kind, USUAL[kind]);
    });
  const isWorld = Object.hasOwn(WORLDS, scene.chart);
  const [asked, map, own, ...charts] = await Promise.all([
    chosen("ruleset"),
    chosen("map"),
    chosen("chart", (isWorld && scene.own_chart) || scene.chart),
    ...Object.keys(WORLDS).map((id) => read("chart", id)),
  ]);
  const ruleset = asked.unit_types?.length ? asked : await read("ruleset", USUAL.ruleset);
  if (!Object.hasOwn(WORLDS, own.id)) charts.push(own);
  const chart = isWorld ? scene.chart : own.id;
  return { scene: { ...scene, chart }, map, charts, ruleset, missing };
}

/** @param {string[]} ids Only a stored document takes a key. */
export const credentialFor = (ids) => (ids.every(isBuiltIn) ? null : storedKey());

/** @type {(document: {id: string, revision?: number}) => string | object} As a request names it. */
export const reference = ({ id, revision, ...whole }) => (id === DRAFT ? whole : id);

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
    [scene[name], USUAL[name]].find((type) => ruleset.unit_types.some(({ id }) => id === type)) ??
    ruleset.unit_types[0].id;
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

/** @type {(ids: Scene, tank: Piece, target: Piece) => void} */
export function keepScene(ids, tank, target) {
  /** @type {Scene} */
  const scene = {
    ...ids,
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
