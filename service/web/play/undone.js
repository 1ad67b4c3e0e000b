// Strikes out the lines of the log that an undo has taken back.

/** @import { Read } from "./types.js" */

/**
 * Gives a function to call with all the events so far, whenever there are more.
 * @param {Read} read
 * @param {(seq: number) => Element | undefined} lineOf
 */
export function strikeUndone(read, lineOf) {
  /** @type {Map<number, any[]>} What each undo that stands took back, by the undo's `seq`. */
  const taken = new Map();
  /** @type {Set<any>} */
  const struck = new Set();
  let done = 0;
  let queue = Promise.resolve();

  /**
   * The last command's events. Only the service knows where one command ends and the next begins.
   * @param {any[]} standing
   */
  async function lastCommand(standing) {
    const [last, ...earlier] = standing;
    const events = last ? [last] : [];
    for (const event of earlier) {
      if (event.at !== last.at || (await read("", { at: event.seq })).version < last.seq) break;
      events.push(event);
    }
    return events;
  }

  /** @type {(undo: any, log: any[]) => Promise<void>} */
  async function strike(undo, log) {
    const standing = log
      .filter((each) => each.seq < undo.seq && !struck.has(each))
      .filter(({ type, side }) => type !== "undone" || side)
      .reverse();
    const moves = standing.filter(({ type, side }) => type === "moved" && side === undo.side);
    const events = undo.side ? moves.slice(0, 1) : await lastCommand(standing);
    taken.set(undo.seq, events);
    for (const event of events) {
      mark(event, true);
      for (const restored of taken.get(event.seq) ?? []) mark(restored, false);
    }
  }

  /** @type {(event: any, undone: boolean) => void} */
  function mark(event, undone) {
    struck[undone ? "add" : "delete"](event);
    lineOf(event.seq)?.toggleAttribute("data-undone", undone);
  }

  return (/** @type {any[]} */ log) => {
    queue = queue
      .then(async () => {
        for (const undo of log.filter(({ type, seq }) => type === "undone" && seq > done)) {
          await strike(undo, log);
          done = undo.seq;
        }
      })
      .catch((error) => {
        // After a failed request, the next news tries again.
        if (!["Problem", "AbortError"].includes(error.name)) reportError(error);
      });
  };
}
