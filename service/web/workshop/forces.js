// The step that sets out the sides: their units, and the areas where they deploy.

import { counter } from "../board/counters.js";
import { at } from "../board/grid.js";
import { icon } from "../board/shapes.js";
import { button, h } from "../common/dom.js";
import { capital, named } from "../common/words.js";
import { areaTool } from "./areas.js";
import { isHole } from "./canvas.js";
import { counterOf } from "./markers.js";
import { teamAndBudget } from "./sides.js";
import { typeName, typeWords } from "./unit-types.js";

/** @import { Bench, Cell, Side, Step, Tool, Unit } from "./types.js" */

const SIDES = ["red", "blue", "green", "purple", "amber", "black", "pink", "teal"]; // as their counters

/** @type {(bench: Bench) => Step} */
export function forcesStep(bench) {
  const { draft, fields } = bench;
  /** @type {{unit?: string, area?: string}} What a click on the map places. */
  let chosen = {};

  const chosenUnit = () => draft.scenario.units.find(({ id }) => id === chosen.unit);

  /** @param {Cell} hex */
  const unitsAt = (hex) => draft.scenario.units.filter((unit) => unit.hex === at(hex));

  /** @param {typeof chosen} wanted */
  function choose(wanted) {
    chosen = wanted;
    bench.redraw();
  }

  /** @type {(unit: Unit | undefined, hex: Cell | undefined) => void} */
  function place(unit, hex) {
    if (!unit || !hex || isHole(hex)) return;
    chosen = { unit: unit.id };
    draft.change(`the placing of ${named(unit)}`, () => void (unit.hex = at(hex)));
  }

  /** @param {Side} side */
  function addUnit(side) {
    draft.change("the new unit", ({ units }) => {
      const letter = side.id.charAt(0);
      let n = 1;
      while (units.some(({ id }) => id === letter + n)) n++;
      const types = bench.ruleset.unit_types ?? [];
      const type = units.filter((unit) => unit.side === side.id).at(-1)?.type ?? types[0]?.id;
      const values = type ? { type } : { ew: 3, attack: 3, defense: 3, move: 3 };
      units.push({ id: letter + n, side: side.id, ...values });
      chosen = { unit: letter + n };
    });
  }

  /** @param {Unit} unit */
  function editor(unit) {
    const types = bench.ruleset.unit_types ?? [];
    const type = types.find(({ id }) => id === unit.type);
    /** @type {(label: string, name: string) => import("./fields.js").Bound} */
    const bound = (label, name) => ({ label, of: unit.id, holder: unit, name });
    /** @type {(label: string, name: "ew" | "attack" | "defense" | "move" | "range") => HTMLElement} */
    const value = (label, name) =>
      fields.number(bound(label, name), { min: 0, max: 99, placeholder: type?.[name] });
    const lift = () =>
      draft.change(`the lifting of ${named(unit)}`, () => {
        delete unit.hex;
        delete unit.arrives;
      });
    const remove = () =>
      draft.change(
        `the removal of ${named(unit)}`,
        ({ units }) => void units.splice(units.indexOf(unit), 1),
      );
    return h(
      "div",
      { class: "editor" },
      h(
        "div",
        { class: "abreast" },
        fields.choice(bound("Type", "type"), [
          ...types.map((each) => [each.id, typeWords(each)]),
          ["", "None: its own values"],
        ]),
        fields.text(bound("Name", "name")),
      ),
      h(
        "div",
        { class: "abreast five" },
        value("EW", "ew"),
        value("Attack", "attack"),
        value("Defense", "defense"),
        value("Range", "range"),
        value("Move", "move"),
      ),
      h(
        "div",
        { class: "row ends" },
        unit.hex
          ? [
              fields.number(bound("Arrives in turn", "arrives"), {
                min: 1,
                max: 10000,
                placeholder: 1,
              }),
              button("Take off the map", lift, { class: "small" }),
            ]
          : h(
              "small",
              {},
              "Click a hex to place it, or leave it for its side to deploy in secret.",
            ),
        button("Remove", remove, { class: "small", "aria-label": `Remove ${unit.id}` }),
      ),
    );
  }

  /** @type {(unit: Unit) => HTMLElement} */
  function unitRow(unit) {
    const type = bench.ruleset.unit_types?.find(({ id }) => id === unit.type);
    const open = unit.id === chosen.unit;
    const toggle = () => choose(open ? {} : { unit: unit.id });
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", "aria-expanded": open, "data-key": `unit ${unit.id}`, onclick: toggle },
        icon(counter(counterOf(draft.scenario, bench.ruleset, unit))),
        h("span", {}, [named(unit), type && typeName(type)].filter(Boolean).join(" · ")),
        h("small", {}, unit.hex ? `at ${unit.hex}` : "deploys"),
      ),
      open && editor(unit),
    );
  }

  /** @type {(side: Side, place: number, sides: Side[]) => HTMLElement} */
  function sideCard(side, place, sides) {
    const drawing = chosen.area === side.id;
    const drawArea = () => {
      choose(drawing ? {} : { area: side.id });
      if (!drawing) bench.canvas.bringIntoView();
    };
    const clearArea = () =>
      draft.change(`the clearing of ${named(side)}'s area`, () => void delete side.deployment);
    const remove = () =>
      draft.change(`the removal of ${named(side)}`, (scenario) => {
        sides.splice(place, 1);
        scenario.units = scenario.units.filter((unit) => unit.side !== side.id);
        for (const goal of scenario.objectives) if (goal.held_by === side.id) delete goal.held_by;
      });
    /** @type {(words: string, act: () => void, more?: object) => HTMLElement} */
    const action = (words, act, more) =>
      button(words, act, { class: "small", "data-key": `${words} ${side.id}`, ...more });
    return h(
      "section",
      { class: "card", "aria-label": `Side ${side.id}` },
      fields.text(
        { label: `Side ${place + 1}`, holder: side, name: "name" },
        { placeholder: side.id },
      ),
      teamAndBudget(bench, side),
      h(
        "ul",
        { class: "drafted" },
        draft.scenario.units.filter((unit) => unit.side === side.id).map(unitRow),
      ),
      h(
        "div",
        { class: "row" },
        action("Add a unit", () => addUnit(side)),
        action("Draw its area", drawArea, { "aria-pressed": drawing }),
        side.deployment && action("Clear its area", clearArea),
        sides.length > 2 && action("Remove the side", remove),
      ),
      h(
        "small",
        {},
        drawing
          ? "Drag a rectangle on the map. Click a hex to add or remove it."
          : !side.deployment && "With no area, it may deploy anywhere.",
      ),
    );
  }

  function addSide() {
    draft.change("the new side", ({ sides }) => {
      const id = SIDES.find((color) => sides.every((side) => side.id !== color)) ?? "";
      sides.push({ id, name: capital(id) });
    });
  }

  /** @returns {Tool} */
  function tool() {
    const side = draft.scenario.sides.find(({ id }) => id === chosen.area);
    if (side) return areaTool(bench, side);
    const unit = chosenUnit();
    return {
      hint: unit ? `Click to place ${named(unit)}.` : "Click a unit to change it, or drag it.",
      pick(hex) {
        const [other] = unitsAt(hex);
        if (other && (!unit || unit.hex)) choose({ unit: other.id });
        else place(unit, hex);
      },
      grabs: (hex) => unitsAt(hex).length > 0,
      covers: (path) => path.slice(-1),
      drop(path) {
        const stack = unitsAt(path[0]);
        place(stack.find((each) => each === unit) ?? stack[0], path.at(-1));
      },
    };
  }

  return {
    draw: () => [
      draft.scenario.sides.map(sideCard),
      draft.scenario.sides.length < SIDES.length && button("Add a side", addSide),
    ],
    tool,
    chosen: () => chosen.unit,
  };
}
