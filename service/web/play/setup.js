// Setting up a table: who plays each side, teams, budgets, the clock and the ladder.

import { at } from "../board/grid.js";
import { formDialog } from "../common/dialog.js";
import { field, h, options } from "../common/dom.js";
import { named } from "../common/words.js";
import { LEVELS } from "./start.js";

const CLOCKS = [
  ["", "No limit"],
  ["120", "2 minutes"],
  ["600", "10 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["259200", "3 days"],
];
const TIMEOUTS = [
  ["computer", "Computer plays"],
  ["end_turn", "Turn ends"],
  ["concede", "Side concedes"],
];

/**
 * Where a side without a deployment area puts what it buys: among the units that it starts with.
 * @type {(scenario: any, side: any) => object | undefined}
 */
function areaOf({ units }, { id, deployment }) {
  /** @type {number[][]} */
  const hexes = units
    .filter((/** @type {any} */ unit) => unit.side === id && unit.hex && !unit.arrives)
    .map((/** @type {any} */ { hex }) => (hex.col == null ? hex : at(hex)).split(",").map(Number));
  if (deployment || !hexes.length) return undefined;
  const corner = (/** @type {(...numbers: number[]) => number} */ most) =>
    [0, 1].map((axis) => most(...hexes.map((hex) => hex[axis]))).join();
  return { from: corner(Math.min), to: corner(Math.max) };
}

/**
 * @param {any} scenario
 * @param {import("./types.js").Ruleset} ruleset
 * @param {{id: string}[]} players
 * @param {(table: object) => Promise<unknown>} start Is given the fields to send beside the scenario.
 */
export function setUp(scenario, ruleset, players, start) {
  /** @type {(words: string, name: string, pairs: string[][], chosen?: string) => HTMLElement} */
  const select = (words, name, pairs, chosen) =>
    field(words, h("select", { name }, options(pairs, chosen)));
  const strict = scenario.mode !== "free";
  const people = [["", "A friend"], ...players.map((each) => [`player ${each.id}`, named(each)])];
  const computers = LEVELS.map(([id, name]) => [`computer ${id}`, `${name} (computer)`]);
  /** @type {any[]} */
  const sides = scenario.sides;
  const priced = ruleset.unit_types?.some(({ cost }) => cost != null);
  const spare = [..."ABCD"].slice(0, sides.length >> 1);
  const teams = [...new Set([...sides.flatMap(({ team }) => team ?? []), ...spare])];

  /** @type {(side: any, n: number) => HTMLElement} */
  const sideFields = (side, n) =>
    h(
      "div",
      { class: "row seated" },
      select(
        `${named(side)} is played by`,
        `who${n}`,
        [...(side.computer ? [] : people), ...(strict ? computers : [])],
        `computer ${side.computer}`,
      ),
      priced &&
        field(
          "Points to buy with",
          h("input", {
            name: `budget${n}`,
            type: "number",
            min: 1,
            value: side.budget,
            required: Boolean(side.budget),
            placeholder: "None",
          }),
        ),
      sides.length > 2 &&
        select(
          `${named(side)}'s team`,
          `team${n}`,
          // A scenario's team can be replaced but not taken away, so a lone side gets its own.
          [[side.team ? `${side.id}-alone` : "", "No allies"], ...teams.map((id) => [id, id])],
          side.team,
        ),
    );

  const fields = [
    sides.map(sideFields),
    strict &&
      h(
        "div",
        { class: "row clock" },
        select(
          "Time for a turn",
          "clock",
          scenario.clock ? [["", "The scenario's"], ...CLOCKS.slice(1)] : CLOCKS,
        ),
        select("When it runs out", "timeout", TIMEOUTS),
      ),
    players.length > 0 &&
      field("Counts in the standings of", h("input", { name: "ladder", placeholder: "spring" })),
  ];

  formDialog(`Set up ${named(scenario)}`, "Start the game", fields, async (typed) => {
    const said = (/** @type {string} */ name) => typed[name]?.value.trim() || undefined;
    /** @type {(side: any, n: number) => object} */
    function seated(side, n) {
      const [, kind, who] = said(`who${n}`)?.match(/(\S+) (.*)/) ?? [];
      const budget = Number(said(`budget${n}`));
      return {
        id: side.id,
        team: said(`team${n}`),
        ...(kind && { [kind]: who }),
        ...(budget && { budget, deployment: areaOf(scenario, side) }),
      };
    }
    await start({
      sides: sides.map(seated),
      ladder: said("ladder"),
      clock: said("clock") && { turn_s: Number(said("clock")), on_timeout: said("timeout") },
    });
    return true;
  });
}
