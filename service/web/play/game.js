// A game, as one side, a spectator or the referee sees it. The service says what is legal.

import { createBoard } from "../board/board.js";
import { same } from "../board/grid.js";
import { looksOf } from "../board/looks.js";
import { shade } from "../board/sight.js";
import { answering } from "../common/answers.js";
import { inTurn } from "../common/clicks.js";
import { button, fill, h } from "../common/dom.js";
import { liveSeat } from "../common/live.js";
import { recall, remember } from "../common/memory.js";
import { undoButton } from "../common/undo.js";
import { endTurn, headline, lastResorts, standing, turnButtons } from "./banner.js";
import { briefing, weather } from "./briefing.js";
import { shop } from "./buying.js";
import { rematch } from "./club.js";
import { foresight, hints, outlook } from "./counsel.js";
import { forces } from "./forces.js";
import { orders } from "./orders.js";
import {
  describe,
  drawNews,
  drawOptions,
  drawRoute,
  drawUnits,
  LAYERS,
  ownArea,
  routeTo,
} from "./picture.js";
import { after, commandOf, nextChosen, nextUnit, shotsOf, stillOpen } from "./plans.js";
import { enemyTurn, newSteps, playback } from "./playback.js";
import { refereeTools } from "./referee.js";
import { report } from "./report.js";
import { review } from "./review.js";
import { emptyParts, layOut } from "./screen.js";
import { nextStep, noShot, noWay } from "./step.js";
import { strikeUndone } from "./undone.js";
import { able, allied, inPlay, unitOf, withTypes } from "./units.js";

/** @import { Hex } from "../board/types.js" */
/** @import { Actions, Command, Contact, Game, Move, Options, Plan, Route, Seat, View } from "./types.js" */

const KEYS =
  "Arrow keys point. Enter picks a unit, hex or enemy, and Enter again confirms. N is the next unit. Escape cancels.";
const MOST_REACTIONS = 4; // on offer under the map; the others are in the list of units
// These do not depend on what others do meanwhile. The sides deploy at the same time.
const TIMELESS = ["buy", "sell", "deploy", "ready", "set_reaction", "concede"];

/** @type {(events: any[], ...types: string[]) => any} */
const lastOf = (events, ...types) => events.filter(({ type }) => types.includes(type)).at(-1);

