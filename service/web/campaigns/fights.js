// A campaign's battles and hex games: the way into each, and the mending of one that went wrong.

import { check, formDialog } from "../common/dialog.js";
import { card, chip, h } from "../common/dom.js";
import { inAddress } from "../common/memory.js";
import { confirmed } from "../common/notices.js";
import { capital, listed, spaced } from "../common/words.js";
import { factionName, referees } from "./factions.js";
import { rowButton } from "./fields.js";

/** @import {Campaign, Fight, Send} from "./types.js" */

const RECENT = 2;

/**
 * The campaign's own link opens its fights, so a phone needs no other.
 * @param {Campaign} view
 * @param {{kind: string, id: string}} fight
 */
function addressOf(view, { kind, id }) {
  const token = inAddress().get("token");
  return `#${new URLSearchParams({ ...(token && { token }), campaign: view.id, [kind]: id })}`;
}

/** For the top of a game or battle that was opened from its campaign. */
export function backToCampaign() {
  const { token, campaign } = Object.fromEntries(inAddress());
  if (!campaign) return "";
  const href = `#${new URLSearchParams(token ? { token } : { campaign })}`;
  return h("a", { class: "way-back", href }, "Back to the campaign");
}

/**
 * The way into a fight, for those who may look at it.
 * @param {Campaign} view
 * @param {Fight} fight
 */
export function fightLink(view, fight) {
  if (fight.status === "deleted" || (view.side && !fight.sides.includes(view.side))) return null;
  const verbs = /** @type {Record<string, string>} */ ({ referee: "Referee", side: "Play" });
  const verb = fight.status === "playing" ? (verbs[view.role] ?? "Watch") : "See";
  return h(
    "a",
    { class: "way-in", href: addressOf(view, fight), "data-key": fight.id },
    `${verb} the ${fight.kind}`,
  );
}

/** @param {Fight} fight */
const titleOf = ({ kind, planet_name: planet }) =>
  `${kind === "game" ? "Hex game" : "Battle"} on ${planet}`;

/**
 * Its factions, with allies together.
 * @param {Fight} fight
 */
const camps = ({ sides, teams }) => [
  ...new Set(sides.map((id) => teams.find((team) => team.includes(id)) ?? [id])),
];

/** @type {(view: Campaign, ids: string[]) => string} */
const namesOf = (view, ids) => listed(ids.map((id) => factionName(view, id)));

/**
 * @param {Fight} fight
 * @param {Send} send
 */
async function callOff({ id, kind, planet_name: planet }, send) {
  const question = `Call off the ${kind} on ${planet}? It ends for good with no winner, and the stakes go back.`;
  if (await confirmed(question, "Call it off")) await send({ type: "call_off", fight: id });
}

/**
 * @param {Campaign} view
 * @param {Fight} fight
 * @param {Send} send
 */
function correct(view, fight, send) {
  const outcomes = [...camps(fight), []];
  const choices = outcomes.map((winners, n) =>
    check(winners.length ? `${namesOf(view, winners)} won` : "A draw", {
      type: "radio",
      name: "outcome",
      value: n,
      required: true,
      checked: String(winners) === String(fight.winners),
    }),
  );
  const fields = [
    h("div", { class: "choices", role: "radiogroup", "aria-label": "Who won?" }, choices),
    h(
      "p",
      { class: "faint" },
      "What was paid out is taken back, even below zero, and paid again. ",
      fight.stakes.planet && "The planet follows, unless it has changed hands since.",
    ),
  ];
  formDialog(`Who won the ${fight.kind} on ${fight.planet_name}?`, "Correct", fields, (typed) =>
    send({
      type: "correct_fight",
      fight: fight.id,
      winners: outcomes[Number(typed.outcome.value)],
    }),
  );
}

/**
 * @param {Campaign} view
 * @param {Send} send
 */
export function fightsCard(view, send) {
  /** @param {Fight} fight */
  function row(fight) {
    const { status, stakes, winners } = fight;
    const subject = { id: fight.id, name: titleOf(fight) };
    const prizes = [
      stakes.planet && "the planet",
      stakes.gu && `${stakes.gu * fight.sides.length} GU`,
    ].filter(Boolean);
    const result = winners.length ? `Won by ${namesOf(view, winners)}` : "A draw";
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("b", {}, subject.name),
        " ",
        status === "playing"
          ? chip("Under way", "warning")
          : chip(status === "finished" ? result : capital(spaced(status))),
        h(
          "small",
          {},
          camps(fight)
            .map((camp) => namesOf(view, camp))
            .join(" against "),
          prizes.length > 0 && `, for ${listed(prizes)}`,
          fight.corrected && ". The referee corrected the result.",
        ),
      ),
      h(
        "span",
        { class: "row" },
        referees(view) && [
          status === "playing" && rowButton("Call off", subject, () => callOff(fight, send)),
          status === "finished" && rowButton("Correct", subject, () => correct(view, fight, send)),
        ],
        fightLink(view, fight),
      ),
    );
  }
  const newest = [...view.fights].reverse();
  const [open, over] = [true, false].map((wanted) =>
    newest.filter(({ status }) => (status === "playing") === wanted).map(row),
  );
  const list = (/** @type {HTMLElement[]} */ rows) => h("ul", { class: "holdings" }, rows);
  return (
    newest.length > 0 &&
    card(
      "Fights",
      list([...open, ...over.slice(0, RECENT)]),
      over.length > RECENT &&
        h(
          "details",
          {},
          h("summary", { "data-key": "earlier" }, "Earlier fights"),
          list(over.slice(RECENT)),
        ),
    )
  );
}
