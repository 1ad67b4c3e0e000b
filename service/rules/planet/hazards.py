"""Every kind of hazard that a trait can have. Their numbers come from the planet table.

A stored table lists each hazard's fields in the order declared here, and its content hash
depends on that order: add a field at the end of its class.
"""

from typing import Annotated, Literal

from msgspec import Struct

from service import limits
from service.rules.declarations import About, Filled, Name, Typed
from service.rules.dice import Roll

MOBILE_KINDS = ("infantry", "vehicle")
MOST_MARKERS = 20  # geysers on a table, or meteors in a shower
LABEL_LENGTH = 40
_RESULTS = About(least=1, most=20)
_D6 = Roll(1, 6)

UnitKind = Literal["infantry", "vehicle", "bunker"]
Amount = Annotated[int, About(least=0, most=limits.VALUE)]
Offset = Annotated[int, About(least=-limits.VALUE, most=limits.VALUE)]
Die = Annotated[int, About(least=1, most=100)]
Face = Annotated[int, About(least=0, most=100)]
ShortLabel = Annotated[str, About(most=LABEL_LENGTH)]
TopScore = Annotated[Offset, About("The highest score for it. The last has none.", most=100)]


class _Kind(Typed, frozen=True, tag_field="kind"):
    """In JSON, `Cold()` is `{"kind": "cold"}`."""


class Chance(_Kind, frozen=True, kw_only=True):
    """A hazard that strikes when one die shows `up_to` or less."""

    die: Annotated[Filled[Die], About("The sides of the die that is rolled each turn.")] = 6
    up_to: Annotated[Filled[Face], About("It strikes on this or less.")] = 1


class HazardAttack(Struct, frozen=True):
    strength: Amount
    ap: Amount | None = None
    template: Filled[ShortLabel] = "small blast"
    ignores_cover: bool = False


class Exposure(_Kind, frozen=True):
    """Only protected units take part, and wounds count for more."""

    admits: Annotated[
        tuple[Literal["suited", "cybernetic", "enclosed", UnitKind], ...],
        About(
            "A unit needs one of these flags or kinds. `enclosed` counts for vehicles only.", most=6
        ),
    ]
    exempt_factions: Annotated[
        Filled[tuple[Name, ...]], About("These escape it altogether.", most=20)
    ] = ()
    wound_multiplier: Annotated[Filled[Amount], About(least=1)] = 1


class Gravity(_Kind, frozen=True):
    """Some kinds of unit move farther, or less far."""

    move_modifier: Annotated[Offset, About("In inches.")]
    unit_kinds: Annotated[Filled[tuple[UnitKind, ...]], About(most=3)] = ("infantry",)


class DamageResult(Struct, frozen=True, kw_only=True):
    up_to: TopScore | None = None
    result: Name
    immobilizes: Annotated[bool, About("The vehicle never moves again.")] = False
    destroys: Annotated[bool, About("The vehicle leaves the battle.")] = False


class Radiation(Chance, frozen=True, kw_only=True):
    """Each vehicle that is not organic rolls for a malfunction."""

    damage_dice: Filled[Roll] = _D6
    damage_modifier: Filled[Offset] = 0
    open_topped_modifier: Filled[Offset] = 0
    results: Annotated[tuple[DamageResult, ...], _RESULTS]
    organic_factions: Annotated[
        tuple[Name, ...], About("Their vehicles are `organic` by default.", most=20)
    ] = ()


class SeismicResult(Struct, frozen=True):
    up_to: TopScore | None = None
    attack: Annotated[
        HazardAttack | None, About("What erupting geysers do. Without it: tremors.")
    ] = None
    geyser_dice: Annotated[Roll | None, About("How many geysers erupt. Without it: one.")] = None


class Tectonics(Chance, frozen=True, kw_only=True):
    """Geysers are set out, and each turn may bring a seismic event."""

    geyser_dice: Annotated[Filled[Roll], About("How many geysers are set out.")] = _D6
    geyser_modifier: Filled[Offset] = 0
    result_die: Filled[Die] = 6
    results: Annotated[tuple[SeismicResult, ...], _RESULTS]


class Meteors(Chance, frozen=True, kw_only=True):
    """Attacks land at random spots."""

    meteor_dice: Filled[Roll] = _D6
    attack: HazardAttack
    most_showers: Annotated[Filled[int], About("In one battle.", 1, 999)] = 1


class Weather(Struct, frozen=True):
    """What holds for everyone while some weather lasts."""

    difficult_terrain: bool = False
    night: Annotated[bool, About("Whether units roll for how far they see.")] = False
    cover_save: Annotated[
        Amount | None, About("For a target beyond night sight. Without it, there is no shot.", 1)
    ] = None
    move_modifier: Annotated[Offset, About("Inches, for every unit.")] = 0


class Mist(_Kind, frozen=True):
    """Weather that never lifts."""

    conditions: Weather


class _PassingWeather(Chance, frozen=True):
    conditions: Weather  # positional, so that it comes before `die`, as in stored tables


class Rain(_PassingWeather, frozen=True, kw_only=True):
    """Weather that lasts until a later roll stops it."""

    stops_up_to: Filled[Face] = 1


class Storm(_PassingWeather, frozen=True, kw_only=True):
    """Weather that is announced a turn ahead, and lasts one turn."""

    name: Filled[ShortLabel] = "storm"


class Cold(Chance, frozen=True):
    """Each vehicle that stood still last turn may stall."""


class Predators(Chance, frozen=True, kw_only=True):
    """A random side may place a beast, as the planet's type says."""

    wander_dice: Annotated[
        Filled[Roll], About("Inches moved at the start of each player's turn.")
    ] = _D6
    assault_range: Annotated[Filled[Amount], About("In inches.")] = 6
    profile: Annotated[dict[str, Amount], About("Its characteristics, by name.", most=12)]
    note: Annotated[str, About("Said along with the profile.", most=200)] = ""


Hazard = (
    Exposure | Gravity | Radiation | Tectonics | Meteors | Rain | Mist | Storm | Cold | Predators
)
