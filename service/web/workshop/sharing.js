// The step that opens, copies, downloads and loads whole scenarios.

import { store } from "../common/api.js";
import { button, card, h } from "../common/dom.js";
import { confirmed } from "../common/notices.js";
import { bytesOf, download, filePicker } from "./files.js";
import { holds } from "./library.js";
import { bare, fetched, FRESH, fresh, openScenario } from "./opening.js";
import { reworded } from "./refusals.js";

/** @import { Bench, Step } from "./types.js" */

/**
 * Undo would bring the draft back, but not after a reload.
 * @param {Bench} bench
 */
export const mayReplace = async ({ draft, shelves }) =>
  shelves.scenarios.unchanged() ||
  holds(FRESH, draft.scenario) ||
  confirmed(
    `${draft.scenario.name ?? "The draft"} has changes that are not saved. Replace it?`,
    "Replace",
  );

/**
 * The service checks the file as it stores it, so a faulty one leaves the draft as it was.
 * @type {(bench: Bench, file: File) => Promise<unknown>}
 */
export async function loadScenario(bench, file) {
  const body = new Blob([await bytesOf(file)], { type: "application/json" });
  if (!(await mayReplace(bench))) return;
  async function load() {
    const credential = await bench.credential();
    const sent = await new Response(body).json().catch(() => null);
    const { id } = await store("scenarios", body, { credential }).catch(reworded(sent));
    bench.shelves.scenarios.refresh();
    await openScenario(bench, id);
    bench.remark(`${bench.draft.scenario.name} is loaded, and saved among your scenarios.`);
  }
  return bench.run("Loading the file…", load, file.name);
}

/** @type {(bench: Bench, planet?: import("./types.js").Planet) => Promise<void>} */
export async function startAfresh(bench, planet) {
  if (!(await mayReplace(bench))) return;
  const { scenario, ids } = await bench.run("Making a map…", () => fresh(planet, bench.planets));
  bench.draft.replace("the fresh start", scenario, ids);
}

/** @type {(bench: Bench) => Step} */
export function filesStep(bench) {
  const shelf = bench.shelves.scenarios;

  async function downloadIt() {
    const stored = await fetched("scenarios", await shelf.id(), { inline: true });
    download(stored.name, bare(stored));
  }

  const copy = () => shelf.save(true).then(() => bench.remark("You are now working on a copy."));

  const draw = () => [
    card(
      "This scenario",
      h(
        "p",
        { class: "faint" },
        "Its file holds the map and the chart too, so it works on any host.",
      ),
      h(
        "div",
        { class: "row" },
        button("Save and download", downloadIt),
        shelf.ownId() && button("Save as a copy", copy),
      ),
    ),
    card(
      "Another scenario",
      shelf.picker("Stored scenario"),
      filePicker("Load a scenario file", "or drop one on this page", (file) =>
        loadScenario(bench, file),
      ),
      button("Start afresh", () => startAfresh(bench)),
    ),
  ];
  return { draw };
}
