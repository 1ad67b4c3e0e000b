"""Each event of a hex game in words. mypy refuses a `match` that lacks one of its union."""

from service.rules.chat import counted, listed, moment, plain, some
from service.rules.combat.wording import Names, fire_text, percent, result_words, roll_text
from service.rules.game import events as e
from service.rules.game.pieces import Side
from service.rules.game.words import wording
from service.rules.game.words.wording import described, objective_name
from service.rules.movement_wording import extras_text


def sentence(event: e.GameEvent) -> str:
    if isinstance(event, e.Action):
        return _action(event)
    if isinstance(event, e.TurnEvent):
        return _turn_event(event)
    if isinstance(event, e.SetupEvent):
        return _setup_event(event)
    return _planet_event(event) if isinstance(event, e.PlanetEvent) else _correction(event)


def _setup_event(event: e.SetupEvent) -> str:
    match event:
        case e.GameCreated():
            return _game_created(event)
        case e.Deployed(unit, hex):
            return f"{unit.label} deploys at {hex}."
        case e.SideReady(side):
            return f"{side.label} is ready."
        case e.ReactionSet(unit, reaction, least):
            order = {
                "auto": f"fire on a moving enemy if its chance to hit is at least {least}%",
                "hold": "hold its fire when an enemy moves",
                "ask": "ask before firing on a moving enemy, unless asking would give it away",
            }
            return f"{unit.label} will {order[reaction]}."
        case e.UnitBought(unit, cost, left):
            return f"Bought for {cost}: {described(unit)}.{_left(left)}"
        case e.UnitSold(unit, left):
            return f"Sold: {described(unit)}.{_left(left)}"


def _turn_event(event: e.TurnEvent) -> str:
    match event:
        case e.TurnStarted(turn, active, limit):
            return wording.turn_text(turn, limit, active)
        case e.UnitArrived(unit):
            return f"Reinforcements: {described(unit)}."
        case e.UnitDelayed(unit, hex):
            return f"{unit.label} cannot enter {hex}, and waits a turn."
        case e.ObjectiveTaken(unit, _, objective):
            return f"{unit.label} occupies {objective_name(objective)}."
        case e.SideOut(side, reason):
            return f"{side.label} {'concedes' if reason == 'conceded' else 'has no units left'}."
        case e.GameEnded(result, sides):
            return wording.result_text(result, sides)
        case e.TimedOut(side, then):
            sequel = {"computer": " The computer finishes for it.", "end_turn": " Its turn ends."}
            return f"{side.label} has run out of time.{sequel.get(then, '')}"
        case e.ClockStarted():
            return "The clock starts."
        case e.DeadlineChanged(time):
            return f"The deadline is now {moment(time)}." if time else "The clock stops."


def _left(budget: int | None) -> str:
    return "" if budget is None else f" {budget} left to spend."


def _game_created(event: e.GameCreated) -> str:
    settings, board = event.settings, event.board
    text = f"{plain(settings.name)}: a" if settings.name else "A"
    labels = {side.id: side.label for side in event.sides}
    teams = [" + ".join(labels[id] for id in team) for team in settings.alliances()]
    text += f" {settings.mode} game between {listed(teams)}"
    text += f" on {plain(board.map.name)} ({plain(board.chart.name)})."
    if settings.objectives:
        text += f" It has {counted(len(settings.objectives), 'objective')}."
    if not all(side.ready for side in event.sides):
        verb = "Buy and deploy" if settings.budgets else "Deploy"
        text += f" {verb} your units in secret, then say that you are ready."
    return f"{text} {event.note}" if event.note else text


def _action(event: e.Action) -> str:
    match event:
        case e.Moved():
            return _moved(event)
        case e.MoveStopped(unit, hex, reason, next):
            why = {"enemy_hex": f"an enemy holds {next}", "hex_full": f"{next} is full"}
            why["zone_of_control"] = "it is next to an enemy"
            return f"{unit.label} stops short at {hex}: {why.get(reason, 'it is disrupted')}."
        case e.MovePaused(_, mover, asked, offers):
            text = f"{mover.label} halts at {mover.at} while {asked.label} decides whether to fire."
            able = some(f"{unit.label} ({percent(x)} to hit)" for unit, x in offers)
            return f"{text} Able to fire: {able}. React or pass." if offers else text
        case e.MoveResumed(mover, side, reason):
            if reason == "timeout":
                return f"{side.label} did not answer in time, so its units act on their own."
            return f"{side.label} holds fire on {mover.label} at {mover.hex}."
        case e.Spotted(units):
            return f"Spotted: {some(map(described, units))}."
        case e.ContactLost(lost):
            told = (f"{plain(x.name or '') or plain(id)} (last seen at {x.hex})" for id, x in lost)
            return f"Contact lost: {some(told)}."
        case e.Fired():
            firers = [unit.label for unit in event.units or [event.unit]]
            text = fire_text(event.shot, event.outcome, Names(firers, event.target.label))
            given = "\nThe dice were rolled at the table." * event.dice_given
            return "Reaction fire! " * event.reaction + text + given
        case e.FiredOn():
            return _fired_on(event)
        case e.Retreated(unit, _, start, to):
            return f"{unit.label} retreats from {start} to {to}."
        case e.UnitHarmed():
            return _harmed(event)


