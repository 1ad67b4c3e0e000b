// The step that says how the game is played: its ruleset, unit types, planet, fog and clock.

import { answering } from "../common/answers.js";
import { button, card, field, h, options } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { counted } from "../common/words.js";
import { isBuiltIn, listAll } from "./library.js";
import { bare, fetched } from "./opening.js";
import { planetCard } from "./planet.js";
import { typeName, typesCard } from "./unit-types.js";

/** @import { Bench, Ruleset, Scenario, Step } from "./types.js" */

const CLOCKS = [
  ["", "No limit"],
  ["60", "1 minute"],
  ["300", "5 minutes"],
  ["900", "15 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["259200", "3 days"],
  ["604800", "1 week"],
];
const TIMEOUTS = [
  ["computer", "A veteran plays"],
  ["end_turn", "The turn ends"],
  ["concede", "The side concedes"],
];

/**
 * Takes from the forces whatever the new ruleset does not know, and says what became of them.
 * @type {(scenario: Scenario, ruleset: Ruleset) => string}
 */
function fitToRuleset({ units, sides }, { classes, weapons = [], unit_types: types = [] }) {
  const isType = (/** @type {string} */ id) => types.some((type) => type.id === id);
  const strays = units.filter(({ type }) => type && !isType(type));
  for (const unit of strays) unit.type = types[0]?.id;
  for (const unit of units) {
    if (!classes.some(({ id }) => id === unit.class)) delete unit.class;
    if (!weapons.includes(unit.weapon ?? "")) delete unit.weapon;
  }
  for (const side of sides) {
    side.may_buy = side.may_buy?.filter(isType);
    if (!side.may_buy?.length) delete side.may_buy;
  }
  const now = types.length ? `became ${typeName(types[0])}` : "lost their type";
  return strays.length ? `${counted(strays.length, "unit")} ${now}. See Forces.` : "";
}

/** @type {(bench: Bench) => Step} */
export function rulesStep(bench) {
  const { draft, fields, signal } = bench;
  const unitTypes = typesCard(bench);
  /** @type {import("./library.js").Summary[]} */
  let rulesets = [];
  let chosen = "";

  const list = answering({
    signal,
    waiting: "Loading the rulesets…",
    load: (_, asking) => listAll("rulesets", asking),
    show: (all) => ((rulesets = all), bench.redraw()),
    clear() {},
  });

  /** @param {string} id */
  async function use(id) {
    const question = "This scenario has its own ruleset and unit types. Replace them?";
    if (typeof draft.scenario.ruleset === "object" && !(await confirmed(question, "Replace")))
      return;
    const ruleset = bare(await bench.run("Opening…", () => fetched("rulesets", id), id));
    draft.change("the change of ruleset", (scenario) => {
      scenario.ruleset = isBuiltIn(id) ? id : ruleset;
      return fitToRuleset(scenario, ruleset);
    });
  }

  function rulesetCard() {
    const { name = "Untitled", description } = bench.ruleset;
    const given = draft.scenario.ruleset;
    const shown = rulesets.find(({ id }) => id === (chosen || given))?.id ?? "standard";
    const pairs = rulesets.map((each) => [each.id, each.name]);
    const select = h("select", { "data-key": "ruleset" }, options(pairs, shown));
    select.onchange = () => (chosen = select.value);
    return card(
      `Ruleset: ${name}${typeof given === "object" ? " (its own copy)" : ""}`,
      h("p", { class: "faint" }, description),
      pairs.length > 0 &&
        h(
          "div",
          { class: "row ends picker" },
          field("Another ruleset", select),
          button("Use it", () => use(select.value)),
        ),
      list.notice,
    );
  }

  function playCard() {
    const { clock } = draft.scenario;
    const now = String(clock?.turn_s ?? "");
    const pairs = new Map([[now, `${now} seconds`]]);
    for (const [seconds, words] of CLOCKS) pairs.set(seconds, words);
    const sorted = [...pairs].sort(([one], [other]) => Number(one) - Number(other));
    const select = h("select", { "data-key": "clock" }, options(sorted, now));
    select.onchange = () =>
      draft.change("the change to the clock", (scenario) => {
        if (select.value) scenario.clock = { ...clock, turn_s: Number(select.value) };
        else delete scenario.clock;
      });
    return card(
      "Clock and fog",
      h(
        "div",
        { class: "abreast" },
        field("Time for a turn", select),
        clock && fields.choice({ label: "Then", holder: clock, name: "on_timeout" }, TIMEOUTS),
      ),
      fields.check({ label: "Fog of war", holder: draft.scenario, name: "fog" }, true),
    );
  }

  return {
    draw: () => [rulesetCard(), unitTypes(), planetCard(bench, bench.planets), playCard()],
    refresh: () => list.ask(null),
  };
}
