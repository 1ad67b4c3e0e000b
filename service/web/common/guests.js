// A guest key, which the page gets by itself where the host allows it.

import { post } from "./api.js";
import { h } from "./dom.js";
import { counted } from "./words.js";

/** @typedef {{secret: string, name: string, guest: boolean, days: number}} Key */

/** @returns {Promise<Key | null>} null on a host without guests */
export async function newGuest() {
  try {
    const { key, name, expires_after_days: days } = await post("guests", {});
    return { secret: key, name, guest: true, days };
  } catch (/** @type {any} */ error) {
    if (error.status === 403) return null;
    throw error;
  }
}

/** @param {Key} key */
export const guestTerms = ({ days, name }) => [
  "The key is kept in this browser and has room for a few games and maps. ",
  `After ${counted(days, "day")} unused, it is deleted with all that it holds. `,
  "Whoever runs this service can make it permanent: ",
  h("code", {}, `gravline keys keep ${name}`),
];
