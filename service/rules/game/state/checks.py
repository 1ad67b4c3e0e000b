"""Refuses a state that play could not go on from. An imported log may hold anything."""

from collections.abc import Iterator
from itertools import chain

import msgspec

from service import limits
from service.errors import Invalid
from service.rules.combat.ruleset import Ruleset
from service.rules.editions import FIRST, LATEST
from service.rules.game.pieces import LONGEST_WAIT_S, SURVIVING, Counter, Sighting, Unit
from service.rules.game.state.changes import changed
from service.rules.game.state.draft import Ground, audience
from service.rules.game.state.state import Game, State
from service.rules.hexes import Hex
from service.rules.log import is_id
from service.rules.planet.hazards import MOST_MARKERS, Rain, Storm
from service.rules.planet.table import MOST_TRAITS
from service.rules.planet.world import World
from service.rules.terrain import Board

_LAST_SECOND = 253_402_300_799  # of the year 9999
_LARGEST = 10**9
_MOST_BLASTS = 2 * MOST_MARKERS * MOST_TRAITS


def check(ground: Ground, state: State) -> None:
    """Every game that the referee could undo back to must be sound as well."""
    board, ruleset, world, game = ground.board, ground.ruleset, ground.world, state.game
    _require_sound(board, ruleset, world, game)
    for step in reversed(state.history):
        game, _ = changed(game, msgspec.json.decode(step.reverse))
        _require_sound(board, ruleset, world, game)
        if game.settings != state.game.settings or game.result:
            raise Invalid("This game cannot be played on: its settings or its result changed.")
        readers = {"referee", "spectator", *map(audience, game.sides)}
        if not readers.issuperset(step.witnesses):
            raise Invalid("This game cannot be played on: an event was shown to an unknown side.")
    if not all(0 < count < _LARGEST for count in state.shots.values()):
        raise Invalid("This game cannot be played on: a shot has an impossible number.")


def _require_sound(board: Board, ruleset: Ruleset, world: World | None, game: Game) -> None:
    tests = _sides, _teams, _units, _knowledge, _stage, _pending, _clock, _budgets
    parts = (part(board, ruleset, game) for part in tests)
    for what, sound in chain(*parts, _sky(board, world, game)):
        if not sound:
            raise Invalid(f"This game cannot be played on: {what} is not possible.")


Findings = Iterator[tuple[str, object]]
"""Read lazily and in order, so each test may rely on those before it."""


