// Players, their inboxes, standings and rematches.

import { answering } from "../common/answers.js";
import { backOff, get, rest, store } from "../common/api.js";
import { copyButton } from "../common/curl.js";
import { button, card, chip, field, fill, form, h } from "../common/dom.js";
import { keepToken } from "../common/links.js";
import { inAddress, recall, remember } from "../common/memory.js";
import { clearProblem, confirmed, report } from "../common/notices.js";
import { capital, listed, named, spaced } from "../common/words.js";
import { countdown } from "./clock.js";

/** @import { Seat, View } from "./types.js" */
/** @typedef {{credential: object, signal: AbortSignal}} Call */

const WAIT_S = 25;
const MOST = 200;

/**
 * Whose turn it is and until when, or who won.
 * @param {any} item As a list gives it.
 * @param {string} [own] The reader's side in it.
 */
export function progress({ status, sides, waiting_for: awaited, winners, deadline }, own) {
  const who = (/** @type {string[]} */ ids) =>
    listed(
      ids.map(
        (id) =>
          sides.find((/** @type {any} */ side) => side.id === id)?.player ?? capital(spaced(id)),
      ),
    );
  if (status === "finished") {
    if (winners.includes(own)) return chip("You won", "strong");
    return chip(winners.length ? `${who(winners)} won` : "No winner");
  }
  const others = awaited.length ? `Waiting for ${who(awaited)}` : "Under way";
  return [
    awaited.includes(own) ? chip("Your turn", "strong") : chip(others),
    deadline && countdown(deadline),
  ];
}

/** @type {(ladder: string, call: Call) => HTMLElement} */
export function standings(ladder, call) {
  const table = h("div");
  /** @type {(tag: string, cells: unknown[]) => HTMLElement} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const line = (/** @type {any} */ { name, player, rating, wins, draws, losses }) =>
    row("td", [name ?? player, rating.toFixed(1), wins, draws, losses]);
  const answers = answering({
    signal: call.signal,
    load: () => get("standings", { ...call, query: { ladder } }),
    clear: () => fill(table),
    show: ({ items }) =>
      fill(
        table,
        items.length
          ? h(
              "table",
              { class: "standings" },
              row("th", ["Player", "Rating", "Won", "Drew", "Lost"]),
              items.map(line),
            )
          : h("p", { class: "faint" }, "No game between its players has ended yet."),
      ),
  });
  answers.ask(null);
  return card(`Standings of ${ladder}`, table, answers.notice);
}

/** @type {(items: {ladder?: string}[], call: Call) => HTMLElement[]} */
export const ladders = (items, call) =>
  [...new Set(items.flatMap(({ ladder }) => ladder ?? []))].map((each) => standings(each, call));

/**
 * What a player's link opens.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{secret: string}} credential
 * @param {string} player
 */
export async function showInbox(root, signal, credential, player) {
  const call = { credential, signal };
  const [open, past] = [h("div"), h("div", { class: "stack" })];
  /** @param {any} item */
  function row(item) {
    const href = `#${new URLSearchParams({ token: credential.secret, [item.kind]: item.id })}`;
    const name = item.name ?? capital(spaced(item.scenario ?? item.kind));
    return h("li", {}, h("a", { href }, name), progress(item, item.side));
  }
  const list = (/** @type {any[]} */ items) => h("ul", { class: "owned" }, items.map(row));

  /** @param {string} [cursor] */
  async function look(cursor) {
    const inbox = await get("inbox", { ...call, query: { cursor, wait: cursor && WAIT_S } });
    if (inbox.next === cursor) return inbox;
    const { items } = await get("games", { ...call, query: { limit: MOST } });
    const over = items.filter((/** @type {any} */ { status }) => status === "finished");
    const nothing = h("p", { class: "faint" }, "Nothing is under way.");
    fill(open, card("Under way", inbox.items.length ? list(inbox.items) : nothing));
    fill(past, ladders(items, call), over.length > 0 && card("Finished", list(over)));
    return inbox;
  }

  /** @param {string} cursor */
  async function follow(cursor) {
    for (let failures = 0; !signal.aborted;) {
      try {
        const { next, retry_after_s: seconds } = await look(cursor);
        [cursor, failures] = [next, 0];
        if (seconds) await rest(seconds);
      } catch (/** @type {any} */ error) {
        report(error);
        if (!error.passing) return;
        await backOff(error, failures++);
      }
    }
  }

  const { next } = await look();
  fill(root, h("div", { class: "stack seats" }, h("h1", {}, `${player}'s games`), open, past));
  follow(next);
}

