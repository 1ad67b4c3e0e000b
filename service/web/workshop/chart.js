// The step that edits the chart: what each of the map's words does to sight, fire and movement.

import { swatch } from "../board/ground.js";
import { BARE } from "../board/looks.js";
import { button, card, h } from "../common/dom.js";
import { listed, spaced } from "../common/words.js";
import { keysOf, unknownWords } from "./terrain.js";

/** @import { Bench, Step, Terrain } from "./types.js" */

const VALUE = { min: 0, max: 99 };
const LINES = [
  ["slope", "Slopes from eye to eye"],
  ["steps", "Keeps to the higher eye"],
];

/** @type {(bench: Bench) => Step} */
export function chartStep(bench) {
  const { draft, fields } = bench;
  const shelf = bench.shelves.charts;
  /** @type {Terrain | undefined} A new row is shown unfolded, since it needs its words. */
  let added;

  /** @type {(row: Terrain, of: string, name: string) => HTMLElement} */
  function byClass(row, of, name) {
    const barred = row.impassable_to ?? [];
    const onchange = () =>
      draft.change(`the change to ${of}`, () => {
        row.impassable_to = barred.includes(name)
          ? barred.filter((each) => each !== name)
          : [...barred, name];
      });
    const words = `${of} is closed to ${spaced(name)}`;
    const box = {
      type: "checkbox",
      checked: barred.includes(name),
      "aria-label": words,
      "data-key": words,
      onchange,
    };
    return h(
      "div",
      { class: "by-class" },
      fields.number(
        { label: `Move for ${spaced(name)}`, of, holder: row, within: "move_by_class", name },
        VALUE,
      ),
      h("label", { class: "check" }, h("input", box), "Closed"),
    );
  }

  /** @type {(row: Terrain, n: number, rows: Terrain[]) => HTMLElement} */
  function terrain(row, n, rows) {
    const of = `terrain ${n + 1}`;
    /** @type {(label: string, name: string) => import("./fields.js").Bound} */
    const bound = (label, name) => ({ label, of, holder: row, name });
    const remove = () =>
      draft.change(`the removal of ${row.name ?? row.keys[0]}`, () => void rows.splice(n, 1));
    const fold = h(
      "details",
      { open: row === added },
      h("summary", { "data-key": `fold of ${of}` }, "Words, roads and barriers"),
      fields.words(bound("Words on the map", "keys"), { required: true, pattern: ".*[^\\s,+].*" }),
      h(
        "div",
        { class: "row" },
        fields.check(bound("Road", "road")),
        fields.check(bound("Impassable", "impassable")),
        fields.check(bound("Hides at any height", "murk")),
      ),
      bench.ruleset.classes.map(({ id }) => byClass(row, of, id)),
      rows.length > 1 &&
        button("Remove this terrain", remove, { class: "small", "aria-label": `Remove ${of}` }),
    );
    return h(
      "li",
      {},
      fields.text(bound("Name", "name"), { placeholder: row.keys[0] }),
      h(
        "span",
        { class: "symbols" },
        row.keys.slice(0, 3).map((key) => swatch(bench.looks.get(key) ?? BARE)),
      ),
      h(
        "div",
        { class: "abreast" },
        fields.number(bound("Detect", "detect"), { ...VALUE, required: true }),
        fields.number(bound("Defense", "defense"), { ...VALUE, placeholder: "same" }),
        fields.number(bound("Move", "move"), { ...VALUE, placeholder: 1 }),
        fields.number(bound("Height", "height"), { ...VALUE, placeholder: 2 }),
      ),
      fold,
    );
  }

  function add() {
    draft.change("the new terrain", ({ chart }) => {
      const taken = keysOf(chart);
      let n = chart.terrain.length + 1;
      while (taken.includes(`terrain-${n}`)) n++;
      chart.terrain.push((added = { keys: [`terrain-${n}`], detect: 0 }));
    });
  }

  function draw() {
    const { chart } = draft.scenario;
    /** @type {(label: string, name: string, placeholder: unknown) => HTMLElement} */
    const climb = (label, name, placeholder) =>
      fields.number({ label, holder: chart, within: "climb", name }, { ...VALUE, placeholder });
    return [
      card("Start from a chart", shelf.picker("Stored chart")),
      card(
        "This chart",
        fields.text({ label: "Chart's name", holder: chart, name: "name" }),
        h(
          "p",
          { class: "faint" },
          "Detect adds up along a line of sight. Defense shields a unit in the hex, and move is the cost to enter it. A line that passes over its height ignores it.",
        ),
        h("ol", { class: "terrains" }, chart.terrain.map(terrain)),
        button("Add a terrain", add),
        fields.words({ label: "Words with no effect", holder: chart, name: "ignore" }),
        shelf.saver(),
      ),
      card(
        "Hills",
        h(
          "div",
          { class: "abreast" },
          climb("Cost per level up", "up", 1),
          climb("Cost per level down", "down", 0),
          climb("Steepest step", "most", "any"),
        ),
        fields.choice(
          { label: "A line of sight", holder: chart, within: "sight", name: "line" },
          LINES,
        ),
      ),
    ];
  }
  return { draw };
}

/**
 * Offers to mend a chart that lacks some of the map's words.
 * @param {import("./draft.js").Draft} draft
 */
export function missingWords(draft) {
  const words = unknownWords(draft.scenario.map, draft.scenario.chart);
  const some = words.length > 6 ? [...words.slice(0, 5), `${words.length - 5} more`] : words;
  const add = () =>
    draft.change("the new terrain", ({ chart }) => {
      chart.terrain.push(...words.map((word) => ({ keys: [word], detect: 0 })));
      return "Give the new terrain its values under Chart.";
    });
  return (
    words.length > 0 &&
    h(
      "p",
      { class: "caution row" },
      `The chart does not know ${listed(some)}.`,
      button("Add to the chart", add, { class: "small" }),
    )
  );
}
