// An answer is shown only beside the question that it belongs to.

import { backOff, pause } from "./api.js";
import { button, fill, h } from "./dom.js";
import { explained } from "./notices.js";

const GRACE_MS = 250; // a quick answer takes the last one's place without a flicker

/**
 * `ask(question)` loads and shows an answer, unless a later question has come. If that is slow or
 * fails, `clear` takes the last answer away and `notice` says why. A failure that may pass is
 * tried again by itself. `ask` never rejects; it settles after the first try, with whether it showed.
 * `drop()` forgets the question. `rest` is how long a question must stand before it is sent.
 * @template Question, Answer
 * @param {object} how
 * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} how.load
 * @param {(answer: Answer, question: Question) => void} how.show
 * @param {() => void} how.clear
 * @param {AbortSignal} how.signal
 * @param {string} [how.waiting]
 * @param {number} [how.rest] in seconds
 */
export function answering({ load, show, clear, signal, waiting = "Loading…", rest = 0 }) {
  /** @type {HTMLElement} */
  const notice = h("div", { class: "notice", role: "status" });
  let latest = new AbortController();
  signal.addEventListener("abort", () => latest.abort());

  /**
   * @param {string} state
   * @param {unknown[]} words
   */
  function tell(state, ...words) {
    notice.dataset.state = state;
    fill(notice, words);
  }

  /** @param {Question} question */
  async function ask(question, failures = 0) {
    latest.abort();
    if (signal.aborted) return false;
    const mine = (latest = new AbortController()).signal;
    const slow = setTimeout(() => {
      if (mine.aborted) return;
      clear();
      tell("loading", waiting);
    }, GRACE_MS);
    let answer;
    try {
      if (rest) await pause(rest);
      mine.throwIfAborted();
      answer = await load(question, mine);
    } catch (/** @type {any} */ error) {
      if (mine.aborted) return false;
      const again = button("Try again", () => ask(question), { class: "small" });
      clear();
      tell("failed", explained(error), error.passing && again);
      if (error.passing)
        backOff(error, failures).then(() => void (mine.aborted || ask(question, failures + 1)));
      else if (error.name !== "Problem") reportError(error);
      return false;
    } finally {
      clearTimeout(slow);
    }
    if (mine.aborted) return false;
    tell("");
    show(answer, question);
    return true;
  }

  function drop() {
    latest.abort();
    tell("");
    clear();
  }

  return { ask: (/** @type {Question} */ question) => ask(question), drop, notice };
}
