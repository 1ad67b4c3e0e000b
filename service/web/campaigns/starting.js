// Starting a battle or a hex game between a campaign's factions.

import { answering } from "../common/answers.js";
import { get, store } from "../common/api.js";
import { check, formDialog } from "../common/dialog.js";
import { field, fill, h, options } from "../common/dom.js";
import { keepLinks } from "../common/links.js";
import { named } from "../common/words.js";
import { factionChoices, factionName, playing } from "./factions.js";
import { amountField } from "./fields.js";
import { atStake } from "./planets.js";

/** @import {Campaign, Planet, Seat} from "./types.js" */
/** @typedef {{id: string, name: string, sides: {id: string, computer?: string}[]}} Scenario */
/** @typedef {{faction: string, computer?: string}[]} Cast who plays each side, in order */

const PLAYERS = [
  ["", "Its player"],
  ["recruit", "Computer: recruit"],
  ["veteran", "Computer: veteran"],
];

/**
 * @param {Scenario} scenario
 * @param {Cast} cast
 */
function gameOf(scenario, cast) {
  // A request can give a scenario's side to the computer, but not take it back.
  const freed = { ...scenario, sides: scenario.sides.map((x) => ({ ...x, computer: undefined })) };
  return {
    scenario: scenario.sides.some(({ computer }) => computer) ? freed : scenario.id,
    sides: scenario.sides.map(({ id }, n) => ({
      id,
      faction_id: cast[n].faction,
      computer: cast[n].computer,
    })),
  };
}

/**
 * @param {Campaign} view
 * @param {Planet} planet
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
export function startFight(view, planet, { credential }, signal) {
  /** @type {Scenario[]} */
  let scenarios = [];
  const choice = h(
    "select",
    { name: "scenario", onchange: drawSides },
    options([["", "A battle on a real table"]]),
  );
  const sides = h("div", { class: "stack" });
  const chosen = () => scenarios.find(({ id }) => id === choice.value);
  const listing = answering({
    load: () => get("scenarios", { credential, signal, query: { limit: 200 } }),
    show(/** @type {{items: Scenario[]}} */ { items }) {
      scenarios = items.filter(({ sides }) => sides.length <= playing(view).length);
      choice.append(
        h(
          "optgroup",
          { label: "A hex game on this page" },
          options(scenarios.map(({ id, name }) => [id, name])),
        ),
      );
    },
    clear() {},
    waiting: "Loading the hex games…",
    signal,
  });

  function drawSides() {
    const scenario = chosen();
    const parts = scenario?.sides.map((side) => `Plays as ${named(side)}`) ?? [
      "Attacker",
      "Defender",
    ];
    const others = playing(view)
      .filter(({ id }) => id !== planet.owner)
      .map(({ id }) => id);
    const likely = planet.owner ? [others[0], planet.owner, ...others.slice(1)] : others;
    /** @type {(name: string, pairs: string[][], first: string) => HTMLElement} */
    const select = (name, pairs, first) =>
      h("select", { name, "data-key": name }, options(pairs, first));
    fill(
      sides,
      parts.map((part, n) =>
        h(
          "div",
          { class: "row" },
          field(part, select(`side${n}`, factionChoices(playing(view)), likely[n])),
          scenario && field("Commanded by", select(`player${n}`, PLAYERS, "")),
        ),
      ),
      scenario &&
        check("The planet's hazards act", {
          name: "hazards",
          checked: true,
          "data-key": "hazards",
        }),
    );
  }

  /** @param {Record<string, HTMLInputElement>} typed */
  async function start(typed) {
    const scenario = chosen();
    const kind = scenario ? "game" : "battle";
    const cast = Array.from({ length: scenario?.sides.length ?? 2 }, (_, n) => ({
      faction: typed[`side${n}`].value,
      computer: typed[`player${n}`]?.value || undefined,
    }));
    const armies = cast.map(({ faction }, n) => ({
      id: `side-${n + 1}`,
      faction_id: faction,
      name: factionName(view, faction),
    }));
    const body = {
      campaign: view.id,
      planet: planet.id,
      stakes: { planet: typed.planet.checked, gu: typed.gu.valueAsNumber },
      meta: { title: `${view.name}: ${planet.name}` },
      ...(scenario
        ? { ...gameOf(scenario, cast), hazards: typed.hazards.checked }
        : { sides: armies }),
    };
    keepLinks(await store(`${kind}s`, body, { credential }));
    return true;
  }

  const staked = atStake(view, planet);
  const fields = [
    field("Fought as", choice),
    listing.notice,
    sides,
    amountField("GU staked by each side", "gu", { value: 0, required: true }),
    check(staked ? "The planet is already at stake" : "The winner takes the planet", {
      name: "planet",
      checked: !staked,
      disabled: staked,
    }),
  ];
  drawSides();
  listing.ask(null);
  formDialog(`A fight on ${planet.name}`, "Start", fields, start);
}
