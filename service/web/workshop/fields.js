// Fields that write straight into the draft. Typing redraws no field, so a blur never eats a click.

import { field, h, options } from "../common/dom.js";

/**
 * @typedef {object} Bound
 * @property {string} label
 * @property {string} [of] What the field belongs to, where several have the same label.
 * @property {any} holder A part of the draft.
 * @property {string} name The field of `holder`. An empty control deletes it.
 * @property {string} [within] An object in `holder` that has the field instead, and may be missing.
 */

/** @param {Bound} bound */
const fullName = ({ label, of }) => (of ? `${label} of ${of}` : label);

/** @param {Bound} bound */
const naming = (bound) => ({ "aria-label": fullName(bound), "data-key": fullName(bound) });

/** @param {Bound} bound */
const valueOf = ({ holder, within, name }) => (within ? holder[within] : holder)?.[name];

/**
 * What is wrong with the first field that shows a value which the draft did not take.
 * @param {Element} root
 */
export function faultIn(root) {
  const control = root.querySelector("[data-bound]:invalid");
  if (!(control instanceof HTMLInputElement)) return "";
  const { type, min, max } = control;
  const wanted = type === "number" ? `a whole number from ${min} to ${max}` : "filled in";
  return `${control.getAttribute("aria-label")} must be ${wanted}.`;
}

/** @param {import("./draft.js").Draft} draft */
export function fieldsFor(draft) {
  /** @type {(bound: Bound, value: unknown, how: "type" | "change") => void} */
  const write = (bound, value, how) =>
    draft[how](`the change to “${fullName(bound)}”`, () => {
      const holder = bound.within ? (bound.holder[bound.within] ??= {}) : bound.holder;
      if (value === "") delete holder[bound.name];
      else holder[bound.name] = value;
    });

  /**
   * @param {string} tag
   * @param {Bound} bound
   * @param {object} attributes
   * @param {(text: string) => unknown} read
   * @param {string} [shown]
   */
  function typed(tag, bound, attributes, read, shown = valueOf(bound) ?? "") {
    const control = h(tag, { ...naming(bound), "data-bound": true, ...attributes });
    control.defaultValue = shown;
    let before = { shown, value: valueOf(bound) };
    control.onfocus = () => (before = { shown: control.defaultValue, value: valueOf(bound) });
    // A refused 150 must not leave behind the 15 that was typed on the way.
    control.oninput = () => {
      const { valid } = control.validity;
      // Or a redraw would keep the typing that Undo took back.
      control.defaultValue = valid ? control.value : before.shown;
      write(bound, valid ? read(control.value) : (before.value ?? ""), "type");
    };
    return field(bound.label, control);
  }

  return {
    /** @type {(bound: Bound, attributes?: object) => HTMLElement} */
    text: (bound, attributes) => typed("input", bound, { maxlength: 100, ...attributes }, String),

    /** @param {Bound} bound */
    prose: (bound) => typed("textarea", bound, { maxlength: 2000, rows: 4 }, String),

    /** @type {(bound: Bound, attributes: object) => HTMLElement} */
    number: (bound, attributes) =>
      typed("input", bound, { type: "number", ...attributes }, (text) => text && Number(text)),

    /** @type {(bound: Bound, attributes?: object) => HTMLElement} A list of a map's words. */
    words: (bound, attributes) =>
      typed(
        "input",
        bound,
        { autocapitalize: "none", spellcheck: "false", ...attributes },
        (text) => [...new Set(text.toLowerCase().match(/[^\s,+]+/g))],
        bound.holder[bound.name]?.join(" ") ?? "",
      ),

    /** @type {(bound: Bound, pairs: string[][]) => HTMLElement} */
    choice(bound, pairs) {
      const select = h("select", naming(bound), options(pairs, valueOf(bound) ?? ""));
      select.onchange = () => write(bound, select.value, "change");
      return field(bound.label, select);
    },

    /**
     * @param {Bound} bound
     * @param {boolean} [usual] What the field means when it is absent.
     */
    check(bound, usual = false) {
      const box = h("input", {
        type: "checkbox",
        checked: valueOf(bound) ?? usual,
        ...naming(bound),
      });
      box.onchange = () => write(bound, box.checked === usual ? "" : box.checked, "change");
      return h("label", { class: "check" }, box, bound.label);
    },
  };
}
