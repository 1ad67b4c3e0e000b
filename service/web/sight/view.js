// The first view: one map, a tank and a target, on five worlds.

import { createBoard } from "../board/board.js";
import { counters } from "../board/counters.js";
import { at, same } from "../board/grid.js";
import { legend, terrainName, UNSEEN } from "../board/legend.js";
import { looksOf } from "../board/looks.js";
import { placed } from "../board/shapes.js";
import { burst, crosshairs, shade, sightLine, totals } from "../board/sight.js";
import { get, oneAtATime, pause, post, remembering } from "../common/api.js";
import { curlBox } from "../common/curl.js";
import { button, fill, h, toggles } from "../common/dom.js";
import { clearProblem } from "../common/notices.js";
import { reachNote } from "../common/words.js";
import { outcome, showRunningTotal, unitPicker, verdict, workings } from "./panel.js";
import { worldPicker, WORLDS } from "./worlds.js";

const MAP = "demo";
const LAYERS = ["shade", "line", "units", "totals"];
const HINT = "Click or drag to move. Point anywhere for the odds.";
const KEYS = "Arrow keys point. Enter moves the tank there, T puts the target there, and F fires.";
// A moving pointer asks at this pace at most, and the other worlds wait until it settles.
const BETWEEN_CALLS_S = 0.05;
const SETTLE_MS = 200;

// These outlast a visit to another view.
const tank = { hex: { col: 18, row: 8 }, type: "zeta5", side: 0, label: "A" };
const target = { hex: { col: 26, row: 8 }, type: "nu3", side: 1, label: "B" };
let world = "T";

