// A scenario as the lobby offers it.

import { pieces, sidePlace } from "../board/counters.js";
import { at, Grid } from "../board/grid.js";
import { ground } from "../board/ground.js";
import { looksOf } from "../board/looks.js";
import { get } from "../common/api.js";
import { button, chip, field, fill, h, options, s } from "../common/dom.js";
import { counted, named } from "../common/words.js";
import { WORLDS } from "../sight/worlds.js";

/** @param {any} planet One with no table of its own is shown in Earth's colors. */
const chartOf = (planet) =>
  planet?.table?.types?.find((/** @type {any} */ { id }) => id === planet.type)?.chart ?? "T";

/**
 * A scenario is a request, so its map may be an id or use a legend, and its hexes may be strings.
 * @param {any} scenario
 * @param {object} settings
 */
async function preview(scenario, settings) {
  /** @type {{map: any, chart: any, planet?: any, units: any[], objectives?: any[]}} */
  const { map: given, chart, planet, units, objectives = [] } = scenario;
  if (!given) return null; // its planet makes one as the game starts
  const [map, looks] = await Promise.all([
    typeof given === "string" ? get(`maps/${encodeURIComponent(given)}`, settings) : given,
    looksOf(chart ?? chartOf(planet), settings),
  ]);
  const spell = (/** @type {string} */ row) =>
    row.replaceAll(/[^\s+]+/g, (word) => map.legend?.[word] ?? word);
  const origin = { col: 0, row: 0 };
  const edges = map.edges?.map((/** @type {any} */ edge) => ({
    ...edge,
    terrain: spell(edge.terrain),
  }));
  const grid = new Grid({ layout: "odd-r", origin, ...map, rows: map.rows.map(spell), edges });
  const onMap = (/** @type {any[]} */ things) =>
    things
      .map((thing) => ({
        ...thing,
        hex: grid.cells.get(thing.hex?.col == null ? thing.hex : at(thing.hex)),
      }))
      .filter(({ hex }) => hex);
  return s(
    "svg",
    { viewBox: Object.values(grid.box).join(" "), "aria-hidden": true },
    ground(grid, looks),
    pieces(
      grid,
      onMap(units).map(({ side, hex }) => ({ side: sidePlace(scenario, side), hex })),
      onMap(objectives).map(({ hex }) => ({ hex })),
    ),
  );
}

/**
 * @param {any} scenario
 * @param {object} settings For the calls that draw its map.
 * @param {(side?: string) => void} start
 * @param {() => void} setUp
 * @param {HTMLElement} level The field for the computer's level.
 */
export function scenarioCard(scenario, settings, start, setUp, level) {
  const name = named(scenario);
  const picture = h("div", { class: "preview" });
  // The card works without its picture.
  preview(scenario, settings).then(
    (svg) => fill(picture, svg ?? h("small", {}, "Its map is made as the game starts.")),
    () => fill(picture, h("small", {}, "Its map cannot be shown.")),
  );
  /** @type {any[]} */
  const people = scenario.sides.filter((/** @type {any} */ side) => !side.computer);
  const side = h(
    "select",
    { "data-key": `side ${scenario.id}`, "aria-label": `Your side in ${name}` },
    options(people.map((each) => [each.id, named(each)])),
  );
  const world = /** @type {Record<string, string>} */ (WORLDS)[scenario.chart ?? chartOf(scenario.planet)];
  const solo = people.length > 0 && scenario.mode !== "free";
  return h(
    "article",
    { class: "card scenario", "aria-label": name },
    picture,
    h("h2", {}, name),
    h(
      "p",
      { class: "row" },
      world && chip(world, "strong"),
      scenario.fog === false && chip("no fog"),
      scenario.hazards && chip("hazards", "warning"),
      scenario.turn_limit && chip(counted(scenario.turn_limit, "turn")),
      scenario.units.length > 0 && chip(counted(scenario.units.length, "unit")),
      scenario.sides.some((/** @type {any} */ side) => side.budget) && chip("buy your force"),
    ),
    h("p", { class: "story" }, scenario.description),
    h(
      "div",
      { class: "starts" },
      solo && h("div", { class: "row" }, field("Your side", side), level),
      solo &&
        button("Play the computer", () => start(side.value), {
          class: "primary",
          "aria-label": `Play the computer: ${name}`,
          "data-key": `play ${scenario.id}`,
        }),
      button("Invite friends", () => start(), {
        "aria-label": `Invite friends: ${name}`,
        "data-key": `invite ${scenario.id}`,
      }),
      button("Set up", setUp, { "aria-label": `Set up ${name}`, "data-key": `set ${scenario.id}` }),
    ),
  );
}
