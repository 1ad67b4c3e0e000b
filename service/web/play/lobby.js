// The third view without a link: start a scenario, or go back to a game.

import { answering } from "../common/answers.js";
import { get } from "../common/api.js";
import { inTurn } from "../common/clicks.js";
import { curlBox } from "../common/curl.js";
import { check } from "../common/dialog.js";
import { card, field, fill, h, options } from "../common/dom.js";
import { keyBox, storedKey } from "../common/keys.js";
import { recall, remember } from "../common/memory.js";
import { clearProblem } from "../common/notices.js";
import { allPlayers, playersCard } from "./club.js";
import { hostInbox } from "./inbox.js";
import { scenarioCard } from "./scenarios.js";
import { setUp } from "./setup.js";
import { LEVELS, startGame } from "./start.js";

/** @import { Credential } from "./types.js" */
/** @typedef {{id: string, sides: {id: string}[], built_in: boolean, ruleset?: any}} Scenario */

const WHY =
  "Have a link to a game? Just open it: players need no key. Starting a game takes an API key, since the game is saved.";
const FOR_NEWCOMERS = "first-contact";

/** @param {Scenario} scenario */
const hasOwnRules = ({ ruleset = "standard" }) => String(ruleset).split("@")[0] !== "standard";

/** @type {(credential: Credential | null, signal: AbortSignal) => Promise<Scenario[]>} */
async function allScenarios(credential, signal) {
  const scenarios = [];
  for (let cursor; cursor !== null; ) {
    /** @type {{items: Scenario[], next: string | null}} */
    const page = await get("scenarios", { credential, signal, query: { cursor } }).catch(
      (error) => {
        if (error.status !== 401) throw error;
        return get("scenarios", { signal }); // the list of games says what is wrong with the key
      },
    );
    scenarios.push(...page.items);
    cursor = page.next;
  }
  return scenarios;
}

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function showLobby(root, signal) {
  const choices = { level: LEVELS[0][0], undo: true, open: false, name: "", ...recall("new game") };
  /** @type {(name: string, property: "value" | "checked") => object} */
  const keeps = (name, property) => ({
    oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      choices[name] = target[property];
      remember("new game", choices);
    },
  });
  /** @type {(name: string, words: string) => HTMLElement} */
  const rule = (name, words) => check(words, { checked: choices[name], ...keeps(name, "checked") });

  /**
   * Each scenario shows the one choice of level.
   * @param {Scenario} scenario
   */
  function level({ id }) {
    function onchange() {
      for (const each of root.querySelectorAll("select"))
        if (each.matches(".level")) each.value = choices.level;
    }
    const given = {
      class: "level",
      "data-key": `level ${id}`,
      onchange,
      ...keeps("level", "value"),
    };
    return field("The computer", h("select", given, options(LEVELS, choices.level)));
  }
  const name = h("input", {
    value: choices.name,
    placeholder: "By default, the scenario's",
    ...keeps("name", "value"),
  });
  const [first, others] = [h("div", { class: "first" }), h("div", { class: "stack" })];
  const [list, standings, players] = [h("div"), h("div", { class: "stack" }), h("div")];
  const inbox = hostInbox({ list, standings }, signal);
  const curl = curlBox();
  const key = keyBox(WHY, () => root.ariaBusy === "true" || load());
  curl.show("The scenarios", { path: "scenarios" });

  /** @type {(scenario: Scenario, side?: string, table?: object) => Promise<void>} */
  const start = inTurn(root, async (scenario, side, table) => {
    const credential = !signal.aborted && (await key.credential());
    if (!credential) return;
    clearProblem();
    const address = await startGame(scenario, { ...choices, side, table }, credential);
    remember("new game", { ...choices, name: "" });
    if (signal.aborted) return;
    location.hash = address;
    await new Promise((resolve) => signal.addEventListener("abort", resolve)); // one game is enough
  });

  /** @param {Scenario} scenario */
  async function setUpTable(scenario) {
    const credential = await key.credential();
    if (!credential) return;
    const call = { credential, signal };
    const { ruleset = "standard" } = scenario;
    const [people, rules] = await Promise.all([
      allPlayers(call),
      typeof ruleset === "string" ? get(`rulesets/${encodeURIComponent(ruleset)}`, call) : ruleset,
    ]);
    setUp(scenario, rules, people, (table) => start(scenario, undefined, table));
  }

  const scenarios = answering({
    signal,
    load: allScenarios,
    clear: () => (fill(first), fill(others)),
    show(all, credential) {
      const offer = (/** @type {Scenario} */ scenario) =>
        scenarioCard(
          scenario,
          { credential, signal },
          (side) => start(scenario, side),
          () => setUpTable(scenario),
          level(scenario),
        );
      /** @type {(title: string, items: Scenario[]) => unknown} */
      const shelf = (title, items) =>
        items.length > 0 && [
          h("h2", { class: "shelf" }, title),
          h("div", { class: "scenarios" }, items.map(offer)),
        ];
      const builtIn = all.filter((each) => each.built_in);
      const easiest = builtIn.find(({ id }) => id === FOR_NEWCOMERS) ?? builtIn[0];
      fill(first, offer(easiest));
      fill(
        others,
        shelf(
          "Your scenarios",
          all.filter((each) => !each.built_in),
        ),
        shelf(
          "More scenarios",
          builtIn.filter((each) => each !== easiest && !hasOwnRules(each)),
        ),
        shelf(
          "Other games, with rules of their own",
          builtIn.filter(hasOwnRules),
        ),
      );
      curl.show("Start a game", {
        path: "games",
        body: { scenario: easiest.id },
        credential: { variable: "KEY" },
      });
    },
  });

  function load() {
    const credential = storedKey();
    scenarios.ask(credential);
    inbox.ask(credential);
    fill(players, credential && playersCard({ credential, signal }));
  }

  fill(
    root,
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "Play a game in the fog"),
      h(
        "p",
        {},
        "You see only what your own units detect. Play the computer now, or send friends a link each.",
      ),
    ),
    h(
      "div",
      { class: "stack" },
      inbox.notice,
      list,
      scenarios.notice,
      first,
      h(
        "div",
        { class: "lobby-pair" },
        card(
          "For any new game",
          field("Its name", name),
          h(
            "div",
            { class: "row house-rules" },
            rule("undo", "Players may undo a harmless move"),
            rule("open", "Spectators see every unit"),
          ),
        ),
        card("Your key", key.element),
      ),
      standings,
      players,
      others,
      curl.element,
    ),
  );
  load();
}
