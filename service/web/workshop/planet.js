// A scenario's planet, and the weather and other hazards that it brings.

import { button, card, field, h, options } from "../common/dom.js";
import { capital, named, spaced } from "../common/words.js";
import { mayDrop } from "./asking.js";
import { groundOf, idOf } from "./opening.js";
import { fitToMap } from "./placing.js";

/** @import { Bench, Planet, PlanetTable } from "./types.js" */

/** @type {Record<string, string>} What each kind of hazard does in a hex game. */
const EFFECTS = {
  rain: "hides, shelters and slows",
  mist: "hides and shelters",
  storm: "hides and slows, after a warning",
  tectonics: "tremors slow, geysers attack",
  gravity: "changes how far infantry move",
  cold: "vehicles may stall",
  radiation: "vehicles may malfunction",
  meteors: "strike hexes at random",
  predators: "attack infantry",
  exposure: "bars militia, and hits are worse",
};

/** @type {(bench: Bench, standard: PlanetTable) => HTMLElement} */
export function planetCard(bench, standard) {
  const { draft, fields } = bench;
  const planet = typeof draft.scenario.planet === "object" ? draft.scenario.planet : undefined;
  const table = typeof planet?.table === "object" ? planet.table : standard;
  const traits = planet?.traits ?? [];

  /** @type {(what: string, changes: Planet) => void} What was rolled from the old values goes. */
  const change = (what, changes) =>
    draft.change(what, (scenario) => {
      const {
        endowment,
        text,
        stargate_possible: gate,
        scenery,
        chart,
        type_roll: roll,
        ...kept
      } = planet ?? { traits: [] };
      scenario.planet = { ...kept, ...changes };
    });

  const leave = () =>
    draft.change("the removal of the planet", (scenario) => {
      delete scenario.planet;
      delete scenario.hazards;
    });

  /** @param {PlanetTable["traits"][0]} trait */
  function traitBox(trait) {
    const others = traits.filter((each) => idOf(each) !== trait.id);
    const checked = others.length < traits.length;
    const onchange = () =>
      change(`the change to ${named(trait)}`, { traits: checked ? others : [...others, trait.id] });
    const effect = EFFECTS[trait.hazards?.[0]?.kind ?? ""];
    const box = h("input", { type: "checkbox", checked, onchange, "data-key": trait.id });
    return (
      (trait.hazards?.length || checked) &&
      h("label", { class: "check" }, box, h("span", {}, named(trait), h("small", {}, effect)))
    );
  }

  async function takeGround() {
    if (!(await mayDrop(draft, "map")) || !(await mayDrop(draft, "chart"))) return;
    const world = table.types.find(({ id }) => id === planet?.type)?.chart;
    const ground = await bench.run("Generating…", () =>
      groundOf({ chart: world, ...planet }, table),
    );
    draft.change("the planet's map and chart", (scenario, ids) => {
      Object.assign(scenario, ground.parts);
      Object.assign(ids, ground.ids);
      return fitToMap(scenario);
    });
  }

  const unsaid = draft.scenario.planet && !planet?.type ? [["rolled", "Rolled"]] : [];
  const types = [
    ["", "None"],
    ...unsaid,
    ...table.types.map(({ id }) => [id, capital(spaced(id))]),
  ];
  const shown = planet?.type ?? unsaid[0]?.[0] ?? "";
  const select = h("select", { "data-key": "planet" }, options(types, shown));
  select.onchange = () => (select.value ? change("the planet", { type: select.value }) : leave());
  return card(
    "Planet and weather",
    h(
      "div",
      { class: "abreast" },
      field("Planet's type", select),
      planet && fields.text({ label: "Planet's name", holder: planet, name: "name" }),
    ),
    planet
      ? [
          !planet.traits && h("small", {}, "Its traits are left to the dice, until you tick one."),
          h(
            "div",
            { class: "ticks" },
            table.traits.map((trait) => traitBox(trait) || null),
          ),
          h(
            "div",
            { class: "row" },
            fields.check(
              { label: "Its hazards act", holder: draft.scenario, name: "hazards" },
              true,
            ),
            planet.type && button("Use its map and chart", takeGround, { class: "small" }),
          ),
        ]
      : h("small", {}, "Choose a planet to give the game rain, storms or other hazards."),
  );
}
