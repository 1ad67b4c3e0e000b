// A map file on its way in: kept across a reload, and sent for dry runs of the importer.

import { post } from "../common/api.js";
import { recall, remember } from "../common/memory.js";
import { bytesOf } from "./files.js";
import { reworded } from "./refusals.js";
import { keysOf } from "./terrain.js";

/**
 * @typedef {{word: string, count: number, tile_class: string | null, terrain: string}} Word
 *
 * @typedef {object} Survey The answer to a dry run.
 * @property {string} format
 * @property {string} layout
 * @property {number} hexes
 * @property {{id: string | null, name: string, used: boolean}[]} layers
 * @property {Word[]} words
 * @property {Record<string, string>} suggested_legend
 * @property {string[]} unrecognized_words
 * @property {import("./types.js").HexMap | null} map
 * @property {string | null} obstacle
 * @property {string[]} warnings
 *
 * @typedef {{format?: string, layout?: string, range?: string, scale?: string, layers?: string[], chosen: Record<string, string>}} Reading
 * @typedef {{name: string, content: string, reading: Reading}} Upload `content` is in Base64.
 */

const NAME = "workshop upload";

/** @returns {Upload | null} */
export const keptUpload = () => recall(NAME);

/** @param {Upload | null} upload */
export const keepUpload = (upload) => remember(NAME, upload);

/** @type {(file: File) => Promise<Upload>} */
export async function uploadOf(file) {
  const letters = Array.from(await bytesOf(file), (byte) => String.fromCharCode(byte));
  return { name: file.name, content: btoa(letters.join("")), reading: { chosen: {} } };
}

/**
 * Reads the file twice: as it stands, and under the suggested legend with the user's choices.
 * @param {Upload} upload
 * @param {import("./types.js").Bench} bench
 */
export function surveyor({ name, content }, { draft, credential, signal: leaving }) {
  const file = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
  /** @type {Map<boolean, {asked: string, survey: Survey}>} The latest with a legend, and without. */
  const latest = new Map();

  /** @type {(how: Omit<Reading, "chosen">, legend: object | null, signal: AbortSignal) => Promise<Survey>} */
  async function dryRun(how, legend, signal) {
    const [asked, known] = [JSON.stringify([how, legend]), latest.get(!legend)];
    if (known?.asked === asked) return known.survey;
    const parts = new FormData();
    parts.set("file", file);
    if (legend) parts.set("legend", JSON.stringify(legend));
    for (const layer of how.layers ?? []) parts.append("layer", layer);
    const { format, layout, range, scale } = how;
    const query = { dry_run: true, format, layout, range, elevation_per_level: scale };
    /** @type {Survey} */
    const survey = await post("maps/import", parts, {
      credential: await credential(),
      query,
      signal,
    }).catch(reworded(null));
    if (survey.map?.name === "Untitled")
      survey.map.name = name.replace(/(?<=.)\.\w+$/, "").slice(0, 100);
    latest.set(!legend, { asked, survey });
    return survey;
  }

  return async (/** @type {Reading} */ { chosen, ...how }, signal = leaving) => {
    const plain = await dryRun(how, null, signal);
    const charted = keysOf(draft.scenario.chart);
    const given = new Map(Object.entries({ ...plain.suggested_legend, ...chosen }));
    /** @param {Word} word */
    const meaning = ({ word, terrain }) =>
      charted.includes(terrain) && !Object.hasOwn(chosen, word)
        ? terrain
        : (given.get(word) ?? terrain);
    const legend = Object.fromEntries(plain.words.map((word) => [word.word, meaning(word)]));
    return { plain, legend, matched: await dryRun(how, legend, signal) };
  };
}