export async function showSight(root, signal) {
  const ids = Object.keys(WORLDS);
  const paths = [`maps/${MAP}`, "rulesets/standard", ...ids.map((id) => `charts/${id}`)];
  const [looks, map, ruleset, ...charts] = await Promise.all([
    looksOf(world, { signal }),
    ...paths.map((path) => get(path, { signal })),
  ]);
  const chart = () => charts[ids.indexOf(world)];
  const visibility = remembering("visibility", { signal });
  const odds = remembering("fire/odds", { signal });
  let moving = tank; // what a click moves
  let pointed = null;
  let shot = null;
  let settling = 0;

  const sent = ({ type }, hex) => ({ hex: at(hex), type });
  const sightOn = (id) => ({ map: MAP, chart: id, firer: sent(tank, tank.hex) });
  const shotAt = (hex) => ({ ...sightOn(world), target: sent(target, hex) });

  const board = createBoard(
    { map, looks, label: "Map", hint: HINT, keys: KEYS, layers: LAYERS, signal },
    {
      pick: (hex, shifted) => place(shifted ? target : moving, hex),
      point: (hex) => ((pointed = hex), showLine()),
      describe: (hex) => `${at(hex)}: ${terrainName(chart(), hex)}`,
      grab(hex) {
        const unit = [tank, target].find((each) => same(each.hex, hex));
        return unit && ((to) => place(unit, to));
      },
      key(name, hex) {
        if (name === "t" || (name === "f" && pointed)) place(target, hex);
        if (name === "f") fire();
        return name === "t" || name === "f";
      },
    },
  );
  const { grid } = board;
  const worlds = worldPicker(grid, world, (id) => ((world = id), changed()));
  const curl = curlBox();
  const parts = {
    mover: h("div", { class: "mover" }),
    verdict: h("p", { class: "verdict", role: "status" }),
    workings: h("div", { class: "workings" }),
    outcome: h("p", { class: "outcome", role: "status" }),
    line: h("ol", { class: "running" }),
    world: h("section", { class: "card world" }),
    fire: button("Fire", fire, { class: "danger" }),
  };

  function place(unit, hex) {
    if (same(hex, (unit === tank ? target : tank).hex)) return;
    unit.hex = hex;
    changed();
  }

  function changed() {
    shot = null;
    clearProblem();
    curl.show("The shot", null);
    fill(parts.outcome);
    showUnits();
    board.describeAgain();
    fill(
      parts.world,
      h("h2", {}, chart().name),
      h("p", { class: "faint" }, chart().description),
      legend(chart(), board.looks, [UNSEEN]),
      h("p", { class: "faint" }, reachNote(ruleset)),
    );
    clearTimeout(settling);
    settling = setTimeout(showWorlds, SETTLE_MS);
    return Promise.all([showShade(), showLine()]);
  }

  function showUnits() {
    board.draw(
      "units",
      shot?.hit && placed(grid.center(target.hex), 1.2, burst()),
      counters(grid, [tank, { ...target, state: shot?.effect }], 1.2),
    );
  }

  function showMover() {
    fill(
      parts.mover,
      h("span", {}, "Place the"),
      toggles(
        "What a click on the map moves",
        [
          [tank, "Tank"],
          [target, "Target"],
        ],
        moving,
        (unit) => {
          moving = unit;
          showMover();
        },
      ),
    );
  }

  async function seenOn(id) {
    const { hex } = tank;
    const { totals: sums, ew } = await visibility(sightOn(id));
    const seen = grid.within(sums, ew);
    if (hex === tank.hex) worlds.show(id, hex, seen);
    return seen;
  }

  const showWorlds = oneAtATime(() => Promise.all(ids.map(seenOn)));

  const showShade = oneAtATime(async () => {
    curl.show("What the tank sees", { path: "visibility", body: sightOn(world) });
    board.draw("shade", shade(grid, await seenOn(world)));
    await pause(BETWEEN_CALLS_S);
  });

  const showLine = oneAtATime(async () => {
    const [from, occupied, { type }] = [tank.hex, [tank.hex, target.hex], tank];
    const to = pointed && !same(pointed, from) ? pointed : target.hex;
    const body = shotAt(to);
    const answer = await odds(body);
    board.draw(
      "line",
      sightLine(grid, from, to, answer.detection),
      !same(to, occupied[1]) && placed(grid.center(to), 1, crosshairs()),
    );
    board.draw("totals", totals(grid, to, answer.detection, occupied));
    fill(parts.verdict, verdict(answer, ruleset, type));
    fill(parts.workings, workings(answer, ruleset));
    showRunningTotal(parts.line, answer.detection);
    parts.fire.ariaDisabled = !answer.can_fire;
    curl.show("The line and the odds", { path: "fire/odds", body });
    await pause(BETWEEN_CALLS_S);
  });

  async function fire() {
    const body = shotAt(target.hex);
    const answer = await post("fire", body, { signal });
    if (JSON.stringify(body) !== JSON.stringify(shotAt(target.hex))) return; // the scene has changed
    if (!answer.can_fire)
      return fill(parts.outcome, h("span", { class: "faint" }, answer.text.split("\n")[0]));
    shot = answer;
    fill(parts.outcome, outcome(shot, ruleset));
    showUnits();
    curl.show("The shot", { path: "fire", body: { ...body, seed: shot.seed } });
  }

  fill(
    root,
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "One map, five worlds"),
      h(
        "p",
        {},
        "The tank sees until the terrain on the way adds up to more than its electronic warfare (EW) rating. On each world, the same ground counts differently.",
      ),
    ),
    h(
      "div",
      { class: "sight" },
      worlds.element,
      h("section", { class: "card map", "aria-label": "Map" }, board.element),
      h(
        "div",
        { class: "aside" },
        h(
          "section",
          { class: "card shot", "aria-label": "The shot" },
          parts.verdict,
          h("div", { class: "trigger" }, parts.fire, parts.outcome),
          parts.workings,
        ),
        h("section", { class: "card" }, h("h2", {}, "Running total along the line"), parts.line),
        h(
          "section",
          { class: "card pickers", "aria-label": "Units" },
          unitPicker(ruleset, tank, "Tank", changed),
          unitPicker(ruleset, target, "Target", changed),
        ),
      ),
      h("div", { class: "below" }, parts.world, curl.element),
    ),
  );
  board.toolbar.prepend(parts.mover);
  showMover();
  board.center(tank.hex, target.hex);
  board.moveCursor(tank.hex);
  await changed();
}
