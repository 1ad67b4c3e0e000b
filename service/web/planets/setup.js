// The form that starts a battle: who fights, and how they are protected.

import { store } from "../common/api.js";
import { inTurn } from "../common/clicks.js";
import { button, fill, form, h } from "../common/dom.js";
import { keyBox } from "../common/keys.js";
import { keepLinks } from "../common/links.js";
import { inAddress, keepInAddress, recall, remember } from "../common/memory.js";
import { clearProblem } from "../common/notices.js";
import { described, traitsOf, unitFields } from "./units.js";

const SIDES = [
  { id: "red", name: "Red" },
  { id: "blue", name: "Blue" },
];
const WHY =
  "Anyone can roll planets. A battle is saved between turns, so starting one takes an API key. " +
  "If someone has sent you a battle's link, just open it: you need no key.";

const units = recall("roster") ?? [
  { name: "Troopers", side: "red", kind: "infantry", suited: true },
  { name: "Carrier", side: "red", kind: "vehicle" },
  { name: "Raiders", side: "blue", kind: "infantry" },
  { name: "Buggy", side: "blue", kind: "vehicle", open_topped: true },
];

const keepRoster = () => remember("roster", units, { lasting: true });

export function battleSetup(table, curl, keyChanged, signal) {
  const element = h("div");
  const roster = h("ul", { class: "muster" });
  const start = h("button", { class: "primary" }, "Start the battle");
  const key = keyBox(WHY, keyChanged);
  let traits = [];

  function row(unit, n) {
    return h(
      "li",
      { class: "row unit" },
      unitFields(unit, SIDES, traits, keepRoster),
      button("Remove", () => (units.splice(n, 1), showRoster()), {
        class: "small",
        "data-key": `remove ${n}`,
        "aria-label": `Remove unit ${n + 1}`,
      }),
    );
  }

  function showRoster() {
    keepRoster();
    fill(roster, units.map(row));
  }

  function add() {
    units.push({ name: "", side: SIDES[0].id, kind: "infantry" });
    showRoster();
    roster.lastChild.querySelector("input").focus();
  }

  const begin = inTurn(element, async (planet) => {
    clearProblem();
    const credential = await key.credential();
    if (!credential) return;
    const sent = units.map((unit, n) => ({ id: `u${n + 1}`, side: unit.side, ...described(unit) }));
    const body = { planet, sides: SIDES, units: sent, meta: { title: planet.name } };
    const call = { path: "battles", body, credential };
    curl.show("Start the battle", call);
    const battle = await store(call.path, body, call);
    keepLinks(battle);
    if (!signal.aborted) location.hash = `battle=${encodeURIComponent(battle.id)}`;
  });

  function open({ text, ...planet }) {
    traits = traitsOf(planet, table);
    const heading = h("h2", { tabindex: -1 }, `A battle on ${planet.name}`);
    const colonized = h("input", {
      type: "checkbox",
      checked: inAddress().has("colonized"),
      onchange: () => keepInAddress({ colonized: colonized.checked ? "" : null }),
    });
    showRoster();
    fill(
      element,
      h(
        "section",
        { class: "card", "aria-label": "Battle setup" },
        heading,
        key.element,
        form(
          { class: "stack" },
          () => begin({ ...planet, colonized: colonized.checked }),
          roster,
          h(
            "div",
            { class: "row" },
            start,
            button("Add a unit", add),
            h("label", { class: "check" }, colonized, "The planet is colonized"),
          ),
        ),
      ),
    );
    heading.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  return { element, open, close: () => fill(element) };
}
