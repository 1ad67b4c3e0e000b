// One kind of stored document, for the draft: choose one to open or delete, and save the draft's.

import { answering } from "../common/answers.js";
import { post, remove, store } from "../common/api.js";
import { button, field, h, options } from "../common/dom.js";
import { storedKey } from "../common/keys.js";
import { confirmed } from "../common/notices.js";
import { chosenFrom } from "./asking.js";
import { digest } from "./draft.js";
import { holds, isBuiltIn, listAll, note, noteSpare, revisionOf } from "./library.js";
import { bare, documentOf, fetched, UNTITLED } from "./opening.js";

/** @import { Kind } from "./draft.js" */
/** @import { Bench } from "./types.js" */

/**
 * @param {Bench} bench
 * @param {Kind} kind
 * @param {(id: string) => Promise<unknown>} open
 * @returns {import("./types.js").Shelf}
 */
export function createShelf(bench, kind, open) {
  const { draft, signal } = bench;
  const noun = kind.slice(0, -1);
  /** @type {import("./library.js").Summary[]} */
  let items = [];
  let chosen = "";

  const part = () => draft.parts[kind];
  const ownId = () => [draft.ids[kind]].find((id) => id && !isBuiltIn(id));
  const unchanged = () => holds(draft.ids[kind], part());

  const list = answering({
    signal,
    waiting: `Loading the ${kind}…`,
    load: (_, asking) => listAll(kind, asking),
    show: (all) => ((items = all), bench.redraw()),
    clear() {},
  });
  const refresh = () => list.ask(null);

  /**
   * Gives null if there is nothing to write over.
   * @type {(id: string, body: object, credential: object) => Promise<any>}
   */
  async function overwrite(id, body, credential) {
    /** @param {string} name */
    const put = (name) => post(`${kind}/${name}`, body, { method: "PUT", credential });
    try {
      return await put(`${id}@${revisionOf(id)}`);
    } catch (/** @type {any} */ error) {
      if (error.status === 404) return null; // deleted, or another key's
      if (error.status !== 412) throw error;
    }
    const question = `This ${noun} has been saved from somewhere else since you opened it. Write over that?`;
    if (await confirmed(question, "Write over it")) return put(id);
    throw new DOMException("Not saved", "AbortError");
  }

  /** @param {string} id */
  const latest = (id) =>
    fetched(kind, id).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

  /**
   * The stored document to write over, if any. Neither a new name nor one that is taken is
   * settled unasked.
   * @type {(name?: string) => Promise<{id: string, revision: number} | null>}
   */
  async function target(name = UNTITLED) {
    const id = ownId();
    const own = id ? await latest(id) : null;
    if (own && [name, UNTITLED].includes(own.name)) return own;
    if (own) {
      const question = `This ${noun} is stored as ${own.name}. Keep that, and save ${name} as a copy?`;
      const answer = await chosenFrom(question, "Write over it", "Save a copy");
      return answer === "Save a copy" ? null : own;
    }
    const twin = (await listAll(kind, signal)).find((each) => !each.built_in && each.name === name);
    const question = `You already have a ${noun} named ${name}.`;
    if (!twin || (await chosenFrom(question, "Write over it", "Keep both")) === "Keep both")
      return null;
    const other = await latest(twin.id);
    if (other) note(other, bare(other));
    return other;
  }

  /** @returns {Promise<string>} its id */
  async function keep(asCopy = false) {
    bench.requireValid();
    const credential = await bench.credential();
    const [was, held] = [draft.ids[kind], structuredClone(part())];
    const body = kind === "scenarios" ? documentOf(draft) : held;
    const old = asCopy ? null : await target(held.name);
    const same = old && holds(old.id, held) && old.revision === revisionOf(old.id);
    const stored = same
      ? old
      : (old && (await overwrite(old.id, body, credential))) ||
        (await store(kind, body, { credential }));
    note(stored, held);
    noteSpare(...("sides" in held ? [held.map, held.chart] : [held]));
    if (draft.ids[kind] === was) draft.storedAs(kind, stored.id);
    refresh();
    return stored.id;
  }

  const save = (asCopy = false) =>
    bench.run(`Saving the ${noun}…`, () => keep(asCopy), digest(part()), asCopy);

  /** @param {import("./library.js").Summary} item */
  async function discard({ id, name }) {
    if (!(await confirmed(`Delete the stored ${noun} ${name} for good?`, "Delete"))) return;
    await bench.run("Deleting…", () => remove(`${kind}/${id}`, { credential: storedKey() }), id);
    if (draft.ids[kind] === id) draft.storedAs(kind, undefined);
    await refresh();
  }

  /** @param {string} label */
  function picker(label) {
    const item =
      items.find(({ id }) => id === chosen) ??
      items.find(({ id }) => id === draft.ids[kind]) ??
      items[0];
    if (!item) return list.notice;
    /** @type {(label: string, builtIn: boolean) => unknown} */
    const group = (label, builtIn) => {
      const pairs = items
        .filter((each) => each.built_in === builtIn)
        .map(({ id, name }) => [id, name]);
      return pairs.length > 0 && h("optgroup", { label }, options(pairs, item.id));
    };
    const select = h(
      "select",
      { "data-key": label },
      group("Yours", false),
      group("Built in", true),
    );
    select.onchange = () => ((chosen = select.value), bench.redraw());
    /** @type {(verb: string, act: () => unknown) => HTMLElement} */
    const action = (verb, act) =>
      button(verb, act, { "aria-label": `${verb} the ${noun}`, "data-key": `${verb} ${noun}` });
    return [
      h(
        "div",
        { class: "row ends picker" },
        field(label, select),
        action("Open", () => bench.run("Opening…", () => open(item.id), item.id)),
        !item.built_in && action("Delete", () => discard(item)),
      ),
      list.notice,
    ];
  }

  /** For a map or chart, which other scenarios can use once it is stored by itself. */
  function saver() {
    const look = () => {
      bench.requireValid();
      location.hash = "sight&map=draft&chart=draft&ruleset=draft";
    };
    return h(
      "div",
      { class: "row" },
      button(`Save the ${noun}`, () => save().then(() => bench.remark(`The ${noun} is saved.`))),
      button("Try it in Sight", look),
    );
  }

  const id = async () => {
    const known = draft.ids[kind];
    return known && isBuiltIn(known) && unchanged() ? known : save();
  };

  return { picker, saver, save, id, refresh, unchanged, ownId };
}
