// The step that gets a map: from a file, dealt tiles, the generator, or storage.

import { post } from "../common/api.js";
import { button, card, field, form, h, options } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { capital, spaced } from "../common/words.js";
import { mayDrop } from "./asking.js";
import { filePicker } from "./files.js";
import { LAYOUTS } from "./importing.js";
import { bare, takeMap } from "./opening.js";
import { sizeOf } from "./terrain.js";

/** @import { Bench, HexMap, Step } from "./types.js" */

const ASKED = "workshop sources";
const PLANETS = ["lifeless-rock", "jungle", "temperate", "swamp", "desert", "ice", "volcano"];
const USUAL = {
  across: 2,
  down: 2,
  width: 24,
  height: 16,
  layout: "odd-r",
  planet_type: "",
  relief: 0,
  seed: "",
};

/** @type {(bench: Bench) => Step} */
export function mapStep(bench) {
  const { draft, fields, signal } = bench;
  const asked = { ...USUAL, ...recall(ASKED) };

  /** @type {(label: string, name: string, control: any) => HTMLElement} */
  function setting(label, name, control) {
    control.dataset.key = name;
    control.oninput = () => {
      asked[name] = control.type === "number" ? Number(control.value) : control.value;
      remember(ASKED, asked);
    };
    return field(label, control);
  }

  /** @type {(label: string, name: string, max: number, min?: number) => HTMLElement} */
  const number = (label, name, max, min = 1) =>
    setting(
      label,
      name,
      h("input", { type: "number", min, max, required: true, value: asked[name] }),
    );

  /** @type {(label: string, name: string, pairs: string[][]) => HTMLElement} */
  const choice = (label, name, pairs) =>
    setting(label, name, h("select", {}, options(pairs, asked[name])));

  /** @type {(waiting: string, what: string, path: string, body: object) => Promise<unknown>} */
  const make = async (waiting, what, path, body) =>
    (await mayDrop(draft, "map")) &&
    bench.run(waiting, async () => take(what, bare(await post(path, body, { signal }))), body);

  /** @type {(what: string, map: HexMap) => void} */
  function take(what, map) {
    takeMap(draft, what, map);
    bench.canvas.bringIntoView();
  }

  function deal() {
    const { across, down } = asked;
    return make("Dealing…", "the dealt tiles", "maps/compose", {
      across,
      down,
      name: "Dealt tiles",
    });
  }

  /** @param {string} [submitter] */
  async function generate(submitter) {
    const { width, height, layout, relief, planet_type: type, seed } = asked;
    if (submitter === "blank") {
      if (!(await mayDrop(draft, "map"))) return;
      const row = Array(width).fill(draft.scenario.chart.terrain[0].keys[0]).join(" ");
      const rows = Array(height).fill(row);
      return take("the blank map", { name: "Blank map", layout, origin: { col: 0, row: 0 }, rows });
    }
    const body = {
      width,
      height,
      layout,
      relief,
      planet_type: type || undefined,
      seed: seed || undefined,
    };
    return make("Generating…", "the generated map", "maps/generate", body);
  }

  function draw() {
    const { map } = draft.scenario;
    const planets = [["", "Any"], ...PLANETS.map((id) => [id, capital(spaced(id))])];
    /** @param {any} event */
    const blank = ({ target }) => target.form.reportValidity() && generate("blank");
    return [
      card(
        "Bring your own map",
        filePicker("Choose a map file", "or drop one on this page", bench.importFile),
        h(
          "small",
          {},
          "Tiled, Worldographer, Text Mapper, MegaMek, Wesnoth, a spreadsheet or JSON",
        ),
      ),
      card(
        "Or make one",
        form(
          { class: "row" },
          deal,
          number("Tiles across", "across", 16),
          number("Tiles down", "down", 25),
          h("button", { "data-key": "deal" }, "Deal"),
        ),
        form(
          { class: "row generator" },
          () => generate(),
          number("Width", "width", 200),
          number("Height", "height", 200),
          number("Highest hill", "relief", 99, 0),
          choice("Planet", "planet_type", planets),
          choice("Layout", "layout", LAYOUTS),
          setting(
            "Seed",
            "seed",
            h("input", { value: asked.seed, maxlength: 200, placeholder: "any", size: 7 }),
          ),
          h(
            "div",
            { class: "row" },
            h("button", { "data-key": "generate" }, "Generate"),
            button("Leave it blank", blank),
          ),
        ),
        bench.shelves.maps.picker("Stored map"),
      ),
      card(
        `This map, ${sizeOf(map)}`,
        fields.text({ label: "Map's name", holder: map, name: "name" }),
        bench.shelves.maps.saver(),
      ),
    ];
  }
  return { draw };
}
