// Reading a map file: its words are matched to terrain beside a preview. Nothing is stored.

import { Grid } from "../board/grid.js";
import { swatch } from "../board/ground.js";
import { BARE } from "../board/looks.js";
import { button, card, chip, field, h, options, toggles } from "../common/dom.js";
import { answering } from "../common/answers.js";
import { hexes } from "../common/words.js";
import { mayDrop } from "./asking.js";
import { takeMap } from "./opening.js";
import { inPageWords } from "./refusals.js";
import { keepUpload, surveyor } from "./survey.js";
import { HOLE, keysOf, sizeOf, terrainWords, unknownWords } from "./terrain.js";

/** @import { Reading, Survey, Upload, Word } from "./survey.js" */
/** @import { Bench, Cell, Step } from "./types.js" */

export const LAYOUTS = [
  ["odd-r", "odd-r: odd rows indented"],
  ["even-r", "even-r: even rows indented"],
  ["odd-q", "odd-q: odd columns lower"],
  ["even-q", "even-q: even columns lower"],
];

const PREVIEWS = [
  [false, "Terrain"],
  [true, "The file's words"],
];

const FORMATS = [
  ["", "Whatever it looks like"],
  ["grid", "A grid of hexes"],
  ["list", "A list of hexes"],
  ["textmapper", "Text Mapper"],
  ["wesnoth", "Wesnoth"],
];

/** @param {Word} word */
const nameOf = ({ word, tile_class: kind }) =>
  [/^\d+$/.test(word) ? `Tile ${word}` : word, kind].filter(Boolean).join(": ");

