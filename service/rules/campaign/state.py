"""A campaign's state, and how each event changes it."""

from dataclasses import dataclass, replace

import msgspec

from service.json_values import Json
from service.rules.log import Event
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

    def held_by(self, faction: str) -> list[Planet]:
        return [held.planet for held in self.planets.values() if held.owner == faction]

    def income(self, faction: str) -> int:
        return sum(planet.endowment.tons_per_turn for planet in self.held_by(faction))


def evolve(campaign: Campaign | None, event: Event) -> Campaign:
    facts = event.facts
    if campaign is None:
        factions = msgspec.convert(facts["factions"], list[Faction])
        return Campaign(facts["name"], {faction.id: faction for faction in factions}, {})
    match event.type:
        case "planet_explored":
            held = Holding(msgspec.convert(facts["planet"], Planet), facts["faction"])
            return replace(campaign, planets=campaign.planets | {facts["id"]: held})
        case "planet_colonized" | "planet_transferred":
            held = campaign.planets[facts["id"]]
            held = replace(held, planet=replace(held.planet, colonized=True), owner=facts["owner"])
            return replace(campaign, planets=campaign.planets | {facts["id"]: held})
        case "income" | "spent" | "granted":
            # A balance changes here and nowhere else, so the ledger always sums to it.
            faction = campaign.factions[facts["faction"]]
            faction = replace(faction, balance=faction.balance + facts["amount"])
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case "turn_ended":
            return replace(campaign, turn=campaign.turn + 1)
        case "campaign_ended":
            return replace(campaign, finished=True)
    raise ValueError(f"unknown event {event.type}")