/** @type {(root: HTMLElement, signal: AbortSignal, seat: Seat) => Promise<void>} */
export async function showGame(root, signal, seat) {
  const live = liveSeat(root, signal, seat, show);
  const documents = await live.read("/documents");
  const { map, chart, ruleset } = documents;
  const looks = await looksOf(chart, { credential: seat.credential, signal });
  // Nothing reads it before the first view has come.
  const game = /** @type {Game} */ ({});
  const slot = `unit ${seat.path}`;
  /** @type {number | undefined} Of what is on the screen, which is what a command answers. */
  let version;
  /** @type {Promise<boolean> | undefined} */
  let sent;
  /** @type {Promise<boolean> | undefined} */
  let loading;
  let clicks = 0;
  /** @type {View | undefined} The moment of a finished game that is on the map. */
  let past;
  /** @type {Set<Command>} */
  const onTheirWay = new Set();
  /** @type {Hex | null} The hex whose click gave one of those. */
  let confirmedAt = null;

  const board = createBoard(
    { map, looks, label: "Map", hint: chart.name, keys: KEYS, layers: LAYERS, signal },
    {
      pick(hex, _, doubled) {
        if (steps.running()) steps.skip();
        else if (doubled && game.view.status === "deploying") return;
        else if (referee.takes(hex)) propose(null);
        else if (game.view.result || same(hex, confirmedAt)) return;
        // A move or a shot takes two clicks on its hex, so each counts. A deployment takes one.
        else pickInTurn(hex, game.view.status === "playing" && ++clicks);
      },
      point: (hex) => game.plan || steps.running() || showRoute(routeTo(game.options, hex)),
      describe: (hex) => describe(past ?? game.view, chart, game.options, hex, board.grid),
      key(name) {
        const next = name === "n" && nextUnit(game);
        if (next) choose(next);
        if (name === "escape") (steps.skip(), hint.drop(), referee.takes(null), propose(null));
        return name === "n" || name === "escape";
      },
    },
  );
  const parts = emptyParts();
  const steps = playback(board, signal);
  const threats = outlook(board, live.read, signal);
  const foresee = foresight(board, live.read, signal);
  const strike = strikeUndone(live.read, (seq) => live.log.querySelector(`[data-seq="${seq}"]`));
  const whole = review(board, live.read, signal, {
    shown: (view) => drawPieces((past = withTypes(view, ruleset))),
    caption: parts.shot,
    log: live.log,
  });
  const hint = hints(board, live.read, signal, send);
  const referee = refereeTools(ruleset, live.send, () => {
    propose(null, null, "Pick the hex for the form. Escape cancels.");
    actions.showMap();
    board.focus();
  });

  /** @param {Command} command */
  function send(command, seen = version) {
    if (command.type !== "set_reaction") (propose(null), hint.drop(), fill(parts.shot));
    const go = () => live.send(command, TIMELESS.includes(command.type) ? undefined : seen);
    onTheirWay.add(command);
    // The same purchase again is another unit, and no repeat.
    sent = command.type === "buy" && sent ? sent.then(go) : go();
    return sent.finally(() => onTheirWay.delete(command));
  }

  /** @type {Actions} */
  const actions = {
    send,
    choose,
    look,
    propose,
    cancel: () => (propose(null), board.focus()),
    showMap: () => parts.stage.scrollIntoView({ block: "nearest" }),
    showShop: () => parts.shop.scrollIntoView({ block: "start" }),
  };

  /** @param {{hex?: Hex | null}} thing */
  function look({ hex }) {
    if (!hex) return;
    board.moveCursor(hex);
    board.reveal(hex);
  }

  /** @type {(route?: Route | null, planned?: boolean) => void} */
  function showRoute(route, planned) {
    drawRoute(board, route, planned);
    const { view, chosen: unit } = game;
    const question = route && unit ? { view, unit, hex: route.to } : null;
    threats.show(question);
    foresee(planned && view.fog ? question : null);
  }

  /** @type {(plan: Plan | null, stack?: Move | null, remark?: string | null) => void} */
  function propose(plan, stack = null, remark = null) {
    if (plan && plan !== game.plan) (hint.drop(), fill(parts.shot));
    Object.assign(game, { plan, stack, remark });
    showRoute(plan?.route, true);
    fill(parts.step, nextStep(game, actions));
  }

  /** @type {(unit: Contact, stack?: Move | null) => Promise<void>} */
  async function choose(unit, stack = null) {
    const known = game.options?.unit === unit.id;
    game.chosen = unit.id;
    remember(slot, unit.id);
    look(unit);
    propose(null);
    if (!known) await loadOptions();
    if (stack && game.chosen === unit.id) propose(null, stack);
  }

  /** @param {Hex} hex */
  const friendsAt = (hex) => able(game.view).filter((unit) => same(unit.hex, hex));

  /** A click that comes while the last is still being answered waits for that answer. */
  const pickInTurn = inTurn(board.element, async (/** @type {[Hex, unknown]} */ ...[hex]) => {
    await sent;
    for (let awaited; !friendsAt(hex).length && awaited !== loading;) await (awaited = loading);
    pick(hex);
    await sent; // so that the same hex again is not a second order
  });

  /** @param {Hex} hex */
  function pick(hex) {
    const { view, chosen, options, plan, reactions } = game;
    if (plan && same(hex, plan.route ? plan.route.to : plan.target.hex)) {
      confirmedAt = hex;
      return send(commandOf(view, plan)).finally(() => (confirmedAt = null));
    }
    const friends = friendsAt(hex);
    const unit = unitOf(view, options?.unit);
    const route = routeTo(options, hex);
    const move = unit && route ? { unit: unit.id, route } : null;
    const target = shotsOf(options).find((each) => same(each.hex, hex));
    const deploys = options?.deployment.some((each) => same(each, hex));
    if (unit && deploys && (!friends.length || !unit.hex))
      return send({ type: "deploy", unit: unit.id, hex: { col: hex.col, row: hex.row } });
    if (unit && target) return propose({ unit: unit.id, target });
    if (reactions.length && same(hex, view.pending?.hex)) return propose(reactions[0]);
    if (friends.length) return choose(after(friends, chosen), move);
    if (!unit || !options) return propose(null);
    const enemy = view.units.find(
      (each) => inPlay(each) && !allied(view, each) && same(each.hex, hex),
    );
    if (enemy) return propose(null, null, noShot(unit, options, enemy, ruleset));
    return move ? propose(move) : propose(null, null, noWay(view, options, hex));
  }

  /** @param {string} id */
  const optionsPath = (id) => `/units/${encodeURIComponent(id)}/options`;
  /** @type {(id: string | null) => Promise<Options | null>} */
  async function optionsOf(id) {
    try {
      return id && (await live.read(optionsPath(id)));
    } catch (/** @type {any} */ error) {
      if (error.status !== 404) throw error;
      return null; // the referee has just removed it
    }
  }

  const answers = answering({
    signal,
    load: (/** @type {(string | null)[]} */ ids) => Promise.all(ids.map(optionsOf)),
    clear: draw,
    show([options, ...offered]) {
      game.options = options;
      game.reactions = offered
        .flatMap((each) => (each?.commands.includes("react") && each.targets.length ? each : []))
        .map(({ unit, targets: [target] }) => ({ unit, target }))
        .sort((a, b) => b.target.odds.hit.percent - a.target.odds.hit.percent);
      game.plan = stillOpen(game);
      live.curl.show(
        "The chosen unit's options and odds",
        options && {
          ...seat,
          path: seat.path + optionsPath(options.unit),
        },
      );
      draw();
    },
  });

  function loadOptions() {
    Object.assign(game, { options: null, reactions: [] }); // or a quick click would use the last ones
    const offered = game.view.pending?.offered?.slice(0, MOST_REACTIONS) ?? [];
    return (loading = answers.ask([game.chosen, ...offered]));
  }

  /** @param {{event: any, view: View}[]} these */
  async function play(these) {
    for (const layer of ["reach", "aim"]) board.draw(layer);
    showRoute(null);
    hint.drop();
    fill(
      parts.status,
      h("strong", {}, "Step by step"),
      " ",
      h("span", {}, "Click the map to skip"),
    );
    fill(parts.buttons);
    parts.banner.classList.remove("urgent");
    await steps.play(these);
  }

  /** @param {View} view */
  function drawPieces(view) {
    drawUnits(board, view, game.chosen);
    fill(parts.units, forces({ ...game, view }, actions));
  }

  function draw() {
    if (signal.aborted || steps.running()) return; // it is drawn when they are over
    const { view, chosen, options } = game;
    const { title, urgent = false } = standing(view);
    const replay = view.result ? [] : enemyTurn(view, live.history);
    // While its odds or its way are being looked up again, a plan cannot be confirmed.
    const shown = options || game.reactions.length ? game : { ...game, plan: null };
    version = view.version;
    drawPieces(past ?? view);
    drawOptions(board, view, options);
    showRoute(shown.plan?.route, true);
    board.describeAgain();
    fill(parts.status, headline(view));
    const ordered = () => [...onTheirWay].flatMap(({ unit, units }) => units ?? unit);
    fill(
      parts.buttons,
      turnButtons(view, send, {
        hint: () => (propose(null), fill(parts.shot), actions.showMap(), hint.ask(view)),
        end: () => endTurn(view, send, ordered()),
        rematch: () => rematch(seat, view),
      }),
    );
    fill(parts.weather, weather(view));
    fill(parts.step, nextStep(shown, actions));
    fill(
      parts.back,
      undoButton(view, send),
      replay.length > 0 && button("Replay the enemy's turn", () => play(replay).then(draw)),
    );
    fill(
      parts.briefing,
      briefing(view, (place) => (actions.showMap(), look(place), board.focus())),
    );
    fill(parts.shop, shop(view, ruleset, actions));
    fill(parts.orders, orders(game, ruleset, actions));
    fill(parts.resorts, lastResorts(view, send));
    referee.draw(view, chosen);
    parts.banner.classList.toggle("urgent", urgent);
    parts.step.classList.toggle("asks", game.reactions.length > 0);
    document.title = `${title} · ${view.name ?? "Gravline"}`;
  }

  /** @type {(given: View, events: any[]) => Promise<void>} */
  async function show(given, events) {
    const view = withTypes(given, ruleset);
    const fog = view.side && (await live.read("/visibility")).seen;
    const seen = fog ? board.grid.where(fog, Boolean) : null;
    const earlier = game.view;
    const fresh = newSteps(view, events, earlier);
    const { urgent } = standing(view);
    if (fresh.length) await play(fresh);
    else steps.skip();
    if (urgent && hint.isOpen()) hint.ask(view);
    else hint.drop();
    const chosen = nextChosen(view, events, game.chosen ?? recall(slot));
    Object.assign(game, { view, chosen, stack: null, remark: null });
    await loadOptions();
    board.draw("shade", seen && shade(board.grid, seen));
    drawNews(board, view, events);
    const shot = lastOf(events, "fired", "fired_on", "undone");
    if (shot) fill(parts.shot, shot.type !== "undone" && report(shot));
    if (!earlier) begin(view);
    strike(live.history);
    if (view.result) whole.start();
    const latest = lastOf(events, "moved", "fired", "fired_on");
    const comesBack = urgent && earlier && (fresh.length > 0 || !standing(earlier).urgent);
    const home = comesBack ? unitOf(view, game.chosen)?.hex : null;
    const place = view.pending?.hex ?? home ?? latest?.to ?? latest?.hex;
    if (place) board.reveal(place);
  }

  /** @param {View} view */
  function begin(view) {
    const pieces = { board, steps, hint, threats, answers, referee, live, whole };
    layOut(root, signal, { seat, view, documents }, parts, pieces);
    const area = game.options?.deployment.length ? game.options.deployment : ownArea(board, view);
    const hexes = area.length ? area : board.grid.hexes;
    const home = able(view).find(inPlay)?.hex ?? hexes[hexes.length >> 1];
    board.center(home);
    board.moveCursor(home);
    if (!parts.briefing.querySelector("[open]")) actions.showMap();
  }

  await live.start();
}
