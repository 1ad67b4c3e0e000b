// One event in words, with a shot's dice.

import { h } from "../common/dom.js";
import { die } from "../common/odds.js";
import { unescaped } from "../common/words.js";

/** @param {{text: string, dice?: number[], roll?: number | null, pool?: number}} event */
export function report({ text, dice = [], roll, pool }) {
  const [headline, explanation] = unescaped(text).split("\n");
  // The dice that add up to `roll` come first. Any more were rolled for the effect of a hit.
  let left = roll ?? 0;
  const toHit = pool ? dice.slice(0, pool) : dice.filter((face) => (left -= face) >= 0);
  const thrown = (/** @type {string} */ purpose, /** @type {number[]} */ faces) =>
    faces.length > 0 &&
    h(
      "figure",
      { "aria-label": purpose },
      h("span", { class: "dice" }, faces.map(die)),
      h("figcaption", {}, purpose),
    );
  return [
    thrown("to hit", toHit),
    thrown("for effect", dice.slice(toHit.length)),
    h("p", {}, h("b", {}, headline), explanation && h("small", {}, explanation)),
  ];
}
