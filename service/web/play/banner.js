// Where the game stands, and the commands that belong to a whole side.

import { at } from "../board/grid.js";
import { check, formDialog } from "../common/dialog.js";
import { button, field, h, options } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { confirmed } from "../common/notices.js";
import { counted, listed, named, sideName } from "../common/words.js";
import { countdown } from "./clock.js";
import { alive, commanded, idle, teamsOf, unitName } from "./units.js";

/** @import { Send, Side, View } from "./types.js" */
/** @typedef {{title: string, detail: string, urgent?: boolean}} Standing */

/** @type {Record<string, string>} */
const ENDINGS = {
  last_side_standing: "The last side standing.",
  concession: "By concession.",
  turn_limit: "The last turn has been played.",
  referee: "The referee ended the game.",
};
const MOST_NAMED = 6;
const SPANS = [
  ["86400", "days"],
  ["3600", "hours"],
  ["60", "minutes"],
];

/** @param {View} view */
const unready = (view) =>
  view.sides.filter((side) => view.status === "deploying" && !side.ready && !side.out);

/**
 * It is urgent when the game waits for this caller.
 * @param {View} view
 * @returns {Standing}
 */
export function standing(view) {
  if (view.result) return ending(view, view.result);
  if (view.status === "deploying") return deployment(view);
  if (view.pending) return pause(view, view.pending);
  const detail = `Turn ${view.turn}${view.turn_limit ? ` of ${view.turn_limit}` : ""}`;
  if (view.sides.find(({ id }) => id === view.side)?.out)
    return { title: "You are out of the game", detail };
  const active = view.sides.find(({ id }) => id === view.active_side);
  if (!active) return { title: "Free play", detail };
  const urgent = active.id === view.side && !active.late;
  const computer = active.late ? "time ran out" : active.computer;
  return {
    title: urgent ? "Your turn" : `${named(active)} to play`,
    detail: computer ? `${detail} · the computer (${computer})` : detail,
    urgent,
  };
}

/** @type {(view: View, result: NonNullable<View["result"]>) => Standing} */
function ending(view, { winners, reason, scores, note }) {
  if (reason === "called_off") return { title: "Called off", detail: note ?? "" };
  const names = listed(winners.map((id) => sideName(view, id)));
  const tallies = scores.map(({ side, units, objectives, points = objectives }) => {
    const held = [
      counted(units, "unit"),
      view.objectives.length > 0 && counted(objectives, "objective"),
      points !== objectives && counted(points, "point"),
    ];
    return `${sideName(view, side)}: ${held.filter(Boolean).join(", ")}.`;
  });
  return {
    title: winners.length ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "A draw",
    detail: [ENDINGS[reason], note, ...tallies].filter(Boolean).join(" "),
  };
}

/** @type {(view: View) => Standing} */
function deployment(view) {
  const own = unready(view).find(({ id }) => id === view.side);
  if (!own)
    return { title: "Deployment", detail: `Waiting for ${listed(unready(view).map(named))}` };
  const left = view.units.filter((unit) => commanded(view, unit) && alive(unit) && !unit.hex);
  const placing = left.length ? `${counted(left.length, "unit")} to place` : "All are placed";
  return own.budget_left == null
    ? { title: "Deploy your units", detail: placing, urgent: true }
    : {
        title: "Buy and deploy",
        detail: `${counted(own.budget_left, "point")} left${left.length ? ` · ${placing}` : ""}`,
        urgent: true,
      };
}

/** @type {(view: View, pending: NonNullable<View["pending"]>) => Standing} */
function pause(view, { unit, hex, waiting_for: side }) {
  const urgent = side === view.side;
  return {
    title: urgent ? "React, or let it pass" : `${sideName(view, side)} may react`,
    detail: `${unitName(view, unit)} has halted at ${at(hex)}`,
    urgent,
  };
}

/**
 * The banner's words, with the time that is left.
 * @param {View} view
 */
export function headline(view) {
  const { title, detail } = standing(view);
  const deadline = view.pending?.expires_at ?? view.deadline;
  const awaited = !view.result && view.yet_to_accept?.map((id) => sideName(view, id));
  return [
    h("strong", {}, title),
    " ",
    h("span", {}, detail, awaited && awaited.length > 0 && ` · ${listed(awaited)} yet to accept`),
    deadline && [" ", countdown(deadline)],
  ];
}

