// The step that paints hexes.

import { swatch } from "../board/ground.js";
import { BARE } from "../board/looks.js";
import { button, card, h, toggles } from "../common/dom.js";
import { hexes as counted } from "../common/words.js";
import { fitToMap } from "./placing.js";
import { HOLE, keysOf, paint, terrainWords } from "./terrain.js";

/** @import { Bench, Cell, Step } from "./types.js" */

/** @type {(bench: Bench) => Step} */
export function paintStep(bench) {
  const { draft } = bench;
  /** @type {string | null} */
  let brush = null;
  let adds = false;

  /** @type {(key: string) => boolean} Cities and lines lie on the ground, and do not replace it. */
  const isMarker = (key) => (bench.looks.get(key) ?? BARE).form !== "ground";

  /** @param {Cell[]} stroke */
  function apply(stroke) {
    const [key, hexes] = [brush, [...new Set(stroke)]];
    if (!key) return;
    const wipes = stroke[0].keys.includes(key); // a stroke that begins on its own kind removes it
    /** @param {string[]} keys */
    const mix = (keys) => {
      if (key === HOLE) return [];
      if (!adds) return [key];
      const others = keys.filter((each) => each !== key);
      return wipes ? (others.length ? others : keys) : [...others, key];
    };
    draft.change(`the painting of ${counted(hexes.length)}`, (scenario) => {
      paint(scenario.map, hexes, mix);
      return fitToMap(scenario);
    });
  }

  /** @type {(key: string | null, words: string, symbol?: unknown) => HTMLElement} */
  function choice(key, words, symbol) {
    const choose = () => {
      [brush, adds] = [key, Boolean(key && isMarker(key))];
      bench.redraw();
      if (key) bench.canvas.bringIntoView();
    };
    const element = button(words, choose, { "aria-pressed": key === brush });
    if (symbol) element.prepend(symbol);
    return element;
  }

  function draw() {
    const { chart } = draft.scenario;
    const keys = [...new Set(keysOf(chart))];
    if (brush !== HOLE && !keys.includes(brush ?? "")) brush = null;
    const ways = [
      [false, "Replaces"],
      [true, "Adds or removes"],
    ];
    /** @param {boolean} wanted */
    const chooseWay = (wanted) => ((adds = wanted), bench.redraw());
    return card(
      "Paint",
      h(
        "div",
        { class: "brushes", role: "group", "aria-label": "Brush" },
        keys.map((key) =>
          choice(key, terrainWords(chart, key), swatch(bench.looks.get(key) ?? BARE)),
        ),
        choice(HOLE, "Erase the hex"),
        choice(null, "No brush: scroll"),
      ),
      brush &&
        brush !== HOLE &&
        h(
          "div",
          { class: "row" },
          "The brush",
          toggles("What the brush does", ways, adds, chooseWay),
        ),
      h("p", { class: "faint" }, "The brushes are the chart's words. Add more under Chart."),
    );
  }

  return {
    draw,
    tool: () => ({
      hint: brush ? "Click or drag to paint." : "Choose a brush.",
      pick: (hex) => apply([hex]),
      grabs: () => Boolean(brush),
      drop: apply,
    }),
  };
}
