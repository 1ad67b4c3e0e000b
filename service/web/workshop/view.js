// The workshop: a map beside the steps that make a scenario of it.

import { answering } from "../common/answers.js";
import { get, post, Problem } from "../common/api.js";
import { inTurn } from "../common/clicks.js";
import { button, card, fill, h } from "../common/dom.js";
import { keyBox } from "../common/keys.js";
import { inAddress, keepInAddress, recall, remember } from "../common/memory.js";
import { clearProblem } from "../common/notices.js";
import { capital } from "../common/words.js";
import { mayDrop } from "./asking.js";
import { createCanvas } from "./canvas.js";
import { chartStep, missingWords } from "./chart.js";
import { Draft } from "./draft.js";
import { faultIn, fieldsFor } from "./fields.js";
import { bytesOf, takeDrops } from "./files.js";
import { forcesStep } from "./forces.js";
import { goalsStep } from "./goals.js";
import { importStep } from "./importing.js";
import { builtInRulesets, fresh, opened, openScenario, takeMap } from "./opening.js";
import { paintStep } from "./painting.js";
import { reworded } from "./refusals.js";
import { rulesStep } from "./rules.js";
import { filesStep, loadScenario, mayReplace, startAfresh } from "./sharing.js";
import { createShelf } from "./shelf.js";
import { mapStep } from "./sources.js";
import { keepUpload, keptUpload, uploadOf } from "./survey.js";
import { unknownWords } from "./terrain.js";
import { tryStep } from "./trying.js";

/** @import { Bench, Look, Step } from "./types.js" */

const WHY = "Reading a file, saving and simulating take an API key.";
const STEPS = {
  map: mapStep,
  paint: paintStep,
  chart: chartStep,
  rules: rulesStep,
  forces: forcesStep,
  goals: goalsStep,
  try: tryStep,
  files: filesStep,
};
const MOST_IGNORED = 1000;
const PLANET = "workshop planet";

/** @type {Draft | undefined} It outlasts a visit to another view, with what can be undone. */
let kept;

