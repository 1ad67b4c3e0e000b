"""A new game, from its request."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from service import limits
from service.errors import Invalid, Refusal, require_distinct, require_known
from service.json_values import Json
from service.rules.chat import counted
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.units import Profile, needed
from service.rules.game.commands import NewUnit
from service.rules.game.pieces import (
    SURVIVING,
    Area,
    Clock,
    Objective,
    Settings,
    Side,
    Sighting,
    StatedUnit,
    Unit,
)
from service.rules.game.state.state import Game
from service.rules.hexes import Hex
from service.rules.movement import may_stand
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board, Keys


def new_game(board: Board, ruleset: Ruleset, setup: Json) -> Game:
    for field, what in (("sides", "side"), ("units", "unit id")):
        require_distinct(what, ((f"/{field}/{i}/id", x["id"]) for i, x in enumerate(setup[field])))
    settings = _settings(board, ruleset, setup)
    units: dict[str, Unit] = {}
    for index, given in enumerate(msgspec.convert(setup["units"], list[NewUnit])):
        unit = new_unit(board, ruleset, settings, given, f"/units/{index}")
        require_room(board, ruleset, settings, unit, units.values(), Invalid, f"/units/{index}/hex")
        units[unit.id] = unit
    deploying = bool(settings.budgets) or any(unit.deploys for unit in units.values())
    sides = {}
    for index, given in enumerate(setup["sides"]):
        force = [unit for unit in units.values() if unit.side == given["id"]]
        pointer = f"/sides/{index}/deployment"
        area = _area(board, given["deployment"], pointer) if "deployment" in given else None
        if any(unit.deploys for unit in force):
            _require_room_to_deploy(board, ruleset, settings, area or Area(), force, pointer)
        if "computer" in given:
            require_strict_for_computer(settings, f"/sides/{index}/computer")
        sides[given["id"]] = Side(
            given["id"],
            given.get("name"),
            area,
            meta_text(given.get("meta")),
            ready=not deploying,
            fielded=bool(force),
            computer=given.get("computer"),
            budget=given.get("budget"),
            prices=_prices(ruleset, given, f"/sides/{index}"),
        )
    holders, claims = _first_holders(settings, setup)
    game = Game(
        settings=settings,
        sides=sides,
        units=units,
        contacts={id: {} for id in sides},
        last_seen={id: {} for id in sides},
        holders=holders,
        takebacks={},
        claims=claims,
        clock_held=bool(settings.clock and settings.clock.held),
    )
    require_means(board, game)
    return opened(game) if setup.get("open_setup") else game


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


def require_means(board: Board, game: Game) -> None:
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


def opened(game: Game) -> Game:
    """A new game in which each side knows the others' units, and where they start."""
    stated = tuple(
        StatedUnit(u.id, u.side, u.profile, u.name, u.hex, u.status, u.arrives)
        for _, u in sorted(game.units.items())
    )
    starts = {
        u.id: Sighting(u.side, u.at, 0, u.profile.unit_class, u.profile.type, u.name)
        for u in stated
        if u.on_map
    }
    last_seen = {
        side: {id: start for id, start in starts.items() if game.settings.hostile(side, start.side)}
        for side in game.sides
    }
    settings = replace(game.settings, stated=stated, budgets=game.settings.budgets and "open")
    return replace(game, settings=settings, last_seen=last_seen)


def _first_holders(
    settings: Settings, setup: Json
) -> tuple[dict[str, str], dict[str, tuple[Hex, ...]]]:
    held = {}
    for index, given in enumerate(setup.get("objectives", ())):
        if side := given.get("held_by"):
            require_known("side", side, settings.order, f"/objectives/{index}/held_by")
            held[given["hex"]] = side
    claims = {
        id: tuple(sorted(hex for hex in held if not settings.hostile(id, held[hex])))
        for id in settings.order
    }
    # Only set-ups recorded by release 0.1 lack `holding`. They must replay to the same state.
    return {str(hex): side for hex, side in held.items()}, claims if "holding" in setup else {}


def new_unit(
    board: Board, ruleset: Ruleset, settings: Settings, given: NewUnit, pointer: str
) -> Unit:
    require_known("side", given.side, settings.order, f"{pointer}/side")
    if given.hex:
        board.map.require(given.hex, f"{pointer}/hex")
    if given.arrives and not given.hex:
        raise Invalid("Give the `hex` at which it arrives.", pointer=f"{pointer}/hex")
    if given.arrives and given.arrives > (settings.turn_limit or given.arrives):
        detail = f"The game ends after turn {settings.turn_limit}, so it would never arrive."
        raise Invalid(detail, pointer=f"{pointer}/arrives")
    return Unit(
        id=given.id,
        side=given.side,
        profile=complete(ruleset.profile(given.type, given, pointer), pointer),
        name=given.name,
        hex=given.hex,
        reaction=given.reaction or "auto",
        min_percent=ruleset.reaction_min_percent
        if given.min_percent is None
        else given.min_percent,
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


def require_room(
    board: Board,
    ruleset: Ruleset,
    settings: Settings,
    unit: Unit,
    others: Iterable[Unit],
    refusal: type[Refusal],
    pointer: str,
) -> None:
    """In a strict game, a unit is not put on impassable ground, among enemies or on a full hex."""
    if not (settings.strict and unit.hex and unit.status in SURVIVING):
        return
    if not may_stand(board[unit.hex], unit.profile.unit_class):
        detail = f"Hex {unit.hex} is impassable to {unit.label}. Choose another hex."
        raise refusal(detail, code="impassable", pointer=pointer)
    there = [u for u in others if u.hex == unit.hex and u.on_map and u.id != unit.id]
    if unit.on_map and any(settings.hostile(other.side, unit.side) for other in there):
        detail = f"Another side's unit is at {unit.hex}. Choose another hex."
        raise refusal(detail, code="enemy_hex", pointer=pointer)
    if unit.on_map and len(there) >= ruleset.stacking_limit:
        detail = f"Hex {unit.hex} is full: it holds {ruleset.stacking_limit} units."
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


def _require_room_to_deploy(
    board: Board, ruleset: Ruleset, settings: Settings, area: Area, force: list[Unit], pointer: str
) -> None:
    taken, hexes = Counter(unit.hex for unit in force if not unit.arrives), area.on(board)
    limit = ruleset.stacking_limit if settings.strict else len(force)
    ground = Counter[Keys]()  # how many more units each kind of hex holds
    for hex in hexes:
        ground[board[hex].keys] += limit - taken[hex]
    waiting = [unit.profile.unit_class for unit in force if unit.deploys]
    room = _how_many_fit(board, waiting, ground) if settings.strict else ground.total()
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
