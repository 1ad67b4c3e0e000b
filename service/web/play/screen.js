// Where each part of a game's screen goes. game.js fills them.

import { legend } from "../board/legend.js";
import { discordPanel } from "../common/discord.js";
import { card, chip, fill, h, options } from "../common/dom.js";
import { guestNote } from "../common/keys.js";
import { linksCard } from "../common/links.js";
import { inAddress } from "../common/memory.js";
import { named, reachNote, roleOf } from "../common/words.js";
import { symbols } from "./picture.js";

/** @typedef {"board" | "steps" | "hint" | "threats" | "answers" | "referee" | "live"} Piece */

// Each arrow key on the side picker opens a new view, whose own picker then needs the focus.
let switching = false;

export function emptyParts() {
  const status = h("p", { role: "status" });
  const buttons = h("div", { class: "row" });
  return {
    status,
    buttons,
    banner: h("section", { class: "banner", "aria-label": "The turn" }, status, buttons),
    weather: h("div", { class: "weather", role: "group", "aria-label": "Weather" }),
    shot: h("section", { class: "report", "aria-label": "The last shot" }),
    step: h("div", { class: "step", "aria-live": "polite" }),
    back: h("div", { class: "row back" }),
    briefing: h("div", { class: "earlier" }),
    orders: h("div"),
    units: h("div", { class: "stack" }),
    resorts: h("div", { class: "later" }),
  };
}

/**
 * @param {Element} root
 * @param {AbortSignal} signal
 * @param {Record<"seat" | "view" | "documents", any>} game
 * @param {ReturnType<typeof emptyParts>} parts
 * @param {Record<Piece, any>} pieces These redraw themselves.
 */
export function layOut(root, signal, { seat, view, documents }, parts, pieces) {
  const { map, chart, ruleset } = documents;
  const { board, steps, hint, threats, answers, referee, live } = pieces;
  const presides = seat.side || view.role === "referee";
  const picker = presides && sidePicker(view);
  const heading = h(
    "header",
    { class: "heading" },
    h("h1", {}, view.name ?? map.name ?? "Hex game"),
    chip(roleOf(view), "strong"),
    picker,
    live.connection,
  );
  const dock = h(
    "div",
    { class: "dock" },
    steps.element,
    parts.shot,
    hint.element,
    threats.element,
    answers.notice,
    parts.step,
  );
  const table = h(
    "section",
    { class: "card map game", "aria-label": "Game" },
    parts.banner,
    parts.weather,
    board.element,
    dock,
    parts.back,
    live.latest,
  );
  const reference = h(
    "div",
    { class: "stack later" },
    card(
      chart.name ?? "Terrain",
      legend(chart, board, symbols(view)),
      h("p", { class: "faint" }, reachNote(ruleset)),
    ),
    live.curl.element,
  );
  const beside = h(
    "div",
    { class: "stack" },
    parts.briefing,
    parts.orders,
    referee.element,
    parts.units,
    live.log,
    presides && linksCard(view, seat),
    discordPanel(view, seat, signal),
    guestNote(seat.credential),
    parts.resorts,
  );
  fill(
    root,
    heading,
    h("div", { class: "columns" }, h("div", { class: "stack" }, table, reference), beside),
  );
  if (picker && switching) picker.focus();
  switching = false;
}

/**
 * Lets the referee look and act as one side.
 * @param {{sides: {id: string}[], side: string | null}} view
 */
function sidePicker(view) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const asked = inAddress();
    if (target.value) asked.set("side", target.value);
    else asked.delete("side");
    switching = true;
    location.hash = String(asked);
  };
  const sides = view.sides.map((side) => [side.id, `Play as ${named(side)}`]);
  return h(
    "select",
    { "aria-label": "Whose view", onchange },
    options([["", "Referee's view"], ...sides], view.side),
  );
}
