// The step that says what is fought for: objectives, the turn limit and the briefing.

import { at } from "../board/grid.js";
import { button, card, h } from "../common/dom.js";
import { named } from "../common/words.js";
import { isHole } from "./canvas.js";

/** @import { Bench, Cell, Objective, Step } from "./types.js" */

const HOLDING = [
  ["occupy", "moving, starting or arriving there"],
  ["move", "ending a move on it"],
];

/** @type {(bench: Bench) => Step} */
export function goalsStep(bench) {
  const { draft, fields } = bench;

  /** @param {Cell} hex */
  const objectiveAt = (hex) => draft.scenario.objectives.find((each) => each.hex === at(hex));

  /** @param {Cell} hex */
  const free = (hex) => !isHole(hex) && !objectiveAt(hex);

  /** @type {(objective: Objective, n: number, all: Objective[]) => HTMLElement} */
  function row(objective, n, all) {
    const of = `the objective at ${objective.hex}`;
    /** @type {(label: string, name: string) => import("./fields.js").Bound} */
    const bound = (label, name) => ({ label, of, holder: objective, name });
    const sides = draft.scenario.sides.map((side) => [side.id, named(side)]);
    const remove = () => draft.change(`the removal of ${of}`, () => void all.splice(n, 1));
    return h(
      "li",
      { class: "row ends" },
      fields.text(
        { label: `Objective at ${objective.hex}`, holder: objective, name: "name" },
        { placeholder: "Its name" },
      ),
      fields.number(bound("Points", "points"), { min: 0, max: 99, placeholder: 1 }),
      fields.choice(bound("First holder", "held_by"), [["", "Nobody"], ...sides]),
      button("Remove", remove, { class: "small", "aria-label": `Remove ${of}` }),
    );
  }

  function draw() {
    const holder = draft.scenario;
    const turns = { min: 1, max: 10000, placeholder: bench.ruleset.turn_limit };
    return [
      card(
        "Objectives",
        h(
          "p",
          { class: "faint" },
          "Click a hex to put one there, and drag to move it. If the last turn ends with several sides left, the most points win.",
        ),
        h("ul", { class: "goals" }, holder.objectives.map(row)),
        fields.choice({ label: "A unit takes an objective by", holder, name: "holding" }, HOLDING),
        fields.number({ label: "Turns", holder, name: "turn_limit" }, turns),
      ),
      card(
        "What the players are told",
        fields.prose({ label: "Briefing", holder, name: "description" }),
      ),
    ];
  }

  return {
    draw,
    tool: () => ({
      hint: "Click to add an objective.",
      pick(hex) {
        if (free(hex))
          draft.change(
            `the objective at ${at(hex)}`,
            ({ objectives }) => void objectives.push({ hex: at(hex) }),
          );
      },
      grabs: (hex) => Boolean(objectiveAt(hex)),
      covers: (path) => path.slice(-1),
      drop(path) {
        const [moved, to] = [objectiveAt(path[0]), path[path.length - 1]];
        if (moved && free(to))
          draft.change("the moving of an objective", () => void (moved.hex = at(to)));
      },
    }),
  };
}
