"""A new game, from its request."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from service.errors import Invalid, require_distinct, require_known
from service.json_values import Json
from service.rules.chat import counted, listed, plain
from service.rules.combat.ruleset import Profile, Ruleset
from service.rules.combat.units import needed, profile_of
from service.rules.game.draft import Draft, news
from service.rules.game.permits import Bar
from service.rules.game.state import Area, Game, Objective, Settings, Side, Unit
from service.rules.game.turns import start_if_ready
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board


def new_game(board: Board, ruleset: Ruleset, setup: Json) -> Game:
    for field, what in (("sides", "side"), ("units", "unit id")):
        require_distinct(what, ((f"/{field}/{i}/id", x["id"]) for i, x in enumerate(setup[field])))
    settings = _settings(board, ruleset, setup)
    units: dict[str, Unit] = {}
    for index, given in enumerate(setup["units"]):
        unit = new_unit(board, ruleset, settings, given, f"/units/{index}")
        if settings.strict and (bar := crowding(ruleset, unit, units.values())):
            raise Invalid(bar.detail, code=bar.code, pointer=f"/units/{index}/hex")
        units[unit.id] = unit
    deploying = any(unit.deploys for unit in units.values())
    sides = {}
    for index, given in enumerate(setup["sides"]):
        force = [unit for unit in units.values() if unit.side == given["id"]]
        pointer = f"/sides/{index}/deployment"
        area = _area(board, given["deployment"], pointer) if "deployment" in given else None
        if any(unit.deploys for unit in force):
            _require_room(board, ruleset, settings, area or Area(), force, pointer)
        sides[given["id"]] = Side(
            given["id"], given.get("name"), area, meta_text(given), not deploying, bool(force)
        )
    return Game(settings, sides, units, {id: {} for id in sides}, {id: {} for id in sides}, {}, {})


def announce(draft: Draft, note: str | None) -> None:
    settings, board = draft.settings, draft.board
    text = f"{plain(settings.name)}: a" if settings.name else "A"
    text += f" {settings.mode} game between {listed([s.label for s in draft.game.remaining()])}"
    text += f" on {plain(board.map.name)} ({plain(board.chart.name)})."
    if settings.objectives:
        text += f" It has {counted(len(settings.objectives), 'objective')}."
    if not all(side.ready for side in draft.game.remaining()):
        text += " Deploy your units in secret, then say that you are ready."
    story = news("game_created", f"{text} {note}" if note else text, sides=list(settings.order))
    draft.tell_all(story)
    start_if_ready(draft)


def new_unit(board: Board, ruleset: Ruleset, settings: Settings, given: Json, pointer: str) -> Unit:
    require_known("side", given["side"], settings.order, f"{pointer}/side")
    if "hex" in given:
        board.map.require(given["hex"], f"{pointer}/hex")
    return Unit(
        id=given["id"],
        side=given["side"],
        profile=complete(profile_of(ruleset, given, pointer), pointer),
        name=given.get("name"),
        hex=given.get("hex"),
        reaction=given.get("reaction", "auto"),
        min_percent=given.get("min_percent", ruleset.reaction_min_percent),
        deploys="hex" not in given,
        meta=meta_text(given),
    )


def complete(profile: Profile, pointer: str) -> Profile:
    """Any unit may fire or be fired on. One without `move`, such as a fort, stays put."""
    for name in ("ew", "attack", "defense"):
        needed(getattr(profile, name), f"{pointer}/{name}")
    return profile if profile.move is not None else replace(profile, move=0)


def crowding(ruleset: Ruleset, unit: Unit, others: Iterable[Unit]) -> Bar | None:
    """Why a unit cannot be put in its hex in a strict game."""
    there = [u for u in others if u.hex == unit.hex and u.on_map and u.id != unit.id]
    if not unit.on_map:
        return None
    if any(other.side != unit.side for other in there):
        return Bar("enemy_hex", f"Another side's unit is at {unit.hex}. Choose another hex.")
    if len(there) >= ruleset.stacking_limit:
        return Bar("hex_full", f"Hex {unit.hex} is full: it holds {ruleset.stacking_limit} units.")
    return None


def meta_text(given: Json) -> str | None:
    return msgspec.json.encode(given["meta"]).decode() if "meta" in given else None


def _settings(board: Board, ruleset: Ruleset, setup: Json) -> Settings:
    objectives = tuple(Objective(**given) for given in setup.get("objectives", ()))
    hexes = [(f"/objectives/{i}/hex", objective.hex) for i, objective in enumerate(objectives)]
    require_distinct("objective", hexes)
    for pointer, hex in hexes:
        board.map.require(hex, pointer)
    mode = setup.get("mode", "strict")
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
    )


def _area(board: Board, given: Json, pointer: str) -> Area:
    hexes = tuple(given.get("hexes", ()))
    for index, hex in enumerate(hexes):
        board.map.require(hex, f"{pointer}/hexes/{index}")
    if "from" not in given:
        return Area(None, hexes)
    cols, rows = (sorted(pair) for pair in zip(given["from"], given["to"], strict=True))
    return Area((Hex(cols[0], rows[0]), Hex(cols[1], rows[1])), hexes)


def _require_room(
    board: Board, ruleset: Ruleset, settings: Settings, area: Area, force: list[Unit], pointer: str
) -> None:
    taken, hexes = Counter(unit.hex for unit in force), area.on(board)
    limit = ruleset.stacking_limit if settings.strict else len(force)
    if (room := sum(limit - taken[hex] for hex in hexes)) < taken[None]:
        detail = f"This side has {counted(taken[None], 'unit')} to deploy, and its area has room"
        detail += f" for {room}. Give it more hexes of the map."
        raise Invalid(detail, code="no_room", pointer=pointer)
