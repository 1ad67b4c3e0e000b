// The service's refusals, with things called what the workshop's screens call them.

import { Problem } from "../common/api.js";
import { capital, named, spaced } from "../common/words.js";

/** @type {Record<string, string>} */
const FIELDS = {
  ew: "EW",
  keys: "words",
  ignore: "words with no effect",
  deployment: "area",
  held_by: "first holder",
  turn_limit: "turns",
  description: "briefing",
  may_buy: "types to buy",
  layout: "Layout",
  layer: "Sheet or level",
  range: "Range",
  format: "Read as",
  elevation_per_level: "Height of one level",
};

/** @type {Record<string, (item: any) => string>} */
const ITEMS = {
  units: (unit) => `unit ${unit.name ? `${unit.name} (${unit.id})` : unit.id}`,
  sides: (side) => `side ${named(side)}`,
  objectives: (objective) => `the objective at ${objective.hex ?? objective}`,
  terrain: (row) => `the terrain “${row.name ?? row.keys?.[0]}”`,
  unit_types: (type) => `the type ${named(type)}`,
  edges: (edge) => `the hexside between ${edge.between?.[0]} and ${edge.between?.[1]}`,
};

/** @param {string} name */
const fieldName = (name) => (Object.hasOwn(FIELDS, name) ? FIELDS[name] : spaced(name));

/** @type {(pointer: string, scenario: any) => string} */
function placeOf(pointer, scenario) {
  const steps = pointer
    .replace(/^\/scenario\b/, "")
    .replace(/^\/charts\/0\b/, "/chart")
    .replace(/^\/(?=terrain|ignore)/, "/chart/")
    .split("/");
  let [holder, list, words] = [scenario, "", /** @type {string[]} */ ([])];
  for (const step of steps.slice(1)) {
    holder = holder?.[step];
    if (!/^\d+$/.test(step)) words.push(fieldName((list = step)));
    else if (holder && Object.hasOwn(ITEMS, list)) words = [ITEMS[list](holder)];
  }
  return words.join(", ");
}

/** @param {string} text A refusal, or a warning about a map file. */
export const inPageWords = (text) =>
  text
    .replace("Give `layout` to choose.", "Choose it below.")
    .replace(/This needs the unit's `\w+`.*/, "Fill it in, or choose a type.")
    .replace(/: see `dry_run`| `dry_run` lists them\./, "")
    .replaceAll(/(with|in) `legend`/g, "under “Match its words to terrain”")
    .replaceAll(/`format=(\w+)`/g, "“Read as: $1”")
    .replaceAll(
      /`([^`]*)`/g,
      (_, name) => `“${Object.hasOwn(FIELDS, name) ? FIELDS[name] : name}”`,
    );

/**
 * For `catch`: throws the error again, reworded if it is about what `scenario` holds.
 * @type {(scenario: unknown) => (error: any) => never}
 */
export const reworded = (scenario) => (error) => {
  if (error.name !== "Problem" || error.status !== 422) throw error;
  /** @param {{pointer?: string, detail: string}} fault */
  const inWords = ({ pointer = "", detail }) => {
    const place = capital(placeOf(pointer, scenario));
    const why = detail.replaceAll(/(?<=^|\s)`?((?:\/\w+){2,})`?/g, (_, other) =>
      placeOf(other.replace(/\/(keys\/\d+|id)$/, ""), scenario),
    );
    return [place, inPageWords(why)].filter(Boolean).join(": ");
  };
  const faults = error.errors.length ? error.errors : [{ detail: error.message }];
  throw new Problem({ status: 422, code: error.code, detail: faults.map(inWords).join(" ") });
};
