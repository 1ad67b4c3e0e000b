// The five worlds, each with a small picture of what the tank would see there.

import { sideColor } from "../board/counters.js";
import { path, placed } from "../board/shapes.js";
import { fill, h, s } from "../common/dom.js";

export const WORLDS = { T: "Earth", F: "Ice", D: "Mars", M: "Mercury", H: "Venus" };

export function worldPicker(grid, charts, chosen, choose) {
  const land = grid.area(grid.hexes);
  const worlds = charts.map(({ id, name }) => ({
    id,
    name: WORLDS[id] ?? (id === "draft" ? "Draft" : name),
    sight: s("g"),
    count: h("small", {}, "…"),
  }));
  const element = h(
    "div",
    { class: "worlds", role: "radiogroup", "aria-label": "World" },
    worlds.map(({ id, name, sight, count }) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: "world",
          checked: id === chosen,
          onchange: () => choose(id),
        }),
        s(
          "svg",
          { viewBox: Object.values(grid.box).join(" "), "aria-hidden": true },
          path(land, "#4a5273"),
          sight,
        ),
        h("span", {}, h("b", {}, name), count),
      ),
    ),
  );

  function show(id, tank, seen) {
    const { sight, count } = worlds.find((world) => world.id === id);
    if (!seen) return (fill(sight), fill(count, "no fit"));
    fill(
      sight,
      path(grid.area(seen), "#f4eab4"),
      placed(grid.center(tank), 1, path("M-40-40h80v80h-80z", sideColor(0))),
    );
    fill(
      count,
      "sees ",
      seen.length,
      h("span", { class: "wide-only" }, seen.length === 1 ? " hex" : " hexes"),
    );
  }

  function clear() {
    for (const { sight, count } of worlds) (fill(sight), fill(count, "…"));
  }
  return { element, show, clear };
}
