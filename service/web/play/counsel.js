// Help with a choice: what threatens a hex, and what a veteran would do.

import { at } from "../board/grid.js";
import { GOLD, INK, placed, rimmed, ring, STOP } from "../board/shapes.js";
import { glimpse } from "../board/sight.js";
import { answering } from "../common/answers.js";
import { button, fill, h } from "../common/dom.js";
import { listed, percent, unescaped } from "../common/words.js";
import { through } from "./picture.js";
import { unitName, unitOf } from "./units.js";

const POINTER_RESTS_S = 0.15;

/** @import { Hex } from "../board/types.js" */
/** @import { Command, Read, View } from "./types.js" */
/** @typedef {{view: View, unit: string, hex: Hex}} Question A unit, and where it might move to. */

/**
 * Asks only when the question changes. Null takes the answer away.
 * @param {{ask: (question: Question) => unknown, drop: () => void}} answers
 */
function following(answers) {
  let asked = "";
  return (/** @type {Question | null} */ question) => {
    const key = question ? [question.view.version, question.unit, at(question.hex)].join() : "";
    if (key === asked) return;
    asked = key;
    answers.drop();
    if (question) answers.ask(question);
  };
}

/**
 * Outlines what a unit would see from the hex that it is about to move to.
 * @param {any} board
 * @param {Read} read
 * @param {AbortSignal} signal
 */
export const foresight = (board, read, signal) =>
  following(
    answering({
      signal,
      load: (/** @type {Question} */ { unit, hex }) => read("/visibility", { unit, from: at(hex) }),
      clear: () => board.draw("glimpse"),
      show: ({ seen }) =>
        board.draw("glimpse", glimpse(board.grid, board.grid.where(seen, Boolean))),
    }),
  );

/**
 * `show` takes a unit and a hex that it might move to, or null.
 * @param {any} board
 * @param {Read} read
 * @param {AbortSignal} signal
 */
export function outlook(board, read, signal) {
  const words = h("p", { role: "status" });
  const answers = answering({
    signal,
    rest: POINTER_RESTS_S,
    waiting: "Looking for threats…",
    load: (/** @type {Question} */ { unit, hex }) =>
      read(`/units/${encodeURIComponent(unit)}/options`, { from: at(hex) }),
    clear: () => (fill(words), board.draw("threats")),
    show(/** @type {Record<string, any[]>} */ { threats, targets }, { view, hex }) {
      const withOdds = (/** @type {any[]} */ shots) =>
        listed(shots.map(({ id, odds }) => `${unitName(view, id)} (${percent(odds.hit)})`));
      fill(
        words,
        threats.length
          ? h("b", { class: "threat" }, `At ${at(hex)}, ${withOdds(threats)} could fire on it.`)
          : `At ${at(hex)}, no enemy in sight could fire on it.`,
        targets.length > 0 && ` It would have a shot at ${withOdds(targets)}.`,
      );
      board.draw(
        "threats",
        threats.map((threat) =>
          rimmed(through(board.grid, [threat.hex, hex]), STOP, 3, { "stroke-dasharray": "9 9" }),
        ),
      );
    },
  });

  return { element: h("div", { class: "outlook" }, words, answers.notice), show: following(answers) };
}

/**
 * `ask` takes the view. `follow` is given the advised command, and the version that it is for.
 * @param {any} board
 * @param {Read} read
 * @param {AbortSignal} signal
 * @param {(command: Command, version: number) => void} follow
 */
export function hints(board, read, signal, follow) {
  const advice = h("div", { class: "advice", role: "status" });
  let open = false;
  const drop = () => ((open = false), answers.drop());
  const ask = (/** @type {View} */ view) => ((open = true), answers.ask(view));
  const answers = answering({
    signal,
    waiting: "Thinking…",
    load: () => read("/advice"),
    clear: () => (fill(advice), board.draw("hint")),
    show({ text, command, version }, /** @type {any} */ view) {
      fill(
        advice,
        h("p", {}, h("b", {}, "Hint: "), unescaped(text)),
        h(
          "div",
          { class: "row" },
          button("Close", drop),
          command &&
            command.type !== "concede" &&
            button("Do it", () => follow(command, version), { class: "primary" }),
        ),
      );
      const from = unitOf(view, command?.unit ?? command?.units?.[0])?.hex;
      const target = unitOf(view, command?.target ?? command?.targets?.[0]);
      const hexes = [from, command?.to ?? command?.hex ?? target?.hex].filter(Boolean);
      if (!hexes.length) return;
      board.draw(
        "hint",
        rimmed(through(board.grid, hexes), GOLD, 5, { "stroke-dasharray": "2 12" }, INK),
        placed(
          board.grid.center(hexes.at(-1)),
          1,
          ring(25, "none", INK, 9),
          ring(25, "none", GOLD, 5),
        ),
      );
      board.reveal(hexes.at(-1));
    },
  });
  const element = h("section", { class: "hint", "aria-label": "Hint" }, advice, answers.notice);
  return { element, ask, drop, isOpen: () => open };
}
