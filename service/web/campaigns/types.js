// A campaign's view, as far as the page reads it.

/**
 * @typedef {{id: string, name: string, balance: number, income: number, retired: boolean}} Faction
 * @typedef {object} Planet
 * @property {string} id
 * @property {string} name
 * @property {string} type
 * @property {string} seed
 * @property {string | null} owner
 * @property {{name: string}[]} traits
 * @property {{tons_per_turn: number}} endowment
 * @property {string} [notes]
 * @property {boolean} [stargate]
 * @typedef {object} Fight
 * @property {string} kind
 * @property {string} id
 * @property {string} planet
 * @property {string} planet_name
 * @property {string[]} sides
 * @property {string[][]} teams
 * @property {boolean} corrected
 * @property {{planet: boolean, gu: number}} stakes
 * @property {string} status
 * @property {string[]} winners
 * @typedef {object} Campaign
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {number} turn
 * @property {string} status
 * @property {string} role
 * @property {string | null} side
 * @property {string | null} undoes
 * @property {Faction[]} factions
 * @property {Planet[]} planets
 * @property {Fight[]} fights
 * @property {{explore: number | null, colonize: number | null}} faction_orders
 * @typedef {(command: object, version?: number) => Promise<boolean>} Send
 * @typedef {{path: string, query: object, credential: {secret: string, variable: string}}} Seat
 */

export {};
