// Starting a game from a scenario.

import { store } from "../common/api.js";
import { keepLinks } from "../common/links.js";
import { recall, remember } from "../common/memory.js";

export const LEVELS = [
  ["recruit", "Recruit"],
  ["veteran", "Veteran"],
  ["commander", "Commander"],
];

/**
 * @typedef {object} Choices
 * @property {string} [side] Play this side against the computer. Without it, friends play.
 * @property {string} [level]
 * @property {string} [name]
 * @property {object} [table] Further fields of the set-up.
 * @property {boolean} [undo]
 * @property {boolean} [open] Whether spectators see every unit.
 */

/**
 * Gives the address at which it opens.
 * @param {{id: string, name?: string, sides: {id: string}[]}} scenario
 * @param {Choices} choices
 * @param {object | null} credential
 */
export async function startGame(scenario, { side, level, name, undo, open, table }, credential) {
  const others = scenario.sides.filter(({ id }) => id !== side);
  const title = name?.trim() || scenario.name;
  const body = {
    scenario: scenario.id,
    name: title,
    allow_undo: undo,
    spectators: open ? "all" : "public",
    ...table,
    ...(side && {
      sides: others.map(({ id }) => ({ id, computer: level })),
      meta: { side, title: `${title ?? scenario.id}, against the computer` },
    }),
  };
  const game = await store("games", body, { credential });
  keepLinks(game);
  // With friends to invite, the host needs their links first.
  const friends = game.sides.filter((/** @type {any} */ each) => !each.computer).length > 1;
  return friends ? `#game=${game.id}` : addressOf(game);
}

/** @typedef {{id: string, meta?: {side?: unknown}, rematch_of?: string}} Listed */

/** @type {(id: string, side: string | null) => unknown} */
export const keepOwnSide = (id, side) => remember(`own side ${id}`, side, { lasting: true });

/**
 * The side that a game's host plays, if this page knows. A rematch has other sides than its `meta` says.
 * @type {(game: Listed) => string | undefined}
 */
export function ownSide({ id, meta, rematch_of: earlier }) {
  const side = recall(`own side ${id}`) ?? (earlier ? null : meta?.side);
  return typeof side === "string" ? side : undefined;
}

/**
 * Where a game opens for its host, who may be playing in it and so must not be shown the enemy.
 * @param {Listed} game
 */
export function addressOf(game) {
  const side = ownSide(game);
  return `#${new URLSearchParams({ game: game.id, ...(side && { side }) })}`;
}
