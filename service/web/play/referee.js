// The referee's corrections: adding, editing and removing units, and who plays each side.

import { at } from "../board/grid.js";
import { button, field, fill, form, h, options } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { capital, named } from "../common/words.js";
import { LEVELS } from "./start.js";
import { unitOf } from "./units.js";

const VALUES = { ew: "EW", attack: "Attack", defense: "Defense", move: "Move", range: "Range" };
const STATUSES = ["active", "disrupted", "destroyed"];

/**
 * Only what the referee has changed, so that what has happened meanwhile stands.
 * @param {HTMLFormElement} sheet
 */
function changesIn(sheet) {
  /** @type {Record<string, unknown>} */
  const changes = {};
  for (const each of sheet.elements) {
    if (each instanceof HTMLSelectElement) {
      if (each.value && !each.selectedOptions[0].defaultSelected) changes[each.name] = each.value;
    } else if (!(each instanceof HTMLInputElement)) {
      continue;
    } else if (each.type === "checkbox") {
      if (each.checked !== each.defaultChecked) changes[each.name] = each.checked;
    } else if (each.value.trim() && each.value !== each.defaultValue) {
      changes[each.name] = each.type === "number" ? each.valueAsNumber : each.value.trim();
    }
  }
  return changes;
}

/**
 * @param {{unit_types?: {id: string}[]}} ruleset
 * @param {(command: object) => Promise<boolean>} send
 * @param {() => void} askForHex
 */
export function refereeTools(ruleset, send, askForHex) {
  const element = h("div", { class: "stack" });
  const types = (ruleset.unit_types ?? []).map(({ id }) => [id, id.toUpperCase()]);
  /** @type {string | null} The key of the field that the next click on the map fills. */
  let awaited = null;
  const keyed = (/** @type {string} */ key) =>
    element.querySelector(`[data-key="${CSS.escape(key)}"]`);

  /**
   * The controls of one form, keyed so that a redraw keeps what is in them.
   * @param {string} sheet
   * @param {any} unit
   */
  function controls(sheet, unit) {
    const called = (/** @type {string} */ name) => ({ name, "data-key": `${sheet} ${name}` });
    /** @type {(words: string, name: string, more?: object) => HTMLElement} */
    const input = (words, name, more) =>
      field(
        words,
        h("input", { ...called(name), value: unit[name], autocomplete: "off", ...more }),
      );
    /** @type {(words: string, name: string, pairs: string[][], chosen: string) => HTMLElement} */
    const select = (words, name, pairs, chosen) =>
      field(words, h("select", called(name), options(pairs, chosen)));
    /** @type {(words: string, name: string) => HTMLElement} */
    const check = (words, name) =>
      h(
        "label",
        { class: "check" },
        h("input", { ...called(name), type: "checkbox", checked: unit[name] }),
        words,
      );
    const pick = () => {
      awaited = `${sheet} hex`;
      askForHex();
    };
    const hex = [
      input("Hex", "hex", { value: unit.hex && at(unit.hex), placeholder: "3,5" }),
      button("Pick", pick, { "aria-label": "Pick on the map", "data-key": `${sheet} pick` }),
    ];
    const values = Object.entries(VALUES).map(([name, words]) =>
      input(words, name, { type: "number", min: 0 }),
    );
    return { input, select, check, hex, values: h("div", { class: "values" }, values) };
  }

  /** @type {(title: string, key: string, ...content: unknown[]) => HTMLElement} */
  const fold = (title, key, ...content) =>
    h("details", { class: "card fold" }, h("summary", { "data-key": key }, title), content);

  /** @param {any} unit */
  function editing(unit) {
    const { input, select, check, hex, values } = controls(`edit ${unit.id}`, unit);
    const statuses = [...new Set([...STATUSES, unit.status])].map((id) => [id, capital(id)]);
    const save = (/** @type {HTMLFormElement} */ sheet) =>
      send({ type: "edit_unit", unit: unit.id, ...changesIn(sheet) });
    const remove = async () =>
      (await confirmed(`Take ${named(unit)} out of the game, leaving no wreck?`, "Remove")) &&
      send({ type: "remove_unit", unit: unit.id });
    return fold(
      `Edit ${named(unit)}`,
      "edit",
      form(
        { class: "unit-form", "aria-label": "Edit the unit" },
        save,
        input("Name", "name"),
        select("Type", "unit_type", unit.type ? types : [["", "None"], ...types], unit.type ?? ""),
        hex,
        values,
        select("Status", "status", statuses, unit.status),
        h("div", {}, check("Has its shot", "loaded"), check("Has moved", "moved")),
        h("button", { class: "primary", "data-key": "save" }, "Save"),
        button("Remove", remove, { "aria-label": `Remove ${named(unit)}` }),
      ),
    );
  }

  /** @param {any} view */
  function adding(view) {
    const { input, select, hex, values } = controls("add", {});
    /** @type {string[][]} */
    const sides = view.sides.map((/** @type {any} */ side) => [side.id, named(side)]);
    async function add(/** @type {HTMLFormElement} */ sheet) {
      const unit = { side: sides[0][0], type: types[0]?.[0], ...changesIn(sheet) };
      if (!new FormData(sheet).get("type")) Object.assign(unit, { type: undefined });
      let number = 1;
      while (unitOf(view, unit.side[0] + number)) number++;
      if (await send({ type: "add_unit", unit: { id: unit.side[0] + number, ...unit } }))
        keyed("add name").form.reset();
    }
    return fold(
      "Add a unit",
      "add",
      form(
        { class: "unit-form", "aria-label": "Add a unit" },
        add,
        select("Side", "side", sides, sides[0][0]),
        select("Type", "type", [...types, ["", "None"]], types[0]?.[0]),
        input("Name", "name", { placeholder: "Optional" }),
        input("Counter's label", "id", { placeholder: "Optional" }),
        hex,
        values,
        h("small", {}, "A value that is left empty comes from the type."),
        h("button", { class: "primary", "data-key": "add unit" }, "Add the unit"),
      ),
    );
  }

  /** @param {any} side */
  function player(side) {
    const onchange = (/** @type {any} */ { target }) =>
      send({ type: "edit_side", side: side.id, computer: target.value });
    const levels = LEVELS.map(([id, name]) => [id, `The computer: ${name.toLowerCase()}`]);
    const choices = options([["off", "A person"], ...levels], side.computer ?? "off");
    return field(named(side), h("select", { onchange, "data-key": `player ${side.id}` }, choices));
  }

  /**
   * @param {any} view
   * @param {string | null} chosen
   */
  function draw(view, chosen) {
    const unit = unitOf(view, chosen);
    fill(
      element,
      view.commands.includes("add_unit") && [
        unit && editing(unit),
        adding(view),
        view.mode === "strict" && fold("Who plays", "players", view.sides.map(player)),
      ],
    );
  }

  /**
   * Whether a form was waiting for this hex.
   * @param {import("../board/types.js").Hex | null} hex Null cancels.
   */
  function takes(hex) {
    const input = awaited && hex && keyed(awaited);
    awaited = null;
    if (!input) return false;
    input.value = at(hex);
    input.dispatchEvent(new Event("input"));
    input.form.querySelector(".primary").focus();
    return true;
  }

  return { element, draw, takes };
}
