// What a game draws on its map. All of it comes from the caller's own view, options and events.

import { counter, objective, pieces, pips, sideColor, sidePlace } from "../board/counters.js";
import { at, same } from "../board/grid.js";
import { weather } from "../board/ground.js";
import { terrainName, terrainValues, unseen } from "../board/legend.js";
import {
  GOLD,
  icon,
  INK,
  lettering,
  mark,
  path,
  placed,
  rimmed,
  ring,
  STOP,
  symbol,
  WHITE,
} from "../board/shapes.js";
import { burst, crosshairs, odds } from "../board/sight.js";
import { named, sideName } from "../common/words.js";
import { holderOf } from "./briefing.js";
import { alive, asCounter, hasSteps, inPlay, unitOf, values } from "./units.js";

export const LAYERS = [
  "shade",
  "weather",
  "glimpse",
  "news",
  "reach",
  "threats",
  "route",
  "hint",
  "units",
  "aim",
];

export const symbols = (view) =>
  [
    view.side && view.fog && unseen(),
    view.fog && [
      icon(ring(22, "#fff3a04d", GOLD, 4)),
      "what a unit would see after its planned move",
    ],
    [icon(lettering("6-4-3", INK, 20, 62)), "attack-defense-move, when zoomed in"],
    ...["moved", "fired"].map((name) => [icon(placed([0, 0], 2.4, symbol(name))), name]),
    hasSteps(view) && [icon(placed([0, 56], 2.6, pips(2, 3))), "two steps left, and one lost"],
    view.objectives.length > 0 && [icon(objective()), "objective"],
    view.claimed &&
      view.objectives.length > 0 && [
        icon(objective(sidePlace(view, view.side))),
        "objective that you claim",
      ],
    view.hazards?.geysers.length > 0 && [icon(mark("geyser")), "geyser"],
    view.hazards && [icon(mark("blast")), "eruption or meteor this turn"],
    view.side && view.fog && [
      icon(
        counter({
          side: sidePlace(view, view.sides.find(({ id }) => id !== view.side)?.id),
          state: "ghost",
        }),
      ),
      "enemy last seen here",
    ],
  ].filter(Boolean);

export const through = (grid, hexes) => `M${hexes.map((hex) => grid.center(hex)).join(" ")}`;

export function drawUnits(board, view, chosen) {
  const standing = view.units.filter(inPlay).sort((a, b) => (b.id === chosen) - (a.id === chosen));
  const wrecks = view.units.filter((unit) => unit.hex && unit.status === "destroyed");
  const scored = view.objectives.some(({ points = 1 }) => points !== 1);
  board.draw("weather", weather(board.grid, view.result ? [] : view.hazards?.now.weather));
  board.draw(
    "units",
    view.hazards?.geysers.map((hex) => placed(board.grid.center(hex), 1, mark("geyser"))),
    view.hazards?.blasts.map((hex) => placed(board.grid.center(hex), 1, mark("blast"))),
    pieces(
      board.grid,
      [...standing, ...view.last_seen, ...wrecks].map((unit) =>
        asCounter(view, unit, { chosen: unit.id === chosen }),
      ),
      view.objectives.map((each) => ({
        hex: each.hex,
        side: sidePlace(view, holderOf(view, each)),
        points: scored ? each.points : null,
      })),
    ),
  );
}

/** The tracks and shots of the latest events. */
export function drawNews(board, view, events) {
  const { grid } = board;
  board.draw(
    "news",
    events.map((event) => {
      if (event.type === "moved" || event.type === "retreated") {
        return rimmed(
          through(grid, [event.from, ...event.path]),
          sideColor(sidePlace(view, event.side)),
          5,
          { "stroke-dasharray": "0.1 12" },
        );
      }
      if (event.type !== "fired" && event.type !== "fired_on") return null;
      const from = event.from ?? unitOf(view, event.unit)?.hex;
      return [
        from && rimmed(through(grid, [from, event.hex]), STOP, 2.5),
        event.hit && placed(grid.center(event.hex), 1, burst()),
      ];
    }),
  );
}

/** Where a side that is still deploying may put its units. */
export function ownArea({ grid }, view) {
  const side = view.sides.find(({ id }) => id === view.side);
  if (view.status !== "deploying" || !side?.deployment || side.ready) return [];
  const { from, to } = side.deployment;
  const between = (hex, axis) => (hex[axis] - from[axis]) * (hex[axis] - to[axis]) <= 0;
  return grid.hexes.filter((hex) => between(hex, "col") && between(hex, "row"));
}

/** Where the chosen unit may go, and what it may fire on. */
export function drawOptions(board, view, options) {
  const { grid } = board;
  const { reachable = [], deployment = [], targets = [], combined = [] } = options ?? {};
  const open = [...reachable.map(({ hex }) => hex), ...deployment];
  // With the unit's own hex, so that no outline crowds its counter.
  const own = reachable.length ? [unitOf(view, options.unit).hex] : [];
  const outline = grid.area(open.length ? [...open, ...own] : ownArea(board, view));
  const byHex = new Map(
    [...targets, ...combined].toReversed().map((target) => [at(target.hex), target]),
  );
  board.draw(
    "reach",
    outline &&
      open.length < grid.hexes.length - 1 && [
        path(outline, "#ffffff38"),
        path(grid.stamped("h.1", open), "none", "#121d4d99", 8),
        rimmed(outline, "#121d4d", 3, { "stroke-dasharray": "10 8" }),
      ],
    [...byHex.values()].map(({ hex }) => placed(grid.center(hex), 1, crosshairs(STOP))),
  );
  board.draw(
    "aim",
    [...byHex.values()].map((target) =>
      placed(grid.center(target.hex), 1, odds(target.odds.hit.percent)),
    ),
  );
}

/** The cheapest path to a hex in `reachable`, found by following each `via` back. */
export function routeTo(options, hex) {
  const steps = new Map(options?.reachable.map((step) => [at(step.hex), step]));
  const last = hex && steps.get(at(hex));
  if (!last) return null;
  const hexes = [last.hex];
  for (let step = last; step; step = steps.get(at(step.via))) hexes.unshift(step.via);
  return { hexes, to: last.hex, cost: last.cost };
}

export function drawRoute(board, route, planned) {
  board.draw(
    "route",
    route && [
      rimmed(through(board.grid, route.hexes), INK, 5),
      placed(
        board.grid.center(route.to),
        1,
        ring(19, planned ? GOLD : WHITE, INK, 3),
        lettering(route.cost || "", INK, 24, 28),
      ),
    ],
  );
}

export function describe(view, chart, options, hex, grid) {
  const here = (things) => things.filter((thing) => same(thing.hex, hex));
  const who = (unit) => `${named(unit)} (${sideName(view, unit.side)})`;
  const facts = [
    ...here(view.units).map((unit) => `${who(unit)}, ${alive(unit) ? values(unit, view) : unit.status}`),
    ...here(view.last_seen).map((unit) =>
      unit.turn ? `${who(unit)} last seen on turn ${unit.turn}` : `${who(unit)} started here`,
    ),
    ...here(view.objectives).map(({ name }) => (name ? `objective: ${name}` : "objective")),
    view.hazards?.geysers.some((each) => same(each, hex)) && "geyser",
    terrainName(chart, hex, grid),
    ...here(options?.reachable ?? []).map(({ cost }) => `in reach at cost ${cost}`),
    !here(view.units).some(alive) && terrainValues(chart, hex),
  ];
  return `${at(hex)}: ${facts.filter(Boolean).join(" · ")}`;
}
