// A battle, turn by turn: the table, this turn's conditions, the roster and the log.

import { discordPanel } from "../common/discord.js";
import { button, chip, fill, h } from "../common/dom.js";
import { linksCard } from "../common/links.js";
import { liveSeat } from "../common/live.js";
import { newsSheet } from "../common/news.js";
import { livePicture } from "../common/picture.js";
import { undoButton } from "../common/undo.js";
import { capital, listed, named, roleOf, sideName, signed } from "../common/words.js";
import { planetCard } from "./card.js";
import { sharedMarks } from "./marks.js";
import { endBattle, turnRoller } from "./orders.js";
import { geysers, mayAct, nightSight, predators, roster } from "./roster.js";
import { traitsOf } from "./units.js";

function conditions({ conditions: now, weather, next_turn: coming, impacts }) {
  const facts = [
    now.difficult_terrain && "All terrain is difficult",
    now.night &&
      (now.cover_save
        ? `${now.cover_save}+ cover save beyond night sight`
        : "No shots beyond night sight"),
    now.move_modifier && `All moves ${signed(now.move_modifier)}″`,
    impacts.length && "Meteors have struck",
    coming.length && `Next turn: ${listed(coming)}`,
  ].filter(Boolean);
  const chips = [
    ...weather.map((each) => chip(capital(each), "strong")),
    ...facts.map((each) => chip(each, "warning")),
  ];
  return h("p", { class: "row" }, chips.length ? chips : chip("Clear weather"));
}

function headline(view) {
  const winners = view.result?.winners.map((id) => sideName(view, id));
  if (view.result?.reason === "called off") return "The battle was called off";
  if (winners)
    return winners.length ? `Won by ${listed(winners)}` : "The battle is over, with no winner";
  if (!view.turn) return "Set out the table";
  return `Turn ${view.turn}${view.active_side ? `: ${sideName(view, view.active_side)} to play` : ""}`;
}

export async function showBattle(root, signal, seat) {
  const live = liveSeat(root, signal, seat, show);
  const heading = h("div");
  const status = h("div", { class: "stack", role: "status" });
  const buttons = h("div", { class: "stack" });
  const lists = h("div", { class: "stack" });
  const urgent = h("div", { class: "stack urgent-orders" });
  const picture = livePicture("The table", () => live.read("/image.svg"), signal);
  const news = newsSheet(live.log);
  // Only an order whose meaning depends on what came before is given with a version.
  const send = (command, version) => (news.clear(), live.send(command, version));
  const mark = sharedMarks(send, () => drawLists());
  const turns = turnRoller(send);
  const { table } = await live.read("/documents");
  let shown = null;

  function controls(view) {
    const startTurn = () => turns.roll(view.turn + 1);
    const startSide = (side) => send({ type: "start_player_turn", side }, view.version);
    return (
      mayAct(view) && [
        button(`Roll turn ${view.turn + 1}`, startTurn, {
          class: "primary",
          "data-key": "next turn",
        }),
        h(
          "div",
          { class: "row" },
          view.turn > 0 &&
            view.sides
              .filter(({ id }) => mayAct(view, id) && !view.player_turns.includes(id))
              .map((side) =>
                button(`${named(side)} plays`, () => startSide(side.id), { class: "small" }),
              ),
          undoButton(view, send),
          view.role === "referee" &&
            button("End the battle", () => endBattle(view, send), { class: "small" }),
        ),
      ]
    );
  }

  function drawLists() {
    fill(urgent, predators(shown, mark, send), nightSight(shown, send));
    fill(lists, roster(shown, traitsOf(shown.planet, table), mark, send), geysers(shown, send));
  }

  function toPredator() {
    news.clear();
    const waiting = urgent.querySelector(".predator input:not([required])");
    waiting.focus({ preventScroll: true });
    waiting.scrollIntoView({ block: "center" });
  }

  function show(view, events) {
    const { terrain, table_size: size } = view.setup;
    picture.show(
      `The table, ${size.width} by ${size.depth} inches. ${terrain
        .map(
          (piece) =>
            `${piece.name}, ${piece.width} by ${piece.depth}, at ${piece.left}, ${piece.top}.`,
        )
        .join(" ")}`,
    );
    turns.hear(events);
    if (!shown) layOut(view);
    shown = view;
    document.title = `${view.planet.name} · Gravline`;
    fill(heading, h("h1", {}, `The battle of ${view.planet.name}`), chip(roleOf(view), "strong"));
    fill(status, h("h2", {}, headline(view)), !view.result && conditions(view));
    fill(buttons, controls(view));
    drawLists();
    const toPlace = view.predators.some(({ placed, side }) => !placed && mayAct(view, side));
    news.tell(
      events.filter(({ type }) => !type.endsWith("_marked")),
      toPlace && button("Place the predator", toPredator, { class: "small primary" }),
    );
  }

  function layOut(view) {
    fill(
      root,
      h("header", { class: "heading" }, heading, live.connection),
      h(
        "div",
        { class: "columns battle" },
        h(
          "div",
          { class: "stack" },
          h("section", { class: "card turn", "aria-label": "This turn" }, status, buttons),
          urgent,
          live.log,
          lists,
        ),
        h(
          "div",
          { class: "stack" },
          picture.element,
          planetCard(view.planet),
          view.role === "referee" && linksCard(view, seat),
          discordPanel(view, seat, signal),
          live.curl.element,
        ),
      ),
      news.element,
    );
  }

  await live.start();
}
