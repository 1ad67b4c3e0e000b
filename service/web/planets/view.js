// The second view: roll planets, and pick one to fight over.

import { answering } from "../common/answers.js";
import { get, post } from "../common/api.js";
import { curlBox } from "../common/curl.js";
import { button, field, fill, form, h, options } from "../common/dom.js";
import { listOwned } from "../common/owned.js";
import { inAddress, keepInAddress, recall, remember } from "../common/memory.js";
import { say } from "../common/notices.js";
import { capital, counted, spaced } from "../common/words.js";
import { makeScenarioOn } from "../workshop/view.js";
import { planetCard } from "./card.js";
import { battleSetup } from "./setup.js";

const COUNTS = [1, 4, 8, 12];

/** A seed in the address rolls the same planets for anyone. Without one, this tab's last are shown. */
function lastRoll() {
  const { seed, type, count } = Object.fromEntries(inAddress());
  if (!seed) return recall("planets") ?? { count: 8 };
  return { seed, type, count: COUNTS.find((n) => n === Number(count)) ?? 8 };
}

export async function showPlanets(root, signal) {
  const table = await get("planet-tables/standard", { signal });
  const last = lastRoll();
  const types = table.types.map(({ id }) => [id, capital(spaced(id))]);
  const type = h("select", {}, options([["", "Any (roll d100)"], ...types], last.type));
  const count = h(
    "select",
    {},
    options(
      COUNTS.map((n) => [n, n]),
      last.count,
    ),
  );
  const seed = h("input", { placeholder: "Optional", size: 14, autocomplete: "off" });
  const planets = h("div", { class: "planets" });
  const owned = h("div");
  const curl = curlBox();
  const setup = battleSetup(table, curl, () => listOwned(owned, "battle"), signal);

  const rolling = answering({
    load: (asked) => post("planets/roll", asked, { signal }),
    show,
    clear: () => (fill(planets), setup.close(), curl.show("These planets", null)),
    waiting: "Rolling…",
    signal,
  });

  function roll(asked) {
    keepInAddress({ on: null });
    setup.close();
    rolling.ask(asked);
  }

  function show(answer, asked) {
    const again = { type: undefined, ...asked, seed: answer.planets[0].seed };
    const chosen = answer.planets[inAddress().get("on") - 1];
    remember("planets", again);
    keepInAddress(again);
    curl.show("These planets", { path: "planets/roll", body: again });
    fill(
      planets,
      answer.planets.map((planet, n) =>
        planetCard(
          planet,
          button("Fight a battle here", () => (keepInAddress({ on: n + 1 }), setup.open(planet)), {
            "data-key": `fight ${n}`,
            "aria-label": `Fight a battle here: ${planet.name}`,
          }),
          button("Make a hex scenario", () => makeScenarioOn(planet), {
            "data-key": `scenario ${n}`,
            "aria-label": `Make a hex scenario: ${planet.name}`,
          }),
        ),
      ),
    );
    if (chosen) setup.open(chosen);
    say(`Rolled ${counted(answer.planets.length, "planet")}.`);
  }

  const asked = () => ({
    count: Number(count.value),
    type: type.value || undefined,
    seed: seed.value || undefined,
  });
  fill(
    root,
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "Roll a planet, then fight over it"),
      h(
        "p",
        {},
        "For miniatures on a real table. Gravline lays out the scenery, says who can survive there, and rolls each turn's storms, quakes and predators.",
      ),
    ),
    h(
      "div",
      { class: "stack" },
      form(
        { class: "row roller" },
        () => roll(asked()),
        field("Type", type),
        field("How many", count),
        field("Seed", seed),
        h("button", { class: "primary" }, "Roll planets"),
      ),
      rolling.notice,
      planets,
      setup.element,
      owned,
      curl.element,
    ),
  );
  rolling.ask(last);
  listOwned(owned, "battle");
}
