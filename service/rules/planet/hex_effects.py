"""What a planet table's hazards do in a hex game. The defaults serve tables that say nothing."""

from typing import Annotated

from msgspec import Struct

from service.rules.declarations import About, Name
from service.rules.planet.hazards import Amount, ShortLabel

_Names = Annotated[tuple[Name, ...], About(most=50)]


class HexEffects(Struct, frozen=True):
    """Besides these, each `move_modifier` is added to a unit's `move`, down to 1."""

    night_detect: Annotated[Amount, About("The least `detect` in weather that has `night`.")] = 1
    cover: Annotated[Amount, About("Added to `defense` in weather that has a `cover_save`.")] = 1
    difficult_cost: Annotated[Amount, About("Added to each step in `difficult_terrain`.")] = 1
    vehicles: Annotated[_Names, About("The classes that are vehicles.")] = ("grav", "hover")
    infantry: _Names = ("jump-infantry", "armored-infantry", "militia")
    unsuited: Annotated[_Names, About("The classes that an exposure bars.")] = ("militia",)
    effect_rolls: Annotated[
        int, About("Where wounds count for more, infantry take the worst of this many.", 1, 3)
    ] = 2
    no_fire: Annotated[_Names, About("Malfunctions that stop fire for a turn.")] = (
        "shaken",
        "stunned",
    )
    no_move: Annotated[_Names, About("Those that stop moving for a turn.")] = ("stunned",)
    disarming: Annotated[_Names, About("Those that stop fire for good.")] = ("weapon-destroyed",)
    large_blasts: Annotated[
        tuple[ShortLabel, ...], About("Templates that reach the next hexes too.", most=50)
    ] = ("large blast",)
    predator_strength: Annotated[Amount, About("For a predator whose profile has no `s`.")] = 5
    cities: Annotated[_Names, About("Terrain keys that predators stay out of.")] = ("city",)
    settled: Annotated[
        _Names,
        About("Only a colony, or a planet with one of these traits, grows those on its map."),
    ] = ("inhabited", "ancient-ruins", "ancient-battlefield")
