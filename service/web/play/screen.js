// Where each part of a game's screen goes. game.js fills them.

import { legend } from "../board/legend.js";
import { discordPanel } from "../common/discord.js";
import { card, chip, fill, h, options } from "../common/dom.js";
import { guestNote } from "../common/keys.js";
import { linksCard } from "../common/links.js";
import { inAddress, recall, remember } from "../common/memory.js";
import { confirmed } from "../common/notices.js";
import { listed, named, reachNote, roleOf } from "../common/words.js";
import { matchUp, namesOf, playerNames } from "./names.js";
import { symbols } from "./picture.js";
import { alliesOf } from "./units.js";

/** @typedef {"board" | "steps" | "hint" | "threats" | "answers" | "referee" | "live" | "whole"} Piece */

const WIDE = 2.4; // a map of this shape leaves room beneath it
const LIFTS_THE_FOG = "That view shows units that your side has not detected. Look anyway?";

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
    stage: h("div", { class: "stage" }),
    shop: h("div"),
    orders: h("div"),
    units: h("div", { class: "stack forces" }),
    resorts: h("div"),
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
  const { board, steps, hint, threats, answers, referee, live, whole } = pieces;
  const presides = seat.side || view.role === "referee";
  const picker = presides && sidePicker(view);
  const who = h("small", { class: "match-up" });
  playerNames({ credential: seat.credential, signal })(view).then((players) =>
    fill(who, matchUp(view.sides, namesOf(view.sides, players), view.side)),
  );
  const heading = h(
    "header",
    { class: "heading" },
    h("h1", {}, view.name ?? map.name ?? "Hex game"),
    chip(roleOf(view), "strong"),
    alliesOf(view).length > 0 && chip(`with ${listed(alliesOf(view).map(named))}`),
    picker,
    live.connection,
    who,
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
  const key = card(
    chart.name ?? "Terrain",
    legend(chart, board, symbols(view)),
    h("p", { class: "faint" }, reachNote(ruleset)),
  );
  const wide = board.grid.box.width > WIDE * board.grid.box.height;
  const beneath = wide && h("div", { class: "beneath" }, parts.units, live.log);
  const papers = h(
    "div",
    { class: "stack papers" },
    parts.shop,
    parts.orders,
    parts.briefing,
    referee.element,
    !wide && parts.units,
    h(
      "div",
      { class: "stack later" },
      presides && linksCard(view, seat),
      key,
      discordPanel(view, seat, signal),
      guestNote(seat.credential),
      live.curl.element,
      parts.resorts,
    ),
  );
  fill(parts.stage, board.element);
  fill(
    root,
    h(
      "section",
      { class: "game", "aria-label": "Game" },
      h(
        "div",
        { class: "field-of-play" },
        [parts.banner, parts.weather, parts.stage, whole.element, beneath],
      ),
      h("div", { class: "beside" }, heading, dock, parts.back, live.latest, papers, !wide && live.log),
    ),
  );
  if (picker && switching) picker.focus();
  switching = false;
}

/**
 * Lets the referee look and act as one side. One who came as a side is asked before seeing more.
 * @param {import("./types.js").View} view
 */
function sidePicker(view) {
  const slot = `fog lifted ${view.id}`;
  if (!view.side) remember(slot, true);
  const onchange = async (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const { value } = target;
    if (view.fog && !view.result && !recall(slot)) {
      target.value = view.side ?? "";
      if (!(await confirmed(LIFTS_THE_FOG, "Lift the fog"))) return;
      remember(slot, true);
    }
    const asked = inAddress();
    for (const name of ["side", "role"]) asked.delete(name);
    asked.set(value ? "side" : "role", value || "referee");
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
