"""A planet that comes back with other traits or another type: what follows from those changes too.

Answers are edited and sent back whole, so a request may hold values that were worked out for the
planet as it was. Those are worked out again. Any other value is the sender's own, and stays.
Its `text` shows what it was: if that still fits its type and traits, nothing is changed.
"""

from service.formats.documents.planets import PLANET_REQUEST
from service.formats.schema import load
from service.json_values import Json, as_json
from service.rules.planet.rolling import has_line_for, names_type, trait_lines, trait_text
from service.rules.planet.table import PlanetTable, PlanetType, Trait

_IN_EVERY_ANSWER = frozenset({"seed", "type", "traits", "scenery"})


def with_edits_applied(table: PlanetTable, request: Json) -> Json:
    planet = load(PLANET_REQUEST, request)
    if not _IN_EVERY_ANSWER.issubset(planet):
        return planet
    planet["traits"] = [_in_its_own_words(table, entry) for entry in planet["traits"]]
    world, text = table.types.get(planet["type"]), planet.get("text", "")
    former = [each for each in table.types.values() if _was_made_as(each, planet)]
    if world and former and world not in former and not names_type(text, world.id):
        planet = _as_type(world, planet)
    elif trait_lines(text) == [
        trait_text(entry.get("name", ""), entry.get("effect", "")) for entry in planet["traits"]
    ]:
        return planet
    known = [table.traits[x["id"]] for x in planet["traits"] if x["id"] in table.traits]
    if world and len(known) == len(planet["traits"]):  # or else another table made it
        planet["stargate_possible"] = any(trait.stargate_possible for trait in known)
        if any(planet.get("chart") in each.charts for each in [world, *former]):
            planet["chart"] = world.chart_for({trait.id for trait in known})
    if _is_rolled(endowment := planet.get("endowment", {})):
        planet["endowment"] = _summed(endowment | {"modifiers": _modifiers(table, planet)})
    return planet


def _in_its_own_words(table: PlanetTable, entry: Json) -> Json:
    """A trait whose `id` alone was changed still has the words of the one that it replaced."""
    own = table.traits.get(entry["id"])
    if own is None or entry.get("name") == own.name:
        return entry
    replaced = any(entry.get("name") == other.name for other in table.traits.values())
    return {"id": own.id} if replaced else entry


def _was_made_as(world: PlanetType, planet: Json) -> bool:
    endowment = planet.get("endowment", {})
    same_offset = not endowment.get("dice") or endowment.get("offset") == world.endowment_offset
    return bool(same_offset and planet["scenery"] == as_json(world.scenery))


def _as_type(world: PlanetType, planet: Json) -> Json:
    changed = planet | {"scenery": as_json(world.scenery), "type_roll": None}
    if _is_rolled(endowment := planet.get("endowment", {})):
        changed["endowment"] = _summed(endowment | {"offset": world.endowment_offset})
    return changed


def _modifiers(table: PlanetTable, planet: Json) -> list[Json]:
    """Those of its present traits, and then those that came from no trait."""
    given: list[Json] = list(planet["endowment"].get("modifiers", ()))
    modifiers = []
    for entry in planet["traits"]:
        trait = table.traits.get(entry["id"]) or Trait(entry["id"], entry["id"])
        name = entry.get("name", trait.name)
        if kept := next((x for x in given if x["reason"] in (name, trait.name)), None):
            given.remove(kept)
            modifiers.append(kept)
        elif trait.endowment_modifier:
            modifiers.append({"reason": name, "value": trait.endowment_modifier})
    names, text = {trait.name for trait in table.traits.values()}, planet.get("text", "")
    own = [x for x in given if not (x["reason"] in names or has_line_for(text, x["reason"]))]
    return modifiers + own


def _is_rolled(endowment: Json) -> bool:
    """Not a yield that was set outright, nor one at odds with its dice, which is refused later."""
    tons = endowment.get("tons_per_turn")
    return bool(endowment.get("dice")) and tons == _summed(endowment)["tons_per_turn"]


def _summed(endowment: Json) -> Json:
    modifiers = sum(modifier["value"] for modifier in endowment.get("modifiers", ()))
    raw = sum(endowment["dice"]) + endowment.get("offset", 0) + modifiers
    return endowment | {"raw": raw, "tons_per_turn": max(raw, 0)}
