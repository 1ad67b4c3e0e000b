// Units, and the objectives that they stand on. Each side has a shape as well as a color.

import { s } from "../common/dom.js";
import { groupBy } from "../common/lists.js";
import { at } from "./grid.js";
import { color, GOLD, INK, lettering, path, placed, shapes, symbol, WHITE } from "./shapes.js";

/** @import { Grid } from "./grid.js" */
/** @import { Counter, Objective, Piece } from "./types.js" */

const { fit: FIT, beside_objective: ASIDE, badges: BADGES } = shapes.counter;
/** @type {Map<string, string>} */
const SILHOUETTES = new Map(
  shapes.silhouettes.flatMap((/** @type {{classes: string[], d: string}} */ { classes, d }) =>
    classes.map((word) => [word, d]),
  ),
);

/** @type {{names: string[], color: string, outline: string, face?: string, letters?: string}[]} */
const SIDES = shapes.sides;
const sideAt = (/** @type {number} */ place) => SIDES[place % SIDES.length];

/**
 * Which color and shape a side has, or -1 for no side. One whose id is a color has that color.
 * @type {(game: {sides: {id: string}[]}, id?: string | null) => number}
 */
export function sidePlace({ sides }, id) {
  const places = sides
    .map((side) => SIDES.findIndex(({ names }) => names.includes(side.id.toLowerCase())))
    .map((place, n, all) => (all.indexOf(place) === n ? place : -1));
  const free = [...SIDES.keys()].filter((place) => !places.includes(place));
  const taken = places.map((place, n) => (place < 0 ? (free.shift() ?? n) : place));
  return taken[sides.findIndex((side) => side.id === id)] ?? -1;
}

/** @param {number} side */
export const sideColor = (side) => sideAt(side).color;
const isWreck = (/** @type {Counter} */ { state }) =>
  state === "destroyed" || state === "withdrawn";

/**
 * One counter around 0,0, about 50 across. Its `detail` is 0 for a few letters, 1 for its
 * silhouette and name, and 2 for its values too. With two details, the board's zoom picks.
 * @param {Counter} unit
 * @param {number[]} [details]
 */
export function counter(unit, details = [1]) {
  const own = sideAt(unit.side);
  if (isWreck(unit)) return placed([0, 0], 0.75, symbol("wreck", own));
  const faces = details.map((detail) => face(unit, detail));
  const marks = { ...unit, disrupted: unit.state === "disrupted" };
  return [
    unit.chosen && symbol("chosen", own),
    unit.state === "ghost"
      ? symbol("ghost", own)
      : symbol("counter", { ...own, color: own.face ?? own.color }),
    faces.length > 1 ? ["far", "near"].map((zoom, n) => s("g", { class: zoom }, faces[n])) : faces,
    Object.entries(marks)
      .filter(([name, has]) => has && name in BADGES)
      .map(([name]) => s("g", { "data-mark": name }, placed(BADGES[name], 1, symbol(name)))),
    pips(unit.steps ?? 0, unit.fullSteps),
  ];
}

/** @type {(unit: Counter, detail: number) => unknown} */
function face(unit, detail) {
  const ghost = unit.state === "ghost";
  const ink = ghost ? sideColor(unit.side) : (sideAt(unit.side).letters ?? WHITE);
  const name = unit.name || (unit.label ?? "");
  if (!unit.class || !detail) return placed([0, 2], 1, lettering(short(name, 3), ink, 24, 38));
  const figure = path(silhouette(unit.class), ink);
  const own = shapes.teams[(unit.team ?? -1) % shapes.teams.length];
  const { plate, letters } = own ?? { plate: "white", letters: "ink" };
  const words = short(name, shapes.counter.name_letters);
  return [
    detail > 1 && unit.values
      ? [placed([0, -9.5], 0.8, figure), placed([0, 4], 1, lettering(unit.values, ink, 10, 38))]
      : placed([0, -4], 1.05, figure),
    path(shapes.counter.plate, color(plate), INK, 1.2, { opacity: ghost && 0.7 }),
    placed([0, 17], 1, lettering(words, color(letters), 13, 47)),
  ];
}

