// Where each of one's games stands: for a key in the lobby, and for a player behind its link.

import { answering } from "../common/answers.js";
import { backOff, get, rest } from "../common/api.js";
import { card, chip, fill, h } from "../common/dom.js";
import { report } from "../common/notices.js";
import { listOwned } from "../common/owned.js";
import { capital, listed, spaced } from "../common/words.js";
import { countdown } from "./clock.js";
import { ladders } from "./club.js";
import { matchUp, namesOf, playerNames } from "./names.js";
import { addressOf, ownSide } from "./start.js";

/** @import { Call, Listed } from "./types.js" */
/** @import { Names, Seated } from "./names.js" */
/**
 * @typedef {object} Cell
 * @property {Listed} item
 * @property {HTMLElement} who
 * @property {HTMLElement} state
 * @property {string} [own] The reader's side.
 * @property {Names} [players]
 * @property {Seated[]} [sides] With their names.
 * @property {boolean} [asked] Whether those have been asked for.
 */

const WAIT_S = 25;
const MOST = 200;

/** @type {Map<string, string>} By key: how far its changes have been read. */
const cursors = new Map();

/** @type {(item: Listed, own?: string) => boolean} */
const waitsFor = (item, own) => item.waiting_for.some((id) => id === own);
/** @param {Listed} item */
const due = ({ deadline }) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);

/** @param {number} waiting */
function entitle(waiting) {
  document.title = `${waiting ? `(${waiting}) Your turn` : "Play"} · Gravline`;
}

/**
 * Whose turn it is and until when, or who won.
 * @param {Listed} item
 * @param {Names} names By side.
 * @param {string} [own] The reader's side in it.
 */
export function progress(item, names, own) {
  const { status, turn, waiting_for: awaited, winners, deadline } = item;
  const who = (/** @type {string[]} */ ids) => listed(ids.map((id) => names.get(id)));
  if (status === "deleted") return chip("Deleted");
  if (status === "finished") {
    if (own && winners.includes(own)) return chip("You won", "strong");
    return chip(winners.length ? `${who(winners)} won` : "No winner");
  }
  const others = awaited.length ? `Waiting for ${who(awaited)}` : "Under way";
  return [
    h("span", { class: "faint" }, turn ? `Turn ${turn}` : status === "deploying" && "Deployment"),
    waitsFor(item, own) ? chip("Your turn", "strong") : chip(others),
    deadline && countdown(deadline),
  ];
}

/**
 * Gives a function that draws who plays an item and its progress, always in the same elements. A
 * list has only the ids of sides, so where no player is seated their names are looked up.
 * @param {Call} call
 */
function progressCells(call) {
  const playersOf = playerNames(call);
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  let queue = Promise.resolve();

  /** @param {Listed} item */
  async function sidesOf({ kind, id }) {
    const query = { role: call.credential.variable === "KEY" ? "spectator" : null };
    const view = await get(`${kind}s/${encodeURIComponent(id)}`, { ...call, query });
    return view.sides ?? view.factions;
  }

  /** @type {(cell: Cell) => void} */
  function draw({ item, own, players, sides, who, state }) {
    const names = namesOf(sides ?? item.sides, players);
    fill(who, matchUp(item.sides, names, own));
    fill(state, progress(item, names, own));
  }

  /** @param {Listed} item */
  function newCell(item) {
    /** @type {Cell} */
    const cell = { item, who: h("small"), state: h("span", { class: "progress" }) };
    cells.set(item.id, cell);
    playersOf(item).then((players) => draw(Object.assign(cell, { players })));
    return cell;
  }

  return (/** @type {Listed} */ item, /** @type {string | undefined} */ own) => {
    const cell = Object.assign(cells.get(item.id) ?? newCell(item), { item, own });
    const mentioned = [...item.waiting_for, ...item.winners].filter((id) => id !== own);
    draw(cell);
    if (!cell.asked && item.sides.some(({ id, player }) => !player && mentioned.includes(id))) {
      cell.asked = true;
      // One at a time, so that a long list leaves the browser's connections free.
      queue = queue
        .then(async () => draw(Object.assign(cell, { sides: await sidesOf(item) })))
        .catch(() => {}); // the ids will do
    }
    return [cell.who, cell.state];
  };
}

/**
 * Polls until the view is left, and rests after a failure.
 * @type {(signal: AbortSignal, poll: () => Promise<{retry_after_s?: number}>) => Promise<void>}
 */
async function keepPolling(signal, poll) {
  for (let failures = 0; !signal.aborted; ) {
    try {
      const { retry_after_s: seconds } = await poll();
      failures = 0;
      if (seconds) await rest(seconds);
    } catch (/** @type {any} */ error) {
      report(error);
      if (!error.passing) return;
      await backOff(error, failures++);
    }
  }
}

