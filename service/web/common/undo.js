// Undo, which says what it takes back.

import { button } from "./dom.js";
import { unescaped } from "./words.js";

/**
 * It is sent with the version on the screen, so it takes back what it names or nothing.
 * @param {{undoes: string | null, version: number}} view
 * @param {(command: {type: "undo"}, version?: number) => unknown} send
 */
export const undoButton = ({ undoes, version }, send) =>
  undoes &&
  button(`Undo ${unescaped(undoes)}`, () => send({ type: "undo" }, version), {
    class: "small undo",
    "data-key": "undo",
  });
