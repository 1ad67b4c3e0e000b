// The first view: one map, a tank and a target, on five worlds.

import { createBoard } from "../board/board.js";
import { pieces } from "../board/counters.js";
import { at, same } from "../board/grid.js";
import { legend, terrainName, unseen } from "../board/legend.js";
import { looksOf } from "../board/looks.js";
import { sideView } from "../board/profile.js";
import { placed } from "../board/shapes.js";
import { burst, crosshairs, shade, sightLine, totals } from "../board/sight.js";
import { answering } from "../common/answers.js";
import { post, Problem, remembering } from "../common/api.js";
import { curlBox } from "../common/curl.js";
import { button, fill, h, toggles } from "../common/dom.js";
import { listed, reachNote } from "../common/words.js";
import { reworded } from "../workshop/refusals.js";
import { unknownWords } from "../workshop/terrain.js";
import { asPiece, outcome, showRunningTotal, unitPicker, verdict, workings } from "./panel.js";
import { credentialFor, keepScene, loadScene, piecesOf, reference } from "./scene.js";
import { storedPicker } from "./stored.js";
import { worldPicker, WORLDS } from "./worlds.js";

/** @import { Hex, Piece } from "./scene.js" */

const LAYERS = ["shade", "line", "units", "totals"];
const HINT = "Click or drag to move. Point anywhere for the odds.";
const KEYS = "Arrow keys point. Enter moves the tank there, T puts the target there, and F fires.";
// A moving pointer asks only where it lingers, and the other worlds wait until the tank settles.
const LINGER_S = 0.03;
const SETTLE_S = 0.2;