/** @param {import("./types.js").Planet} planet Opens the workshop on a new scenario for it. */
export function makeScenarioOn({ text, ...planet }) {
  remember(PLANET, planet);
  location.hash = "workshop=forces";
}

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function showWorkshop(root, signal) {
  const [rulesets, planets, start] = await Promise.all([
    builtInRulesets(),
    get("planet-tables/standard"),
    kept ?? Draft.recalled() ?? fresh(),
  ]);
  if (signal.aborted) return;
  const draft = (kept = start instanceof Draft ? start : new Draft(start));
  const canvas = createCanvas(signal);
  const parts = {
    name: h("div", { class: "name" }),
    actions: h("div", { class: "row actions" }),
    status: h("p", { class: "status" }),
    news: h("p", { class: "bulletin", role: "status" }),
    steps: h("nav", { class: "steps", "aria-label": "Steps" }),
    cautions: h("div", { class: "stack" }),
    panel: h("div", { class: "stack" }),
    below: h("div", { class: "stack later results" }),
  };
  /** @type {Step | null} While a file is being read, it takes the place of the first step. */
  let importing = null;
  let current = inAddress().get("workshop") ?? "";
  if (!Object.hasOwn(STEPS, current)) current = "map";
  let [remark, working, drawnFor] = ["", "", ""];

  const key = keyBox(WHY, () => {
    refresh();
    showStatus();
    if (importing && wantsKey) beginImport();
    wantsKey = false;
  });
  let wantsKey = false;

  const queue = inTurn(root, async (/** @type {string} */ words, /** @type {() => any} */ job) => {
    [working, remark] = [words, ""];
    clearProblem();
    showStatus();
    try {
      return await job();
    } catch (error) {
      return reworded(draft.scenario)(error);
    } finally {
      working = "";
      showStatus();
    }
  });

  /** @type {Bench} */
  const bench = {
    draft,
    canvas,
    signal,
    fields: fieldsFor(draft),
    looks: new Map(),
    shelves: /** @type {any} */ ({}),
    get ruleset() {
      const { ruleset = "standard" } = draft.scenario;
      const known = typeof ruleset === "object" ? ruleset : rulesets.get(ruleset.split("@")[0]);
      return /** @type {import("./types.js").Ruleset} */ (known);
    },
    planets,
    requireValid() {
      const detail = faultIn(root);
      if (detail) throw new Problem({ status: 422, code: "invalid", detail });
    },
    redraw,
    run: queue,
    remark: (words) => ((remark = words), showStatus()),
    go(name) {
      current = name;
      remark = "";
      keepInAddress({ workshop: name });
      redraw();
    },
    async credential() {
      const credential = await key.credential();
      wantsKey = !credential;
      if (!credential) throw new Problem({ status: 401, code: "unauthorized", detail: WHY });
      return credential;
    },
    async importFile(file) {
      clearProblem();
      keepUpload(await uploadOf(file));
      beginImport();
      bench.go("map");
    },
  };
  bench.shelves = {
    maps: createShelf(bench, "maps", async (id) => {
      if (await mayDrop(draft, "map"))
        takeMap(draft, "the opened map", await opened("maps", id), id);
    }),
    charts: createShelf(bench, "charts", async (id) => {
      if (!(await mayDrop(draft, "chart"))) return;
      const chart = await opened("charts", id);
      draft.change(
        "the opened chart",
        (scenario, ids) => void ([scenario.chart, ids.charts] = [chart, id]),
      );
    }),
    scenarios: createShelf(
      bench,
      "scenarios",
      async (id) => (await mayReplace(bench)) && openScenario(bench, id),
    ),
  };
  const steps = Object.fromEntries(
    Object.entries(STEPS).map(([name, make]) => [name, make(bench)]),
  );
  const step = () => (current === "map" && importing) || steps[current];

  function refresh() {
    for (const each of [...Object.values(bench.shelves), ...Object.values(steps)]) each.refresh?.();
  }

  function beginImport() {
    importing?.stop?.();
    const upload = keptUpload();
    importing =
      upload && importStep(bench, upload, () => (keepUpload(null), beginImport(), redraw()));
  }

  /** @param {File} file */
  async function dropped(file) {
    const text = new TextDecoder().decode(await bytesOf(file));
    const isScenario = /^\s*\{/.test(text) && /"sides"\s*:\s*\[/.test(text);
    return isScenario ? loadScenario(bench, file) : bench.importFile(file);
  }

  // Asking for the looks also has the service check the chart, as it is typed.
  const looks = answering({
    signal,
    rest: 0.1,
    waiting: "Checking the chart…",
    /** @type {(chart: object, asking: AbortSignal) => Promise<{looks: Required<Look>[]}>} */
    load: (chart, asking) =>
      post("looks", { chart }, { signal: asking }).catch(reworded({ chart })),
    show(answer) {
      const before = JSON.stringify([...bench.looks]);
      bench.looks = new Map(answer.looks.map((look) => [look.key, look]));
      if (JSON.stringify([...bench.looks]) !== before) redraw();
    },
    clear() {},
  });

  function showMap() {
    const { preview, tool, chosen } = step();
    const map = preview ? preview() : draft.scenario.map;
    canvas.element.classList.toggle("unread", !map);
    canvas.element.classList.toggle("previewing", Boolean(preview));
    if (!map) return;
    const { terrain, ignore = [] } = draft.scenario.chart;
    const words = [...ignore, ...unknownWords(map, draft.scenario.chart)];
    const chart = { terrain, ignore: words.slice(0, MOST_IGNORED) };
    if (drawnFor !== JSON.stringify(chart))
      looks.ask(JSON.parse((drawnFor = JSON.stringify(chart))));
    const shown = {
      ...draft.scenario,
      ...(preview && { map, sides: [], units: [], objectives: [] }),
    };
    canvas.show(shown, bench, tool?.(), chosen?.());
  }

  function stateOfDraft() {
    const { scenarios } = bench.shelves;
    if (step().preview) return "A preview. Use this map or cancel it, before you save.";
    if (faultIn(root)) return `Not saved. ${faultIn(root)}`;
    if (scenarios.unchanged())
      return scenarios.ownId() ? "Saved." : "A built-in scenario. Saving makes your own copy.";
    return draft.kept
      ? "Not saved. The draft is kept in this browser."
      : "Not saved, and this browser will not keep the draft.";
  }

  function showStatus() {
    fill(parts.status, stateOfDraft());
    if (parts.news.textContent !== (working || remark))
      fill(parts.news, working ? h("b", {}, working) : remark && h("span", {}, remark));
    const undoes = draft.last ? `Undo ${draft.last}` : "Undo";
    fill(
      parts.actions,
      button(undoes, () => draft.undo(), {
        "data-key": "undo",
        disabled: !draft.last,
        class: "undo",
      }),
      button("Save", () => bench.shelves.scenarios.save(), {
        class: "primary",
        disabled: Boolean(step().preview),
      }),
    );
  }

  function showAround() {
    showMap();
    showStatus();
    fill(parts.cautions, !step().preview && missingWords(draft));
  }

  function redraw() {
    if (signal.aborted) return;
    fill(
      parts.name,
      bench.fields.text({ label: "Scenario's name", holder: draft.scenario, name: "name" }),
    );
    fill(
      parts.steps,
      Object.keys(STEPS).map((name) =>
        button(capital(name), () => bench.go(name), {
          "aria-current": name === current ? "step" : null,
        }),
      ),
    );
    fill(parts.panel, step().draw());
    fill(parts.below, step().below?.());
    showAround();
  }

  draft.changed = (news) => {
    if (signal.aborted) return;
    remark = news.remark || "";
    if (news.typed && current !== "try") showAround();
    else redraw();
  };
  takeDrops(root, signal, dropped);
  fill(
    root,
    h(
      "div",
      { class: "workshop" },
      h("header", {}, h("h1", {}, "Workshop"), parts.name, parts.status, parts.actions),
      parts.news,
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack easel" }, canvas.element, parts.below),
        h(
          "div",
          { class: "stack" },
          parts.steps,
          looks.notice,
          parts.cautions,
          parts.panel,
          h("div", { class: "later" }, card("Your key", key.element)),
        ),
      ),
    ),
  );
  beginImport();
  redraw();
  refresh();
  const planet = recall(PLANET);
  remember(PLANET, null);
  if (planet) startAfresh(bench, planet);
}
