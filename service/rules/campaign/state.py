"""What a campaign remembers."""

from dataclasses import dataclass

from service.errors import require_known
from service.json_values import Json
from service.rules.planet.rolling import Planet

MOST_FACTIONS = 32
MOST_PLANETS = 200
MOST_GU = 1_000_000_000


@dataclass(frozen=True)
class Faction:
    id: str
    name: str
    balance: int = 0
    meta: Json | None = None


@dataclass(frozen=True)
class Holding:
    """An explored planet. It stays colonized when it is lost, but then pays no one."""

    planet: Planet
    explored_by: str | None = None
    owner: str | None = None


@dataclass(frozen=True)
class Campaign:
    name: str
    factions: dict[str, Faction]
    planets: dict[str, Holding]
    turn: int = 1
    finished: bool = False

    def faction(self, id: str, pointer: str = "/faction") -> Faction:
        require_known("faction", id, self.factions, pointer)
        return self.factions[id]

    def holding(self, id: str) -> Holding:
        require_known("planet", id, self.planets, "/planet")
        return self.planets[id]

    def held_by(self, faction: str) -> list[Planet]:
        return [held.planet for held in self.planets.values() if held.owner == faction]

    def income(self, faction: str) -> int:
        return sum(planet.endowment.tons_per_turn for planet in self.held_by(faction))
