// The step that tries the draft out: by simulation, or by playing it.

import { button, card, field, h, options } from "../common/dom.js";
import { listed, named } from "../common/words.js";
import { LEVELS, startGame } from "../play/start.js";
import { createSimulator } from "./simulation.js";

/** @import { Bench, Step } from "./types.js" */

/** @type {(bench: Bench) => Step} */
export function tryStep(bench) {
  const { draft, signal } = bench;
  const simulator = createSimulator(bench);
  let level = "veteran";

  /** @param {string} [side] */
  async function play(side) {
    const id = await bench.shelves.scenarios.id();
    const start = async () =>
      startGame({ ...draft.scenario, id }, { side, level, undo: true }, await bench.credential());
    const address = await bench.run("Starting the game…", start, side);
    if (!signal.aborted) location.hash = address;
  }

  function draw() {
    const { sides, units } = draft.scenario;
    const empty = sides.filter(
      ({ id, budget }) => !budget && !units.some(({ side }) => side === id),
    );
    if (empty.length)
      return card(
        "Not ready yet",
        h("p", {}, `${listed(empty.map(named))} ${empty.length > 1 ? "have" : "has"} no units.`),
        button("Add forces", () => bench.go("forces"), { class: "primary" }),
      );
    const levels = h("select", { "data-key": "level" }, options(LEVELS, level));
    levels.onchange = () => (level = levels.value);
    return [
      simulator.draw(),
      card(
        "Play it",
        h("div", { class: "row" }, field("The computer is a", levels)),
        h(
          "div",
          { class: "row" },
          sides.map(
            (side) => !side.computer && button(`Play as ${named(side)}`, () => play(side.id)),
          ),
          button("Play with friends", () => play()),
        ),
        h("small", {}, "Playing saves the scenario first."),
      ),
    ];
  }
  return { draw, below: simulator.below };
}
