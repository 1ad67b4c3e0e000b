// The fields of a campaign's forms.

import { field, h, options } from "../common/dom.js";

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
