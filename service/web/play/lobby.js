// The third view without a link: start a scenario, and hand out its links.

import { counters, objective } from "../board/counters.js";
import { Grid } from "../board/grid.js";
import { ground } from "../board/ground.js";
import { looksOf } from "../board/looks.js";
import { placed } from "../board/shapes.js";
import { get, store } from "../common/api.js";
import { curlBox } from "../common/curl.js";
import { button, card, chip, fill, h, s } from "../common/dom.js";
import { keyBox } from "../common/keys.js";
import { keepLinks, linksCard, listOwned } from "../common/links.js";
import { clearProblem } from "../common/notices.js";
import { counted, sidePlace } from "../common/words.js";
import { WORLDS } from "../sight/worlds.js";

const WHY =
  "Have a link to a game? Just open it: players need no key. Starting a game takes an API key, since the game is saved.";

/** A scenario is a request, so its map may use a legend and its hexes are strings. */
function preview(scenario, looks) {
  const { map, units, objectives = [] } = scenario;
  if (!map?.rows) return null;
  const spell = (row) => row.replaceAll(/[^\s+]+/g, (word) => map.legend?.[word] ?? word);
  const grid = new Grid({
    layout: "odd-r",
    origin: { col: 0, row: 0 },
    ...map,
    rows: map.rows.map(spell),
  });
  const starts = units.filter(({ hex }) => grid.cells.has(hex));
  return s(
    "svg",
    { class: "preview", viewBox: Object.values(grid.box).join(" "), "aria-hidden": true },
    ground(grid, looks),
    objectives
      .filter(({ hex }) => grid.cells.has(hex))
      .map(({ hex }) => placed(grid.center(grid.cells.get(hex)), 1, objective())),
    counters(
      grid,
      starts.map(({ side, hex }) => ({
        side: sidePlace(scenario, side),
        hex: grid.cells.get(hex),
      })),
    ),
  );
}

export async function showLobby(root, signal) {
  const { items } = await get("scenarios", { signal });
  const looks = await Promise.all(items.map(({ chart }) => chart && looksOf(chart, { signal })));
  const started = h("div", { class: "started", tabindex: -1 });
  const owned = h("div");
  const curl = curlBox();
  const undo = h("input", { type: "checkbox", checked: true });
  const open = h("input", { type: "checkbox" });
  const key = keyBox(WHY, () => (fill(started), listOwned(owned, "game")));
  curl.show("The scenarios", { path: "scenarios" });

  async function start(scenario) {
    const credential = await key.credential();
    if (!credential || root.ariaBusy === "true") return;
    const rules = { allow_undo: undo.checked, spectators: open.checked ? "all" : "public" };
    const body = { ...scenario, ...rules, meta: { title: scenario.name } };
    const call = { path: "games", body, credential };
    clearProblem();
    root.ariaBusy = true;
    const game = await store(call.path, body, call).finally(() => (root.ariaBusy = false));
    keepLinks(game);
    curl.show("Start this game", call);
    const seat = { path: `games/${game.id}`, credential };
    fill(started, linksCard(game, seat, `${scenario.name} is ready`));
    started.focus();
    await listOwned(owned, "game");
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
        "Each player gets a link, and sees only what their own units detect. Play at one sitting, or a turn a day.",
      ),
    ),
    h(
      "div",
      { class: "stack" },
      card("Your key", key.element),
      started,
      h(
        "div",
        { class: "row house-rules", role: "group", "aria-label": "Options for a new game" },
        h("label", { class: "check" }, undo, "Players may undo a harmless move"),
        h("label", { class: "check" }, open, "Spectators see every unit"),
      ),
      h(
        "div",
        { class: "scenarios" },
        items.map((scenario, n) =>
          h(
            "article",
            { class: "card", "aria-label": scenario.name },
            preview(scenario, looks[n]),
            h("h2", {}, scenario.name),
            h(
              "p",
              { class: "row" },
              WORLDS[scenario.chart] && chip(WORLDS[scenario.chart], "strong"),
              scenario.turn_limit && chip(counted(scenario.turn_limit, "turn")),
              chip(counted(scenario.units.length, "unit")),
            ),
            h("p", {}, scenario.description),
            button("Start", () => start(scenario), {
              class: "primary",
              "aria-label": `Start ${scenario.name}`,
            }),
          ),
        ),
      ),
      owned,
      curl.element,
    ),
  );
  listOwned(owned, "game");
}