/**
 * Keeps a key's games, and their ladders, up to date. Those that wait for the host come first.
 * @param {Listed[]} items The newest games.
 * @param {{list: HTMLElement, standings: HTMLElement}} parts
 * @param {Call} call
 */
async function followGames(items, { list, standings }, call) {
  const games = new Map(items.map((item) => [item.id, item]));
  const cell = progressCells(call);
  const newest = items[0]?.created_at ?? "";
  /** @type {Set<string>} */
  const onShow = new Set();
  let arranged = "";

  /** @param {Listed} item */
  function progressOf(item) {
    if (!games.has(item.id)) games.set(item.id, item);
    onShow.add(item.id);
    return cell(games.get(item.id) ?? item, ownSide(item));
  }

  async function arrange() {
    const all = [...games.values()];
    const first = all
      .filter((game) => waitsFor(game, ownSide(game)))
      .sort((a, b) => due(a) - due(b));
    const added = all.filter((game) => game.created_at > newest);
    const order = JSON.stringify([first, added].map((some) => some.map(({ id }) => id)));
    entitle(first.length);
    if (order === arranged) return;
    arranged = order;
    // The old list stays on show until this one is whole.
    const fresh = h("div");
    await listOwned(fresh, "game", /** @type {any} */ ({ addressOf, progress: progressOf, first }));
    if (!call.signal.aborted) fill(list, fresh);
  }

  const rank = () => fill(standings, ladders([...games.values()], call));
  rank();
  await arrange();
  await keepPolling(call.signal, async () => {
    const { secret } = call.credential;
    const query = { cursor: cursors.get(secret), wait: WAIT_S };
    const news = await get("changes", { ...call, query });
    cursors.set(secret, news.next);
    /** @type {Listed[]} */
    const changed = news.items.filter((/** @type {Listed} */ item) => {
      const known = games.get(item.id);
      if (item.status === "deleted") return known;
      return item.kind === "game" && item.version > (known?.version ?? -1);
    });
    for (const item of changed) {
      games.set(item.id, item);
      if (onShow.has(item.id)) progressOf(item);
    }
    if (changed.some(({ ladder, status }) => ladder && status === "finished")) rank();
    await arrange();
    return news;
  });
}

/**
 * The lobby's list. `ask` takes the key, or null.
 * @param {{list: HTMLElement, standings: HTMLElement}} parts
 * @param {AbortSignal} signal
 */
export function hostInbox(parts, signal) {
  let following = new AbortController();
  signal.addEventListener("abort", () => following.abort());
  function clear() {
    following.abort();
    fill(parts.list);
    fill(parts.standings);
  }
  return answering({
    signal,
    load: async (/** @type {Call["credential"] | null} */ credential) =>
      credential && get("games", { credential, signal, query: { limit: MOST } }),
    clear,
    show(page, credential) {
      clear();
      following = new AbortController();
      if (credential) followGames(page.items, parts, { credential, signal: following.signal });
    },
  });
}

/**
 * What a player's link opens.
 * @type {(root: HTMLElement, signal: AbortSignal, credential: Call["credential"], player: string) => Promise<void>}
 */
export async function showInbox(root, signal, credential, player) {
  const call = { credential, signal };
  const [open, past] = [h("div"), h("div", { class: "stack" })];
  const cell = progressCells(call);
  /** @type {string | undefined} */
  let cursor;

  /** @param {Listed} item */
  function row(item) {
    const href = `#${new URLSearchParams({ token: credential.secret, [item.kind]: item.id })}`;
    const name = item.name ?? capital(spaced(item.scenario ?? item.kind));
    const link = h("a", { href, "data-key": item.id }, name);
    return h("li", {}, link, cell(item, item.side));
  }
  const list = (/** @type {Listed[]} */ items) => h("ul", { class: "owned tables" }, items.map(row));

  async function look() {
    const inbox = await get("inbox", { ...call, query: { cursor, wait: cursor && WAIT_S } });
    if (inbox.next === cursor) return inbox;
    /** @type {{items: Listed[]}} */
    const { items } = await get("games", { ...call, query: { limit: MOST } });
    const over = items.filter(({ status }) => status === "finished");
    const nothing = h("p", { class: "faint" }, "Nothing is under way.");
    fill(open, card("Under way", inbox.items.length ? list(inbox.items) : nothing));
    fill(past, ladders(items, call, player), over.length > 0 && card("Finished", list(over)));
    entitle(inbox.items.filter((/** @type {Listed} */ item) => waitsFor(item, item.side)).length);
    cursor = inbox.next;
    return inbox;
  }

  const [me] = await Promise.all([get(`players/${encodeURIComponent(player)}`, call), look()]);
  const heading = h("h1", {}, `${me.name ?? player}'s games`);
  fill(root, h("div", { class: "stack seats" }, heading, open, past));
  keepPolling(signal, look);
}
