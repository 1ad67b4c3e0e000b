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
import { commandOf, forces, nextStep, noShot, noWay, orders, shotsOf } from "./orders.js";
import {
  describe,
  drawNews,
  drawOptions,
  drawRoute,
  drawUnits,
  LAYERS,
  routeTo,
} from "./picture.js";
import { enemyTurn, newSteps, playback } from "./playback.js";
import { refereeTools } from "./referee.js";
import { report } from "./report.js";
import { review } from "./review.js";
import { emptyParts, layOut } from "./screen.js";
import { strikeUndone } from "./undone.js";
import { alive, allied, commanded, inPlay, unitOf } from "./units.js";

const KEYS =
  "Arrow keys point. Enter picks a unit, hex or enemy, and Enter again confirms. N is the next unit. Escape cancels.";
const MOST_REACTIONS = 4; // on offer under the map; the others are in the list of units
// These do not depend on what others do meanwhile. The sides deploy at the same time.
const TIMELESS = ["buy", "sell", "deploy", "ready", "set_reaction", "concede"];

export async function showGame(root, signal, seat) {
  const live = liveSeat(root, signal, seat, show);
  const documents = await live.read("/documents");
  const { map, chart, ruleset } = documents;
  const looks = await looksOf(chart, { credential: seat.credential, signal });
  // `plan` is a move or a shot that waits to be confirmed, since it may be beyond undoing.
  // `stack` is the last unit's move onto the friend that has just been chosen in its place.
  // `reactions` are the shots on offer at a paused move, whichever unit is chosen.
  const game = { view: null, chosen: null, options: null, reactions: [], plan: null, stack: null };
  const slot = `unit ${seat.path}`;
  let version = null; // of what is on the screen, which is what a command answers
  let sent = null;
  let loading = null;
  let clicks = 0;
  let past = null; // the moment of a finished game that is on the map
  const onTheirWay = new Set(); // commands
  let confirmedAt = null; // the hex whose click gave one of those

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
        const units = able(game.view);
        if (name === "n" && units.length) choose(after(units));
        if (name === "escape") (steps.skip(), hint.drop(), referee.takes(null), propose(null));
        return name === "n" || name === "escape";
      },
    },
  );
  const parts = emptyParts();
  const steps = playback(board, signal);
  const threats = outlook(board, live.read, signal);
  const foresee = foresight(board, documents, { credential: seat.credential, signal });
  const strike = strikeUndone(live.read, (seq) => live.log.querySelector(`[data-seq="${seq}"]`));
  const whole = review(board, live.read, signal, {
    shown: (view) => (past = view),
    caption: parts.shot,
    log: live.log,
  });
  const hint = hints(board, live.read, signal, send);
  const referee = refereeTools(ruleset, live.send, () => {
    propose(null, null, "Pick the hex for the form. Escape cancels.");
    actions.showMap();
    board.focus();
  });

  function send(command, seen = version) {
    if (command.type !== "set_reaction") (propose(null), hint.drop(), fill(parts.shot));
    const go = () => live.send(command, TIMELESS.includes(command.type) ? undefined : seen);
    onTheirWay.add(command);
    // The same purchase again is another unit, and no repeat.
    sent = command.type === "buy" && sent ? sent.then(go) : go();
    return sent.finally(() => onTheirWay.delete(command));
  }

  const actions = {
    send,
    choose,
    look,
    propose,
    cancel: () => (propose(null), board.focus()),
    showMap: () => parts.stage.scrollIntoView({ block: "nearest" }),
  };

  const able = (view) => view.units.filter((unit) => commanded(view, unit) && alive(unit));
  const after = (units) =>
    units[(units.findIndex(({ id }) => id === game.chosen) + 1) % units.length];

  function look({ hex }) {
    if (!hex) return;
    board.moveCursor(hex);
    board.reveal(hex);
  }

  function showRoute(route, planned) {
    drawRoute(board, route, planned);
    const question = route && { view: game.view, unit: game.chosen, hex: route.to };
    threats.show(question);
    foresee(planned && game.view.fog ? question : null);
  }

  function propose(plan, stack = null, remark = null) {
    if (plan && plan !== game.plan) (hint.drop(), fill(parts.shot));
    Object.assign(game, { plan, stack, remark });
    showRoute(plan?.route, true);
    fill(parts.step, nextStep(game, actions));
  }

  async function choose(unit, stack = null) {
    const known = game.options?.unit === unit.id;
    game.chosen = unit.id;
    remember(slot, unit.id);
    look(unit);
    propose(null);
    if (!known) await loadOptions();
    if (stack && game.chosen === unit.id) propose(null, stack);
  }

  const friendsAt = (hex) => able(game.view).filter((unit) => same(unit.hex, hex));

  /** A click that comes while the last is still being answered waits for that answer. */
  const pickInTurn = inTurn(board.element, async (hex) => {
    await sent;
    for (let awaited; !friendsAt(hex).length && awaited !== loading;) await (awaited = loading);
    pick(hex);
    await sent; // so that the same hex again is not a second order
  });

  function pick(hex) {
    const { view, options, plan, reactions } = game;
    const friends = friendsAt(hex);
    const target = shotsOf(options).find((each) => same(each.hex, hex));
    const enemy = view.units.find(
      (each) => inPlay(each) && !allied(view, each) && same(each.hex, hex),
    );
    const route = routeTo(options, hex);
    const unit = options?.unit;
    const deploys = options?.deployment.some((each) => same(each, hex));
    if (plan && same(hex, plan.route?.to ?? plan.target.hex)) {
      confirmedAt = hex;
      return send(commandOf(view, plan)).finally(() => (confirmedAt = null));
    }
    if (deploys && (!friends.length || !unitOf(view, unit).hex))
      return send({ type: "deploy", unit, hex: { col: hex.col, row: hex.row } });
    if (target) return propose({ unit, target });
    if (reactions.length && same(hex, view.pending.hex)) return propose(reactions[0]);
    if (friends.length) return choose(after(friends), route && { unit, route });
    if (enemy && options) return propose(null, null, noShot(game, enemy, ruleset));
    return route ? propose({ unit, route }) : propose(null, null, options && noWay(game, hex));
  }

  /** The same unit as before, unless that is lost, or has just been deployed and others wait. */
  function nextChosen(view, events) {
    if (!view.commands.length) return null;
    const bought = events.findLast(({ type }) => type === "unit_bought")?.unit;
    const id = bought?.id ?? bought ?? game.chosen ?? recall(slot);
    const kept = view.units.find((unit) => unit.id === id && commanded(view, unit));
    const unplaced = able(view).find(({ hex }) => !hex);
    const placed = events.some(({ type, unit }) => type === "deployed" && unit === kept?.id);
    if (kept && (alive(kept) || !view.side) && !(placed && unplaced)) return kept.id;
    return (unplaced ?? (view.side ? able(view)[0] : null))?.id ?? null;
  }

  /** A plan outlasts other people's commands, as long as it can still be carried out. */
  function stillOpen(plan) {
    if (plan?.route) {
      const route = plan.unit === game.chosen && routeTo(game.options, plan.route.to);
      return route ? Object.assign(plan, { route }) : null;
    }
    const shots = shotsOf(game.options).map((target) => ({ unit: game.chosen, target }));
    const shot = [...shots, ...game.reactions].find(
      ({ unit, target }) =>
        unit === plan?.unit &&
        target.id === plan.target.id &&
        String(target.units) === String(plan.target.units) &&
        same(target.hex, plan.target.hex),
    );
    return shot ? Object.assign(plan, shot) : null;
  }

  const optionsPath = (id) => `/units/${encodeURIComponent(id)}/options`;
  const optionsOf = (id) =>
    id &&
    live.read(optionsPath(id)).catch((error) => {
      if (error.status !== 404) throw error;
      return null; // the referee has just removed it
    });

  const answers = answering({
    signal,
    load: (ids) => Promise.all(ids.map(optionsOf)),
    clear: draw,
    show([options, ...offered]) {
      game.options = options;
      game.reactions = offered
        .filter((each) => each?.commands.includes("react") && each.targets.length)
        .map(({ unit, targets: [target] }) => ({ unit, target }))
        .sort((a, b) => b.target.odds.hit.percent - a.target.odds.hit.percent);
      game.plan = stillOpen(game.plan);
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

  function draw() {
    if (signal.aborted || steps.running()) return; // it is drawn when they are over
    const { view, chosen, options, plan } = game;
    const { title, urgent = false } = standing(view);
    const replay = view.result ? [] : enemyTurn(view, live.history);
    // While its odds or its way are being looked up again, a plan cannot be confirmed.
    const shown = options || game.reactions.length ? game : { ...game, plan: null };
    version = view.version;
    drawUnits(board, past ?? view, chosen);
    drawOptions(board, view, options);
    showRoute(shown.plan && plan.route, true);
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
    fill(parts.shop, shop(view, ruleset, send));
    fill(parts.orders, orders(game, ruleset, actions));
    fill(parts.units, forces(game, actions));
    fill(parts.resorts, lastResorts(view, send));
    referee.draw(view, chosen);
    parts.banner.classList.toggle("urgent", urgent);
    parts.step.classList.toggle("asks", game.reactions.length > 0);
    document.title = `${title} · ${view.name ?? "Gravline"}`;
  }

  async function show(view, events) {
    const fog = view.side && (await live.read("/visibility")).seen;
    const seen = fog ? board.grid.where(fog, Boolean) : null;
    const earlier = game.view;
    const fresh = newSteps(view, events, earlier);
    const { urgent } = standing(view);
    if (fresh.length) await play(fresh);
    else steps.skip();
    if (urgent && hint.isOpen()) hint.ask(view);
    else hint.drop();
    Object.assign(game, { view, chosen: nextChosen(view, events), stack: null, remark: null });
    await loadOptions();
    board.draw("shade", seen && shade(board.grid, seen));
    drawNews(board, view, events);
    const shot = events.findLast(({ type }) => ["fired", "fired_on", "undone"].includes(type));
    if (shot) fill(parts.shot, shot.type !== "undone" && report(shot));
    if (!earlier) begin(view);
    strike(live.history);
    if (view.result) whole.start();
    const latest = events.findLast(({ type }) => ["moved", "fired", "fired_on"].includes(type));
    const comesBack = urgent && earlier && (fresh.length > 0 || !standing(earlier).urgent);
    const home = comesBack ? unitOf(view, game.chosen)?.hex : null;
    const place = view.pending?.hex ?? home ?? latest?.to ?? latest?.hex;
    if (place) board.reveal(place);
  }

  function begin(view) {
    const pieces = { board, steps, hint, threats, answers, referee, live, whole };
    layOut(root, signal, { seat, view, documents }, parts, pieces);
    const middle = (hexes = []) => hexes[hexes.length >> 1];
    const home =
      able(view).find(inPlay)?.hex ?? middle(game.options?.deployment) ?? middle(board.grid.hexes);
    board.center(home);
    board.moveCursor(home);
    if (!parts.briefing.querySelector("[open]")) actions.showMap();
  }

  await live.start();
}
