// Starting a game from a scenario.

import { store } from "../common/api.js";
import { keepLinks } from "../common/links.js";

export const LEVELS = [
  ["recruit", "Recruit"],
  ["veteran", "Veteran"],
];

/**
 * @typedef {object} Choices
 * @property {string} [side] Play this side against the computer. Without it, friends play.
 * @property {string} [level]
 * @property {string} [name]
 * @property {boolean} [undo]
 * @property {boolean} [open] Whether spectators see every unit.
 */

/**
 * Gives the address at which it opens.
 * @param {{id: string, name?: string, sides: {id: string}[]}} scenario
 * @param {Choices} choices
 * @param {object | null} credential
 */
export async function startGame(scenario, { side, level, name, undo, open }, credential) {
  const others = scenario.sides.filter(({ id }) => id !== side);
  const title = name?.trim() || scenario.name;
  const body = {
    scenario: scenario.id,
    name: title,
    allow_undo: undo,
    spectators: open ? "all" : "public",
    ...(side && {
      sides: others.map(({ id }) => ({ id, computer: level })),
      meta: { side, title: `${title ?? scenario.id}, against the computer` },
    }),
  };
  const game = await store("games", body, { credential });
  keepLinks(game);
  return addressOf({ id: game.id, meta: body.meta });
}

/**
 * Where a game opens for its host, who may be playing in it and so must not be shown the enemy.
 * @param {{id: string, meta?: {side?: unknown}}} game
 */
export const addressOf = ({ id, meta }) =>
  `#${new URLSearchParams(typeof meta?.side === "string" ? { game: id, side: meta.side } : { seats: id })}`;
