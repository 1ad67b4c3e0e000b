"""What a planet does to a game all the time: who may take part, how far they move, its geysers."""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from service import limits
from service.errors import Invalid
from service.rules.combat.ruleset import Ruleset
from service.rules.editions import SECOND
from service.rules.game.pieces import Conditions, LeftOut, Sky, Unit
from service.rules.game.state.draft import Draft
from service.rules.game.state.state import Game
from service.rules.hexes import Hex
from service.rules.planet.hazards import Exposure, Gravity
from service.rules.planet.strikes import geyser_count
from service.rules.planet.world import World
from service.rules.terrain import HexMap

_TRIES = 50  # for each geyser. On a map with no room, there are fewer


def kind_of(world: World, unit_class: str) -> str:
    """As the planet table would call it."""
    effects = world.table.hex_games
    if unit_class in effects.vehicles:
        return "vehicle"
    return "infantry" if unit_class in effects.infantry else "bunker"


def ruleset_on(world: World, ruleset: Ruleset) -> Ruleset:
    effects = world.table.hex_games
    if any(hazard.wound_multiplier > 1 for _, hazard in world.hazards(Exposure)):
        return _with_worse_wounds(ruleset, effects.infantry, effects.effect_rolls)
    return ruleset


@lru_cache(maxsize=8)
def _with_worse_wounds(ruleset: Ruleset, infantry: tuple[str, ...], rolls: int) -> Ruleset:
    worse = {id: replace(x, rolls=rolls) for id, x in ruleset.classes.items() if id in infantry}
    return dataclasses.replace(ruleset, classes={**ruleset.classes, **worse})


def with_only_its_own_cities(world: World, grown: HexMap) -> HexMap:
    effects = world.table.hex_games
    if world.planet.colonized or any(trait.id in effects.settled for trait in world.traits):
        return grown
    wild = {keys: tuple(key for key in keys if key not in effects.cities) for keys in grown.palette}
    rows = tuple(tuple(wild[keys] or keys for keys in row) for row in grown.rows)
    return dataclasses.replace(grown, rows=rows)


def admitted(draft: Draft, unit: Unit, pointer: str) -> Unit:
    """A unit that joins the game or is changed, as the planet lets it take part."""
    if not (draft.world and draft.game.sky):
        return unit
    if reason := _why_barred(draft.world, unit.profile.unit_class):
        raise Invalid(f"{reason} Leave {unit.label} out.", code="unprotected", pointer=pointer)
    return paced(draft.world, draft.game.sky.now, unit)


def _why_barred(world: World, unit_class: str) -> str | None:
    if unit_class in world.table.hex_games.unsuited:
        for trait, hazard in world.hazards(Exposure):
            if kind_of(world, unit_class) not in hazard.admits:
                return f"{trait.name}: {unit_class} cannot take part here."
    return None


def with_usual_move(unit: Unit) -> Unit:
    if unit.usual_move is None:
        return unit
    return replace(unit, profile=replace(unit.profile, move=unit.usual_move), usual_move=None)


def paced(world: World, now: Conditions, unit: Unit) -> Unit:
    """With the `move` that gravity and the weather leave it. One that can move keeps at least 1."""
    unit, kind = with_usual_move(unit), kind_of(world, unit.profile.unit_class)
    gravity = sum(g.move_modifier for _, g in world.hazards(Gravity) if kind in g.unit_kinds)
    usual = unit.profile.move or 0
    move = usual and min(max(1, usual + gravity + now.move), limits.VALUE)
    if move == usual:
        return unit
    return replace(unit, profile=replace(unit.profile, move=move), usual_move=usual)


def with_conditions(world: World, sky: Sky) -> Sky:
    coming = replace(sky, storms=sky.storms_due, tremors=False)
    return replace(sky, now=_conditions(world, sky), forecast=_conditions(world, coming))


def _conditions(world: World, sky: Sky) -> Conditions:
    effects, present = world.table.hex_games, world.weathers(sky)
    return Conditions(
        tuple(dict.fromkeys(name for name, _ in present)),
        least_detect=effects.night_detect * any(each.night for _, each in present),
        cover=effects.cover * any(each.cover_save for _, each in present),
        cost=effects.difficult_cost * any(each.difficult_terrain for _, each in present),
        move=sum(each.move_modifier for _, each in present),
    )


def leave_out_the_barred(draft: Draft, world: World) -> None:
    """Of a new game's units, and of the types for sale."""
    units, sides, given = draft.game.units, draft.game.sides, list(draft.game.units.values())
    for unit in given:
        if reason := _why_barred(world, unit.profile.unit_class):
            del units[unit.id]
            left_out = LeftOut(unit.id, unit.name, reason)
            draft.set_side(unit.side, left_out=(*sides[unit.side].left_out, left_out))
    fielded = {unit.side for unit in units.values()}
    for index, side in enumerate(sides[unit.side] for unit in given):
        if side.budget is None and side.id not in fielded:
            detail = f"{side.left_out[0].reason} That leaves {side.label} with no units."
            detail += " Give it others, or say `hazards: false`."
            raise Invalid(detail, code="unprotected", pointer=f"/units/{index}")
    barred = {id for id, x in draft.ruleset.unit_types.items() if _why_barred(world, x.unit_class)}
    for id, side in sides.items():
        draft.set_side(id, prices={x: price for x, price in side.prices.items() if x not in barred})


def set_the_scene(draft: Draft, world: World) -> None:
    """Geysers go anywhere: avoiding start hexes or deployment areas would tell of them."""
    game, (count, _) = draft.game, geyser_count(world, draft.dice)
    hexes = [hex for hex, _ in draft.board.map.hexes()] if count else []
    geysers: list[Hex] = []
    for number in range(count):
        dice = draft.dice(f"setup/geyser/{number}")
        for hex in (dice.choice(hexes) for _ in range(_TRIES)):
            if not (hex in geysers or (game.settings.edition < SECOND and _is_start(game, hex))):
                geysers.append(hex)
                break
    draft.set_sky(sky := with_conditions(world, Sky(geysers=tuple(geysers))))
    game.units.update({id: paced(world, sky.now, unit) for id, unit in game.units.items()})


def _is_start(game: Game, hex: Hex) -> bool:
    in_an_area = any(side.area and hex in side.area for side in game.sides.values())
    return in_an_area or any(unit.hex == hex for unit in game.units.values())
