// The computer plays the draft many times: starting that, following it, and showing how it went.

import { sideColor, sidePlace } from "../board/counters.js";
import { answering } from "../common/answers.js";
import { get, pause, remove, store } from "../common/api.js";
import { button, card, field, fill, form, h, options, s } from "../common/dom.js";
import { keepWithKey, storedKey } from "../common/keys.js";
import { recall, remember } from "../common/memory.js";
import { say } from "../common/notices.js";
import { counted, named } from "../common/words.js";
import { LEVELS } from "../play/start.js";
import { WORLDS } from "../sight/worlds.js";
import { digest } from "./draft.js";
import { documentOf } from "./opening.js";

/** @import { Bench, Side } from "./types.js" */

/**
 * @typedef {{percent: number, low: number, high: number}} Rate
 * @typedef {{chart_name: string, games: number, win_rates: Record<string, Rate>, text: string}} Result
 * @typedef {{status: string, played: number, total: number, text: string, results: Result[]}} Simulation
 * @typedef {{id: string, of: string, sides: Side[]}} Run `of` is the digest of the draft it plays.
 */

const [RUN, ASKED] = ["workshop simulation", "workshop simulation settings"];
const BETWEEN_POLLS_S = 0.5;

/** @param {Simulation} simulation */
const isOver = ({ status }) => status === "finished" || status === "failed";

/** @param {Run} run */
const erase = ({ id }) =>
  remove(`simulations/${id}`, { credential: storedKey() }).catch((error) => {
    if (error.status !== 404) throw error;
  });

