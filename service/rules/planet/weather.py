"""Which weather holds on a planet, and what it adds up to."""

from typing import Protocol

from service.rules.planet.hazards import Mist, Rain, Storm, Weather
from service.rules.planet.world import World


class Sky(Protocol):
    """The part of a state that says what the weather is. Rain and storms go by their trait."""

    @property
    def raining(self) -> tuple[str, ...]: ...
    @property
    def storms(self) -> tuple[str, ...]: ...
    @property
    def storms_due(self) -> tuple[str, ...]: ...
    @property
    def showers(self) -> tuple[str, ...]: ...
    @property
    def tremors(self) -> bool: ...


def weathers(world: World, sky: Sky) -> list[tuple[str, Weather]]:
    """Each weather that holds now, with its name."""
    rains, storms = world.by_trait(Rain), world.by_trait(Storm)
    return [
        *(("mist", mist.conditions) for _, mist in world.hazards(Mist)),
        *(("rain", rains[trait].conditions) for trait in sky.raining),
        *((storms[trait].name, storms[trait].conditions) for trait in sky.storms),
        *([("tremors", Weather(difficult_terrain=True))] if sky.tremors else []),
    ]


def conditions(world: World, sky: Sky) -> Weather:
    """Where two kinds of weather meet, the one that hides more decides what can be shot at."""
    every = [weather for _, weather in weathers(world, sky)]
    saves = [weather.cover_save for weather in every if weather.night]
    return Weather(
        difficult_terrain=any(weather.difficult_terrain for weather in every),
        night=bool(saves),
        cover_save=None if None in saves else min(filter(None, saves), default=None),
        move_modifier=sum(weather.move_modifier for weather in every),
    )
