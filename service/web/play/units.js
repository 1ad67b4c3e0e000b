// Questions about the units in a view.

import { counter } from "../board/counters.js";
import { icon } from "../board/shapes.js";
import { groupBy } from "../common/lists.js";
import { named, sidePlace } from "../common/words.js";

export const alive = (unit) => unit.status === "active" || unit.status === "disrupted";
export const inPlay = (unit) => Boolean(unit.hex) && alive(unit);
export const commanded = (view, unit) =>
  view.side ? unit.side === view.side : view.role === "referee";
export const unitOf = (view, id) => view.units.find((unit) => unit.id === id);
export const unitName = (view, id) => named(unitOf(view, id) ?? { id });

/** The sides, with allies together. */
export const teamsOf = ({ sides }) => [...groupBy(sides, (side) => side.team ?? side).values()];
export const alliesOf = (view) =>
  teamsOf(view)
    .find((team) => team.some(({ id }) => id === view.side))
    ?.filter(({ id }) => id !== view.side) ?? [];
export const allied = (view, unit) => alliesOf(view).some(({ id }) => id === unit.side);

/** The place of a side's team among those that have allies, or -1. */
function teamPlace(view, id) {
  const teams = view.sides.map(({ team }) => team);
  const shared = new Set(teams.filter((team, n) => team && teams.lastIndexOf(team) > n));
  return [...shared].indexOf(teams[sidePlace(view, id)]);
}

export const asCounter = (view, unit, more = {}) => ({
  hex: unit.hex,
  side: sidePlace(view, unit.side),
  team: teamPlace(view, unit.side),
  label: unit.id,
  name: unit.name,
  state: unit.status ?? "ghost",
  class: unit.class,
  values: "attack" in unit && [unit.attack, unit.defense, unit.move].map((n) => n ?? 0).join("-"),
  steps: view.units.some(({ steps }) => steps > 1) && unit.status ? (unit.steps ?? 1) : 0,
  moved: unit.moved && (view.active_side ?? unit.side) === unit.side,
  fired: unit.loaded === false,
  malfunction: Boolean(unit.malfunctions?.length),
  ...more,
});

export const unitIcon = (view, unit) => icon(counter(asCounter(view, unit)));

export function values({ ew, attack, defense, move, weapon, range, steps, indirect }) {
  const arms = [weapon, range != null && `range ${range}`, indirect && "indirect"]
    .filter(Boolean)
    .join(", ");
  return [
    `EW ${ew}`,
    `attack ${attack}`,
    `defense ${defense}`,
    `move ${move ?? 0}`,
    steps > 1 && `${steps} steps`,
    arms,
  ]
    .filter(Boolean)
    .join(" · ");
}
