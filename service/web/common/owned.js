// The games, battles or campaigns that a key owns, a page at a time.

import { answering } from "./answers.js";
import { get, remove } from "./api.js";
import { button, card, chip, fill, h } from "./dom.js";
import { storedKey } from "./keys.js";
import { confirmed, say } from "./notices.js";

const PAGE = 10;

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} status
 * @property {string} created_at
 * @property {string} [name]
 * @property {string} [external_id]
 * @property {any} [meta]
 */

/** @type {WeakMap<Element, AbortController>} */
const filling = new WeakMap();

const nameOf = (/** @type {Item} */ item) =>
  String(item.meta?.title ?? item.name ?? item.external_id ?? item.id);
const when = (/** @type {string} */ at) =>
  new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * Fills `element` with them, newest first. By default they open as the referee.
 * @param {HTMLElement} element
 * @param {string} kind
 * @param {object} [how]
 * @param {(item: Item) => string} [how.addressOf]
 * @param {(item: Item) => unknown} [how.progress] Says where one stands.
 * @param {Item[]} [how.first] These come before the others.
 */
export async function listOwned(
  element,
  kind,
  {
    addressOf = ({ id }) => `#${kind}=${encodeURIComponent(id)}`,
    progress = ({ status }) => chip(status),
    first = [],
  } = {},
) {
  const credential = storedKey();
  const mine = new AbortController();
  filling.get(element)?.abort();
  filling.set(element, mine);
  addEventListener("hashchange", () => mine.abort(), { signal: mine.signal });
  /** @type {Item[]} */
  let items = [...first];
  /** @type {string | null} */
  let next = null;

  const pages = answering({
    signal: mine.signal,
    waiting: `Loading your ${kind}s…`,
    load: (/** @type {string | null} */ cursor, signal) =>
      get(`${kind}s`, { credential, signal, query: { limit: PAGE, cursor } }),
    clear: draw,
    show(page) {
      const known = new Set(items.map(({ id }) => id));
      items.push(...page.items.filter((/** @type {Item} */ { id }) => !known.has(id)));
      next = page.next;
      draw();
    },
  });

  /** @param {Item} item */
  async function discard(item) {
    const question = `Delete ${nameOf(item)} for good? Its links stop working.`;
    if (!(await confirmed(question, "Delete"))) return;
    await remove(`${kind}s/${encodeURIComponent(item.id)}`, { credential }).catch((error) => {
      if (error.status !== 404) throw error;
    });
    items = items.filter((each) => each !== item);
    draw();
    say(`${nameOf(item)} is deleted.`);
  }

  const row = (/** @type {Item} */ item) =>
    h(
      "li",
      {},
      h("a", { href: addressOf(item) }, nameOf(item)),
      h("small", { class: "begun" }, when(item.created_at)),
      progress(item),
      button("Delete", () => discard(item), {
        class: "small",
        "aria-label": `Delete ${nameOf(item)}`,
        "data-key": `delete ${item.id}`,
      }),
    );

  function draw() {
    fill(
      element,
      items.length || next
        ? card(
            `Your ${kind}s`,
            h("ul", { class: "owned tables" }, items.map(row)),
            pages.notice,
            next && button(`Show older ${kind}s`, () => pages.ask(next), { class: "small" }),
          )
        : pages.notice,
    );
  }

  fill(element);
  if (credential) await pages.ask(null);
}
