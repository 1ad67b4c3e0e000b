// Units and objectives. Each side has a shape as well as a color.

import { s } from "../common/dom.js";
import { groupBy } from "../common/lists.js";
import shapes from "../data/shapes.js";
import { at } from "./grid.js";
import { INK, lettering, mark, placed, symbol, WHITE } from "./shapes.js";

// Smaller than in pictures, so that a click on a counter falls in its own hex.
const FIT = { alone: 0.92, stacked: 0.8 };

const sideAt = (place) => shapes.sides[place % shapes.sides.length];
export const sideColor = (side) => sideAt(side).color;

/** `side` is its place in the list of sides. `state` is a unit's status, or `ghost` for last seen. */
export function counter({ side, label = "", state, chosen }) {
  const own = sideAt(side);
  if (state === "ghost") return [symbol("ghost", own), lettering(short(label), own.color, 25, 35)];
  if (state === "destroyed" || state === "withdrawn") {
    return placed([0, 0], 0.75, symbol("wreck", own));
  }
  return [
    chosen && symbol("chosen", own),
    symbol("counter", own),
    lettering(short(label), WHITE, 25, 35),
    state === "disrupted" && placed([21, -22], 1, symbol("disrupted")),
  ];
}

/** Counters on their hexes. In a crowded hex the first in the list are shown. */
export function counters(grid, units, size = 1) {
  return [...groupBy(units, (unit) => at(unit.hex)).values()].map((stack) => {
    const { size: scale, places } = shapes.stacks[stack.length - 1] ?? shapes.stacks.at(-1);
    return placed(
      grid.center(stack[0].hex),
      size * (stack.length > 1 ? FIT.stacked : FIT.alone),
      places.map((place, n) => {
        const unit = stack[n];
        const left = stack.length - n;
        if (n === places.length - 1 && left > 1) {
          return placed(place, scale, symbol("more"), lettering(`+${left}`, INK, 22, 36));
        }
        const facts = {
          "data-unit": unit.label,
          "data-state": unit.state,
          "data-hex": at(unit.hex),
        };
        return s("g", facts, placed(place, scale, counter(unit)));
      }),
    );
  });
}

/** The ring still shows when a counter stands on the star. */
export const objective = (side = -1) => [
  mark("objective"),
  side >= 0 && mark("held", sideAt(side)),
];

/** What fits on a counter: `red-tank-12` is `rt12`, and `scout` is `sco`. */
function short(label) {
  if (label.length <= 4) return label;
  const words = label.match(/\p{L}+/gu) ?? [];
  const digits = (label.match(/\d+/g) ?? [""]).at(-1).slice(-3);
  const letters = words.length > 1 ? words.map(([first]) => first) : [...words.join("")];
  const room = words.length > 1 ? 4 - digits.length : Math.max(1, 3 - digits.length);
  return letters.slice(0, room).join("") + digits || [...label].slice(0, 3).join("");
}
