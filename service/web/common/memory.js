// What outlasts a reload: in the address if it is worth sharing, and otherwise in the browser.

/** @type {Map<string, unknown>} Serves alone where the browser refuses storage. */
const refused = new Map();

/**
 * @param {string} name
 * @returns {any} null if nothing is kept
 */
export function recall(name) {
  if (refused.has(name)) return refused.get(name);
  try {
    const key = `gravline ${name}`;
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keeps a value for this tab, or if `lasting` for all tabs and later visits. Null forgets it.
 * Gives false if the browser will not store it.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value, { lasting = false } = {}) {
  const key = `gravline ${name}`;
  refused.delete(name);
  try {
    if (lasting || value === null) sessionStorage.removeItem(key);
    if (value === null) localStorage.removeItem(key);
    else (lasting ? localStorage : sessionStorage).setItem(key, JSON.stringify(value));
  } catch {
    refused.set(name, value);
  }
  return !refused.has(name);
}

export const inAddress = () => new URLSearchParams(location.hash.slice(1));

/**
 * Changes the address's fragment without opening the view anew. Null takes a name out.
 * @param {Record<string, string | number | null | undefined>} values
 */
export function keepInAddress(values) {
  const asked = inAddress();
  for (const [name, value] of Object.entries(values)) {
    if (value == null) asked.delete(name);
    else asked.set(name, String(value));
  }
  const readable = `${asked}`.replaceAll("%2C", ",").replaceAll(/=(?=&|$)/g, "");
  try {
    history.replaceState(null, "", `#${readable}`);
  } catch {
    // Safari allows 100 changes in 10 seconds, which a drag can pass.
  }
}
