// What the workshop edits: the API's documents, with the map spelled out and hexes as "col,row".
// A field that is not named here passes through untouched.

/**
 * @typedef {import("../board/types.js").Hex} Hex
 * @typedef {import("../board/types.js").Cell} Cell
 * @typedef {import("../board/types.js").HexMap & {name?: string, description?: string}} HexMap
 *
 * @typedef {object} Terrain
 * @property {string[]} keys
 * @property {string} [name]
 * @property {number} detect
 * @property {number} [defense]
 * @property {number} [move]
 * @property {boolean} [impassable]
 * @property {boolean} [road]
 * @property {string[]} [impassable_to]
 * @property {Record<string, number>} [move_by_class]
 *
 * @typedef {{name?: string, description?: string, terrain: Terrain[], ignore?: string[]}} Chart
 * @typedef {{from?: string, to?: string, hexes?: string[]}} Area
 * @typedef {{id: string, name?: string, deployment?: Area, computer?: string, team?: string, budget?: number, may_buy?: string[]}} Side
 * @typedef {Partial<UnitType> & {id: string, side: string, type?: string, hex?: string, arrives?: number}} Unit
 * @typedef {{hex: string, name?: string, points?: number, held_by?: string}} Objective
 *
 * @typedef {object} Scenario
 * @property {string} name
 * @property {string} description
 * @property {HexMap} map
 * @property {Chart} chart
 * @property {string | Ruleset} [ruleset]
 * @property {string | Planet} [planet]
 * @property {{turn_s: number}} [clock]
 * @property {boolean} [hazards]
 * @property {number} [turn_limit]
 * @property {string} [holding]
 * @property {Side[]} sides
 * @property {Unit[]} units
 * @property {Objective[]} objectives
 *
 * @typedef {{id: string, name?: string, class?: string, ew?: number, attack: number, defense: number, move?: number, range?: number, weapon?: string, cost?: number}} UnitType
 * @typedef {{name?: string, description?: string, unit_types?: UnitType[], classes: {id: string}[], weapons?: string[], turn_limit?: number}} Ruleset
 * @typedef {{types: {id: string, chart: string}[], traits: {id: string, name?: string, hazards?: {kind: string}[]}[], hex_games?: {cities?: string[], settled?: string[]}}} PlanetTable
 * @typedef {{name?: string, type?: string, seed?: string, chart?: string, table?: string | PlanetTable, traits?: (string | {id: string})[], [rolled: string]: unknown}} Planet
 * @typedef {import("../board/types.js").Look} Look
 *
 * @typedef {object} Tool What a step makes of clicks and drags on the map.
 * @property {string} hint
 * @property {(hex: Cell, beside: Cell | null, byKey: boolean) => void} [pick]
 *   `beside` is across the hexside that is nearest a click.
 * @property {(hex: Cell) => boolean} [grabs] Whether a drag may begin here. Otherwise a finger scrolls.
 * @property {(path: Cell[]) => Cell[]} [covers] The hexes to mark during a drag. Default: its path.
 * @property {(path: Cell[]) => void} [drop]
 *
 * @typedef {{draw: () => unknown, tool: () => Tool, leave?: () => void}} Palette One way to paint.
 *
 * @typedef {object} Step
 * @property {() => unknown} draw Its panel.
 * @property {() => unknown} [below] What it shows under the map.
 * @property {() => Tool} [tool]
 * @property {() => string | undefined} [chosen] The id of the unit to mark.
 * @property {() => HexMap | null} [preview] A map to show in place of the draft's.
 * @property {() => void} [stop]
 * @property {() => unknown} [refresh] Lists again what the key has stored.
 *
 * @typedef {object} Bench What all steps share.
 * @property {import("./draft.js").Draft} draft
 * @property {ReturnType<typeof import("./canvas.js").createCanvas>} canvas
 * @property {ReturnType<typeof import("./fields.js").fieldsFor>} fields
 * @property {Record<import("./draft.js").Kind, Shelf>} shelves
 * @property {Map<string, Look>} looks
 * @property {Ruleset} ruleset
 * @property {PlanetTable} planets
 * @property {() => void} requireValid Throws while a field shows a value that the draft did not take.
 * @property {AbortSignal} signal
 * @property {() => void} redraw
 * @property {(step: string) => void} go
 * @property {(words: string) => void} remark
 * @property {(file: File) => Promise<void>} importFile
 * @property {() => Promise<object>} credential Rejects if there is no key to be had.
 * @property {(waiting: string, job: () => any, ...about: unknown[]) => Promise<any>} run
 *   Does jobs in turn. A repeat of one that is under way, about the same things, shares its outcome.
 *
 * @typedef {object} Shelf
 * @property {(label: string) => unknown} picker
 * @property {() => HTMLElement} saver
 * @property {(asCopy?: boolean) => Promise<string>} save
 * @property {() => Promise<string>} id Of a stored document that is as the draft has it, saving if need be.
 * @property {() => string | undefined} ownId
 * @property {() => boolean} unchanged
 * @property {() => Promise<unknown>} refresh
 */

export {};
