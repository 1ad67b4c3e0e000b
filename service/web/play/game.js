// A game, as one side, a spectator or the referee sees it. The service says what is legal.

import { createBoard } from "../board/board.js";
import { same } from "../board/grid.js";
import { legend } from "../board/legend.js";
import { looksOf } from "../board/looks.js";
import { shade } from "../board/sight.js";
import { oneAtATime } from "../common/api.js";
import { card, chip, fill, h, options as choices } from "../common/dom.js";
import { linksCard } from "../common/links.js";
import { liveSeat } from "../common/live.js";
import { named, reachNote, roleOf } from "../common/words.js";
import { lastResorts, standing, turnButtons } from "./banner.js";
import { commandOf, forces, nextStep, orders } from "./orders.js";
import {
  describe,
  drawNews,
  drawOptions,
  drawRoute,
  drawUnits,
  LAYERS,
  routeTo,
  symbols,
} from "./picture.js";
import { alive, commanded, inPlay, unitOf } from "./units.js";

const KEYS =
  "Arrow keys point. Enter picks a unit, hex or enemy, and Enter again confirms. N is the next unit. Escape cancels.";
// Each arrow key on the side picker opens a new view, whose own picker then needs the focus.
let switching = false;

export async function showGame(root, signal, seat) {
  const live = liveSeat(root, signal, seat, show);
  const documents = await live.read("/documents");
  const { map, chart, ruleset } = documents;
  const looks = await looksOf(chart, { credential: seat.credential, signal });
  // `plan` is a move or a shot that waits to be confirmed, since it may be beyond undoing.
  // `stack` is the last unit's move onto the friend that has just been chosen in its place.
  const game = { view: null, options: null, plan: null, stack: null };
  let chosen = null;
  let version = null; // of what is on the screen, which is what a command answers

  const board = createBoard(
    { map, looks, label: "Map", hint: chart.name, keys: KEYS, layers: LAYERS, signal },
    {
      pick,
      point: (hex) => game.plan || drawRoute(board, routeTo(game.options, hex)),
      describe: (hex) => describe(game.view, chart, game.options, hex),
      key(name) {
        const units = able(game.view);
        if (name === "n" && units.length) choose(after(units));
        if (name === "escape") propose(null);
        return name === "n" || name === "escape";
      },
    },
  );
  const parts = {
    status: h("p", { role: "status" }),
    buttons: h("div", { class: "row" }),
    step: h("div", { class: "step", "aria-live": "polite" }),
    units: h("div", { class: "stack" }),
    resorts: h("div", { class: "later" }),
  };
  const banner = h(
    "section",
    { class: "banner", "aria-label": "The turn" },
    parts.status,
    parts.buttons,
  );
  // The sides deploy at the same time, and nothing that one does then bears on the other's choice.
  const send = (command) =>
    live.send(command, ["deploy", "ready"].includes(command.type) ? undefined : version);
  const actions = {
    send,
    choose,
    look,
    propose,
    cancel: () => (propose(null), board.focus()),
    showMap: () => banner.parentElement.scrollIntoView({ block: "nearest" }),
  };

  const able = (view) => view.units.filter((unit) => commanded(view, unit) && alive(unit));
  const after = (units) => units[(units.findIndex(({ id }) => id === chosen) + 1) % units.length];

  function look({ hex }) {
    if (!hex) return;
    board.moveCursor(hex);
    board.reveal(hex);
  }

  function propose(plan, stack = null) {
    Object.assign(game, { plan, stack });
    drawRoute(board, plan?.route, true);
    fill(parts.step, nextStep(game, actions));
  }

  async function choose(unit, stack = null) {
    chosen = unit.id;
    look(unit);
    if (game.options?.unit === unit.id) return propose(null);
    game.options = null; // or a quick click would give the last unit an order
    await showOptions();
    if (stack && chosen === unit.id) propose(null, stack);
  }

  function pick(hex) {
    const { view, options, plan } = game;
    const friends = able(view).filter((unit) => same(unit.hex, hex));
    const target = options?.targets.find((each) => same(each.hex, hex));
    const route = routeTo(options, hex);
    const unit = options?.unit;
    const deploys = options?.deployment.some((each) => same(each, hex));
    if (plan && same(hex, plan.route?.to ?? plan.target.hex)) return send(commandOf(view, plan));
    if (deploys && (!friends.length || !unitOf(view, unit).hex))
      return send({ type: "deploy", unit, hex: { col: hex.col, row: hex.row } });
    if (target) return propose({ unit, target });
    if (friends.length) return choose(after(friends), route && { unit, route });
    return propose(route && { unit, route });
  }

  /** The unit that most needs an order: one asked to react, one to deploy, or the same as before. */
  function nextChosen(view) {
    const { offered = [] } = view.pending ?? {};
    const units = view.commands.length ? able(view) : [];
    const wanted = offered.length
      ? units.filter(({ id }) => offered.includes(id))
      : units.filter(({ hex }) => !hex);
    const among = wanted.length ? wanted : units;
    return (
      (among.find(({ id }) => id === chosen) ?? (view.side || wanted.length ? among[0] : null))
        ?.id ?? null
    );
  }

  const showOptions = oneAtATime(async () => {
    const { view } = game;
    const tail = chosen && `/units/${encodeURIComponent(chosen)}/options`;
    const options =
      tail &&
      (await live.read(tail).catch((error) => {
        if (error.passing || error.name === "AbortError") throw error;
        return null; // the referee has just removed it
      }));
    if (view !== game.view || (options && options.unit !== chosen)) return; // a later run follows
    game.options = options;
    version = view.version;
    live.curl.show(
      "The chosen unit's options and odds",
      tail && { ...seat, path: seat.path + tail, query: { side: seat.side } },
    );
    drawUnits(board, view, chosen);
    drawOptions(board, view, options);
    board.describeAgain();
    propose(null);
    fill(parts.units, orders(game, ruleset, actions), forces(game, actions));
  });

  async function show(view, events) {
    const fog = view.side && (await live.read("/visibility")).seen;
    const seen = fog ? board.grid.where(fog, Boolean) : null;
    const first = !game.view;
    Object.assign(game, { view, options: null, plan: null });
    chosen = nextChosen(view);
    await showOptions();
    const { title, detail, urgent = false } = standing(view);
    board.draw("shade", seen && shade(board.grid, seen, "#121d4d80"));
    drawNews(board, view, events);
    fill(parts.status, h("strong", {}, title), " ", h("span", {}, detail));
    fill(parts.buttons, turnButtons(view, send));
    fill(parts.resorts, lastResorts(view, send));
    banner.classList.toggle("urgent", urgent);
    document.title = `${title} · ${view.name ?? "Gravline"}`;
    if (first) layOut(view);
    const latest = events.findLast(({ type }) => ["moved", "fired", "fired_on"].includes(type));
    look({ hex: view.pending?.hex ?? latest?.to ?? latest?.hex });
  }

  function layOut(view) {
    const presides = seat.side || view.role === "referee";
    const picker = presides && sidePicker(view);
    fill(
      root,
      h(
        "header",
        { class: "heading" },
        h("h1", {}, view.name ?? map.name ?? "Hex game"),
        chip(roleOf(view), "strong"),
        picker,
        live.connection,
      ),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack" },
          h(
            "section",
            { class: "card map", "aria-label": "Game" },
            banner,
            board.element,
            parts.step,
            live.latest,
          ),
          h(
            "div",
            { class: "stack later" },
            card(
              chart.name ?? "Terrain",
              legend(chart, board.looks, symbols(view)),
              h("p", { class: "faint" }, reachNote(ruleset)),
            ),
            live.curl.element,
          ),
        ),
        h(
          "div",
          { class: "stack" },
          parts.units,
          live.log,
          presides && linksCard(view, seat),
          parts.resorts,
        ),
      ),
    );
    if (picker && switching) picker.focus();
    switching = false;
    const middle = (hexes = []) => hexes[hexes.length >> 1];
    const home =
      able(view).find(inPlay)?.hex ?? middle(game.options?.deployment) ?? middle(board.grid.hexes);
    board.center(home);
    board.moveCursor(home);
  }

  await live.start();
}

/** Lets the referee look and act as one side. */
function sidePicker(view) {
  const onchange = ({ target }) => {
    const asked = new URLSearchParams(location.hash.slice(1));
    if (target.value) asked.set("side", target.value);
    else asked.delete("side");
    switching = true;
    location.hash = asked;
  };
  const sides = view.sides.map((side) => [side.id, `Play as ${named(side)}`]);
  return h(
    "select",
    { "aria-label": "Whose view", onchange },
    choices([["", "Referee's view"], ...sides], view.side),
  );
}
