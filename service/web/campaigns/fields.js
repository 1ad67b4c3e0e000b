// The fields of a campaign's forms, and the buttons that open them.

import { button, field, h, options } from "../common/dom.js";

const NAME_LENGTH = 100;

/** @type {(words: string, name: string, more?: object) => HTMLElement} */
export const textField = (words, name, more) =>
  field(words, h("input", { name, maxlength: NAME_LENGTH, autocomplete: "off", ...more }));

/** @type {(words: string, name: string, more?: object) => HTMLElement} */
export const amountField = (words, name, more) =>
  field(words, h("input", { name, type: "number", min: 0, inputmode: "numeric", ...more }));

/** @type {(words: string, name: string, pairs: string[][], chosen?: string) => HTMLElement} */
export const choiceField = (words, name, pairs, chosen) =>
  field(words, h("select", { name }, options(pairs, chosen)));

/**
 * A button in a list, for an order about one of its rows.
 * @param {string} words
 * @param {{id: string, name: string}} subject
 * @param {() => unknown} act
 */
export const rowButton = (words, { id, name }, act) =>
  button(words, act, {
    class: "small",
    "aria-label": `${words}: ${name}`,
    "data-key": `${words} ${id}`,
  });
