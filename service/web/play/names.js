// What to call the sides of a game: by their players, where those are seated.

import { get } from "../common/api.js";
import { groupBy } from "../common/lists.js";
import { recall } from "../common/memory.js";
import { capital, listed, spaced } from "../common/words.js";
import { allPlayers } from "./club.js";

/** @import { Call } from "./types.js" */
/** @typedef {Map<string, string | null | undefined>} Names By id. */
/** @typedef {{id: string, name?: string | null, player?: string | null, team?: string | null, computer?: string | null}} Seated */

/**
 * Gives a function that finds the names of a game's players. A key may read them all, and a player
 * those in a ladder's standings.
 * @param {Call} call
 * @returns {(game: {sides: Seated[], ladder?: string}) => Promise<Names>}
 */
export function playerNames(call) {
  const isKey = call.credential.variable === "KEY";
  const isPlayer = call.credential.secret === recall("player");
  /** @type {Map<string | undefined, Promise<any[]>>} */
  const asked = new Map();
  /** @param {string} [ladder] */
  const load = async (ladder) =>
    isKey ? allPlayers(call) : (await get("standings", { ...call, query: { ladder } })).items;

  return async ({ sides, ladder }) => {
    if (!sides.some(({ player }) => player) || !(isKey || (isPlayer && ladder))) return new Map();
    const source = isKey ? undefined : ladder;
    if (!asked.has(source)) asked.set(source, load(source));
    const found = await asked.get(source)?.catch(() => []); // the ids will do
    return new Map(found?.map(({ id, player = id, name }) => [player, name]));
  };
}

/**
 * A player whose name is not known goes by its id, unless that is a number, as Discord's are.
 * @type {(side: Seated, players?: Names) => string | undefined}
 */
export function playerOf({ player }, players) {
  if (!player) return undefined;
  return players?.get(player) ?? (/\D/.test(player) ? capital(spaced(player)) : undefined);
}

/** @type {(sides: Seated[], players?: Names) => Names} */
export const namesOf = (sides, players) =>
  new Map(
    sides.map((side) => [side.id, playerOf(side, players) ?? side.name ?? capital(spaced(side.id))]),
  );

/**
 * "You and Ada against Bo". Nothing, if no player is seated.
 * @type {(sides: Seated[], names: Names, own?: string | null) => string}
 */
export function matchUp(sides, names, own) {
  if (!sides.some(({ player }) => player)) return "";
  const ownFirst = [...sides].sort((a, b) => Number(b.id === own) - Number(a.id === own));
  /** @type {Seated[][]} */
  const teams = [...groupBy(ownFirst, (/** @type {Seated} */ side) => side.team ?? side).values()];
  const call = (/** @type {Seated} */ { id, computer }) =>
    id === own ? "You" : `${names.get(id)}${computer ? ` (computer, ${computer})` : ""}`;
  return teams.map((team) => listed(team.map(call))).join(" against ");
}