/**
 * The key's players. Each has one link for all its games, which the service shows only once.
 * @param {Call} call
 */
export function playersCard(call) {
  const list = h("ul", { class: "owned" });
  const name = h("input", { required: true, autocomplete: "off" });
  /** @type {Map<string, string>} */
  const tokens = new Map();

  /** @param {Promise<{id: string, token: string}>} made */
  async function showLink(made) {
    clearProblem();
    const { id, token } = await made;
    tokens.set(id, token);
    await players.ask(null);
  }

  async function add() {
    const typed = name.value.trim();
    const id = typed
      .toLowerCase()
      .replaceAll(/[^a-z0-9]+/g, "-")
      .replaceAll(/^-|-$/g, "");
    const body = { id: id || `player-${list.children.length + 1}`, name: typed };
    await showLink(store("players", body, call));
    name.value = "";
  }

  /** @param {{id: string}} player */
  function row(player) {
    const token = tokens.get(player.id);
    const href = token && new URL(`#token=${token}`, document.baseURI).href;
    const label = `the link for ${named(player)}`;
    const link = href && h("a", { href, target: "_blank", "aria-label": `Open ${label}` }, href);
    const replace = async () =>
      (await confirmed(`Replace ${label}? The old one stops working at once.`, "Replace")) &&
      showLink(store(`players/${encodeURIComponent(player.id)}/token`, {}, call));
    return h(
      "li",
      {},
      h("b", {}, named(player)),
      link
        ? [link, copyButton(link, label)]
        : button("New link", replace, { class: "small", "aria-label": `Replace ${label}` }),
    );
  }

  const players = answering({
    signal: call.signal,
    load: () => allPlayers(call),
    clear: () => fill(list),
    show: (items) => fill(list, items.map(row)),
  });
  const fold = h(
    "details",
    { class: "card fold players", ontoggle: () => fold.open && players.ask(null) },
    h("summary", {}, "Your players"),
    h("p", { class: "faint" }, "A player has one link for all its games. Seat it with Set up."),
    list,
    players.notice,
    form({ class: "row" }, add, field("Player's name", name), h("button", {}, "Add the player")),
  );
  return fold;
}

/** @param {Call} call */
export async function allPlayers(call) {
  /** @type {{id: string}[]} */
  const players = [];
  for (let cursor; cursor !== null;) {
    /** @type {{items: {id: string}[], next: string | null}} */
    const page = await get("players", { ...call, query: { cursor, limit: MOST } });
    players.push(...page.items);
    cursor = page.next;
  }
  return players;
}

/**
 * Asks for a game's rematch, or accepts it, and opens it in the same part.
 * @param {Seat} seat
 * @param {View} view
 */
export async function rematch({ path, credential, query }, view) {
  const { id, side, token } = await store(`${path}/rematch`, {}, { credential, query });
  const part = side ? { side } : { role: "referee" };
  if (credential.variable === "KEY") {
    keepToken(id, { role: "side", ...part, token });
    remember(`own side ${id}`, side, { lasting: true });
    location.hash = String(new URLSearchParams(Object.entries({ game: id, ...part })));
  } else if (recall("player") === credential.secret && inAddress().get("game") === view.id) {
    location.hash = String(new URLSearchParams({ token: credential.secret, game: id }));
  } else {
    location.hash = String(new URLSearchParams({ token }));
  }
}
