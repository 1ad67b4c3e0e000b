// One kind of stored document, for the draft: choose one to open or delete, and save the draft's.

import { answering } from "../common/answers.js";
import { post, remove, store } from "../common/api.js";
import { button, field, h, options } from "../common/dom.js";
import { storedKey } from "../common/keys.js";
import { confirmed } from "../common/notices.js";
import { digest } from "./draft.js";
import { holds, isBuiltIn, listAll, note, revisionOf } from "./library.js";
import { documentOf, fetched } from "./opening.js";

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
  const latestRevision = (id) =>
    fetched(kind, id).then(
      ({ revision }) => revision,
      (error) => (error.status === 404 ? null : Promise.reject(error)),
    );

  /** @returns {Promise<string>} its id */
  async function keep(asCopy = false) {
    const credential = await bench.credential();
    const [was, held] = [draft.ids[kind], structuredClone(part())];
    const id = asCopy ? undefined : ownId();
    const body = kind === "scenarios" ? documentOf(draft) : held;
    if (id && unchanged() && (await latestRevision(id)) === revisionOf(id)) return id;
    const stored =
      (id && (await overwrite(id, body, credential))) || (await store(kind, body, { credential }));
    note(stored, held);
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

  /** For a map or chart, which Sight and other scenarios can use once it is stored by itself. */
  function saver() {
    const look = async () => {
      const asked = new URLSearchParams();
      for (const [name, shelf] of Object.entries({
        map: bench.shelves.maps,
        chart: bench.shelves.charts,
      }))
        asked.set(name, await shelf.id());
      if (!signal.aborted) location.hash = `sight&${asked}`;
    };
    return h(
      "div",
      { class: "row" },
      button(`Save the ${noun}`, () => save().then(() => bench.remark(`The ${noun} is saved.`))),
      button("Save and try in Sight", look),
    );
  }

  const id = async () => {
    const known = draft.ids[kind];
    return known && isBuiltIn(known) && unchanged() ? known : save();
  };

  return { picker, saver, save, id, refresh, unchanged, ownId };
}
