// A battle's units and predators, with what may be done to each.

import { counter, sidePlace } from "../board/counters.js";
import { icon } from "../board/shapes.js";
import { button, card, chip, field, form, h, options } from "../common/dom.js";
import { named, sideName, signed } from "../common/words.js";
import { addUnit, editUnit, placeGeyser, removeUnit, spotFields } from "./orders.js";

export const mayAct = (view, side) =>
  view.status !== "finished" &&
  view.role !== "spectator" &&
  (!side || !view.side || view.side === side);

const inches = (name, more) =>
  h("input", { type: "number", name, min: 0, step: "any", placeholder: "in.", ...more });

function troubles(unit) {
  if (unit.status !== "active") return chip(unit.status);
  return [
    unit.wound_multiplier > 1 && `wounds × ${unit.wound_multiplier}`,
    unit.total_move_modifier && `move ${signed(unit.total_move_modifier)}″`,
    unit.stalled && "stalled",
    unit.immobilized && "immobilized",
    ...unit.malfunctions,
  ]
    .filter(Boolean)
    .map((words) => chip(words, "warning"));
}

export function roster(view, traits, mark, send) {
  const row = (unit) => {
    const active = unit.status === "active";
    const drives =
      active && unit.kind === "vehicle" && view.turn > 0 && !unit.stalled && !unit.immobilized;
    return h(
      "li",
      { class: !active && "out" },
      icon(counter({ side: sidePlace(view, unit.side) })),
      h(
        "div",
        {},
        h("b", {}, named(unit)),
        " ",
        troubles(unit),
        h(
          "small",
          {},
          [sideName(view, unit.side), unit.kind, unit.faction].filter(Boolean).join(" · "),
        ),
        unit.reason && h("small", {}, unit.reason),
      ),
      h(
        "span",
        { class: "row" },
        drives &&
          mayAct(view) &&
          mark("Moved", named(unit), unit.moved, (moved) => ({ unit: unit.id, moved })),
        (active || unit.status === "barred") &&
          mayAct(view, unit.side) &&
          button("Edit", () => editUnit(unit, traits, send), {
            class: "small",
            "aria-label": `Edit ${named(unit)}`,
            "data-key": `edit ${unit.id}`,
          }),
        active &&
          mayAct(view, unit.side) &&
          button("Remove", () => removeUnit(unit, send), {
            class: "small",
            "aria-label": `Remove ${named(unit)}`,
            "data-key": `remove ${unit.id}`,
          }),
      ),
    );
  };
  const note = "In the cold, a vehicle that stood still may stall. Tick Moved on any device.";
  const list = h("ul", { class: "roster" }, view.units.map(row));
  return (
    (view.units.length > 0 || mayAct(view)) &&
    card(
      "Roster",
      view.units.length
        ? list
        : h(
            "p",
            { class: "faint" },
            "List your units, and the planet's hazards are rolled for each.",
          ),
      list.querySelector("input") && h("small", {}, note),
      mayAct(view) && button("Add a unit", () => addUnit(view, traits, send)),
    )
  );
}

export function predators(view, mark, send) {
  const row = ({ id, side, placed, engaged, x, y }) => {
    const place = async (typed) => {
      const [x, y] = [typed.elements.x.valueAsNumber, typed.elements.y.valueAsNumber];
      if (await send({ type: "place_predator", predator: id, x, y }))
        document.querySelector(`[data-key="place ${id}"]`)?.form.reset(); // it has been redrawn
    };
    const where = x === null ? "is on the table" : `is at ${x}, ${y}`;
    return h(
      "div",
      { class: "stack predator" },
      h(
        "p",
        {},
        h("b", {}, id),
        " ",
        placed ? where : `waits for ${sideName(view, side)} to place it`,
        ".",
      ),
      mayAct(view, placed ? null : side) && [
        form(
          { class: "row" },
          place,
          // A new one may go on the table unmeasured, but an empty Move would lose its position.
          spotFields(view, id, { required: placed }),
          h("button", { "data-key": `place ${id}` }, placed ? "Move" : "Place"),
          button(
            placed ? "Slain" : "Decline",
            () => send({ type: "remove_predator", predator: id }),
            { "data-key": `remove ${id}` },
          ),
        ),
        placed && mark("In an assault", id, engaged, (engaged) => ({ predator: id, engaged })),
      ],
    );
  };
  return view.predators.length > 0 && card("Predators", view.predators.map(row));
}

export function geysers(view, send) {
  const place = (geyser) =>
    button(`${geyser.id} at ${geyser.x}, ${geyser.y}`, () => placeGeyser(view, geyser, send), {
      class: "small",
      "data-key": `geyser ${geyser.id}`,
    });
  return (
    mayAct(view) &&
    view.setup.geysers.length > 0 &&
    card(
      "Geysers",
      h("div", { class: "row" }, view.setup.geysers.map(place)),
      h("small", {}, "If one stands elsewhere on your table, choose it and say where."),
    )
  );
}

export function nightSight(view, send) {
  const able = view.units.filter((unit) => unit.status === "active" && mayAct(view, unit.side));
  const roll = ({ elements }) =>
    send({
      type: "night_sight",
      unit: elements.unit.value,
      distance: elements.distance.valueAsNumber,
    });
  return (
    view.conditions.night &&
    able.length > 0 &&
    card(
      "Night sight",
      form(
        { class: "row" },
        roll,
        field(
          "Unit",
          h(
            "select",
            { name: "unit", required: true, "data-key": "looker" },
            // With no default, a roll never goes to another unit when the chosen one leaves play.
            options([["", "Choose…"], ...able.map((unit) => [unit.id, named(unit)])]),
          ),
        ),
        field("Distance", inches("distance", { required: true, "data-key": "distance" })),
        h("button", { "data-key": "night sight" }, "Roll"),
      ),
    )
  );
}
