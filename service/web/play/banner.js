// Where the game stands, and the commands that belong to a whole side.

import { at } from "../board/grid.js";
import { button, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { counted, listed, named, sideName } from "../common/words.js";
import { alive, commanded, unitName } from "./units.js";

const ENDINGS = {
  last_side_standing: "The last side standing.",
  concession: "By concession.",
  turn_limit: "The last turn has been played.",
  referee: "The referee ended the game.",
};

const unready = (view) =>
  view.sides.filter((side) => view.status === "deploying" && !side.ready && !side.out);
const deploys = (view) => unready(view).some(({ id }) => id === view.side);
const undeployed = (view) =>
  view.units.filter((unit) => commanded(view, unit) && alive(unit) && !unit.hex);

/** {title, detail, urgent}. It is urgent when the game waits for this caller. */
export function standing(view) {
  if (view.result) return ending(view);
  if (view.status === "deploying") return deployment(view);
  if (view.pending) return pause(view);
  const detail = `Turn ${view.turn}${view.turn_limit ? ` of ${view.turn_limit}` : ""}`;
  if (view.sides.find(({ id }) => id === view.side)?.out)
    return { title: "You are out of the game", detail };
  if (!view.active_side) return { title: "Free play", detail };
  const urgent = view.active_side === view.side;
  const { computer } = view.sides.find(({ id }) => id === view.active_side);
  return {
    title: urgent ? "Your turn" : `${sideName(view, view.active_side)} to play`,
    detail: computer ? `${detail} · the computer (${computer})` : detail,
    urgent,
  };
}

function ending(view) {
  const { winners, reason, scores, note } = view.result;
  const names = listed(winners.map((id) => sideName(view, id)));
  const score = ({ side, units, objectives, points }) =>
    `${sideName(view, side)}: ${counted(units, "unit")}${view.objectives.length ? `, ${counted(objectives, "objective")}` : ""}${points === objectives ? "" : `, ${counted(points, "point")}`}.`;
  return {
    title: winners.length ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "A draw",
    detail: [ENDINGS[reason], note, ...scores.map(score)].filter(Boolean).join(" "),
  };
}

function deployment(view) {
  if (!deploys(view))
    return { title: "Deployment", detail: `Waiting for ${listed(unready(view).map(named))}` };
  const left = undeployed(view).length;
  return {
    title: "Deploy your units",
    detail: left ? `${counted(left, "unit")} to place` : "All are placed",
    urgent: true,
  };
}

function pause(view) {
  const { unit, hex, waiting_for: side, expires_at: expiry } = view.pending;
  const urgent = side === view.side;
  const until = expiry
    ? `, until ${new Date(expiry).toLocaleString([], { dateStyle: "short", timeStyle: "medium" })}`
    : "";
  return {
    title: urgent ? "React, or let it pass" : `${sideName(view, side)} may react`,
    detail: `${unitName(view, unit)} has halted at ${at(hex)}${until}`,
    urgent,
  };
}

/** A referee gives `ready` and `concede` by looking as that side. */
const may = (view, type) =>
  view.commands.includes(type) && Boolean(view.side || !["ready", "concede"].includes(type));

export function turnButtons(view, send, hint) {
  const offer = (type, words, more) => may(view, type) && button(words, () => send({ type }), more);
  return [
    view.result && h("a", { class: "door primary", href: "#play" }, "New game"),
    view.mode === "strict" && standing(view).urgent && button("Hint", hint),
    offer("ready", "Ready", { class: "main" }),
    offer("pass", "Let it pass", { class: "main" }),
    offer("end_turn", "End turn", { class: "main" }),
  ];
}

export function lastResorts(view, send) {
  const offer = (type, words, question) =>
    may(view, type) &&
    button(words, async () => (await confirmed(question, words)) && send({ type }), {
      class: "small",
    });
  return h(
    "div",
    { class: "row" },
    offer("concede", "Concede", "Concede the game? You cannot come back into it."),
    offer("end_game", "End the game", "End the game now, and score it as it stands?"),
  );
}
