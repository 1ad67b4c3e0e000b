// A unit as a player describes it, and whether a planet will have it.

import { check } from "../common/dialog.js";
import { field, fill, h, options } from "../common/dom.js";
import { capital, named, spaced } from "../common/words.js";

/**
 * @typedef {{name: string, side: string, kind: string, faction?: string} & Record<string, any>} Unit
 * @typedef {{kind: string, admits: string[], exempt_factions?: string[],
 *   organic_factions?: string[]}} Hazard
 * @typedef {{id: string, name: string, hazards?: Hazard[]}} Trait
 */

/** @type {Record<string, string[]>} */
const FLAGS = {
  infantry: ["suited", "cybernetic"],
  vehicle: ["enclosed", "open_topped", "organic"],
  bunker: [],
};
/** @type {Record<string, string>} */
const OPPOSITE = { enclosed: "open_topped", open_topped: "enclosed" };
const NAME_LENGTH = 100;

/**
 * The fields of a request, with every flag that does not suit its kind turned off.
 * @param {Unit} unit
 * @returns {Record<string, string | boolean | undefined>}
 */
export const described = ({ name, kind, faction, ...flags }) => ({
  kind,
  name: name.trim(),
  faction: faction?.trim() || undefined,
  ...Object.fromEntries(
    Object.values(FLAGS)
      .flat()
      .map((flag) => [flag, FLAGS[kind].includes(flag) && Boolean(flags[flag])]),
  ),
});

/**
 * @param {Unit} unit
 * @param {string[]} factions
 */
function belongsTo(unit, factions) {
  const stem = (/** @type {string} */ faction) => faction.trim().toLowerCase().replace(/s$/, "");
  return factions.map(stem).includes(stem(unit.faction ?? ""));
}

/**
 * The flags that the service gives a unit that does not state them.
 * @param {Unit} unit
 * @param {Trait[]} traits
 */
function defaultFlags(unit, traits) {
  const vehicle = unit.kind === "vehicle";
  const hazards = traits.flatMap((trait) => trait.hazards ?? []);
  const organic = hazards.flatMap((hazard) => hazard.organic_factions ?? []);
  return { enclosed: vehicle && !unit.open_topped, organic: vehicle && belongsTo(unit, organic) };
}

/**
 * Why the service would bar it, or nothing. A test holds this to the service's own verdict.
 * @param {Unit} unit
 * @param {Trait[]} traits the planet's, as its table defines them
 */
export function barredBy(unit, traits) {
  const own = described(unit);
  /** @param {Hazard} hazard */
  const bars = ({ kind, admits, exempt_factions: exempt = [] }) =>
    kind === "exposure" &&
    !belongsTo(unit, exempt) &&
    !admits.some((each) => each === unit.kind || own[each]);
  return traits
    .flatMap(({ name, hazards = [] }) =>
      hazards.filter(bars).map(({ admits }) => {
        const cures = FLAGS[unit.kind].filter((flag) => admits.includes(flag));
        return `${name}: barred${cures.length ? ` unless ${cures.join(" or ")}` : ""}.`;
      }),
    )
    .join(" ");
}

/**
 * Controls that change `unit` in place.
 * @param {Unit} unit
 * @param {{id: string, faction?: string}[]} sides those that it may join
 * @param {Trait[]} traits
 * @param {() => void} [changed]
 */
export function unitFields(unit, sides, traits, changed) {
  const flags = h("div", { class: "row flags" });
  const warning = h("p", { class: "barred", role: "status" });

  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target: { name, type, value, checked } }) {
    unit[name] = type === "checkbox" ? checked : value;
    if (checked && name in OPPOSITE) unit[OPPOSITE[name]] = false;
    draw();
    changed?.();
  }

  function draw() {
    if (flags.dataset.kind !== unit.kind)
      fill(
        flags,
        FLAGS[unit.kind].map((name) => check(capital(spaced(name)), { name, oninput })),
      );
    flags.dataset.kind = unit.kind;
    const faction = unit.faction || sides.find(({ id }) => id === unit.side)?.faction;
    // A flag follows its default until the player sets it otherwise.
    const defaults = defaultFlags({ ...unit, faction }, traits);
    for (const [name, value] of Object.entries(defaults))
      if (unit[name] === undefined || unit[name] === unit.defaults?.[name]) unit[name] = value;
    unit.defaults = defaults;
    for (const box of flags.querySelectorAll("input")) box.checked = Boolean(unit[box.name]);
    fill(warning, barredBy({ ...unit, faction }, traits));
  }

  /** @type {(name: string, pairs: string[][]) => HTMLElement} */
  const select = (name, pairs) => h("select", { name, oninput }, options(pairs, unit[name]));
  /** @type {(name: string, more: object) => HTMLElement} */
  const text = (name, more) =>
    h("input", { name, value: unit[name], maxlength: NAME_LENGTH, oninput, ...more });
  draw();
  return [
    field("Unit", text("name", { size: 14, required: true, pattern: ".*\\S.*" })),
    sides.length > 1 &&
      field(
        "Side",
        select(
          "side",
          sides.map((side) => [side.id, named(side)]),
        ),
      ),
    field(
      "Kind",
      select(
        "kind",
        Object.keys(FLAGS).map((kind) => [kind, capital(kind)]),
      ),
    ),
    field("Faction", text("faction", { size: 10, placeholder: "Optional" })),
    flags,
    warning,
  ];
}

/**
 * @param {{traits: {id: string}[]}} planet
 * @param {{traits: Trait[]}} table
 */
export const traitsOf = (planet, table) =>
  table.traits.filter(({ id }) => planet.traits.some((trait) => trait.id === id));
