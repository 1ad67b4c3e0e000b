"""Whether a hazard strikes in a turn. What it then does is up to each kind of play."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from service.rules.declarations import About, type_of
from service.rules.dice import Dice, Streams, TableDice, result_for
from service.rules.planet import hazards
from service.rules.planet.hazards import Cold, Meteors, Predators, Radiation, Rain, Storm, Tectonics
from service.rules.planet.world import Sky, World

T = TypeVar("T")
Striking = Tectonics | Meteors | Rain | Storm | Radiation | Cold | Predators


class HazardRoll(Struct, frozen=True):
    trait: str
    hazard: Annotated[str, About("The hazard's `kind`.")]
    unit: Annotated[str | None, About("The vehicle that rolled, if any.")]
    die: Annotated[int, About("Its number of sides.")]
    roll: int
    up_to: int
    struck: Annotated[bool, About("Whether `roll` is at most `up_to`. If so, an event follows.")]


class Strike(NamedTuple):
    """A hazard that acts this turn.

    Rain strikes to start and to stop. A storm strikes twice: when its roll announces it, and with
    no dice when it arrives a turn later.
    """

    trait: str
    hazard: Striking
    dice: Dice  # the hazard's stream, from which to roll the details
    unit: str = ""  # the vehicle that rolled, if any


class Vehicles(Protocol):
    """The vehicles that must roll. Each hazard asks again, as an earlier one may wreck some."""

    def exposed_to_radiation(self) -> list[str]: ...

    def standing_still(self) -> list[str]: ...


class TurnRolls:
    """Each hazard, and each unit under it, has its own stream, so no roll shifts another."""

    def __init__(self, turn: int, streams: Streams) -> None:
        self._turn, self._streams = turn, streams
        self.made: list[HazardRoll] = []

    def strikes(self, world: World, before: Sky, vehicles: Vehicles) -> Iterator[Strike]:
        """All that strikes as this turn starts. `before` is the sky of the turn before."""
        for trait, hazard in world.all_hazards:
            if not isinstance(hazard, Striking):  # the others hold all the time
                continue
            units, up_to = [""], hazard.up_to
            match hazard:
                case Meteors() if before.showers.count(trait.id) >= hazard.most_showers:
                    units = []
                case Rain() if trait.id in before.raining:
                    up_to = hazard.stops_up_to
                case Storm() if trait.id in before.storms_due:
                    yield Strike(trait.id, hazard, TableDice(()))
                case Radiation():
                    units = vehicles.exposed_to_radiation()
                case Cold():
                    units = vehicles.standing_still() if self._turn > 1 else []
            for unit in units:
                if dice := self._roll(trait.id, hazard, unit, up_to):
                    yield Strike(trait.id, hazard, dice, unit)

    def _roll(self, trait: str, hazard: Striking, unit: str, up_to: int) -> Dice | None:
        kind = type_of(type(hazard))
        label = f"turn/{self._turn}/{trait}/{kind}"
        dice = self._streams(f"{label}/{unit}" if unit else label)
        face = dice.die(hazard.die)
        roll = HazardRoll(trait, kind, unit or None, hazard.die, face, up_to, face <= up_to)
        self.made.append(roll)
        return dice if roll.struck else None


def geyser_count(world: World, streams: Streams) -> tuple[int, list[int]]:
    """How many geysers to set out, and the dice that were rolled for that."""
    count, dice = 0, list[int]()
    for trait, hazard in world.hazards(Tectonics):
        faces = streams(f"setup/{trait.id}/geysers").roll(hazard.geyser_dice)
        count, dice = count + max(0, sum(faces) + hazard.geyser_modifier), dice + faces
    return min(count, hazards.MOST_MARKERS), dice


def eruption(
    hazard: Tectonics, dice: Dice, geysers: Sequence[T]
) -> tuple[hazards.HazardAttack, list[T]] | None:
    """The attack, and the different geysers that make it. None for tremors."""
    result, quiet = result_for(dice.die(hazard.result_die), hazard.results), list(geysers)
    if result.attack is None or not quiet:
        return None
    count = min(sum(dice.roll(result.geyser_dice)) if result.geyser_dice else 1, len(quiet))
    return result.attack, [quiet.pop(dice.die(len(quiet)) - 1) for _ in range(count)]