/**
 * By the class's whole name, or else its last word that is known: `heavy-tank` is a tank.
 * @param {string} name
 */
const silhouette = (name) =>
  [name, ...name.split(/[-_ ]/).reverse()].map((word) => SILHOUETTES.get(word)).find(Boolean) ??
  shapes.unknown_silhouette;

/** @type {(left: number, full?: number) => SVGElement | false} */
export function pips(left, full = left) {
  const words = left < full ? `${left}/${full}` : left;
  const drawn =
    full > shapes.counter.most_pips
      ? [symbol("steps"), lettering(words, INK, 10, 16)]
      : Array.from({ length: full }, (_, n) =>
          placed([6.5 * (n - (full - 1) / 2), 0], 1, symbol(n < left ? "step" : "lost-step")),
        );
  return full > 0 && s("g", { "data-steps": words }, placed([0, -21], 1, drawn));
}

/**
 * Counters and objectives on their hexes, none covering another. On an objective the counters
 * shrink, and leave a corner for its star. In a crowded hex the first in the list are shown.
 * @type {(grid: Grid, units: Piece[], objectives?: Objective[], size?: number) => unknown[]}
 */
export function pieces(grid, units, objectives = [], size = 1) {
  /** @type {Map<string, Piece[]>} */
  const stacks = groupBy(units, (/** @type {Piece} */ unit) => at(unit.hex));
  const goals = new Set(objectives.map(({ hex }) => at(hex)));
  return [
    objectives.map(({ hex, side }) =>
      placed(grid.center(hex), 1, rim(side, `M0 0${grid.hexagon}`)),
    ),
    [...stacks].map(([hex, all]) => {
      const drawn = stack(all.every(isWreck) ? all : all.filter((unit) => !isWreck(unit)));
      const shrunk = goals.has(hex) ? placed(ASIDE.place, ASIDE.size, drawn) : drawn;
      return placed(grid.center(all[0].hex), size * FIT, shrunk);
    }),
    objectives.map(({ hex, side, points }) => {
      const worth = points != null && [symbol("points"), lettering(points, INK, 14, 17)];
      const drawn = stacks.has(at(hex))
        ? placed(ASIDE.star, 1, worth || placed([0, 0], 0.75, star(side)))
        : placed([0, -12], 1, star(side), placed([17, 3], 0.9, worth));
      return s("g", { "data-objective": at(hex) }, placed(grid.center(hex), 1, drawn));
    }),
  ];
}

/** @param {Piece[]} units */
function stack(units) {
  /** @type {{size: number, places: number[][]}} */
  const { size, places } = shapes.stacks[units.length - 1] ?? shapes.stacks.at(-1);
  return places.map((place, n) => {
    const [unit, left] = [units[n], units.length - n];
    if (n === places.length - 1 && left > 1)
      return placed(place, size, symbol("more"), lettering(`+${left}`, INK, 22, 36));
    const facts = { "data-unit": unit.label, "data-state": unit.state, "data-hex": at(unit.hex) };
    return s("g", facts, placed(place, size, counter(unit, units.length > 1 ? [0, 1] : [1, 2])));
  });
}

/** @type {(side: number | undefined, outline: string) => SVGElement} */
const rim = (side = -1, outline) =>
  placed(
    [0, 0],
    0.88,
    symbol("ring", { outline }),
    side >= 0 && symbol("held", { color: sideColor(side), outline }),
  );

const star = (side = -1) =>
  placed([0, 0], 0.6, symbol("objective", { color: side >= 0 ? sideColor(side) : GOLD }));

/** An objective around 0,0, for a legend. */
export const objective = (side = -1) => [
  rim(side, shapes.ground.swatch),
  placed([0, 0], 1.3, star(side)),
];

/**
 * In so many letters, keeping its number: `red-tank-12` is `red-ta…12` in 9, and `r12` in 3.
 * @type {(label: string, room: number) => string}
 */
function short(label, room) {
  const letters = [...label];
  if (letters.length <= room) return label;
  const end = (room > 3 ? "…" : "") + (label.match(/\d\d?$/) ?? "");
  return (
    letters
      .slice(0, room - end.length)
      .join("")
      .trimEnd() + end
  );
}
