// Building elements. A string is always added as text, never as markup.

import { swap, whenFree } from "./redraw.js";

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const s = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace the children. The focus, and what was typed, pass to the new element with the same `data-key`. */
export function fill(parent, ...children) {
  whenFree(parent, () => {
    const focused = parent.contains(document.activeElement) ? document.activeElement : null;
    swap(parent, present(children));
    if (!focused || focused === parent) return;
    const twin = parent.querySelector(
      `[data-key="${CSS.escape(focused.dataset.key ?? "")}"]:not(:disabled)`,
    );
    const heir = focused.isConnected ? focused : twin;
    if (!heir) parent.tabIndex = -1;
    (heir ?? parent).focus({ preventScroll: true });
  });
  return parent;
}

export const button = (words, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": words, onclick, ...attributes }, words);

export const field = (words, control) =>
  h("label", { class: "field" }, h("span", {}, words), control);

export const options = (pairs, chosen) =>
  pairs.map(([value, words]) => h("option", { value, selected: value === chosen }, words));

/** A row of buttons, of which one is pressed. */
export const toggles = (label, pairs, chosen, choose) =>
  h(
    "div",
    { class: "toggles", role: "group", "aria-label": label },
    pairs.map(([value, words]) =>
      button(words, () => choose(value), { "aria-pressed": value === chosen }),
    ),
  );

export const form = (attributes, submit, ...children) =>
  h(
    "form",
    { ...attributes, onsubmit: (event) => (event.preventDefault(), submit(event.target)) },
    children,
  );

export const card = (title, ...children) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), children);

export const chip = (words, tone = "") => h("span", { class: `chip ${tone}` }, words);
