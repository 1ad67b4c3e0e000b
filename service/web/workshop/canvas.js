// The map beside the steps. It shows what it is given, and passes clicks and drags to a step's tool.

import { createBoard } from "../board/board.js";
import { at, Grid } from "../board/grid.js";
import { INK, PAPER } from "../board/shapes.js";
import { fill, h, s } from "../common/dom.js";
import { markers } from "./markers.js";
import { terrainWords } from "./terrain.js";

/** @import { Cell, Chart, HexMap, Look, Scenario, Tool } from "./types.js" */

const KEYS = "Arrow keys point, and Enter does what a click does.";
const LAYERS = ["markers", "stroke"];
// A board has no hex where its map has a hole. Here one is drawn blank, so that it can be painted.
const BLANK = "HOLE"; // no map's word has capitals
const BLANK_LOOK = { form: "ground", color: PAPER, pattern: "" };

/** @param {HexMap} map */
const withBlanks = (map) => ({
  ...map,
  rows: map.rows.map((row) => row.replaceAll(/(?<=^| )\.(?= |$)/g, BLANK)),
});

/** @param {Cell} hex */
export const isHole = (hex) => hex.keys[0] === BLANK;

/** @param {AbortSignal} signal */
export function createCanvas(signal) {
  const element = h("section", { class: "card map", "aria-label": "Map" });
  /** @type {any} */
  let board;
  /** @type {Tool} */
  let tool = { hint: "" };
  /** @type {Chart} */
  let chart;
  /** @type {Cell[]} The hexes that a drag has passed. */
  let stroke = [];
  let [shape, terrain] = ["", ""];
  let byKey = false;
  let inUse = new AbortController();
  signal.addEventListener("abort", () => inUse.abort());

  /** @param {Cell} hex */
  function describe(hex) {
    const words = isHole(hex) ? ["no hex"] : hex.keys.map((key) => terrainWords(chart, key));
    /** @type {import("../board/types.js").Edge[]} */
    const edges = board.grid.edges;
    const sides = edges.filter(({ between }) => between.includes(hex)).flatMap(({ keys }) => keys);
    const parts = [words.join(" with "), hex.level && `level ${hex.level}`, ...new Set(sides)];
    return `${at(hex)}: ${parts.filter(Boolean).join(" · ")}`;
  }

  /** @type {(start: Cell, end: Cell) => void} A quick pointer skips hexes, so join them up. */
  const extend = (start, end) => {
    const { grid } = board;
    const [[x0, y0], [x1, y1]] = [grid.center(stroke.at(-1) ?? start), grid.center(end)];
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 30) || 1;
    for (let n = 0; n <= steps; n++) {
      const hex = grid.hexAt(x0 + ((x1 - x0) * n) / steps, y0 + ((y1 - y0) * n) / steps);
      if (hex && hex !== stroke.at(-1)) stroke.push(hex);
    }
    mark(tool.covers?.(stroke) ?? stroke);
  };

  /** @param {Cell[]} hexes */
  const mark = (hexes) =>
    board?.draw(
      "stroke",
      s("path", { d: board.grid.area(hexes), fill: "#ffffff40", stroke: INK, "stroke-width": 4 }),
    );

  /** @param {PointerEvent} event */
  function release({ type }) {
    const done = stroke;
    stroke = [];
    mark([]);
    if (done.length && type === "pointerup") tool.drop?.(done);
  }
  element.addEventListener("pointerdown", () => (byKey = false));
  element.addEventListener("keydown", () => (byKey = true), true);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);

  const handlers = {
    describe,
    point() {},
    /** @type {(hex: Cell, shifted: boolean, doubled: boolean, beside: Cell | null) => unknown} */
    pick: (hex, _, doubled, beside) => doubled || tool.pick?.(hex, beside, byKey),
    /** @param {Cell} hex */
    grab: (hex) => tool.grabs?.(hex) && ((/** @type {Cell} */ to) => extend(hex, to)),
  };

  /**
   * The board is kept, with its zoom and scroll, for as long as the map has the same shape.
   * @param {HexMap} map
   * @param {Map<string, Look>} known
   */
  function drawGround(map, known) {
    const now = JSON.stringify([
      map.layout,
      map.origin,
      map.rows,
      map.levels,
      map.edges,
      [...known],
    ]);
    if (now === terrain) return;
    terrain = now;
    /** @type {any} */
    const grid = new Grid(withBlanks(map));
    const looks = new Map([...known, [BLANK, BLANK_LOOK]]);
    const frame = JSON.stringify([map.layout, grid.box]);
    if (frame === shape) {
      board.redraw(looks, withBlanks(map));
      return;
    }
    shape = frame;
    inUse.abort();
    inUse = new AbortController();
    const about = { label: "Map", hint: "", keys: KEYS, layers: LAYERS, signal: inUse.signal };
    board = createBoard({ map: withBlanks(map), looks, ...about }, handlers);
    fill(element, board.element);
    board.center(grid.hexes[0]);
  }

  return {
    element,
    mark,
    /**
     * @param {Scenario} scenario
     * @param {Pick<import("./types.js").Bench, "looks" | "ruleset">} bench
     * @param {Tool} [wanted]
     * @param {string} [chosen] A unit's id.
     */
    show(
      scenario,
      { looks, ruleset },
      wanted = { hint: "Point at a hex for its terrain." },
      chosen,
    ) {
      [tool, chart] = [wanted, scenario.chart];
      drawGround(scenario.map, looks);
      board.draw("markers", markers(board.grid, scenario, ruleset, chosen));
      element.querySelector(".readout").dataset.hint = tool.hint;
      board.describeAgain();
    },
    /** @returns {Cell[]} */
    hexes: () => board.grid.hexes,
    /** @type {(one: Cell, other: Cell) => boolean} */
    adjoin: (one, other) => board.grid.distance(one, other) === 1,
    /** On a phone, the map may be above the screen when a tool is chosen. */
    bringIntoView: () => element.scrollIntoView({ block: "nearest" }),
  };
}
