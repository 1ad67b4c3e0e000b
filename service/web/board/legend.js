// What the map's colors mean on one world.

import { h } from "../common/dom.js";
import shapes from "../data/shapes.js";
import { swatch } from "./ground.js";
import { icon, path } from "./shapes.js";

const entry = (symbols, name, values) =>
  h(
    "li",
    {},
    h("span", { class: "symbols" }, symbols),
    h("span", {}, name, values && h("small", {}, values)),
  );

function moving({ move, road, impassable, impassable_to = [], move_by_class = {} }) {
  if (impassable) return "impassable";
  const cases = [...new Set([...Object.keys(move_by_class), ...impassable_to])].map((name) =>
    impassable_to.includes(name) ? `no ${name}` : `${name} ${move_by_class[name]}`,
  );
  return `${road ? "road, " : ""}move ${move}${cases.length ? ` (${cases.join(", ")})` : ""}`;
}

export const UNSEEN = [icon(path(shapes.ground.swatch, "#646b85")), "not seen"];

/** `more` holds further entries, each a symbol and its name. */
export function legend(chart, looks, more = []) {
  const swatches = (keys) =>
    keys.filter((key) => looks.has(key)).map((key) => swatch(looks.get(key)));
  const onMap = ({ keys }) => keys.some((key) => looks.has(key));
  return h(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    chart.terrain
      .filter(onMap)
      .map(({ keys, name, detect, defense, ...going }) =>
        entry(
          swatches(keys),
          name ?? keys[0],
          `detect ${detect} · defense ${defense} · ${moving(going)}`,
        ),
      ),
    (chart.ignore ?? [])
      .filter((key) => looks.has(key))
      .map((key) => entry(swatches([key]), key, "no effect here")),
    more.map((each) => entry(...each)),
  );
}

/** What the chart calls the terrain of a hex. */
export const terrainName = (chart, hex) =>
  chart.terrain
    .filter(({ keys }) => keys.some((key) => hex.keys.includes(key)))
    .map(({ name, keys }) => name ?? keys[0])
    .join(" with ");