def _sides(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    settings = game.settings
    order = sorted(settings.order)
    yield "its number of sides", 2 <= len(order) <= limits.SIDES
    tables = (
        game.sides,
        game.contacts,
        game.last_seen,
        game.claims or game.sides,
    )
    yield "its list of sides", all(sorted(table) == order for table in tables)
    for id, side in game.sides.items():
        yield "a side", id == side.id and is_id(id) and _is_name(side.name) and _is_meta(side.meta)
        yield "its number of units", len(side.left_out) <= limits.UNITS
        yield "a deployment area", not side.area or _on_map(board, *side.area.hexes)
    yield "an objective", _on_map(board, *(objective.hex for objective in settings.objectives))
    yield "an objective's holder", set(game.holders.values()) <= game.sides.keys()
    goals = {objective.hex for objective in settings.objectives}
    yield "a claim", all(goals.issuperset(hexes) for hexes in game.claims.values())
    yield "an objective", all(0 <= each.points < _LARGEST for each in settings.objectives)
    yield "its rule of reactions", settings.reactions == ruleset.reactions
    yield "its edition of the rules", FIRST <= settings.edition <= LATEST
    yield "its briefing", len(settings.description or "") <= limits.TEXT_LENGTH
    numbers = (settings.turn_limit, settings.reaction_timeout_s)
    yield "a limit", all(number is None or 0 < number < _LARGEST for number in numbers)


def _teams(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    settings = game.settings
    yield "its list of teams", len(settings.teams) in (0, len(settings.order))
    yield "its list of teams", all(team is None or is_id(team) for team in settings.teams)
    for first, *allies in settings.alliances():
        for table in game.contacts, game.last_seen, game.claims:
            yield "what allies share", all(table.get(id) == table.get(first) for id in allies)


def _clock(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    clock, sides = game.settings.clock, game.sides.values()
    spans = [game.time_left_s, *(x for side in sides for x in (side.answer_s, side.timeouts))]
    yield "its clock", all(0 <= (span or 0) < _LARGEST for span in spans)
    yield "its deadline", 0 <= (game.deadline or 0) <= _LAST_SECOND
    if clock:
        yield "its clock", 0 < clock.turn_s <= LONGEST_WAIT_S and clock.strikes > 0
        yield "a clock in a free game", game.settings.strict
    else:
        yield "its clock", game.deadline is None and not game.clock_held
        yield "its clock", not any(side.late for side in sides)


def _budgets(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    for side in game.sides.values():
        yield "a budget", 0 <= (side.budget or 0) < _LARGEST
        yield "a price", side.prices.items() <= ruleset.costs.items()
    yield "a price", all(0 <= (unit.paid or 0) < _LARGEST for unit in game.units.values())


def _units(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    yield "its number of units", len(game.units) <= limits.UNITS
    for id, unit in game.units.items():
        yield "a unit's id or side", id == unit.id and is_id(id) and unit.side in game.sides
        yield "a unit's name or meta", _is_name(unit.name) and _is_meta(unit.meta)
        yield "a unit's values", _has_values(ruleset, unit)
        if unit.hex is None:
            yield "a unit with no hex", unit.status not in SURVIVING or _may_deploy(game, unit)
        else:
            yield "a unit's hex", _on_map(board, unit.hex)
    yield "its number of units", len(game.settings.stated) <= limits.UNITS
    for each in game.settings.stated:
        yield "a stated unit", is_id(each.id) and each.side in game.sides and _is_name(each.name)
        yield "a stated unit", _has_profile(ruleset, each) and (not each.hex or board.at(each.hex))


def _may_deploy(game: Game, unit: Unit) -> bool:
    side = game.sides[unit.side]
    deploying = game.status == "deploying" and not (side.ready or side.out)
    return unit.status != "reserve" and (deploying or game.status == "finished")


def _knowledge(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    for side in game.sides:
        for id in game.contacts[side]:
            unit = game.units.get(id)
            yield "a contact", unit and game.settings.hostile(side, unit.side) and unit.hex
        for sighting in game.last_seen[side].values():
            yield "a sighting", _is_sighting(board, game, sighting)
    for side, takeback in game.takebacks.items():
        unit = game.units.get(takeback.unit)
        sides = {*takeback.witnesses, *takeback.sightings, takeback.former_holder or side}
        yield "a move to undo", unit and unit.side == side and unit.on_map
        yield (
            "a move to undo",
            not takeback.took_objective or (unit and game.settings.objective_at(unit.hex)),
        )
        yield "a move to undo", sides <= game.sides.keys() and _on_map(board, takeback.origin)
        yield "a sighting", all(_is_sighting(board, game, s) for s in takeback.sightings.values())


def _stage(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    remaining = [side.id for side in game.remaining()]
    yield "its turn", 0 <= game.turn < _LARGEST
    yield "its result", (game.result is not None) == (game.status == "finished")
    if game.result:
        named = {*game.result.winners, *(score.side for score in game.result.scores)}
        yield "its result", named <= game.sides.keys()
    else:
        yield "a game with one team left", len(game.teams_left()) > 1
    if game.status == "playing":
        yield "a side that is not ready", all(game.sides[id].ready for id in remaining)
    takes_turns = game.status == "playing" and game.settings.strict
    yield "its active side", game.active_side in (remaining if takes_turns else [None])
    if game.status == "deploying":
        yield "sight before play", not any(game.contacts.values()) and not game.takebacks


def _pending(board: Board, ruleset: Ruleset, game: Game) -> Findings:
    if (pending := game.pending) is None:
        return
    mover, path = game.units.get(pending.move.unit), pending.move.ahead
    yield "its paused move", mover and mover.on_map and mover.side == game.active_side
    yield "its paused move", len(path) <= limits.VALUE and _on_map(board, *path)
    back = pending.move.way_back
    yield "its paused move", len(back) <= limits.VALUE and _on_map(board, *back)
    yield "its paused move", pending.move.unit in game.contacts.get(pending.side, ())
    yield "its deadline", pending.deadline is None or 0 <= pending.deadline <= _LAST_SECOND
    for id in pending.offered:
        unit = game.units.get(id)
        yield "a unit that may react", unit and unit.on_map and unit.side == pending.side


def _sky(board: Board, world: World | None, game: Game) -> Findings:
    sky = game.sky
    yield "its planet", (sky is None) == (world is None)
    if sky and world:
        yield "its rain", world.by_trait(Rain).keys() >= set(sky.raining)
        yield "a storm", world.by_trait(Storm).keys() >= {*sky.storms, *sky.storms_due}
        for each in sky.now, sky.forecast:
            numbers = each.least_detect, each.cover, each.cost
            yield "its weather", all(0 <= number <= limits.VALUE for number in numbers)
            yield "its weather", all(map(is_id, each.weather))
        yield "a geyser", len(sky.geysers) <= MOST_MARKERS and _on_map(board, *sky.geysers)
        yield "a blast", len(sky.blasts) <= _MOST_BLASTS and _on_map(board, *sky.blasts)


def _has_profile(ruleset: Ruleset, unit: Counter) -> bool:
    profile = unit.profile
    numbers = [value for value in profile.given().values() if isinstance(value, int)]
    return (
        None not in (profile.ew, profile.attack, profile.defense, profile.move)
        and all(0 <= number <= limits.VALUE for number in numbers)
        and profile.height >= 1
        and (profile.steps >= 1 or unit.status == "destroyed")
        and profile.unit_class in ruleset.classes
        and profile.weapon in (None, *ruleset.weapons)
        and (profile.type is None or profile.type in ruleset.unit_types)
        and _is_name(profile.type_name)
    )


def _has_values(ruleset: Ruleset, unit: Unit) -> bool:
    return (
        _has_profile(ruleset, unit)
        and 0 <= (unit.usual_move or 0) <= limits.VALUE
        and all(is_id(trouble.name) for trouble in unit.troubles)
        and 0 <= unit.min_percent <= 100
        and 0 <= unit.recovers_in <= 2
    )


def _is_sighting(board: Board, game: Game, sighting: Sighting) -> bool:
    return sighting.side in game.sides and _on_map(board, sighting.hex) and _is_name(sighting.name)


def _on_map(board: Board, *hexes: Hex) -> bool:
    return all(board.at(hex) for hex in hexes)


def _is_name(name: str | None) -> bool:
    return name is None or len(name) <= limits.NAME_LENGTH


def _is_meta(text: str | None) -> bool:
    try:
        return text is None or (
            len(text) <= limits.META_BYTES and isinstance(msgspec.json.decode(text), dict)
        )
    except (msgspec.DecodeError, RecursionError):
        return False
