// A form in front of the page, where no live update can reach what is being typed.

import { button, form, h } from "./dom.js";
import { clearProblem } from "./notices.js";

/**
 * `submit` gets the form's named controls, and gives whether it was done. If not, the form stays.
 * @param {string} title
 * @param {string} verb
 * @param {unknown[]} fields
 * @param {(controls: Record<string, HTMLInputElement>) => unknown} submit
 */
export function formDialog(title, verb, fields, submit) {
  // All else is inert behind a modal dialog, so problems are shown from inside it.
  const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
  const gone = new AbortController();
  const send = h("button", { class: "primary" }, verb);
  const dialog = h(
    "dialog",
    { class: "card asking", "aria-label": title },
    h("h2", {}, title),
    form(
      { class: "stack" },
      sendOnce,
      fields,
      problem,
      h("div", { class: "row" }, button("Cancel", cancel), send),
    ),
  );

  /** @param {{elements: Record<string, HTMLInputElement>}} form */
  async function sendOnce({ elements }) {
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    try {
      if (await submit(elements)) close();
    } finally {
      dialog.ariaBusy = "false";
    }
  }

  function close() {
    if (dialog.contains(problem)) document.body.append(problem);
    gone.abort();
    dialog.close();
    dialog.remove();
  }

  function cancel() {
    clearProblem();
    close();
  }

  dialog.addEventListener("close", cancel, { signal: gone.signal });
  addEventListener("hashchange", cancel, { signal: gone.signal });
  clearProblem();
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {string} words
 * @param {Record<string, unknown>} attributes of the input, a checkbox unless they say otherwise
 */
export const check = (words, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), words);
