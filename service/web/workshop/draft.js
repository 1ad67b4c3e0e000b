// The scenario being made. Every change is kept in the browser at once, and can be undone.

import { recall, remember } from "../common/memory.js";

/** @import { Scenario } from "./types.js" */

/**
 * @typedef {"scenarios" | "maps" | "charts"} Kind
 * @typedef {Partial<Record<Kind, string>>} Ids The stored documents that the draft's parts came from.
 * @typedef {(scenario: Scenario, ids: Ids) => string | void} Edit It may give a remark to show.
 */

/** @type {Kind[]} */
const KINDS = ["scenarios", "maps", "charts"];
const NAME = "workshop draft";
const MOST_UNDONE = 100;

/**
 * Tells whether a document is as it was, without keeping a copy.
 * @param {unknown} document
 */
export function digest(document) {
  const text = JSON.stringify(document);
  let hash = 0;
  for (let n = 0; n < text.length; n++) hash = Math.imul(hash ^ text.charCodeAt(n), 16777619);
  return `${text.length} ${hash}`;
}

/** @returns {Scenario | undefined} */
export const keptScenario = () => recall(NAME)?.scenario;

export class Draft {
  /** @type {{what: string, before: string, ids: Ids}[]} `ids` are those to put back with it. */
  #past = [];
  #typing = "";
  /** @type {Scenario} */
  scenario;
  /** @type {Ids} */
  ids;
  /** False where the browser refuses to store it. */
  kept = true;
  /** @type {(news: {typed?: boolean, remark?: string | void}) => void} */
  changed = () => {};

  /** @param {{scenario: Scenario, ids: Ids}} state */
  constructor({ scenario, ids }) {
    this.scenario = scenario;
    this.ids = ids;
    // Otherwise a second tab would write its older draft over this one.
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(NAME) || !recall(NAME)) return;
      Object.assign(this, recall(NAME));
      this.#past = [];
      this.changed({});
    });
    this.#keep();
  }

  static recalled() {
    return recall(NAME) && new Draft(recall(NAME));
  }

  get parts() {
    return { scenarios: this.scenario, maps: this.scenario.map, charts: this.scenario.chart };
  }

  /** What `undo` would take back. */
  get last() {
    return this.#past.at(-1)?.what;
  }

  /** @type {(what: string, edit: Edit) => void} */
  change(what, edit) {
    const [step, parts, ids] = [this.#mark(what), this.parts, { ...this.ids }];
    const remark = edit(this.scenario, this.ids);
    // A part that was only edited is still the same stored document, even if it is saved later.
    for (const kind of KINDS) if (this.parts[kind] !== parts[kind]) step.ids[kind] = ids[kind];
    this.#keep();
    this.changed({ remark });
  }

  /** @type {(what: string, edit: Edit) => void} A run of keys in one field is undone as one. */
  type(what, edit) {
    if (what !== this.#typing) this.#mark(what);
    this.#typing = what;
    edit(this.scenario, this.ids);
    this.#keep();
    this.changed({ typed: true });
  }

  /** @type {(what: string, scenario: Scenario, ids: Ids) => void} */
  replace(what, scenario, ids) {
    this.change(what, () => void Object.assign(this, { scenario, ids }));
  }

  /** @type {(kind: Kind, id: string | undefined) => void} */
  storedAs(kind, id) {
    this.ids[kind] = id;
    this.#keep();
    this.changed({});
  }

  undo() {
    const step = this.#past.pop();
    if (!step) return;
    this.#typing = "";
    this.scenario = JSON.parse(step.before);
    Object.assign(this.ids, step.ids);
    this.#keep();
    this.changed({ remark: `Took back ${step.what}.` });
  }

  /** @param {string} what */
  #mark(what) {
    /** @type {Ids} */
    const ids = {};
    const step = { what, before: JSON.stringify(this.scenario), ids };
    this.#past = [...this.#past, step].slice(-MOST_UNDONE);
    this.#typing = "";
    return step;
  }

  #keep() {
    this.kept = remember(NAME, { scenario: this.scenario, ids: this.ids }, { lasting: true });
  }
}
