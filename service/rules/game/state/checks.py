"""How the parts of a sound game fit together. Each test may rely on those before it."""

import msgspec

from service import limits
from service.rules.combat.units import Profile
from service.rules.game.pieces import SURVIVING
from service.rules.game.state.changes import changed
from service.rules.game.state.draft import Ground, audience
from service.rules.game.state.state import Game, State
from service.rules.hexes import Hex
from service.rules.planet.hazards import Rain, Storm
from service.rules.soundness import Inspector, require


def check(ground: Ground, state: State) -> None:
    """Every game that the referee could undo back to must be sound as well."""
    board, ruleset, game, settings = ground.board, ground.ruleset, state.game, state.game.settings
    is_side = settings.order.__contains__

    def is_complete(profile: Profile) -> bool:
        return (
            None not in (profile.ew, profile.attack, profile.defense, profile.move)
            and profile.unit_class in ruleset.classes
            and profile.weapon in (None, *ruleset.weapons)
            and (profile.type is None or profile.type in ruleset.unit_types)
        )

    inspector = Inspector(
        {"side": is_side, "meta_text": _is_meta, Hex: board.at, Profile: is_complete}
    )
    inspector.inspect(state)
    require("its rule of reactions", settings.reactions == ruleset.reactions)
    require("its list of teams", len(settings.teams) in (0, len(settings.order)))
    require("a clock in a free game", settings.strict or not settings.clock)
    _require_sound(ground, game)
    for step in reversed(state.history):
        game, _ = changed(game, msgspec.json.decode(step.reverse))
        require("a change of its settings or result", game.settings == settings, not game.result)
        inspector.inspect(game)
        _require_sound(ground, game)
        readers = {"referee", "spectator", *map(audience, settings.order)}
        require("a witness of a command", readers.issuperset(step.witnesses))


def _require_sound(ground: Ground, game: Game) -> None:
    settings, world, sky = game.settings, ground.world, game.sky
    for table in game.sides, game.contacts, game.last_seen, game.claims or game.sides:
        require("its list of sides", sorted(table) == sorted(settings.order))
    for id, side in game.sides.items():
        require("a side", id == side.id, side.prices.items() <= ground.ruleset.costs.items())
        require("its clock", settings.clock or not (side.late or game.clock_held))
        require("a claim", *map(settings.objective_at, game.claims.get(id, ())))
    require("its deadline", settings.clock or game.deadline is None)
    require("its planet", (sky is None) == (world is None))
    if sky and world:
        require("its rain", world.by_trait(Rain).keys() >= set(sky.raining))
        require("a storm", world.by_trait(Storm).keys() >= {*sky.storms, *sky.storms_due})
    _check_units(game)
    _check_knowledge(game)
    _check_stage(game)


def _check_units(game: Game) -> None:
    for id, unit in game.units.items():
        require("a unit", id == unit.id, unit.profile.steps or unit.status == "destroyed")
        if unit.hex is None and unit.status in SURVIVING:
            side = game.sides[unit.side]
            deploying = game.status == "deploying" and not (side.ready or side.out)
            require("a unit with no hex", unit.status != "reserve", deploying or game.result)


def _check_knowledge(game: Game) -> None:
    for first, *allies in game.settings.alliances():
        for table in game.contacts, game.last_seen, game.claims:
            require("what allies share", *(table.get(id) == table.get(first) for id in allies))
        for unit in map(game.units.get, game.contacts[first]):
            require("a contact", unit and game.settings.hostile(first, unit.side) and unit.hex)
    for side, takeback in game.takebacks.items():
        mover = game.units.get(takeback.unit)
        took = not takeback.took_objective or (mover and game.settings.objective_at(mover.hex))
        require("a move to undo", mover and mover.side == side and mover.on_map, took)


def _check_stage(game: Game) -> None:
    remaining = [side.id for side in game.remaining()]
    require("its result", (game.result is not None) == (game.status == "finished"))
    require("a game with one team left", game.result or len(game.teams_left()) > 1)
    if game.status == "playing":
        require("a side that is not ready", *(game.sides[id].ready for id in remaining))
    takes_turns = game.status == "playing" and game.settings.strict
    require("its active side", game.active_side in (remaining if takes_turns else [None]))
    if game.status == "deploying":
        require("sight before play", not any(game.contacts.values()), not game.takebacks)
    if pending := game.pending:
        mover = game.units.get(pending.move.unit)
        require("its paused move", mover and mover.on_map and mover.side == game.active_side)
        require("its paused move", pending.move.unit in game.contacts[pending.side])
        for unit in map(game.units.get, pending.offered):
            require("a unit that may react", unit and unit.on_map and unit.side == pending.side)


def _is_meta(text: str) -> bool:
    try:
        return len(text) <= limits.META_BYTES and isinstance(msgspec.json.decode(text), dict)
    except (msgspec.DecodeError, RecursionError):
        return False