def _moved(event: e.Moved) -> str:
    if event.path == (event.start,):  # a free game lets a piece be put down where it was
        return f"{event.unit.label} stays at {event.start}."
    length = f" ({counted(len(event.path), 'hex', 'hexes')})" if len(event.path) > 1 else ""
    text = f"{event.unit.label} moves from {event.start} to {event.to}{length}."
    extra = extras_text(event.climb_cost, event.edge_cost)
    return f"{text} That costs {event.cost}, with {extra}." if extra else text


def _harmed(event: e.UnitHarmed) -> str:
    unit = event.unit
    cause = "cannot retreat" if event.cause == "no_retreat" else "suffers in its own attack"
    losses = {
        f"{counted(event.steps, 'step')} left": event.steps < event.before.profile.steps,
        f"EW {unit.ew}": unit.ew < event.before.ew,
        "disrupted": unit.status == "disrupted",
    }
    state = listed([words for words, holds in losses.items() if holds])
    return f"{unit.label} at {event.hex} {cause}: {state if unit.on_map else 'destroyed'}."


def _fired_on(event: e.FiredOn) -> str:
    target = f"{event.target.label} at {event.hex}"
    result = result_words(event.outcome, event.target.profile.steps)
    if not event.hazard:
        return f"{target} is fired on by an unseen enemy: {result}."
    dice = f"\n{roll_text(event.shot, event.outcome)}" if event.shot else ""
    return f"A {event.hazard} strikes at {target}: {result}.{dice}"


def _planet_event(event: e.PlanetEvent) -> str:
    match event:
        case e.HazardsRolled(rolls, world):
            told = (
                plain(world.table.traits[each.trait].name)
                + (f" on {plain(each.unit)}" if each.unit else "")
                + f" {each.roll}{' (strikes)' * each.struck}"
                for each in sorted(rolls, key=lambda each: not each.struck)
            )
            return f"The planet rolls: {some(told)}."
        case e.WeatherChanged(sky, before):
            over = [plain(name) for name in before.now.weather if name not in sky.now.weather]
            lines = [f"No more {listed(over)}."] * bool(over) + wording.weather_lines(sky)
            return "\n".join(lines) or "The sky is clear."
        case e.Blast(hazard, hexes, radius, strength, ignores_cover):
            verb = "land" if hazard == "meteor" else "erupt"
            text = counted(len(hexes), f"{hazard} {verb}s", f"{hazard}s {verb}")
            text += f" at {listed([str(hex) for hex in hexes])}: strength {strength}"
            text += f" against each unit there{' or next to it' * radius}"
            return f"{text}{', whatever its cover' * ignores_cover}."
        case e.Malfunction(unit, _, _, trouble):
            text = f"{unit.label} at {unit.hex}: {plain(trouble.name.replace('-', ' '))}."
            stopped = " or ".join(["move"] * trouble.stops_move + ["fire"] * trouble.stops_fire)
            until = "again" if trouble.lasts else "this turn"
            return f"{text} It cannot {stopped} {until}." if stopped and unit.on_map else text


def _correction(event: e.Correction) -> str:
    match event:
        case e.UnitAdded(unit, side):
            return f"The referee adds {described(unit)} to {side.label}."
        case e.UnitEdited(unit, before):
            now = wording.unit_json(unit) | {"hex": unit.hex, "meta": "changed"}
            told = [f"{x.replace('_', ' ')} {plain(_word(now[x]))}" for x in changed_fields(event)]
            return f"The referee corrects {before.label}: {listed(told) or 'no change'}."
        case e.UnitRemoved(unit):
            return f"The referee removes {unit.label}."
        case e.SideEdited(side, old):
            return _side_edited(old, side)
        case e.ObjectiveSet(hex, holder):
            return f"The objective at {hex} now belongs to {holder.label if holder else 'nobody'}."
        case e.Undone(side, command, unit):
            if side and unit:
                return f"{side.label} takes back the move of {unit.label}."
            what = f"command ({command.replace('_', ' ')})" if command else "action"
            return f"The referee takes back the last {what}."


def changed_fields(event: e.UnitEdited) -> list[str]:
    before, after = wording.unit_json(event.before), wording.unit_json(event.unit)
    return [name for name in after if before.get(name) != after[name]]


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _side_edited(old: Side, new: Side) -> str:
    if new.computer != old.computer:
        who = f"The computer ({new.computer}) takes over" if new.computer else "The computer leaves"
        renamed = f", now called {new.label}" * (new.name != old.name)
        return f"{who} {old.label}{renamed}."
    if new.name == old.name:
        return f"The referee updates {old.label}."
    return f"{old.label} is now called {new.label}."
