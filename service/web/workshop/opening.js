// Between the API's documents and the draft, which spells out its map and chart.

import { get, post, remove, store } from "../common/api.js";
import { storedKey } from "../common/keys.js";
import { holds, isBuiltIn, note, noteSpare } from "./library.js";
import { fitToMap } from "./placing.js";

/** @import { Draft, Ids, Kind } from "./draft.js" */
/** @import { Bench, HexMap, Planet, PlanetTable, Ruleset, Scenario } from "./types.js" */

/** @type {(answer: any) => any} Without what the service adds to a document. */
export const bare = ({ id, revision, seed, tiles, ...document }) => document;

/** @type {(kind: Kind | "rulesets", id: string, query?: object) => Promise<any>} */
export const fetched = (kind, id, query) =>
  get(`${kind}/${encodeURIComponent(id)}`, { credential: storedKey(), query });

/** @type {(kind: Kind, id: string) => Promise<any>} */
export async function opened(kind, id) {
  const answer = await fetched(kind, id);
  note(answer, bare(answer));
  noteSpare(bare(answer));
  return bare(answer);
}

/** @returns {Promise<Map<string, Ruleset>>} */
export async function builtInRulesets() {
  /** @type {{items: {id: string}[]}} */
  const { items } = await get("rulesets");
  const all = await Promise.all(items.map(({ id }) => get(`rulesets/${id}`)));
  return new Map(all.map((ruleset) => [ruleset.id, bare(ruleset)]));
}

/** @param {string | {id: string}} trait */
export const idOf = (trait) => (typeof trait === "string" ? trait : trait.id);

/**
 * Only a settled world has cities. A test holds this to the map that a game on it would get.
 * @type {(map: HexMap, planet: Planet, table: PlanetTable) => HexMap}
 */
function withOnlyItsOwnCities(map, { colonized, traits = [] }, { hex_games: effects }) {
  const { cities = ["city"], settled = [] } = effects ?? {};
  if (colonized || traits.some((trait) => settled.includes(idOf(trait)))) return map;
  /** @param {string} hex */
  const wild = (hex) =>
    hex
      .split("+")
      .filter((key) => !cities.includes(key))
      .join("+") || hex;
  return { ...map, rows: map.rows.map((row) => row.replaceAll(/\S+/g, wild)) };
}

/**
 * A planet's chart, and a map of its type. Without a planet, Earth's chart and dealt tiles.
 * @param {Planet} [planet]
 * @param {PlanetTable} [table] that the planet is from
 */
export async function groundOf(planet, table) {
  const { type, seed, name, chart: id = "T" } = planet ?? {};
  const [made, chart] = await Promise.all([
    planet
      ? post("maps/generate", { planet_type: type, seed, width: 24, height: 16 })
      : post("maps/compose", { across: 2, down: 2, name: "Dealt tiles" }),
    opened("charts", id),
  ]);
  const grown = { ...bare(made), ...(name && { name }) };
  const map = planet && table ? withOnlyItsOwnCities(grown, planet, table) : grown;
  noteSpare(map);
  return { parts: { map, chart }, ids: { maps: undefined, charts: id } };
}

/** The service's name for a document that has none. */
export const UNTITLED = "Untitled";

/** Stands for the id of a draft that has not been touched. */
export const FRESH = "fresh draft";

/** @type {(planet?: Planet, table?: PlanetTable) => Promise<{scenario: Scenario, ids: Ids}>} */
export async function fresh(planet, table) {
  const { parts, ids } = await groundOf(planet, table);
  const sides = [
    { id: "red", name: "Red" },
    { id: "blue", name: "Blue" },
  ];
  const scenario = {
    name: planet?.name ?? UNTITLED,
    description: "",
    ...parts,
    ...(planet && { planet }),
    sides,
    units: [],
    objectives: [],
  };
  note({ id: FRESH, revision: 0 }, scenario);
  return { scenario, ids };
}

/** @type {(draft: Draft, what: string, map: HexMap, id?: string) => void} */
export const takeMap = (draft, what, map, id) =>
  draft.change(what, (scenario, ids) => {
    [scenario.map, ids.maps] = [map, id];
    noteSpare(map);
    return fitToMap(scenario);
  });

/**
 * The draft as the API takes it. It holds its own map and chart, so that no other edit changes it.
 * @param {Draft} draft
 */
export function documentOf({ scenario, ids: { charts: id } }) {
  const builtIn = id && isBuiltIn(id) && holds(id, scenario.chart);
  return structuredClone({ ...scenario, chart: builtIn ? id : scenario.chart });
}

/**
 * The map and chart that a planet gives are known only to a game on it.
 * @param {string} scenario
 * @param {object} credential
 */
async function fromAGame(scenario, credential) {
  const { id } = await store("games", { scenario }, { credential });
  return get(`games/${id}/documents`, { credential }).finally(() =>
    remove(`games/${id}`, { credential }),
  );
}

/** @type {(bench: Bench, id: string) => Promise<void>} */
export async function openScenario({ draft, credential: needKey }, id) {
  const credential = await needKey();
  const answer = await fetched("scenarios", id, { inline: true });
  const scenario = { description: "", units: [], objectives: [], ...bare(answer) };
  if (!scenario.map || !scenario.chart) {
    const { map, chart, planet } = await fromAGame(id, credential);
    scenario.map ??= bare(map);
    scenario.chart ??= isBuiltIn(planet.chart) ? planet.chart : bare(chart);
  }
  /** @type {Ids} */
  const ids = { scenarios: id };
  if (typeof scenario.chart === "string") {
    ids.charts = scenario.chart;
    scenario.chart = await opened("charts", scenario.chart);
  } else {
    scenario.chart = lowerCased(scenario.chart);
  }
  const query = { dry_run: true, format: "json" }; // which applies a legend, and fills in defaults
  scenario.map =
    typeof scenario.map === "string"
      ? await opened("maps", scenario.map)
      : (await post("maps/import", scenario.map, { credential, query })).map;
  note(answer, scenario);
  noteSpare(scenario.map, scenario.chart);
  draft.replace(`the opening of ${scenario.name}`, scenario, ids);
}

/** @param {import("./types.js").Chart} chart */
function lowerCased(chart) {
  /** @param {string[]} words */
  const lower = (words) => words.map((word) => word.toLowerCase());
  const terrain = chart.terrain.map((row) => ({ ...row, keys: lower(row.keys) }));
  return { ...chart, terrain, ignore: chart.ignore && lower(chart.ignore) };
}
