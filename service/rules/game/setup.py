"""A new game, from its request."""

from collections import Counter, defaultdict
from typing import Any

import msgspec
from msgspec.structs import replace

from service import limits
from service.errors import Invalid, Refusal, require_distinct, require_known
from service.json_values import Json
from service.rules.chat import counted
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.units import Profile, needed
from service.rules.dice import Streams
from service.rules.game.commands import NewUnit
from service.rules.game.pieces import (
    SURVIVING,
    Area,
    Clock,
    Objective,
    Settings,
    Side,
    StatedUnit,
    Unit,
)
from service.rules.game.planet.planet import leave_out_the_barred, set_the_scene
from service.rules.game.play.objectives import take
from service.rules.game.state.draft import Draft, Ground
from service.rules.game.state.state import Game, State
from service.rules.hexes import Hex
from service.rules.movement import may_stand
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board, Keys


def new_game(ground: Ground, setup: Json, dice: Streams) -> Draft:
    """Of which nobody has been told yet."""
    for field, what in (("sides", "side"), ("units", "unit id")):
        require_distinct(what, ((f"/{field}/{i}/id", x["id"]) for i, x in enumerate(setup[field])))
    if setup.get("hazards", False) != bool(ground.world):
        raise Invalid("A game has a planet table if it has `hazards`, and only then.")
    settings = _settings(ground.board, ground.ruleset, setup)
    unaware: dict[str, Any] = {id: {} for id in settings.order}
    held = bool(settings.clock and settings.clock.held)
    empty = Game(settings, {}, {}, unaware, unaware, {}, {}, clock_held=held)
    draft = Draft(ground, State(empty, (), {}), dice, setup.get("at", 0))
    for index, given in enumerate(msgspec.convert(setup["units"], list[NewUnit])):
        unit = draft.game.units[given.id] = new_unit(draft, given, f"/units/{index}")
        require_room(draft, unit, Invalid, f"/units/{index}/hex")
    for index, given in enumerate(setup["sides"]):
        draft.game.sides[given["id"]] = _side(draft, given, f"/sides/{index}")
    _set_first_holders(draft, setup)
    if draft.world:
        leave_out_the_barred(draft, draft.world)
    _require_means(draft.board, draft.game)
    deploying = settings.budgets or any(unit.deploys for unit in draft.game.units.values())
    for id in settings.order:
        draft.set_side(id, ready=not deploying)
    if setup.get("open_setup"):
        _reveal(draft)
    if draft.world:
        set_the_scene(draft, draft.world)
    return draft


def _side(draft: Draft, given: Json, pointer: str) -> Side:
    force = [unit for unit in draft.game.units.values() if unit.side == given["id"]]
    at_area = f"{pointer}/deployment"
    area = _area(draft.board, given["deployment"], at_area) if "deployment" in given else None
    if any(unit.deploys for unit in force):
        _require_room_to_deploy(draft, area or Area(), force, at_area)
    if "computer" in given:
        require_strict_for_computer(draft.settings, f"{pointer}/computer")
    return Side(
        given["id"],
        given.get("name"),
        area,
        meta_text(given.get("meta")),
        fielded=bool(force),
        computer=given.get("computer"),
        budget=given.get("budget"),
        prices=_prices(draft.ruleset, given, pointer),
    )


def _prices(ruleset: Ruleset, side: Json, pointer: str) -> dict[str, int]:
    if "budget" not in side:
        if "may_buy" in side:
            raise Invalid("Give the `budget` to buy these with.", pointer=f"{pointer}/budget")
        return {}
    if not ruleset.costs:
        raise Invalid("No unit type of this ruleset has a `cost`.", pointer=f"{pointer}/budget")
    for index, type in enumerate(side.get("may_buy", ())):
        require_known("unit type with a cost", type, ruleset.costs, f"{pointer}/may_buy/{index}")
    return {type: ruleset.costs[type] for type in side.get("may_buy", ruleset.costs)}


