"""A planet as its table makes it behave."""

from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from service.errors import Invalid, unknown
from service.rules.planet.hazards import Hazard, Mist, Rain, Storm, Weather
from service.rules.planet.rolling import Planet
from service.rules.planet.table import PieceKind, PlanetTable, PredatorPlacement, Trait

H = TypeVar("H")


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


class World(Struct, frozen=True):
    planet: Planet
    table: PlanetTable

    def __post_init__(self) -> None:
        for trait in self.planet.traits:
            if trait.id not in self.table.traits:
                fix = "If another planet table defines it, send that as `table`."
                detail = f"{unknown('trait', trait.id, self.table.traits)} {fix}"
                raise Invalid(detail, code="unknown_name", pointer="/planet")

    @property
    def traits(self) -> list[Trait]:
        return [self.table.traits[trait.id] for trait in self.planet.traits]

    @property
    def all_hazards(self) -> list[tuple[Trait, Hazard]]:
        return [(trait, hazard) for trait in self.traits for hazard in trait.hazards]

    def hazards(self, kind: type[H]) -> list[tuple[Trait, H]]:
        return [(trait, hazard) for trait, hazard in self.all_hazards if isinstance(hazard, kind)]

    def by_trait(self, kind: type[H]) -> dict[str, H]:
        """A trait has at most one hazard of a kind, so the state names hazards by their trait."""
        return {trait.id: hazard for trait, hazard in self.hazards(kind)}

    def weathers(self, sky: Sky) -> list[tuple[str, Weather]]:
        """Each weather that holds now, with its name."""
        rains, storms = self.by_trait(Rain), self.by_trait(Storm)
        return [
            *(("mist", mist.conditions) for _, mist in self.hazards(Mist)),
            *(("rain", rains[trait].conditions) for trait in sky.raining),
            *((storms[trait].name, storms[trait].conditions) for trait in sky.storms),
            *([("tremors", Weather(difficult_terrain=True))] if sky.tremors else []),
        ]

    def conditions(self, sky: Sky) -> Weather:
        """Where two kinds of weather meet, the one that hides more decides what can be shot at."""
        every = [weather for _, weather in self.weathers(sky)]
        saves = [weather.cover_save for weather in every if weather.night]
        return Weather(
            difficult_terrain=any(weather.difficult_terrain for weather in every),
            night=bool(saves),
            cover_save=None if None in saves else min(filter(None, saves), default=None),
            move_modifier=sum(weather.move_modifier for weather in every),
        )

    @property
    def predator_placement(self) -> PredatorPlacement:
        type = self.table.types.get(self.planet.type)
        return type.predator_placement if type else PredatorPlacement("edge")

    @property
    def extra_features(self) -> list[str]:
        """The scenery that its traits and its colonists add to its own."""
        traits = self.traits
        if self.planet.colonized and self.table.colonized_as:
            traits.append(self.table.traits[self.table.colonized_as])
        features = dict.fromkeys(feature for trait in traits for feature in trait.features)
        return [feature for feature in features if feature not in self.planet.scenery.features]

    def piece_kind(self, feature: str) -> PieceKind:
        if feature in self.table.pieces:
            return self.table.pieces[feature]
        return PieceKind(feature=feature, name=feature, **asdict(self.table.default_piece))
