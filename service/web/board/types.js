// What the board draws: the API's values, and the board's own.

/**
 * @typedef {{col: number, row: number}} Hex
 * @typedef {Hex & {keys: string[], level: number}} Cell
 * @typedef {{between: [Cell, Cell], keys: string[]}} Edge
 * @typedef {number[]} Point
 *
 * @typedef {object} HexMap Spelled out, as the API gives it.
 * @property {string} layout
 * @property {Hex} origin
 * @property {string[]} rows
 * @property {string[]} [levels]
 * @property {{between: (string | Hex)[], terrain: string}[]} [edges]
 *
 * @typedef {{key?: string, form: string, color: string, pattern: string, edge?: string}} Look
 * @typedef {Map<string, Look>} Looks
 *
 * @typedef {object} Row Of a chart.
 * @property {string[]} keys
 * @property {string} [name]
 * @property {number} detect
 * @property {number} [defense]
 * @property {number} [move]
 * @property {number} [height]
 * @property {boolean} [murk]
 * @property {boolean} [road]
 * @property {boolean} [impassable]
 * @property {string[]} [impassable_to]
 * @property {Record<string, number>} [move_by_class]
 * @property {Record<string, number>} [defense_by_class]
 * @typedef {{terrain: Row[], ignore?: string[], climb?: {up?: number}}} Chart
 *
 * @typedef {object} Counter
 * @property {number} side As `sidePlace` gives it.
 * @property {string} [label] Its id.
 * @property {string | null} [name] Shown in place of the id.
 * @property {string | null} [state] A unit's status, or `ghost` for where it was last seen.
 * @property {boolean} [chosen]
 * @property {string} [class] Picks its silhouette. Without one, it shows only a few letters.
 * @property {string} [values]
 * @property {number} [steps] Those that it has left.
 * @property {number} [fullSteps]
 * @property {boolean} [moved]
 * @property {boolean} [fired]
 * @property {boolean} [malfunction]
 * @property {number} [team] Its team's place among those that have allies, or -1.
 * @typedef {Counter & {hex: Hex}} Piece
 * @typedef {{hex: Hex, side?: number, points?: number}} Objective `side` holds it, unless -1.
 *
 * @typedef {object} Step A hex of a detection's line.
 * @property {Hex} hex
 * @property {number} value
 * @property {number} total
 * @property {number} level
 * @property {number} line_height
 * @property {boolean} blocks
 * @property {{terrain: string[], value: number} | null} edge
 * @typedef {{line: Step[], ew: number, blocked_at: Hex | null}} Detection
 */

export {};
