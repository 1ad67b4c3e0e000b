// The brushes for levels, hexsides and roads.

import { edgeSwatch } from "../board/ground.js";
import { BARE } from "../board/looks.js";
import { button, field, h, options } from "../common/dom.js";
import { counted, hexes as countedHexes } from "../common/words.js";
import { isHole } from "./canvas.js";
import { keysBetween, paintEdges, paintLevels } from "./relief.js";
import { terrainWords } from "./terrain.js";

/** @import { Bench, Cell, Palette } from "./types.js" */

const LEVELS = Array.from({ length: 16 }, (_, n) => String(n - 3));

/**
 * @template Brush
 * @param {[Brush, string, unknown?][]} all Each with its words and its symbol.
 * @param {Brush} chosen
 * @param {(brush: Brush) => void} choose
 */
export const brushes = (all, chosen, choose) =>
  h(
    "div",
    { class: "brushes", role: "group", "aria-label": "Brush" },
    all.map(([brush, words, symbol]) => {
      const element = button(words, () => choose(brush), { "aria-pressed": brush === chosen });
      if (symbol) element.prepend(symbol);
      return element;
    }),
  );

/** @type {(bench: Bench) => Palette} */
export function levelPalette(bench) {
  let [brush, wanted] = ["raise", "0"];

  /** @param {Cell[]} stroke */
  function apply(stroke) {
    const hexes = [...new Set(stroke)].filter((hex) => !isHole(hex));
    if (!brush || !hexes.length) return;
    /** @param {number} level */
    const change = (level) => ({ raise: level + 1, lower: level - 1 })[brush] ?? Number(wanted);
    bench.draft.change(`the new level of ${countedHexes(hexes.length)}`, ({ map }) =>
      paintLevels(map, hexes, change),
    );
  }

  /** @param {string} chosen */
  function choose(chosen) {
    brush = chosen;
    bench.redraw();
    if (brush) bench.canvas.bringIntoView();
  }

  function draw() {
    const pairs = LEVELS.map((level) => [level, level]);
    const select = h("select", { "data-key": "level" }, options(pairs, wanted));
    select.onchange = () => ((wanted = select.value), choose("set"));
    /** @type {[string, string][]} */
    const all = [
      ["raise", "Raise by 1"],
      ["lower", "Lower by 1"],
      ["set", `Set to ${wanted}`],
      ["", "No brush: scroll"],
    ];
    return [
      brushes(all, brush, choose),
      field("Level to set", select),
      h(
        "p",
        { class: "faint" },
        "High ground blocks sight, sees over terrain and is slow to climb.",
      ),
    ];
  }

  return {
    draw,
    tool: () => ({
      hint: brush ? "Click or drag to change the level." : "Choose a brush.",
      pick: (hex) => apply([hex]),
      grabs: () => Boolean(brush),
      drop: apply,
    }),
  };
}

/**
 * A road joins two hexes, and is drawn through them. Anything else lies along their shared side.
 * @type {(bench: Bench, roads: boolean) => Palette}
 */
export function edgePalette(bench, roads) {
  const { draft, canvas } = bench;
  /** @type {string | null} */
  let chosen = null;
  /** @type {Cell | null} The first of two hexes that are picked in turn. */
  let from = null;

  /** @param {string} key */
  const lookOf = (key) => bench.looks.get(key) ?? BARE;

  function keys() {
    const rows = draft.scenario.chart.terrain.filter(({ road }) => Boolean(road) === roads);
    // Rivers, walls and the like come before words that are mostly for whole hexes.
    const rank = (/** @type {string} */ key) => Number(lookOf(key).edge !== key);
    return rows.flatMap((row) => row.keys).sort((one, other) => rank(one) - rank(other));
  }
  const brush = () => (chosen === "" ? "" : (keys().find((key) => key === chosen) ?? keys()[0]));

  /** @param {Cell[]} path */
  function apply(path) {
    const key = brush();
    const pairs = path
      .slice(1)
      .map((hex, n) => [path[n], hex])
      .filter(([one, other]) => !isHole(one) && !isHole(other) && canvas.adjoin(one, other));
    if (!key || !pairs.length) return false;
    const wipes = pairs.every((pair) => keysBetween(draft.scenario.map, pair).includes(key));
    const what = `the ${wipes ? "erasing" : "painting"} of ${counted(pairs.length, "hexside")}`;
    draft.change(what, ({ map }) =>
      paintEdges(map, pairs, (all) => [
        ...all.filter((each) => each !== key),
        ...(wipes ? [] : [key]),
      ]),
    );
    return true;
  }

  /** @type {(hex: Cell, beside: Cell | null, byKey: boolean) => void} */
  function pick(hex, beside, byKey) {
    if (!brush()) return;
    if (!roads && !byKey) return void (beside && apply([hex, beside]));
    const joined = from && apply([from, hex]);
    from = hex === from || (joined && !roads) ? null : hex;
    canvas.mark(from ? [from] : []);
  }

  /** @param {string} key */
  function choose(key) {
    chosen = key;
    bench.redraw();
    if (key) canvas.bringIntoView();
  }

  function draw() {
    if (!keys().length)
      return h(
        "p",
        {},
        `The chart has no ${roads ? "road" : "other terrain"}. Add one under Chart.`,
      );
    /** @type {[string, string, unknown?][]} */
    const all = keys().map((key) => [
      key,
      terrainWords(draft.scenario.chart, key),
      edgeSwatch(lookOf(key)),
    ]);
    const how = roads
      ? "Drag through hexes, or click them in turn. Go over a road again to erase it. Across a river, it is a bridge."
      : "Click just inside a hex's side, and again to erase it. By keyboard, press Enter on the hexes to either side.";
    return [
      h("p", { class: "faint" }, how),
      brushes([...all, ["", "No brush: scroll"]], brush(), choose),
    ];
  }

  return {
    draw,
    leave: () => void (from = null),
    tool: () => ({
      hint: roads ? "Drag through hexes to lay a road." : "Click near a hex's side.",
      pick,
      grabs: () => roads && Boolean(brush()),
      drop: (path) => void ((from = null), apply(path)),
    }),
  };
}
