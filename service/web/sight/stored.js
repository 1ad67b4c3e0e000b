// Choosing another map, chart or ruleset for the first view.

import { answering } from "../common/answers.js";
import { button, field, fill, h, options } from "../common/dom.js";
import { inAddress } from "../common/memory.js";
import { listed } from "../common/words.js";
import { keptScenario } from "../workshop/draft.js";
import { listAll } from "../workshop/library.js";
import { DRAFT } from "./scene.js";

/**
 * @param {() => Record<string, string>} shown The ids of the `map`, `chart` and `ruleset`.
 * @param {string[]} missing Which of them the address named in vain.
 * @param {AbortSignal} signal
 */
export function storedPicker(shown, missing, signal) {
  const choices = h("div", { class: "row" });
  /** @type {import("../workshop/library.js").Summary[][]} */
  let lists = [];

  function show() {
    const asked = inAddress();
    for (const select of choices.querySelectorAll("select")) asked.set(select.name, select.value);
    location.hash = `${asked}`;
  }

  function draw() {
    if (!lists.length) return;
    const drafted = keptScenario() ? [[DRAFT, "The workshop's draft"]] : [];
    const [maps, charts, rulesets] = lists.map((items) => [
      ...drafted,
      ...items.map(({ id, name, built_in: builtIn }) => [id, builtIn ? name : `${name} (yours)`]),
    ]);
    /** @type {(label: string, name: string, pairs: string[][]) => HTMLElement} */
    const choice = (label, name, pairs) =>
      field(label, h("select", { name, "data-key": name }, options(pairs, shown()[name])));
    fill(
      choices,
      choice("Map", "map", maps),
      choice("Chart", "chart", charts),
      choice("Units from", "ruleset", rulesets),
      button("Show", show),
    );
  }

  const { ask, notice } = answering({
    signal,
    load: (_, asking) =>
      Promise.all(["maps", "charts", "rulesets"].map((kind) => listAll(kind, asking))),
    show: (answer) => ((lists = answer), draw()),
    clear() {},
  });
  ask(null);
  const element = h(
    "section",
    { class: "card stored", "aria-label": "Another map or chart" },
    h("h2", {}, "Another map or chart"),
    choices,
    notice,
    h("small", {}, "Make your own in the ", h("a", { href: "#workshop" }, "workshop"), "."),
  );
  const caution =
    missing.length > 0 &&
    h(
      "p",
      { class: "notice", "data-state": "failed", role: "alert" },
      `The ${listed(missing)} that was asked for has been deleted, or belongs to another key. This is the usual one.`,
    );
  return { element, caution, draw };
}