def _require_means(board: Board, game: Game) -> None:
    """Each side with a budget can field a unit, and no purchase can overfill the game."""
    forces, most = Counter(unit.side for unit in game.units.values()), 0
    for index, id in enumerate(game.settings.order):
        side = game.sides[id]
        if side.budget is None:
            most += forces[id]
            continue
        most += max(forces[id], game.settings.most_units_of_a_buyer)
        if not (forces[id] or any(price <= side.budget for price in side.prices.values())):
            detail = f"{side.label} has no units, and its budget buys none that can take part."
            raise Invalid(detail, code="over_budget", pointer=f"/sides/{index}/budget")
        if side.area and not side.area.on(board):
            detail = "This area has no hex of the map."
            raise Invalid(detail, code="no_room", pointer=f"/sides/{index}/deployment")
    if most > limits.UNITS:
        detail = f"A game holds {limits.UNITS} units, and keeps room for"
        detail += f" {game.settings.most_units_of_a_buyer} of each side with a budget."
        raise Invalid(detail, code="too_many_units", pointer="/units")


def _reveal(draft: Draft) -> None:
    """Let each side know the others' units, and where they start."""
    settings, stated = draft.settings, []
    for id, u in sorted(draft.game.units.items()):
        stated.append(StatedUnit(id, u.side, u.profile, u.name, u.hex, u.status, u.arrives))
        for side in settings.enemies_of(u.side) if u.on_map else ():
            draft.game.last_seen[side][id] = u.sighting(turn=0)
    draft.settings = replace(settings, stated=tuple(stated), budgets=settings.budgets and "open")
    draft.set(settings=draft.settings)


def _set_first_holders(draft: Draft, setup: Json) -> None:
    # Only set-ups recorded by release 0.1 lack `holding`. They must replay to the same state.
    draft.set(claims=dict.fromkeys(draft.settings.order, ()) if "holding" in setup else {})
    for index, given in enumerate(setup.get("objectives", ())):
        if side := given.get("held_by"):
            require_known("side", side, draft.settings.order, f"/objectives/{index}/held_by")
            take(draft, side, given["hex"])


def new_unit(draft: Draft, given: NewUnit, pointer: str) -> Unit:
    settings, ruleset = draft.settings, draft.ruleset
    require_known("side", given.side, settings.order, f"{pointer}/side")
    if given.hex:
        draft.board.map.require(given.hex, f"{pointer}/hex")
    if given.arrives and not given.hex:
        raise Invalid("Give the `hex` at which it arrives.", pointer=f"{pointer}/hex")
    if given.arrives and given.arrives > (settings.turn_limit or given.arrives):
        detail = f"The game ends after turn {settings.turn_limit}, so it would never arrive."
        raise Invalid(detail, pointer=f"{pointer}/arrives")
    least = ruleset.reaction_min_percent if given.min_percent is None else given.min_percent
    return Unit(
        id=given.id,
        side=given.side,
        profile=complete(ruleset.profile(given.type, given, pointer), pointer),
        name=given.name,
        hex=given.hex,
        reaction=given.reaction or "auto",
        min_percent=least,
        deploys=given.hex is None,
        meta=meta_text(given.meta),
        status="reserve" if given.arrives else "active",
        arrives=given.arrives,
    )


def complete(profile: Profile, pointer: str) -> Profile:
    """Any unit may fire or be fired on. One without `move`, such as a fort, stays put."""
    for name in ("ew", "attack", "defense"):
        needed(getattr(profile, name), f"{pointer}/{name}")
    return profile if profile.move is not None else replace(profile, move=0)


def require_room(draft: Draft, unit: Unit, refusal: type[Refusal], pointer: str) -> None:
    """In a strict game, a unit is not put on impassable ground, among enemies or on a full hex."""
    settings, limit = draft.settings, draft.ruleset.stacking_limit
    if not (settings.strict and unit.hex and unit.status in SURVIVING):
        return
    if not may_stand(draft.board[unit.hex], unit.profile.unit_class):
        detail = f"Hex {unit.hex} is impassable to {unit.label}. Choose another hex."
        raise refusal(detail, code="impassable", pointer=pointer)
    there = [
        u for u in draft.game.units.values() if u.hex == unit.hex and u.on_map and u.id != unit.id
    ]
    if unit.on_map and any(settings.hostile(other.side, unit.side) for other in there):
        detail = f"Another side's unit is at {unit.hex}. Choose another hex."
        raise refusal(detail, code="enemy_hex", pointer=pointer)
    if unit.on_map and len(there) >= limit:
        detail = f"Hex {unit.hex} is full: it holds {limit} units."
        raise refusal(detail, code="hex_full", pointer=pointer)


