// The API's values, as far as the page reads them, and the state of a game's screen.

/** @import { Hex } from "../board/types.js" */

/**
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} side
 * @property {string | null} name
 * @property {Hex | null} hex
 * @property {string} status
 * @property {string} class
 * @property {string | null} type
 * @property {string} [type_name] Added by `withTypes`.
 * @property {number} [full_steps] Likewise.
 * @property {number} ew
 * @property {number} attack
 * @property {number} defense
 * @property {number} move
 * @property {number} steps
 * @property {string | null} weapon
 * @property {number | null} range
 * @property {boolean} [indirect]
 * @property {"auto" | "ask" | "hold"} [reaction]
 * @property {number} [min_percent]
 * @property {number} [arrives]
 * @property {string[]} [malfunctions]
 * @property {boolean} [moved]
 * @property {boolean} [loaded]
 * @property {number} [paid]
 *
 * @typedef {Partial<Unit> & {id: string, side: string, hex: Hex | null, turn?: number}} Contact
 *   A unit, or what is remembered of one that is out of sight.
 *
 * @typedef {Partial<Unit> & {id: string, cost?: number}} UnitType
 * @typedef {{unit_types?: UnitType[], range_in: string, reactions?: boolean, effects: any[]}} Ruleset
 *
 * @typedef {object} Side
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} team
 * @property {boolean} ready
 * @property {string | null} out
 * @property {string | null} computer
 * @property {boolean} [late]
 * @property {{from: Hex, to: Hex}} [deployment]
 * @property {number} [budget]
 * @property {number} [budget_left]
 * @property {Record<string, number>} [prices]
 *
 * @typedef {{side: string, units: number, objectives: number, points?: number}} Score
 *
 * @typedef {object} View
 * @property {string} id
 * @property {string | null} name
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
 * @property {{turn_s: number} | null} clock
 * @property {Side[]} sides
 * @property {Unit[]} units
 * @property {Contact[]} last_seen
 * @property {string | null} undoes
 * @property {object[]} objectives
 * @property {string[]} commands
 * @property {{unit: string, hex: Hex, waiting_for: string, offered?: string[], expires_at: string | null} | null} pending
 * @property {{winners: string[], reason: string, scores: Score[], note: string | null} | null} result
 * @property {string} [campaign]
 * @property {string} [ladder]
 * @property {string} [rematch]
 * @property {string[]} [yet_to_accept]
 *
 * @typedef {object} Shot
 * @property {string} id The target's.
 * @property {Hex} hex
 * @property {string[]} [units] The firers, if there are several.
 * @property {number} distance
 * @property {string | null} [ratio]
 * @property {number} [pool]
 * @property {boolean} [indirect]
 * @property {Odds} odds
 * @property {{reason: string, value: number}[]} terms
 * @property {number} differential
 * @property {{odds: Odds}[]} shared
 * @typedef {Record<string, {percent: number, numerator: number}>} Odds
 *
 * @typedef {object} Options What one unit may do.
 * @property {string} unit
 * @property {string[]} commands
 * @property {Record<string, {detail: string} | undefined>} barred
 * @property {Hex[]} deployment
 * @property {Shot[]} targets
 * @property {Shot[]} combined
 * @property {string} text
 *
 * @typedef {{hexes: Hex[], to: Hex, cost: number}} Route
 * @typedef {{unit: string, route: Route, target?: undefined}} Move
 * @typedef {{unit: string, target: Shot, route?: undefined}} Attack
 * @typedef {Move | Attack} Plan It waits to be confirmed, since it may be beyond undoing.
 *
 * @typedef {object} Game What is on the screen.
 * @property {View} view
 * @property {string | null} chosen
 * @property {Options | null} options The chosen unit's, once they have come.
 * @property {Attack[]} reactions On offer at a paused move, whichever unit is chosen.
 * @property {Plan | null} plan
 * @property {Move | null} stack The last unit's move onto the friend just chosen in its place.
 * @property {string | null} remark Why the last click did nothing.
 *
 * @typedef {object} Actions
 * @property {Send} send
 * @property {(unit: Contact) => unknown} choose
 * @property {(thing: {hex?: Hex | null}) => void} look
 * @property {(plan: Plan | null) => void} propose
 * @property {() => void} cancel
 * @property {() => void} showMap
 * @property {() => void} showShop
 *
 * @typedef {{type: string, unit?: any, units?: string[], [field: string]: unknown}} Command
 * @typedef {(command: Command, version?: number) => Promise<boolean>} Send
 * @typedef {(tail: string, query?: object) => Promise<any>} Read
 * @typedef {{secret: string, variable: string}} Credential
 * @typedef {{path: string, credential: Credential, query: object}} Seat
 * @typedef {{credential: Credential, signal: AbortSignal}} Call
 *
 * @typedef {object} Listed A game, battle or campaign, as a list gives it.
 * @property {string} id
 * @property {string} kind
 * @property {string} status
 * @property {number} version
 * @property {number} turn
 * @property {string} created_at
 * @property {{id: string, player: string | null}[]} sides
 * @property {string[]} waiting_for
 * @property {string[]} winners
 * @property {string | null} deadline
 * @property {string | null} scenario
 * @property {string} [name]
 * @property {string} [side]
 * @property {string} [ladder]
 */

export {};
