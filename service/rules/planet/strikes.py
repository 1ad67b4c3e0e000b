"""Whether a hazard strikes in a turn. What it then does is up to each kind of play."""

from typing import Annotated

from msgspec import Struct

from service.rules.declarations import About, type_of
from service.rules.dice import Dice, Streams
from service.rules.planet.hazards import Chance


class HazardRoll(Struct, frozen=True):
    trait: str
    hazard: Annotated[str, About("The hazard's `kind`.")]
    unit: Annotated[str | None, About("The vehicle that rolled, if any.")]
    die: Annotated[int, About("Its number of sides.")]
    roll: int
    up_to: int
    struck: Annotated[bool, About("Whether `roll` is at most `up_to`. If so, an event follows.")]


class TurnRolls:
    """Each hazard, and each unit under it, has its own stream, so no roll shifts another."""

    def __init__(self, turn: int, streams: Streams) -> None:
        self._turn, self._streams = turn, streams
        self.made: list[HazardRoll] = []

    def strikes(
        self, trait: str, hazard: Chance, unit: str | None = None, up_to: int | None = None
    ) -> Dice | None:
        """If the hazard strikes, gives its stream, from which to roll the details."""
        kind, up_to = type_of(type(hazard)), hazard.up_to if up_to is None else up_to
        label = f"turn/{self._turn}/{trait}/{kind}"
        dice = self._streams(label if unit is None else f"{label}/{unit}")
        face = dice.die(hazard.die)
        self.made.append(HazardRoll(trait, kind, unit, hazard.die, face, up_to, face <= up_to))
        return dice if face <= up_to else None
