// The third view without a link: start a scenario, or go back to a game.

import { answering } from "../common/answers.js";
import { get } from "../common/api.js";
import { inTurn } from "../common/clicks.js";
import { curlBox } from "../common/curl.js";
import { card, field, fill, h, options } from "../common/dom.js";
import { keyBox, storedKey } from "../common/keys.js";
import { recall, remember } from "../common/memory.js";
import { clearProblem } from "../common/notices.js";
import { listOwned } from "../common/owned.js";
import { allPlayers, ladders, playersCard, progress } from "./club.js";
import { scenarioCard } from "./scenarios.js";
import { setUp } from "./setup.js";
import { addressOf, LEVELS, ownSide, startGame } from "./start.js";

const WHY =
  "Have a link to a game? Just open it: players need no key. Starting a game takes an API key, since the game is saved.";
const FOR_NEWCOMERS = "first-contact";

async function allScenarios(credential, signal) {
  const scenarios = [];
  for (let cursor; cursor !== null;) {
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

const MOST = 200;
const due = ({ deadline }) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);

export async function showLobby(root, signal) {
  const choices = { level: LEVELS[0][0], undo: true, open: false, name: "", ...recall("new game") };
  const keeps = (name, property) => ({
    oninput({ target }) {
      choices[name] = target[property];
      remember("new game", choices);
    },
  });
  const check = (name, words) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", checked: choices[name], ...keeps(name, "checked") }),
      words,
    );
  // Each scenario shows the one choice of level.
  function level({ id }) {
    const onchange = ({ target }) =>
      root.querySelectorAll("select.level").forEach((each) => (each.value = target.value));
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
  const [first, others, owned] = [
    h("div", { class: "first" }),
    h("div", { class: "stack" }),
    h("div"),
  ];
  const club = h("div", { class: "stack" });
  const curl = curlBox();
  const key = keyBox(WHY, () => root.ariaBusy === "true" || load());
  curl.show("The scenarios", { path: "scenarios" });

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

  async function setUpTable(scenario) {
    const credential = await key.credential();
    if (!credential) return;
    const players = await allPlayers({ credential, signal });
    setUp(scenario, players, (table) => start(scenario, undefined, table));
  }

  // Games that wait for the host come first, by deadline.
  const inbox = answering({
    signal,
    load: (credential) =>
      credential ? get("games", { credential, signal, query: { limit: MOST } }) : { items: [] },
    clear: () => (fill(owned), fill(club)),
    show({ items }, credential) {
      const waiting = items.filter((game) => game.waiting_for.includes(ownSide(game)));
      listOwned(owned, "game", {
        addressOf,
        progress: (game) => progress(game, ownSide(game)),
        first: waiting.sort((a, b) => due(a) - due(b)),
      });
      const call = { credential, signal };
      fill(club, credential && [ladders(items, call), playersCard(call)]);
    },
  });

  const scenarios = answering({
    signal,
    load: allScenarios,
    clear: () => (fill(first), fill(others)),
    show(all, credential) {
      const offer = (scenario) =>
        scenarioCard(
          scenario,
          { credential, signal },
          (side) => start(scenario, side),
          () => setUpTable(scenario),
          level(scenario),
        );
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
          builtIn.filter((each) => each !== easiest),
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
    scenarios.ask(storedKey());
    inbox.ask(storedKey());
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
      owned,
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
            check("undo", "Players may undo a harmless move"),
            check("open", "Spectators see every unit"),
          ),
        ),
        card("Your key", key.element),
      ),
      club,
      others,
      curl.element,
    ),
  );
  const lookAgain = () => document.hidden || club.querySelector("[open]") || inbox.ask(storedKey());
  document.addEventListener("visibilitychange", lookAgain, { signal });
  load();
}
