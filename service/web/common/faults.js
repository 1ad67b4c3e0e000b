// The service names a faulty field by a JSON Pointer. A player is told "Unit 1, name".

import { capital, spaced, unescaped } from "./words.js";

const fieldName = (/** @type {string} */ name) => spaced(name).replace(/^ew$/, "EW");

/** @param {string} words */
const withoutCode = (words) =>
  unescaped(words.replaceAll(/`([a-z_]+)`/g, (_, name) => fieldName(name)));

/** @param {string} pointer */
function placeOf(pointer) {
  const words = pointer
    .replaceAll(/s?\/(\d+)(?=\/|$)/g, (_, index) => ` ${Number(index) + 1}`)
    .split("/")
    .filter(Boolean)
    .map(fieldName);
  return capital(words.join(", ").trim());
}

/**
 * What went wrong, and any further faults.
 * @param {{message: string, errors?: {pointer: string, detail: string}[], status?: number}} error
 */
export function inPlainWords({ message, errors = [], status }) {
  const faults = errors.map(({ pointer, detail }) => ({
    sent: `${pointer}: ${detail}`,
    detail,
    plain: pointer && status !== 409 ? `${placeOf(pointer)}: ${detail}` : detail,
  }));
  const first = faults.reduce(
    (words, { sent, plain }) => words.replace(sent, () => plain),
    message,
  );
  const further = faults.filter(
    ({ plain, detail }, index) => !first.includes(index ? plain : detail),
  );
  return [first, ...further.map(({ plain }) => plain)].map(withoutCode);
}
