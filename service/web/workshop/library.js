// Stored documents: listing them, and remembering what each held when it was last opened or saved.

import { get } from "../common/api.js";
import { storedKey } from "../common/keys.js";
import { recall, remember } from "../common/memory.js";
import { digest } from "./draft.js";

/** @typedef {{id: string, name: string, built_in: boolean}} Summary */

const [KNOWN, SPARE] = ["workshop documents", "workshop spare parts"];
const MOST_SPARE = 50;

/**
 * The built-in ones and the key's own.
 * @param {string} kind
 * @param {AbortSignal} signal
 */
export async function listAll(kind, signal) {
  /** @type {Summary[]} */
  const all = [];
  for (let cursor; cursor !== null;) {
    const query = { limit: 100, cursor };
    /** @type {{items: Summary[], next: string | null}} */
    const page = await get(kind, { credential: storedKey(), signal, query });
    all.push(...page.items);
    cursor = page.next;
  }
  return all.sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {string} id */
export const isBuiltIn = (id) => !/^(map|chart|ruleset|scenario)-/.test(id);

/** @param {string} id What one key has stored, another has not. */
const ownerOf = (id) => (isBuiltIn(id) ? undefined : digest(storedKey()));

/** @type {(id: string, held: any) => string} A built-in scenario, map and chart may share an id. */
const slotOf = (id, held) =>
  isBuiltIn(id) ? `${id} ${["sides", "rows", "terrain"].find((name) => held[name])}` : id;

/** @type {(stored: {id: string, revision: number}, held: unknown) => void} */
export function note({ id, revision }, held) {
  const known = {
    ...recall(KNOWN),
    [slotOf(id, held)]: { revision, digest: digest(held), owner: ownerOf(id) },
  };
  remember(KNOWN, known, { lasting: true });
}

/** @type {(id: string | undefined, held: unknown) => boolean} */
export function holds(id, held) {
  const known = id && recall(KNOWN)?.[slotOf(id, held)];
  return Boolean(id && known) && known.digest === digest(held) && known.owner === ownerOf(id ?? "");
}

/** @param {object[]} parts Maps and charts that are stored, or that no handwork has gone into. */
export function noteSpare(...parts) {
  const all = new Set([...parts.map(digest), ...(recall(SPARE) ?? [])]);
  remember(SPARE, [...all].slice(0, MOST_SPARE), { lasting: true });
}

/** @param {object} part */
export const canBeHadAgain = (part) => Boolean(recall(SPARE)?.includes(digest(part)));

/** @type {(id: string) => number | undefined} */
export const revisionOf = (id) => recall(KNOWN)?.[id]?.revision;