/** @type {(result: Result, sides: Side[]) => HTMLElement} */
function winRates({ chart_name: world, win_rates: rates, text }, sides) {
  /** @type {(side: Side) => HTMLElement} */
  const bar = (side) => {
    const { percent, low, high } = rates[side.id];
    const picture = s(
      "svg",
      { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": true },
      s("rect", { width: percent, height: 10, fill: sideColor(sidePlace({ sides }, side.id)) }),
      s("rect", { x: low, y: 4, width: high - low, height: 2, fill: "#1f2430" }),
    );
    return h("li", {}, named(side), picture, h("b", {}, `${Math.round(percent)}%`));
  };
  return h(
    "div",
    { class: "win-rates" },
    h("h3", {}, world),
    h("ul", { "aria-label": `Wins: ${world}` }, sides.map(bar)),
    h("p", { class: "faint" }, text.replace(`${world}: `, "")),
  );
}

/** @param {Bench} bench */
export function createSimulator(bench) {
  const { draft, signal } = bench;
  /** @type {{games: number, level: string, worlds: string[]}} */
  const asked = recall(ASKED) ?? { games: 100, level: "veteran", worlds: [] };
  /** @type {Run | null} */
  let run = recall(RUN);
  /** @type {Simulation | null} */
  let latest = null;
  let pictureUrl = "";
  const progress = h("div", { class: "progress" });

  const picture = answering({
    signal,
    waiting: "Drawing the picture…",
    load: (/** @type {string} */ id, asking) =>
      get(`simulations/${id}/image.png`, { credential: storedKey(), signal: asking }),
    show: (blob) => ((pictureUrl = URL.createObjectURL(blob)), bench.redraw()),
    clear: () => (URL.revokeObjectURL(pictureUrl), (pictureUrl = "")),
  });
  signal.addEventListener("abort", picture.drop);

  const polls = answering({
    signal,
    waiting: "Waiting for the service…",
    /** @type {(id: string, asking: AbortSignal) => Promise<Simulation | null>} */
    load: (id, asking) =>
      get(`simulations/${id}`, { credential: storedKey(), signal: asking }).catch((error) =>
        [401, 404].includes(error.status) ? null : Promise.reject(error),
      ),
    show(simulation, id) {
      if (!simulation) return follow(null); // deleted elsewhere, or another key's
      latest = simulation;
      showProgress();
      if (!isOver(simulation))
        return void pause(BETWEEN_POLLS_S).then(() => run?.id === id && polls.ask(id));
      say("The simulation is over.");
      if (simulation.status === "finished") picture.ask(id);
      bench.redraw();
    },
    clear() {}, // the games that were counted have still been played
  });

  function showProgress() {
    const { played = 0, total } = latest ?? {};
    fill(
      progress,
      h("progress", { max: total, value: total && played, "aria-label": "Games played" }),
      h(
        "span",
        {},
        latest?.status === "running"
          ? `${played} of ${counted(total, "game")}`
          : "Waiting its turn",
      ),
    );
  }

  /** @param {Run | null} next */
  function follow(next) {
    [run, latest] = [next, null];
    keepWithKey(RUN, run);
    polls.drop();
    picture.drop();
    showProgress();
    if (run) polls.ask(run.id);
    bench.redraw();
  }

  async function discard() {
    if (run) await erase(run);
    follow(null);
  }

  async function start() {
    bench.requireValid();
    const credential = await bench.credential();
    const [scenario, of] = [documentOf(draft), digest(draft.scenario)];
    const body = {
      scenario,
      games: asked.games,
      charts: [scenario.chart, ...asked.worlds.filter((id) => id !== scenario.chart)],
      players: Object.fromEntries(scenario.sides.map(({ id }) => [id, asked.level])),
    };
    const { id } = await store("simulations", body, { credential });
    const earlier = run;
    follow({ id, of, sides: scenario.sides });
    if (earlier) await erase(earlier);
  }

  /** @param {Partial<typeof asked>} changes */
  const set = (changes) => remember(ASKED, Object.assign(asked, changes));

  function settings() {
    const games = h("input", {
      type: "number",
      min: 1,
      max: 10000,
      required: true,
      value: asked.games,
      "data-key": "games",
    });
    games.oninput = () => set({ games: Number(games.value) });
    const level = h("select", { "data-key": "players" }, options(LEVELS, asked.level));
    level.onchange = () => set({ level: level.value });
    const own = documentOf(draft).chart;
    const worlds = Object.entries(WORLDS).map(([id, name]) => {
      const box = h("input", {
        type: "checkbox",
        checked: asked.worlds.includes(id),
        "data-key": name,
      });
      box.onchange = () =>
        set({
          worlds: [...asked.worlds.filter((each) => each !== id), ...(box.checked ? [id] : [])],
        });
      return id !== own && h("label", { class: "check" }, box, name);
    });
    return form(
      { class: "row" },
      () => bench.run("Starting…", start),
      h(
        "div",
        { class: "row worlds-too", role: "group", "aria-label": "Also on" },
        h("small", {}, "Also on"),
        worlds,
      ),
      field("Games", games),
      field("Players", level),
      h("button", { class: "primary", "data-key": "simulate" }, "Simulate"),
    );
  }

  function draw() {
    const running = run && !(latest && isOver(latest));
    const stale = run && run.of !== digest(draft.scenario);
    const sides = run?.sides ?? [];
    return card(
      "Is it fair?",
      !run && h("p", { class: "faint" }, "The computer plays every side, many times over."),
      running
        ? h(
            "div",
            { class: "row" },
            progress,
            button("Cancel", () => bench.run("Cancelling…", discard), { "data-key": "simulate" }),
          )
        : settings(),
      polls.notice,
      stale && h("p", { class: "caution" }, "This simulation is of an earlier draft."),
      latest?.status === "failed" && h("p", { class: "caution" }, latest.text),
      latest?.status === "finished" && latest.results.map((result) => winRates(result, sides)),
    );
  }

  /** The picture shows the map, so it goes once the draft has moved on. */
  function below() {
    if (latest?.status !== "finished" || run?.of !== digest(draft.scenario)) return null;
    const image = h("img", {
      src: pictureUrl || null,
      alt: "The wins on each world, and where units died",
    });
    return card(
      "How the games went",
      picture.notice,
      pictureUrl && h("a", { href: pictureUrl, target: "_blank" }, image, "Open it at full size"),
    );
  }

  showProgress();
  if (run) polls.ask(run.id);
  return { draw, below };
}