def require_strict_for_computer(settings: Settings, pointer: str) -> None:
    if not settings.strict:
        raise Invalid("The computer plays only strict games, which have turns.", pointer=pointer)


def meta_text(meta: Json | None) -> str | None:
    return None if meta is None else msgspec.json.encode(meta).decode()


def _settings(board: Board, ruleset: Ruleset, setup: Json) -> Settings:
    objectives = tuple(
        Objective(x["hex"], x.get("name"), x.get("points", 1)) for x in setup.get("objectives", ())
    )
    hexes = [(f"/objectives/{i}/hex", objective.hex) for i, objective in enumerate(objectives)]
    require_distinct("objective", hexes)
    for pointer, hex in hexes:
        board.map.require(hex, pointer)
    mode = setup.get("mode", "strict")
    if "clock" in setup and mode != "strict":
        raise Invalid("A clock needs a strict game, which has turns.", pointer="/clock")
    teams = tuple(side.get("team") for side in setup["sides"])
    if teams[0] and len(set(teams)) == 1:
        detail = "A game needs two teams, and every side is on this one."
        raise Invalid(detail, pointer=f"/sides/{len(teams) - 1}/team")
    return Settings(
        order=tuple(side["id"] for side in setup["sides"]),
        mode=mode,
        hexside=Hexside(setup.get("hexside", Hexside.DEFENDER)),
        spectators=setup.get("spectators", "public"),
        allow_undo=setup.get("allow_undo", False),
        name=setup.get("name"),
        turn_limit=setup.get("turn_limit", ruleset.turn_limit if mode == "strict" else None),
        reaction_timeout_s=setup.get("reaction_timeout_s"),
        objectives=objectives,
        occupy=setup.get("holding") == "occupy",
        description=setup.get("description") or None,
        edition=setup["edition"],
        teams=teams if any(teams) else (),
        clock=msgspec.convert(setup.get("clock"), Clock | None),
        fog=setup.get("fog", True),
        reactions=ruleset.reactions,
        budgets="secret" if any("budget" in side for side in setup["sides"]) else None,
    )


def _area(board: Board, given: Json, pointer: str) -> Area:
    hexes = tuple(given.get("hexes", ()))
    for index, hex in enumerate(hexes):
        board.map.require(hex, f"{pointer}/hexes/{index}")
    if "from" not in given:
        return Area(None, hexes)
    cols, rows = (sorted(pair) for pair in zip(given["from"], given["to"], strict=True))
    return Area((Hex(cols[0], rows[0]), Hex(cols[1], rows[1])), hexes)


def _require_room_to_deploy(draft: Draft, area: Area, force: list[Unit], pointer: str) -> None:
    board, strict = draft.board, draft.settings.strict
    taken = Counter(unit.hex for unit in force if not unit.arrives)
    limit = draft.ruleset.stacking_limit if strict else len(force)
    ground = Counter[Keys]()  # how many more units each kind of hex holds
    for hex in area.on(board):
        ground[board[hex].keys] += limit - taken[hex]
    waiting = [unit.profile.unit_class for unit in force if unit.deploys]
    room = _how_many_fit(board, waiting, ground) if strict else ground.total()
    if room < len(waiting):
        detail = f"This side has {counted(len(waiting), 'unit')} to deploy, and its area has room"
        detail += f" for {room}. Give it more hexes of the map"
        detail += " that are not impassable to them." if room < ground.total() else "."
        raise Invalid(detail, code="no_room", pointer=pointer)


def _how_many_fit(board: Board, classes: list[str], room: Counter[Keys]) -> int:
    """A largest matching of units to ground: one that is placed makes way, if it can."""
    suits = {c: [k for k in +room if may_stand(board.meanings[k], c)] for c in set(classes)}
    placed = defaultdict[Keys, list[str]](list)

    def place(unit_class: str, tried: set[str]) -> bool:
        tried.add(unit_class)
        for keys in suits[unit_class]:
            if len(placed[keys]) < room[keys]:
                placed[keys].append(unit_class)
                return True
        for keys in suits[unit_class]:
            for index, other in enumerate(placed[keys]):
                if other not in tried and place(other, tried):
                    placed[keys][index] = unit_class
                    return True
        return False

    return sum(place(unit_class, set()) for unit_class in classes)
