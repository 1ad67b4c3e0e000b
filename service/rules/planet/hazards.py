"""The closed set of things that a trait can do in a tabletop battle. Their numbers are data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from service.rules.dice import Roll

MOBILE_KINDS = ("infantry", "vehicle")
UNIT_KINDS = (*MOBILE_KINDS, "bunker")
MOST_MARKERS = 20  # geysers on a table, or meteors in a shower


@dataclass(frozen=True, kw_only=True)
class Chance:
    """A hazard that strikes when one die shows `up_to` or less."""

    die: int
    up_to: int


@dataclass(frozen=True)
class Attack:
    strength: int
    template: str
    ap: int | None = None
    ignores_cover: bool = False


@dataclass(frozen=True)
class Exposure:
    """Only protected units may take part, and wounds count for more."""

    admits: tuple[str, ...]
    exempt_factions: tuple[str, ...]
    wound_multiplier: int


@dataclass(frozen=True)
class Gravity:
    move_modifier: int
    unit_kinds: tuple[str, ...]


@dataclass(frozen=True)
class DamageResult:
    result: str
    up_to: int | None = None
    immobilizes: bool = False
    destroys: bool = False


@dataclass(frozen=True, kw_only=True)
class Radiation(Chance):
    damage_dice: Roll
    damage_modifier: int
    open_topped_modifier: int
    results: tuple[DamageResult, ...]


@dataclass(frozen=True)
class SeismicResult:
    up_to: int | None = None
    attack: Attack | None = None  # none: tremors
    geyser_dice: Roll | None = None  # none: one geyser


@dataclass(frozen=True, kw_only=True)
class Tectonics(Chance):
    geyser_dice: Roll
    geyser_modifier: int
    result_die: int
    results: tuple[SeismicResult, ...]


@dataclass(frozen=True, kw_only=True)
class Meteors(Chance):
    meteor_dice: Roll
    attack: Attack
    most_showers: int


@dataclass(frozen=True)
class Weather:
    """What holds for everyone while some weather lasts."""

    difficult_terrain: bool = False
    night: bool = False
    cover_save: int | None = None  # for a target beyond night sight; none: it cannot be shot at
    move_modifier: int = 0


@dataclass(frozen=True, kw_only=True)
class Rain(Chance):
    stops_up_to: int
    conditions: Weather


@dataclass(frozen=True)
class Mist:
    conditions: Weather


@dataclass(frozen=True, kw_only=True)
class Storm(Chance):
    name: str
    conditions: Weather


@dataclass(frozen=True, kw_only=True)
class Cold(Chance):
    pass


@dataclass(frozen=True, kw_only=True)
class Predators(Chance):
    wander_dice: Roll
    assault_range: int
    profile: dict[str, int]
    note: str = ""


Hazard = (
    Exposure | Gravity | Radiation | Tectonics | Meteors | Rain | Mist | Storm | Cold | Predators
)


class _Row(Protocol):
    @property
    def up_to(self) -> int | None: ...


Row = TypeVar("Row", bound=_Row)


def result_for(score: int, rows: Sequence[Row]) -> Row:
    """Read a result table, whose last row takes all higher scores."""
    return next(row for row in rows if row.up_to is None or score <= row.up_to)
