"""Rolling planets. The streams' labels and order of draws are published, and never change."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from service.errors import require_known
from service.json_values import Json, as_json
from service.rules.chat import clipped, counted, listed, plain
from service.rules.declarations import About, Label, Name
from service.rules.dice import Dice, Streams, derived_seed, streams
from service.rules.planet.hazards import Offset
from service.rules.planet.table import PERCENTILE, Effect, PlanetTable, PlanetType, Scenery, Trait

_CATALOG_NUMBERS = 9999
_STARGATE = "It may hide a Stargate."
_LINES_BEFORE_TRAITS = 3


class PlanetTrait(Struct, frozen=True):
    id: Annotated[Name, About(example="mineral-rich")]
    name: Label = ""
    effect: Effect = ""


class Modifier(Struct, frozen=True):
    reason: Label
    value: Offset


class Endowment(Struct, frozen=True):
    dice: tuple[int, ...] = ()
    offset: int = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def raw(self) -> int:
        return sum(self.dice) + self.offset + sum(modifier.value for modifier in self.modifiers)

    @property
    def tons_per_turn(self) -> int:
        return max(self.raw, 0)


class Planet(Struct, frozen=True, kw_only=True):
    """The order of its fields is part of a stored planet's content hash."""

    seed: str
    name: str
    type: str
    type_roll: int | None = None
    chart: str
    stargate_possible: bool
    traits: tuple[PlanetTrait, ...]
    endowment: Endowment
    scenery: Scenery
    colonized: bool = False


def roll_planets(
    table: PlanetTable, seed: str, count: int, type: str | None = None
) -> list[Planet]:
    """The first has the given seed, and each of the others a seed of its own."""
    seeds = [seed, *(derived_seed(seed, f"planet/{n}") for n in range(2, count + 1))]
    return [roll_planet(table, each, type) for each in seeds]


def roll_planet(
    table: PlanetTable,
    seed: str,
    type: str | None = None,
    traits: Sequence[Trait] | None = None,
    dice: Streams | None = None,
) -> Planet:
    """Roll whatever is not given. Giving one part shifts no other part's dice."""
    dice = dice or streams(seed)
    type_roll = None
    if type is None:
        type_roll = dice("planet/type").die(PERCENTILE)
        world = next(t for t in table.types.values() if t.roll_from <= type_roll <= t.roll_to)
    else:
        require_known("planet type", type, table.types, "/type")
        world = table.types[type]
    if traits is None:
        traits = [table.traits[trait] for trait in _roll_traits(world, dice)]
    return Planet(
        seed=seed,
        name=_roll_name(table.syllables, dice("planet/name")),
        type=world.id,
        type_roll=type_roll,
        chart=world.chart_for({trait.id for trait in traits}),
        stargate_possible=any(trait.stargate_possible for trait in traits),
        traits=tuple(PlanetTrait(trait.id, trait.name, trait.effect) for trait in traits),
        endowment=Endowment(
            tuple(dice("planet/endowment").roll(table.endowment_dice)),
            world.endowment_offset,
            tuple(Modifier(t.name, t.endowment_modifier) for t in traits if t.endowment_modifier),
        ),
        scenery=world.scenery,
    )


def _roll_traits(world: PlanetType, dice: Streams) -> Iterator[str]:
    for characteristic in world.characteristics:
        stream = dice("planet/trait/" + "+".join(characteristic.one_of))
        if stream.die(PERCENTILE) <= characteristic.percent:
            one_of = characteristic.one_of
            yield stream.choice(one_of) if len(one_of) > 1 else one_of[0]


def _roll_name(syllables: Sequence[Sequence[str]], dice: Dice) -> str:
    name = "".join(dice.choice(options) for options in syllables).strip()
    return name or f"GL-{dice.die(_CATALOG_NUMBERS):04}"


def planet_report(planet: Planet) -> Json:
    report, endowment = as_json(planet), planet.endowment
    report["endowment"] |= {"raw": endowment.raw, "tons_per_turn": endowment.tons_per_turn}
    del report["colonized"]  # a roll does not say
    return {**report, "text": planet_text(planet)}


def planet_title(planet: Planet) -> str:
    """`Korrath, a colonized ice planet`, not yet made safe for chat."""
    kind = ("colonized " if planet.colonized else "") + planet.type.replace("-", " ")
    return f"{planet.name}, {'an' if kind[0] in 'aeiou' else 'a'} {kind} planet"


def planet_text(planet: Planet) -> str:
    roll = "" if planet.type_roll is None else f" (d100: {planet.type_roll})"
    features = listed([plain(feature) for feature in planet.scenery.features])
    lines = [
        f"{plain(planet_title(planet))}{roll}.",
        _yield_text(planet.endowment),
        f"Scenery: {features}, over about {planet.scenery.coverage_percent}% of the table.",
        *(trait_text(trait.name, trait.effect) for trait in planet.traits),
    ]
    if planet.stargate_possible:
        lines.append(_STARGATE)
    return clipped("\n".join(lines))


def trait_text(name: str, effect: str) -> str:
    return f"{plain(name)}: {plain(effect)}" if effect else f"{plain(name)}."


def trait_lines(text: str) -> list[str] | None:
    """What a `planet_text` says of the planet's traits. None for any other text."""
    lines = [line for line in text.split("\n") if line != _STARGATE]
    return lines[_LINES_BEFORE_TRAITS:] if len(lines) >= _LINES_BEFORE_TRAITS else None


def names_type(text: str, type: str) -> bool:
    return f" {plain(type.replace('-', ' '))} planet" in text.partition("\n")[0]


def has_line_for(text: str, trait_name: str) -> bool:
    starts = f"{plain(trait_name)}: ", f"{plain(trait_name)}."
    return any(line.startswith(starts) for line in trait_lines(text) or ())


def _yield_text(endowment: Endowment) -> str:
    text = f"Yields {counted(endowment.tons_per_turn, 'ton')} of GU a turn"
    if not endowment.dice and not endowment.modifiers:
        return f"{text}."
    terms = [f"rolled {'+'.join(map(str, endowment.dice))}"] if endowment.dice else []
    terms.append(f"{endowment.offset:+} for its type")
    terms += [f"{modifier.value:+} {plain(modifier.reason)}" for modifier in endowment.modifiers]
    floor = f"; {endowment.raw} counts as 0" if endowment.raw < 0 else ""
    return f"{text} ({', '.join(terms)}{floor})."