/** @type {(bench: Bench, upload: Upload, close: () => void) => Step} */
export function importStep(bench, upload, close) {
  const { draft } = bench;
  const { reading } = upload;
  const read = surveyor(upload, bench);
  /** @type {Survey | null} The file with no legend. It lists the words, whatever is chosen for them. */
  let plain = null;
  /** @type {Survey | null} */
  let matched = null;
  /** @type {Record<string, string>} */
  let legend = {};
  /** @type {Cell[]} */
  let cells = [];
  let asInFile = false;
  let open = true;

  const answers = answering({
    signal: bench.signal,
    waiting: `Reading ${upload.name}…`,
    load: read,
    show(answer) {
      ({ plain, matched, legend } = answer);
      cells = plain.map ? new Grid(plain.map).hexes : [];
      bench.redraw();
    },
    clear: () => ((matched = null), queueMicrotask(bench.redraw)), // once the notice has its state
  });

  /** @param {Partial<Reading>} changes */
  function reread(changes) {
    keepUpload({ ...upload, reading: Object.assign(reading, changes) });
    answers.ask(structuredClone(reading));
  }

  async function accept() {
    const { map } = (await read(reading)).matched;
    if (!map || !open || !(await mayDrop(draft, "map"))) return;
    finish();
    takeMap(draft, `the map from ${upload.name}`, map);
    const own = unknownWords(map, draft.scenario.chart);
    if (own.length) bench.remark("Add the map's own words to the chart, then give them values.");
  }

  function finish() {
    open = false;
    answers.drop();
    close();
  }

  /** @type {(word: Word, hex: Cell) => boolean} */
  const standsIn = (word, hex) => word.terrain.split("+").every((key) => hex.keys.includes(key));

  /** @param {Word} word */
  function wordRow(word) {
    const { chart } = draft.scenario;
    const now = Object.hasOwn(reading.chosen, word.word)
      ? reading.chosen[word.word]
      : legend[word.word];
    /** @param {string} terrain */
    const inWords = (terrain) =>
      terrain
        .split("+")
        .map((key) => terrainWords(chart, key))
        .join(" with ");
    const suggested = plain?.suggested_legend[word.word] ?? now;
    const choices = new Map([
      ...[...keysOf(chart), suggested, now].map(
        (terrain) => /** @type {const} */ ([terrain, inWords(terrain)]),
      ),
      [HOLE, "Nothing: leave it out"],
    ]);
    if (!keysOf(chart).includes(word.terrain)) choices.set(word.terrain, "Terrain of its own");
    const label = `Terrain for ${word.word}`;
    const select = h(
      "select",
      { "aria-label": label, "data-key": label },
      options([...choices], now),
    );
    select.onchange = () => reread({ chosen: { ...reading.chosen, [word.word]: select.value } });
    const mark = () => bench.canvas.mark(cells.filter((hex) => standsIn(word, hex)));
    const unmark = () => bench.canvas.mark([]);
    const guessed =
      plain?.unrecognized_words.includes(word.word) && !Object.hasOwn(reading.chosen, word.word);
    return h(
      "li",
      { onpointerenter: mark, onfocusin: mark, onpointerleave: unmark, onfocusout: unmark },
      h(
        "span",
        {},
        h("b", {}, nameOf(word)),
        h("small", {}, hexes(word.count), " ", guessed && chip("unknown", "warning")),
      ),
      swatch(bench.looks.get((asInFile ? word.terrain : now).split("+")[0]) ?? BARE),
      select,
    );
  }

  /** @type {(label: string, name: "layout" | "format", pairs: string[][], shown?: string) => HTMLElement} */
  function choice(label, name, pairs, shown) {
    const select = h("select", { "data-key": label }, options(pairs, reading[name] ?? shown));
    select.onchange = () => reread({ [name]: select.value || undefined });
    return field(label, select);
  }

  /** @param {Survey["layers"]} all */
  function layers(all) {
    const used =
      reading.layers ?? all.filter((layer) => layer.used).map(({ id, name }) => id ?? name);
    return h(
      "div",
      { class: "row", role: "group", "aria-label": "Layers" },
      all.map(({ id, name }) => {
        const [own, on] = [id ?? name, used.includes(id ?? name)];
        const onchange = () => (
          reread({ layers: on ? used.filter((each) => each !== own) : [...used, own] }),
          bench.redraw()
        );
        const box = {
          type: "checkbox",
          checked: on,
          disabled: on && used.length === 1,
          "data-key": `layer ${own}`,
          onchange,
        };
        return h("label", { class: "check" }, h("input", box), name);
      }),
    );
  }

  /** A workbook's other sheets, or a Text Mapper map's levels, are named only in its warnings. */
  function part() {
    const input = h("input", {
      value: reading.layers?.[0],
      placeholder: "the first",
      "data-key": "part",
    });
    input.onchange = () => reread({ layers: input.value ? [input.value] : undefined });
    return field("Sheet or level", input);
  }

  /** @type {(label: string, name: "range" | "scale", attributes: object) => HTMLElement} */
  function setting(label, name, attributes) {
    const input = h("input", { value: reading[name], "data-key": name, ...attributes });
    input.onchange = () => reread({ [name]: input.value.trim() || undefined });
    return field(label, input);
  }

  /** A layout that has to be given starts unchosen, so that the previewed one can be chosen too. */
  function layout() {
    return !reading.layout && (!plain || plain.obstacle?.includes("`layout`"))
      ? choice("Layout", "layout", [["", "Choose one"], ...LAYOUTS], "")
      : choice("Layout", "layout", LAYOUTS, plain?.layout);
  }

  function draw() {
    const size = matched?.map && `${sizeOf(matched.map)}, `;
    const remarks = [matched?.obstacle ?? "", ...(matched?.warnings ?? [])].filter(Boolean);
    const hasLayers = plain && plain.layers.length > 0;
    const failed = answers.notice.dataset.state === "failed";
    const hasHeights = remarks.join().includes("`elevation_per_level`");
    return [
      card(
        upload.name,
        answers.notice,
        matched &&
          h("p", { class: "faint" }, size, hexes(matched.hexes), `, read as ${matched.format}.`),
        remarks.map((remark) => h("p", { class: "caution" }, inPageWords(remark))),
        (plain || failed) && layout(),
        (hasHeights || reading.scale || failed) &&
          setting("Height of one level", "scale", { type: "number", min: 0, step: "any" }),
        plain && plain.layers.length > 1 && layers(plain.layers),
        (!hasLayers || failed) &&
          h(
            "details",
            { open: failed || Boolean(reading.range) },
            h("summary", { "data-key": "otherwise" }, "Read it another way"),
            h("div", { class: "abreast" }, choice("Read as", "format", FORMATS), part()),
            setting("Range of cells", "range", { placeholder: "B3:Z40" }),
          ),
        h(
          "div",
          { class: "row" },
          button("Use this map", () => bench.run("Reading…", accept), {
            class: "primary",
            disabled: !plain || Boolean(matched?.obstacle),
          }),
          button("Cancel", finish),
        ),
      ),
      plain &&
        card(
          "Match its words to terrain",
          h(
            "p",
            { class: "faint" },
            "Choose a word to light up its hexes, or click a hex to find its word.",
          ),
          plain.map &&
            toggles(
              "What the preview shows",
              PREVIEWS,
              asInFile,
              (/** @type {boolean} */ wanted) => ((asInFile = wanted), bench.redraw()),
            ),
          h("ul", { class: "matches" }, plain.words.map(wordRow)),
        ),
    ];
  }

  /** @param {Cell} picked */
  function findWord({ col, row }) {
    const hex = cells.find((each) => each.col === col && each.row === row);
    const rarest = hex && plain?.words.filter((word) => standsIn(word, hex)).at(-1);
    const select =
      rarest && document.querySelector(`[data-key="${CSS.escape(`Terrain for ${rarest.word}`)}"]`);
    if (select instanceof HTMLElement) select.focus();
  }

  answers.ask(structuredClone(reading));
  return {
    draw,
    tool: () => ({ hint: "A preview. Click a hex to find its word.", pick: findWord }),
    preview: () => (matched && asInFile ? plain : matched)?.map ?? null,
    stop: answers.drop,
  };
}
