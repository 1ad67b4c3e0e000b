// Players, standings and rematches.

import { answering } from "../common/answers.js";
import { get, store } from "../common/api.js";
import { copyButton } from "../common/curl.js";
import { button, card, field, fill, form, h } from "../common/dom.js";
import { keepToken } from "../common/links.js";
import { inAddress, recall } from "../common/memory.js";
import { clearProblem, confirmed } from "../common/notices.js";
import { named } from "../common/words.js";
import { keepOwnSide } from "./start.js";

/** @import { Call, Seat, View } from "./types.js" */

const MOST = 200;

/** @type {(ladder: string, call: Call, reader?: string) => HTMLElement} */
function standings(ladder, call, reader) {
  const table = h("div");
  /** @type {(tag: string, cells: unknown[], own?: boolean) => HTMLElement} */
  const row = (tag, cells, own) =>
    h(
      "tr",
      { "aria-current": own || null },
      cells.map((cell) => h(tag, {}, cell)),
    );
  /** @type {(standing: any, place: number) => HTMLElement} */
  const line = ({ name, player, rating, wins, draws, losses }, place) =>
    row("td", [place + 1, name ?? player, rating.toFixed(1), wins, draws, losses], player === reader);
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
              row("th", ["#", "Player", "Rating", "Won", "Drew", "Lost"]),
              items.map(line),
            )
          : h("p", { class: "faint" }, "No game between its players has ended yet."),
      ),
  });
  answers.ask(null);
  return card(`Standings of ${ladder}`, table, answers.notice);
}

/** @type {(items: {ladder?: string}[], call: Call, reader?: string) => HTMLElement[]} */
export const ladders = (items, call, reader) =>
  [...new Set(items.flatMap(({ ladder }) => ladder ?? []))].map((each) =>
    standings(each, call, reader),
  );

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
    keepOwnSide(id, side);
    location.hash = String(new URLSearchParams(Object.entries({ game: id, ...part })));
  } else if (recall("player") === credential.secret && inAddress().get("game") === view.id) {
    location.hash = String(new URLSearchParams({ token: credential.secret, game: id }));
  } else {
    location.hash = String(new URLSearchParams({ token }));
  }
}
