// What a game is about: its briefing, how it is won, its objectives and its weather.

import { at, same } from "../board/grid.js";
import { button, chip, h } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { capital, counted, listed, named, sideName, signed, spaced } from "../common/words.js";

/** @import { Hex } from "../board/types.js" */

/**
 * A side knows only its own claims, until the end.
 * @param {any} view
 * @param {{hex: Hex, held_by?: string | null}} objective
 * @returns {string | null | undefined} undefined if this caller is not told
 */
export function holderOf(view, { hex, held_by: side }) {
  if (side !== undefined) return side;
  return view.claimed?.some((/** @type {Hex} */ each) => same(each, hex)) ? view.side : undefined;
}

/**
 * The other sides' units in an open set-up, and those of one's own that the planet bars.
 * @param {any} view
 */
function forces(view) {
  /** @param {any} unit */
  function stated(unit) {
    const kind = unit.type?.toUpperCase() ?? spaced(unit.class);
    const when = unit.arrives ? `arrives in turn ${unit.arrives}` : "starts";
    const start = unit.hex ? `${when} at ${at(unit.hex)}` : "deploys in secret";
    return h("li", {}, `${named(unit)} (${sideName(view, unit.side)}, ${kind}) ${start}`);
  }
  /** @param {any} unit */
  const barred = (unit) => h("li", {}, `${named(unit)}. ${unit.reason}`);
  /** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
  const part = (title, rows) =>
    rows.length ? [h("h3", {}, title), h("ul", { class: "faint", "aria-label": title }, rows)] : [];
  return [
    ...part("Known from the set-up", view.stated_units.map(stated)),
    ...part("Left out", view.sides.flatMap((/** @type {any} */ s) => s.left_out ?? []).map(barred)),
  ];
}

/**
 * It is open until the second turn, unless the reader has folded or unfolded it.
 * @param {any} view
 * @param {(thing: {hex?: Hex}) => void} show Brings the map, and a hex, into view.
 */
export function briefing(view, show) {
  const slot = `briefing ${view.id}`;
  const weighted = view.objectives.some((/** @type {any} */ { points }) => points !== 1);
  const claims = view.objectives.length > 0 && view.claimed && !view.result;

  /** @param {any} objective */
  function row(objective) {
    const { name, hex, points } = objective;
    const holder = holderOf(view, objective);
    return h(
      "li",
      {},
      button(`${name ?? "Objective"} at ${at(hex)}`, () => show(objective)),
      weighted && h("small", {}, counted(points, "point")),
      holder && chip(holder === view.side ? "yours" : sideName(view, holder), "strong"),
    );
  }

  function toTheMap() {
    remember(slot, (fold.open = false));
    show({});
  }

  const fold = h(
    "details",
    { class: "card fold briefing", open: recall(slot) ?? view.turn < 2 },
    h(
      "summary",
      { onclick: () => remember(slot, !fold.open) },
      "Briefing",
      claims && h("small", {}, `You claim ${view.claimed.length} of ${view.objectives.length}`),
    ),
    view.description && h("p", { class: "story" }, view.description),
    button("To the map", toTheMap, { class: "primary to-map" }),
    h("h3", {}, "How it is won"),
    h("p", { class: "faint" }, view.victory),
    view.objectives.length > 0 &&
      h("ul", { class: "objectives", "aria-label": "Objectives" }, view.objectives.map(row)),
    claims && h("small", {}, "An enemy may have taken one of yours unseen."),
    forces(view),
  );
  return fold;
}

/** @param {{weather: string[], least_detect: number, cover: number, cost: number, move: number}} sky */
function conditions({ weather, least_detect: least, cover, cost, move }) {
  const effects = [
    least && `every hex hides at least ${least}`,
    cover && `defense ${signed(cover)}`,
    cost && `each step costs ${cost} more`,
    move && `move ${signed(move)}`,
  ].filter(Boolean);
  return [
    chip(capital(listed(weather.map(spaced)) || "clear"), weather.length ? "warning" : ""),
    effects.length > 0 && ` ${effects.join(", ")}`,
  ];
}

/** @param {any} view */
export const weather = ({ hazards, result, turn, turn_limit: last }) =>
  hazards &&
  !result && [
    h("p", {}, h("b", {}, "Weather "), conditions(hazards.now)),
    turn !== last &&
      h(
        "p",
        { title: "Next turn, if nothing new comes" },
        h("b", {}, "Forecast "),
        JSON.stringify(hazards.forecast) === JSON.stringify(hazards.now)
          ? "the same"
          : conditions(hazards.forecast),
      ),
  ];
