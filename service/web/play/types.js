// A game's view, as far as the page reads it.

/** @import { Hex } from "../board/types.js" */

/**
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} side
 * @property {string | null} name
 * @property {Hex | null} hex
 * @property {string} status
 * @property {number} ew
 * @property {number} move
 * @property {number} [height]
 * @property {boolean} [moved]
 * @property {boolean} [loaded]
 * @property {number} [paid]
 *
 * @typedef {object} Side
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} team
 * @property {boolean} ready
 * @property {string | null} out
 * @property {string | null} computer
 * @property {boolean} [late]
 * @property {number} [budget]
 * @property {number} [budget_left]
 * @property {Record<string, number>} [prices]
 *
 * @typedef {{side: string, units: number, objectives: number, points?: number}} Score
 *
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {string} status
 * @property {string} role
 * @property {string | null} side
 * @property {string} mode
 * @property {string} hexside
 * @property {boolean} fog
 * @property {number} turn
 * @property {number | null} turn_limit
 * @property {string | null} active_side
 * @property {string | null} deadline
 * @property {Side[]} sides
 * @property {Unit[]} units
 * @property {object[]} objectives
 * @property {string[]} commands
 * @property {{now: {least_detect: number}} | null} hazards
 * @property {{unit: string, hex: Hex, waiting_for: string, expires_at: string | null} | null} pending
 * @property {{winners: string[], reason: string, scores: Score[], note: string | null} | null} result
 * @property {string} [campaign]
 * @property {string} [ladder]
 * @property {string} [rematch]
 * @property {string[]} [yet_to_accept]
 *
 * @typedef {(command: object, version?: number) => Promise<boolean>} Send
 * @typedef {(tail: string, query?: object) => Promise<any>} Read
 * @typedef {{path: string, credential: {secret: string, variable: string}, query: object}} Seat
 */

export {};