/**
 * A referee gives `ready` and `concede` by looking as that side.
 * @type {(view: View, type: string) => boolean}
 */
const may = (view, type) =>
  view.commands.includes(type) && Boolean(view.side || !["ready", "concede"].includes(type));

/**
 * Asks first if some units have neither moved nor fired.
 * @param {View} view
 * @param {Send} send
 * @param {string[]} ordered Units whose order is still on its way.
 */
export function endTurn(view, send, ordered) {
  const slot = `no warning ${view.id}`;
  const names = idle(view)
    .filter(({ id }) => !ordered.includes(id))
    .map(named);
  if (!names.length || view.mode === "free" || recall(slot)) return send({ type: "end_turn" });
  const who = names.length > MOST_NAMED ? counted(names.length, "unit") : listed(names);
  const fields = [
    h("p", {}, `${who} ${names.length > 1 ? "have" : "has"} neither moved nor fired.`),
    check("Do not ask again in this game", { name: "never" }),
  ];
  return formDialog("End your turn?", "End it anyway", fields, ({ never }) => {
    if (never.checked) remember(slot, true, { lasting: true });
    send({ type: "end_turn" }, view.version);
    return true;
  });
}

/**
 * @param {View} view
 * @param {Send} send
 * @param {Record<"hint" | "end" | "rematch", () => unknown>} on
 */
export function turnButtons(view, send, { hint, end, rematch }) {
  /** @type {(type: string, words: string, act?: () => unknown) => unknown} */
  const offer = (type, words, act = () => send({ type })) =>
    may(view, type) && button(words, act, { class: "main" });
  return [
    view.result &&
      view.role !== "spectator" &&
      button(view.rematch ? "Join the rematch" : "Rematch", rematch, { class: "main" }),
    view.result && h("a", { class: "door", href: "#play" }, "New game"),
    view.mode === "strict" && standing(view).urgent && button("Hint", hint),
    offer("start_clock", "Start the clock"),
    offer("ready", "Ready"),
    offer("pass", "Let it pass"),
    offer("end_turn", "End turn", end),
  ];
}

/** @type {(view: View, send: Send) => void} */
function endGame(view, send) {
  const won = (/** @type {Side[]} */ team) => ({
    words: `${listed(team.map(named))} won`,
    said: { winners: team.map(({ id }) => id) },
  });
  const outcomes = [
    ...teamsOf(view).map(won),
    { words: "A draw", said: { winners: [] } },
    // Stakes are paid only on the referee's word.
    ...(view.campaign ? [] : [{ words: "Score it as it stands", said: {} }]),
    { words: "Call it off, with no result", said: { called_off: true } },
  ];
  const choices = outcomes.map(({ words }, value) =>
    check(words, { type: "radio", name: "outcome", value, required: true }),
  );
  const fields = [
    h("div", { class: "choices", role: "radiogroup", "aria-label": "Who won?" }, choices),
    field("A note for the players", h("input", { name: "note", placeholder: "Optional" })),
  ];
  formDialog("End the game for good?", "End it", fields, ({ outcome, note }) =>
    send({
      type: "end_game",
      ...outcomes[Number(outcome.value)].said,
      note: note.value.trim() || undefined,
    }),
  );
}

/** @type {(view: View, send: Send) => void} */
function extend({ clock }, send) {
  // The longest unit of which a turn has at least two.
  const [usual] = SPANS.find(([seconds]) => 2 * Number(seconds) <= (clock?.turn_s ?? 0)) ?? ["60"];
  const count = h("input", { type: "number", min: 1, required: true });
  const span = h("select", {}, options(SPANS, usual));
  const fields = [h("div", { class: "row" }, field("Add", count), field("Counted in", span))];
  formDialog("Put the deadline off", "Give more time", fields, () =>
    send({ type: "extend", seconds: count.valueAsNumber * Number(span.value) }),
  );
}

/** @type {(view: View, send: Send) => HTMLElement} */
export function lastResorts(view, send) {
  /** @type {(type: string, words: string, act: () => unknown) => unknown} */
  const offer = (type, words, act) => may(view, type) && button(words, act, { class: "small" });
  const concede = async () =>
    (await confirmed("Concede the game? You cannot come back into it.", "Concede")) &&
    send({ type: "concede" });
  return h(
    "div",
    { class: "row" },
    offer("extend", "More time", () => extend(view, send)),
    offer("concede", "Concede", concede),
    offer("end_game", "End the game", () => endGame(view, send)),
  );
}
