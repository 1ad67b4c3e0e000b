// Telling the user: problems, words for a screen reader, and questions.

import { button, fill, h } from "./dom.js";
import { inPlainWords } from "./faults.js";

const problem = document.getElementById("problem");
const spoken = document.getElementById("spoken");
let onShow = null;
let offline = false; // whether that is the problem on show

addEventListener("reached", () => offline && clearProblem());

export function say(words) {
  spoken.textContent = words;
}

export function explained(error) {
  const [first, ...faults] = inPlainWords(error);
  return h(
    "div",
    {},
    h("p", {}, first),
    faults.length > 0 &&
      h(
        "ul",
        {},
        faults.map((fault) => h("li", {}, fault)),
      ),
  );
}

export function report(error) {
  if (error.name === "AbortError") return;
  onShow = error;
  offline = Boolean(error.unanswered);
  fill(problem, explained(error), button("Dismiss", clearProblem));
}

/** Puts newer words in the place of a problem, if that is still on show. */
export const amend = (error, words) => onShow === error && report(new Error(words));

export function clearProblem() {
  onShow = null;
  offline = false;
  fill(problem);
}

/** Asks before something that cannot be taken back. */
export function confirmed(question, verb) {
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": question },
    h("p", {}, question),
    h(
      "div",
      { class: "row" },
      button("Cancel", () => dialog.close()),
      button(verb, () => dialog.close("yes"), { class: "danger" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