/** @type {(root: HTMLElement, signal: AbortSignal) => Promise<void>} */
export async function showSight(root, signal) {
  const { scene, map, charts, ruleset, missing } = await loadScene(signal);
  const ids = charts.map(({ id }) => id);
  const credential = credentialFor([map.id, ruleset.id, ...ids]);
  const own = ids.find((id) => !Object.hasOwn(WORLDS, id)) ?? "";
  let world = scene.chart;
  const chart = () => charts[ids.indexOf(world)];
  const allLooks = await Promise.all(
    charts.map((each) => {
      const ignore = [...(each.ignore ?? []), ...unknownWords(map, each)];
      return looksOf({ terrain: each.terrain, ignore }, { signal }).catch(
        (error) => (error.status === 422 ? new Map() : Promise.reject(error)), // a draft's fault is told beside the map
      );
    }),
  );
  const looks = () => allLooks[ids.indexOf(world)];
  const visibility = remembering("visibility", { signal, credential });
  const odds = remembering("fire/odds", { signal, credential });
  /** @type {Hex | null} */
  let pointed = null;
  /** @type {{hit: boolean, effect: string | null, seed: string} | null} */
  let shot = null;

  /** @type {(unit: Piece, hex: Hex) => object} */
  const sent = ({ type }, hex) => ({ hex: at(hex), type });
  /** @param {string} id */
  const sightOn = (id) => ({
    map: reference(map),
    chart: reference(charts[ids.indexOf(id)]),
    ...(ruleset.id !== "standard" && { ruleset: reference(ruleset) }),
    firer: sent(tank, tank.hex),
  });
  /** @param {Hex} hex */
  const shotAt = (hex) => ({ ...sightOn(world), target: sent(target, hex) });

  const board = createBoard(
    { map, looks: looks(), label: "Map", hint: HINT, keys: KEYS, layers: LAYERS, signal },
    {
      pick: (hex, shifted) => place(shifted ? target : moving, hex),
      point: (hex) => ((pointed = hex), showLine()),
      describe: (hex) => `${at(hex)}: ${terrainName(chart(), hex, grid)}`,
      grab(hex) {
        const unit = [tank, target].find((each) => same(each.hex, hex));
        return unit && ((to) => place(unit, to));
      },
      key(name, hex) {
        if (name === "t") place(target, pointed ?? hex);
        if (name === "f") fire();
        return name === "t" || name === "f";
      },
    },
  );
  const { grid } = board;
  const [tank, target] = piecesOf(scene, grid, ruleset);
  let moving = tank; // what a click moves
  const worlds = worldPicker(grid, charts, world, (/** @type {string} */ id) => {
    world = id;
    changed();
  });
  const stored = storedPicker(
    () => ({
      map: map.id,
      chart: fits[ids.indexOf(world)] ? world : own || world,
      ruleset: ruleset.id,
    }),
    missing,
    signal,
  );
  const curl = curlBox();
  const parts = {
    mover: h("div", { class: "mover" }),
    verdict: h("p", { class: "verdict", role: "status" }),
    workings: h("div", { class: "workings" }),
    outcome: h("div", { class: "outcome", role: "status" }),
    side: h("div"),
    line: h("ol", { class: "running" }),
    world: h("section", { class: "card world" }),
    fire: button("Fire", fire, { class: "danger" }),
  };

  /** @type {(unit: Piece, hex: Hex) => void} */
  function place(unit, hex) {
    if (same(hex, (unit === tank ? target : tank).hex)) return;
    unit.hex = hex;
    changed();
  }

  function changed() {
    keepScene(
      { map: map.id, chart: world, own_chart: own === world ? "" : own, ruleset: ruleset.id },
      tank,
      target,
    );
    if (board.looks !== looks()) board.redraw(looks());
    firing.drop();
    stored.draw();
    board.describeAgain();
    fill(
      parts.world,
      h("h2", {}, chart().name),
      h("p", { class: "faint" }, chart().description),
      legend(chart(), board, [unseen()]),
      h("p", { class: "faint" }, reachNote(ruleset)),
    );
    curl.show("What the tank sees", { path: "visibility", body: sightOn(world), credential });
    others.ask(ids.map(sightOn));
    shading.ask(sightOn(world));
    showLine();
  }

  function showUnits() {
    board.draw(
      "units",
      shot?.hit && placed(grid.center(target.hex), 1.2, burst()),
      pieces(
        grid,
        [asPiece(ruleset, tank), { ...asPiece(ruleset, target), state: shot?.effect }],
        [],
        1.2,
      ),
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
        (/** @type {Piece} */ unit) => {
          moving = unit;
          showMover();
        },
      ),
    );
  }

  /** @param {object} body */
  async function seenIn(body) {
    const { totals: sums, ew } = await visibility(body);
    return grid.within(sums, ew);
  }

  /**
   * Calculates on the world that is shown, if it knows all the map's words.
   * @param {() => Promise<any>} calculate
   */
  async function onThisWorld(calculate) {
    const words = unknownWords(map, chart());
    if (!words.length) return calculate().catch(reworded({ map, chart: chart(), ruleset }));
    const some = listed(words.length > 5 ? [...words.slice(0, 4), "others"] : words);
    const detail = `${chart().name ?? "This chart"} has no terrain for ${some}. Choose another world or chart.`;
    throw new Problem({ status: 422, code: "invalid", detail });
  }

  const fits = charts.map((each) => unknownWords(map, each).length === 0);
  const others = answering({
    signal,
    rest: SETTLE_S,
    load: (/** @type {object[]} */ bodies) =>
      Promise.all(bodies.map((body, n) => fits[n] && seenIn(body))),
    show: (seen) => ids.forEach((id, n) => worlds.show(id, tank.hex, seen[n])),
    clear: () => worlds.clear(),
  });

  const shading = answering({
    signal,
    rest: LINGER_S,
    waiting: "Looking around…",
    load: (body) => onThisWorld(() => seenIn(body)),
    show: (seen) => board.draw("shade", shade(grid, seen)),
    clear: () => board.draw("shade"),
  });

  const aiming = answering({
    signal,
    rest: LINGER_S,
    waiting: "Working out the odds…",
    load: (to) => onThisWorld(() => odds(shotAt(to))),
    show(answer, to) {
      const occupied = [tank.hex, target.hex];
      board.draw(
        "line",
        sightLine(grid, tank.hex, to, answer.detection),
        !same(to, target.hex) && placed(grid.center(to), 1, crosshairs()),
      );
      board.draw("totals", totals(grid, to, answer.detection, occupied));
      fill(parts.verdict, verdict(answer, ruleset, tank.type, to));
      fill(parts.workings, workings(answer, ruleset));
      fill(parts.side, sideView(board, chart(), tank.hex, answer.detection));
      showRunningTotal(parts.line, answer.detection);
      parts.fire.ariaDisabled = !answer.can_fire;
      curl.show("The line and the odds", { path: "fire/odds", body: shotAt(to), credential });
      parts.outcome.hidden = !same(to, target.hex);
    },
    clear() {
      for (const layer of ["line", "totals"]) board.draw(layer);
      for (const part of [parts.verdict, parts.workings, parts.side, parts.line]) fill(part);
      parts.fire.ariaDisabled = false;
      curl.show("The line and the odds", null);
    },
  });

  const firing = answering({
    signal,
    waiting: "Rolling…",
    load: (body, asking) => onThisWorld(() => post("fire", body, { signal: asking, credential })),
    show(answer, body) {
      if (answer.can_fire) {
        shot = answer;
        fill(parts.outcome, outcome(answer, ruleset));
        showUnits();
        curl.show("The shot", { path: "fire", body: { ...body, seed: answer.seed }, credential });
      } else fill(parts.outcome, h("span", { class: "faint" }, answer.text.split("\n")[0]));
      parts.outcome.scrollIntoView({ block: "nearest" });
    },
    clear() {
      shot = null;
      curl.show("The shot", null);
      fill(parts.outcome);
      showUnits();
    },
  });

  const aimedAt = () => (pointed && !same(pointed, tank.hex) ? pointed : target.hex);
  const showLine = () => aiming.ask(aimedAt());

  function fire() {
    if (!same(aimedAt(), target.hex)) place(target, aimedAt());
    firing.ask(shotAt(target.hex));
  }

  fill(
    root,
    h(
      "header",
      { class: "intro" },
      h("h1", {}, map.id === "demo" ? "One map, five worlds" : (map.name ?? "Your map")),
      h(
        "p",
        {},
        "The tank sees until the terrain on the way adds up to more than its electronic warfare (EW) rating. On each world, the same ground counts differently.",
      ),
      stored.caution,
    ),
    h(
      "div",
      { class: "sight" },
      worlds.element,
      h("section", { class: "card map", "aria-label": "Map" }, board.element, shading.notice),
      h(
        "div",
        { class: "aside" },
        h(
          "section",
          { class: "card shot", "aria-label": "The shot" },
          h("div", { class: "aim" }, parts.verdict, aiming.notice),
          h("div", { class: "trigger" }, parts.fire, parts.outcome, firing.notice),
          parts.workings,
        ),
        h(
          "section",
          { class: "card" },
          h("h2", {}, "Running total along the line"),
          parts.side,
          parts.line,
        ),
        h(
          "section",
          { class: "card pickers", "aria-label": "Units" },
          unitPicker(ruleset, tank, "Tank", changed),
          unitPicker(ruleset, target, "Target", changed),
        ),
      ),
      h("div", { class: "below" }, parts.world, stored.element, curl.element),
    ),
  );
  board.toolbar.prepend(parts.mover);
  showMover();
  board.center(tank.hex, target.hex);
  board.moveCursor(tank.hex);
  changed();
}
