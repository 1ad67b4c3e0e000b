// The step that paints the map: its terrain, levels, hexsides and roads.

import { swatch } from "../board/ground.js";
import { BARE } from "../board/looks.js";
import { card, h, toggles } from "../common/dom.js";
import { hexes as counted } from "../common/words.js";
import { brushes, edgePalette, levelPalette } from "./brushes.js";
import { fitToMap } from "./placing.js";
import { fitRelief } from "./relief.js";
import { HOLE, keysOf, paint, terrainWords } from "./terrain.js";

/** @import { Bench, Cell, Palette, Step } from "./types.js" */

/** @type {(bench: Bench) => Step} */
export function paintStep(bench) {
  /** @type {[Palette, string][]} */
  const palettes = [
    [terrainPalette(bench), "Terrain"],
    [levelPalette(bench), "Levels"],
    [edgePalette(bench, false), "Hexsides"],
    [edgePalette(bench, true), "Roads"],
  ];
  let [[palette]] = palettes;

  /** @param {Palette} wanted */
  function choose(wanted) {
    palette.leave?.();
    palette = wanted;
    bench.canvas.mark([]);
    bench.redraw();
  }

  return {
    draw: () => card("Paint", toggles("What to paint", palettes, palette, choose), palette.draw()),
    tool: () => palette.tool(),
  };
}

/** @type {(bench: Bench) => Palette} */
function terrainPalette(bench) {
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
      fitRelief(scenario.map);
      return fitToMap(scenario);
    });
  }

  /** @param {string | null} key */
  function choose(key) {
    [brush, adds] = [key, Boolean(key && isMarker(key))];
    bench.redraw();
    if (key) bench.canvas.bringIntoView();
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
    /** @type {[string | null, string, unknown?][]} */
    const all = keys.map((key) => [
      key,
      terrainWords(chart, key),
      swatch(bench.looks.get(key) ?? BARE),
    ]);
    return [
      brushes([...all, [HOLE, "Erase the hex"], [null, "No brush: scroll"]], brush, choose),
      brush &&
        brush !== HOLE &&
        h(
          "div",
          { class: "row" },
          "The brush",
          toggles("What the brush does", ways, adds, chooseWay),
        ),
      h("p", { class: "faint" }, "The brushes are the chart's words. Add more under Chart."),
    ];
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
