// The marks that every phone at the table shares: a vehicle has moved, a predator is in an assault.

import { check } from "../common/dialog.js";

/**
 * Gives a function that makes one mark's checkbox. It shows a tick that is still on its way, and
 * otherwise what the service has.
 * @param {(command: object) => Promise<boolean>} send
 * @param {() => void} redraw
 */
export function sharedMarks(send, redraw) {
  /** @type {Map<string, {ticked: boolean}>} */
  const onItsWay = new Map();
  /**
   * @param {string} words
   * @param {string} name of what is marked
   * @param {boolean} marked
   * @param {(ticked: boolean) => object} fields of the command
   */
  return (words, name, marked, fields) => {
    const key = JSON.stringify(fields(true));
    /** @param {{target: HTMLInputElement}} event */
    async function onchange({ target }) {
      const mark = { ticked: target.checked };
      onItsWay.set(key, mark);
      await send({ type: "mark", ...fields(mark.ticked) });
      if (onItsWay.get(key) === mark) onItsWay.delete(key);
      redraw();
    }
    const checked = onItsWay.get(key)?.ticked ?? marked;
    return check(words, { checked, onchange, "data-key": key, "aria-label": `${words}: ${name}` });
  };
}
