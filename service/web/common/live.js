// Keeps a game or battle up to date by long poll, and sends its commands.

import { backOff, get, oneAtATime, rest, store } from "./api.js";
import { inTurn } from "./clicks.js";
import { curlBox } from "./curl.js";
import { h } from "./dom.js";
import { eventLog } from "./log.js";
import { amend, clearProblem, report } from "./notices.js";

const WAIT_S = 25;
const FIRST_EVENTS = 100;
const OVERTAKEN = "Something else happened first, so that was not done. Look again, then decide.";
const UNANSWERED = "The service did not answer, so that may not have been done. The log will show.";
const ANSWERS_AGAIN =
  "Your last order got no answer, but the service is back. The log shows whether it was done.";
const DONE_BEFORE = "That went through the first time, so it was not done again.";

/**
 * A seat is {path, credential, query}. `show(view, events)` gets each new view, with the events
 * that led to it. `root` is marked busy from a command until its outcome is on the screen.
 */
export function liveSeat(root, signal, { path, credential, query }, show) {
  const read = (tail, more) =>
    get(path + tail, { credential, signal, query: { ...query, ...more } });
  const log = eventLog((after, limit) => read("/events", { after, limit }));
  const curl = curlBox();
  const connection = h("span", { class: "connection", role: "status" });
  let view = null;
  let heard = 0; // the last seq in the log
  const history = [];
  let unshown = [];
  let refusals = 0;
  const ledTo = new Map(); // from a version to the one that this seat's own command made of it

  function hear(events) {
    for (const event of events) {
      if (event.seq !== heard + 1) continue; // a repeat, or past a gap that the poll will fill
      heard = event.seq;
      log.add(event);
      history.push(event);
      unshown.push(event);
    }
  }

  const refresh = oneAtATime(async () => {
    const fresh = await read("");
    if (heard < fresh.version) hear((await read("/events", { after: heard })).events);
    const events = unshown;
    unshown = [];
    if (fresh.version !== view?.version) await show(fresh, events);
    view = fresh;
  });

  function connected(state) {
    if (connection.textContent === state) return;
    connection.textContent = connection.dataset.state = state;
  }

  async function follow() {
    let failures = 0;
    while (!signal.aborted && (view.status !== "finished" || heard < view.version)) {
      try {
        // No waiting after a failure, or while the log is ahead of the view.
        const wait = failures || heard > view.version ? 0 : WAIT_S;
        const news = await read("/events", { after: heard, wait });
        hear(news.events);
        if (news.version > view.version) await refresh();
        failures = 0;
        connected("Live");
        if (news.retry_after_s) await rest(news.retry_after_s);
      } catch (error) {
        if (signal.aborted) return;
        if (!error.passing) return (connected("Disconnected"), report(error));
        connected("Reconnecting");
        await backOff(error, failures++);
      }
    }
    connected("Finished");
  }

  /** The poll may be in the middle of a long wait, so it would not notice in time. */
  async function takeBackOnceAnswered(told) {
    while (!signal.aborted) {
      try {
        await refresh();
        return amend(told, ANSWERS_AGAIN);
      } catch (error) {
        if (!error.passing) return;
        await backOff(error, 1);
      }
    }
  }

  async function start() {
    const first = await read("");
    heard = Math.max(0, first.version - FIRST_EVENTS);
    hear((await read("/events", { after: heard })).events);
    unshown = [];
    curl.show("This view", { path, credential, query });
    await show(first, []);
    view = first;
    connected("Live");
    follow();
  }

  const sendInTurn = inTurn(root, async (command, version, refusedBefore) => {
    if (refusals !== refusedBefore) return false; // it may have counted on the one that failed
    while (ledTo.has(version)) version = ledTo.get(version);
    clearProblem();
    const call = { path: `${path}/commands`, credential, query };
    const body = { ...command, expected_version: version };
    const heardBefore = heard;
    let done = false;
    try {
      const { events, version: after } = await store(call.path, body, { ...call, signal });
      if (events.length) ledTo.set(after - events.length, after);
      if (events.length && after <= heardBefore) report(new Error(DONE_BEFORE));
      hear(events);
      curl.show("Your last command", { ...call, body });
      done = true;
    } catch (error) {
      refusals++;
      const words = error.code === "stale_version" ? OVERTAKEN : error.unanswered && UNANSWERED;
      const told = words ? new Error(words) : error;
      report(told);
      if (error.unanswered) takeBackOnceAnswered(told);
    }
    await refresh().catch(() => {}); // the poll tries again, and says what is wrong
    return done;
  });

  /**
   * Gives whether it was done. While one command is on its way, the same again is ignored, and
   * another follows it.
   */
  const send = (command, version) => sendInTurn(command, version, refusals);

  return { start, send, read, curl, connection, history, log: log.element, latest: log.latest };
}
