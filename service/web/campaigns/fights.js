// A campaign's battles and hex games: starting one, and the way into each.

import { answering } from "../common/answers.js";
import { get, Problem, store } from "../common/api.js";
import { check, formDialog } from "../common/dialog.js";
import { card, chip, field, fill, h, options } from "../common/dom.js";
import { keepLinks } from "../common/links.js";
import { inAddress } from "../common/memory.js";
import { capital, listed, named, spaced } from "../common/words.js";
import { factionChoices, factionName } from "./factions.js";
import { amountField } from "./fields.js";
import { atStake } from "./planets.js";

/** @import {Campaign, Fight, Planet, Seat} from "./types.js" */
/**
 * @typedef {object} Scenario
 * @property {string} id
 * @property {string} name
 * @property {boolean} built_in
 * @property {{id: string, name?: string}[]} sides
 * @property {{side: string}[]} units
 * @property {{held_by?: string}[]} [objectives]
 */

const RECENT = 2;
const PLAYERS = [
  ["", "Its player"],
  ["recruit", "Computer: recruit"],
  ["veteran", "Computer: veteran"],
];

/**
 * The campaign's own link opens its fights, so a phone needs no other.
 * @param {Campaign} view
 * @param {{kind: string, id: string}} fight
 */
function addressOf(view, { kind, id }) {
  const token = inAddress().get("token");
  return `#${new URLSearchParams({ ...(token && { token }), campaign: view.id, [kind]: id })}`;
}

/** For the top of a game or battle that was opened from its campaign. */
export function backToCampaign() {
  const { token, campaign } = Object.fromEntries(inAddress());
  if (!campaign) return "";
  const href = `#${new URLSearchParams(token ? { token } : { campaign })}`;
  return h("a", { class: "way-back", href }, "Back to the campaign");
}

/**
 * A fight's sides must have the ids of its factions.
 * @param {Scenario} scenario
 * @param {{id: string}[]} sides in the place of the scenario's own
 */
function recast({ sides: parts, units, objectives, ...rest }, sides) {
  const ids = new Map(parts.map(({ id }, n) => [id, sides[n].id]));
  return {
    ...rest,
    sides: parts.map((part, n) => ({ ...part, ...sides[n] })),
    units: units.map((unit) => ({ ...unit, side: ids.get(unit.side) })),
    objectives: objectives?.map((each) => ({
      ...each,
      held_by: each.held_by && ids.get(each.held_by),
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
      scenarios = items.filter(({ sides }) => sides.length <= view.factions.length);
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
    const others = view.factions.filter(({ id }) => id !== planet.owner).map(({ id }) => id);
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
          field(part, select(`side${n}`, factionChoices(view.factions), likely[n])),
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
    const cast = Array.from({ length: scenario?.sides.length ?? 2 }, (_, n) => {
      const id = typed[`side${n}`].value;
      return { id, name: factionName(view, id), computer: typed[`player${n}`]?.value || undefined };
    });
    const twice = cast.find(({ id }, n) => cast.findIndex((side) => side.id === id) < n);
    if (twice)
      throw new Problem({
        status: 422,
        code: "invalid",
        detail: `${twice.name} cannot fight on both sides.`,
      });
    const body = {
      campaign: view.id,
      planet: planet.id,
      stakes: { planet: typed.planet.checked, gu: typed.gu.valueAsNumber },
      meta: { title: `${view.name}: ${planet.name}` },
      ...(scenario
        ? {
            scenario: recast(scenario, cast),
            hazards: typed.hazards.checked,
            open_setup: scenario.built_in || undefined, // either player can read a built-in
          }
        : { sides: cast }),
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

/**
 * The way into a fight, for those who may look at it.
 * @param {Campaign} view
 * @param {Fight} fight
 */
export function fightLink(view, fight) {
  if (fight.status === "deleted" || (view.side && !fight.sides.includes(view.side))) return null;
  const verbs = /** @type {Record<string, string>} */ ({ referee: "Referee", side: "Play" });
  const verb = fight.status === "playing" ? (verbs[view.role] ?? "Watch") : "See";
  return h(
    "a",
    { class: "way-in", href: addressOf(view, fight), "data-key": fight.id },
    `${verb} the ${fight.kind}`,
  );
}

/** @param {Campaign} view */
export function fightsCard(view) {
  /** @param {Fight} fight */
  function row(fight) {
    const { kind, status, stakes, winners } = fight;
    const names = (/** @type {string[]} */ ids) => ids.map((id) => factionName(view, id));
    const planet = view.planets.find(({ id }) => id === fight.planet);
    const prizes = [
      stakes.planet && "the planet",
      stakes.gu && `${stakes.gu * fight.sides.length} GU`,
    ].filter(Boolean);
    const result = winners.length ? `Won by ${listed(names(winners))}` : "A draw";
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("b", {}, `${kind === "game" ? "Hex game" : "Battle"} on ${planet?.name}`),
        " ",
        status === "playing"
          ? chip("Under way", "warning")
          : chip(status === "finished" ? result : capital(spaced(status))),
        h(
          "small",
          {},
          names(fight.sides).join(" against "),
          prizes.length > 0 && `, for ${listed(prizes)}`,
        ),
      ),
      h("span", { class: "row" }, fightLink(view, fight)),
    );
  }
  const newest = [...view.fights].reverse();
  const [open, over] = [true, false].map((wanted) =>
    newest.filter(({ status }) => (status === "playing") === wanted).map(row),
  );
  const list = (/** @type {HTMLElement[]} */ rows) => h("ul", { class: "holdings" }, rows);
  return (
    newest.length > 0 &&
    card(
      "Fights",
      list([...open, ...over.slice(0, RECENT)]),
      over.length > RECENT &&
        h(
          "details",
          {},
          h("summary", { "data-key": "earlier" }, "Earlier fights"),
          list(over.slice(RECENT)),
        ),
    )
  );
}
