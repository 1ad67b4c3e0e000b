// Stored documents: listing them, and remembering what each held when it was last opened or saved.

import { get } from "../common/api.js";
import { storedKey } from "../common/keys.js";
import { recall, remember } from "../common/memory.js";
import { digest } from "./draft.js";

/** @typedef {{id: string, name: string, built_in: boolean}} Summary */

const KNOWN = "workshop documents";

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
  return all;
}

/** @param {string} id */
export const isBuiltIn = (id) => !/^(map|chart|scenario)-/.test(id);

/** @type {(stored: {id: string, revision: number}, held: unknown) => void} */
export function note({ id, revision }, held) {
  const known = { ...recall(KNOWN), [id]: { revision, digest: digest(held) } };
  remember(KNOWN, known, { lasting: true });
}

/** @type {(id: string | undefined, held: unknown) => boolean} */
export const holds = (id, held) =>
  Boolean(id) && recall(KNOWN)?.[id ?? ""]?.digest === digest(held);

/** @type {(id: string) => number | undefined} */
export const revisionOf = (id) => recall(KNOWN)?.[id]?.revision;
