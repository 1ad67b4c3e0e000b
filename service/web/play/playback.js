// Plays out the enemy's doings step by step. It uses only the events that this caller was shown.

import { pause } from "../common/api.js";
import { button, fill, h } from "../common/dom.js";
import { drawNews, drawUnits } from "./picture.js";
import { report } from "./report.js";
import { unitOf } from "./units.js";

const HEX_S = 0.18;
/** @type {Record<string, number>} The events that are steps, and the seconds that each stays. */
const STEP_S = {
  moved: 0.5,
  retreated: 1,
  spotted: 0.8,
  contact_lost: 0.8,
  unit_harmed: 1.2,
  fired: 2,
  fired_on: 1.6,
  blast: 1.6,
  malfunction: 1.6,
};

/**
 * Whether it happened at someone else's bidding. A referee may have given any person's order.
 * @param {any} view
 * @param {any} event
 */
function foreign(view, event) {
  if (event.type === "fired_on" || event.type === "blast") return true;
  if (event.type !== "moved" && event.type !== "fired") return false;
  const side = event.side ?? unitOf(view, event.unit)?.side;
  if (view.side || view.role === "spectator") return side !== view.side;
  return view.sides.some((/** @type {any} */ each) => each.id === side && each.computer);
}

/**
 * @param {any} view
 * @param {string} id
 * @param {object} values
 */
const withUnit = (view, id, values) => ({
  ...view,
  units: view.units.map((/** @type {any} */ unit) =>
    unit.id === id ? { ...unit, ...values } : unit,
  ),
});

/**
 * The units as they were before an event.
 * @param {any} view
 * @param {any} event
 */
function before(view, event) {
  /** @type {(units: any[], gone: any[]) => any[]} */
  const without = (units, gone) => units.filter(({ id }) => !gone.some((each) => each.id === id));
  switch (event.type) {
    case "moved":
    case "retreated":
      return withUnit(view, event.unit, { hex: event.from });
    case "fired":
    case "fired_on":
      return event.hit ? withUnit(view, event.target, { status: "active" }) : view;
    case "spotted":
      return { ...view, units: without(view.units, event.units) };
    case "unit_arrived":
      return { ...view, units: without(view.units, [event.unit]) };
    case "contact_lost": {
      /** @type {object[]} */
      const lost = event.last_seen;
      const seen = lost.map((unit) => ({ ...unit, status: "active" }));
      const units = [...without(view.units, lost), ...seen];
      return { ...view, units, last_seen: without(view.last_seen, lost) };
    }
    default:
      return view;
  }
}

/**
 * Each step, with the view just after it. What was taken back cannot be followed backwards.
 * @param {any} view As the last of the events left it.
 * @param {any[]} events
 */
function stepsOf(view, events) {
  const steps = [];
  for (const event of [...events].reverse()) {
    if (event.type === "undone") break;
    if (event.type in STEP_S) steps.unshift({ event, view });
    view = before(view, event);
  }
  return steps;
}

/**
 * The steps from the end of this side's last turn to the start of its next.
 * @param {any} view
 * @param {any[]} log
 */
export function enemyTurn(view, log) {
  const turns = log.filter(({ type }) => type === "turn_started");
  const own = (/** @type {any} */ turn) => turn?.active_side === view.side;
  const start = turns.filter((turn, n) => !own(turn) && (!n || own(turns[n - 1]))).at(-1);
  if (!view.side || !start) return [];
  const end = turns.find((turn) => turn.seq > start.seq && own(turn))?.seq ?? Infinity;
  const since = log.filter(({ seq }) => seq > start.seq);
  return stepsOf(view, since).filter(({ event }) => event.seq < end);
}

/**
 * @param {any} view
 * @param {any[]} events
 * @param {any} earlier The view before them.
 */
export function newSteps(view, events, earlier) {
  let active = earlier?.active_side;
  const answered = earlier?.pending?.waiting_for === view.side;
  // In another side's turn, one's own units sight and react with no order.
  const unbidden = events.some((event) => {
    if (event.type === "turn_started") active = event.active_side;
    return view.side && active && active !== view.side && !answered && event.type in STEP_S;
  });
  return unbidden || events.some((event) => foreign(view, event)) ? stepsOf(view, events) : [];
}

/**
 * @param {any} board
 * @param {AbortSignal} signal
 */
export function playback(board, signal) {
  const caption = h("div", { class: "report" });
  const count = h("small");
  const element = h(
    "section",
    { class: "playback", "aria-label": "Step by step", hidden: true },
    caption,
    h("div", {}, button("Skip", skip), count),
  );
  let playing = new AbortController();
  signal.addEventListener("abort", skip);

  function skip() {
    playing.abort();
  }

  /** @param {{event: any, view: any}[]} steps */
  async function play(steps) {
    skip();
    const mine = (playing = new AbortController()).signal;
    const skipped = new Promise((resolve) => mine.addEventListener("abort", resolve));
    const stay = (/** @type {number} */ seconds) => Promise.race([pause(seconds), skipped]);
    const walks = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const [n, { event, view }] of steps.entries()) {
      if (mine.aborted || signal.aborted || document.hidden) break;
      element.hidden = false;
      count.textContent = `${n + 1} of ${steps.length}`;
      fill(caption, report(event));
      drawNews(board, view, [event]);
      for (const hex of walks && event.type === "moved" ? [event.from, ...event.path] : []) {
        drawUnits(board, withUnit(view, event.unit, { hex }));
        board.reveal(hex);
        await stay(HEX_S);
        if (mine.aborted) break;
      }
      if (mine.aborted) break;
      const place =
        event.to ?? event.hex ?? event.hexes?.[0] ?? (event.units ?? event.last_seen)?.[0].hex;
      drawUnits(board, view);
      if (place) board.reveal(place);
      await stay(STEP_S[event.type]);
    }
    if (mine === playing.signal) element.hidden = true;
  }

  return { element, play, skip, running: () => !element.hidden };
}
