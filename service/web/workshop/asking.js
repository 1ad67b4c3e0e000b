// Questions that stand between a click and lost work.

import { button, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { canBeHadAgain } from "./library.js";

/**
 * Gives the answer that was pressed. Cancel rejects, quietly.
 * @type {(question: string, ...answers: string[]) => Promise<string>}
 */
export async function chosenFrom(question, ...answers) {
  const buttons = ["Cancel", ...answers].map((words, n) =>
    button(words, () => dialog.close(n ? words : ""), { class: n === answers.length && "primary" }),
  );
  const dialog = h("dialog", { class: "card", "aria-label": question });
  dialog.append(h("p", {}, question), h("div", { class: "row" }, buttons));
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  if (!dialog.returnValue) throw new DOMException("Canceled", "AbortError");
  return dialog.returnValue;
}

/**
 * Undo would bring it back, but not after a reload.
 * @type {(draft: import("./draft.js").Draft, part: "map" | "chart") => Promise<boolean>}
 */
export const mayDrop = async (draft, part) =>
  canBeHadAgain(draft.scenario[part]) ||
  confirmed(`The ${part} has changes that are not saved. Replace it?`, "Replace");
