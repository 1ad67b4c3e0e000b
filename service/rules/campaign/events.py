"""The facts of a campaign's events, and what each does to the state.

Stored events are read back with these classes, so a field that is added later needs a default.
"""

from dataclasses import replace
from typing import assert_never

import msgspec

from service.json_values import as_json
from service.rules.campaign.state import Campaign, Faction, Holding
from service.rules.chat import clipped
from service.rules.declarations import Typed
from service.rules.log import EVERYONE, Event
from service.rules.planet.rolling import Planet


class CampaignStarted(Typed, frozen=True):
    name: str
    factions: list[Faction]


class PlanetExplored(Typed, frozen=True):
    id: str
    faction: str | None
    planet: Planet
    dice: list[int]


class PlanetColonized(Typed, frozen=True):
    id: str
    owner: str


class PlanetTransferred(Typed, frozen=True):
    id: str
    owner: str | None


class Income(Typed, frozen=True):
    faction: str
    amount: int


class Spent(Typed, frozen=True):
    faction: str
    amount: int  # negative


class Granted(Typed, frozen=True):
    faction: str
    amount: int


class TurnEnded(Typed, frozen=True):
    pass


class CampaignEnded(Typed, frozen=True):
    pass


LedgerEntry = Income | Spent | Granted
PlanetEvent = PlanetExplored | PlanetColonized | PlanetTransferred
CampaignEvent = CampaignStarted | PlanetEvent | LedgerEntry | TurnEnded | CampaignEnded


def recorded(happened: CampaignEvent, text: str, **shown: object) -> Event:
    """The event as the log stores it. There is no fog: everyone reads `text` and `shown`."""
    facts = as_json(happened)
    type = facts.pop("type")
    return Event(type, facts, {EVERYONE: {"type": type, "text": clipped(text), **shown}})


def evolve(campaign: Campaign | None, event: Event) -> Campaign:
    happened: CampaignEvent = msgspec.convert(event.facts | {"type": event.type}, CampaignEvent)
    if campaign is None and isinstance(happened, CampaignStarted):
        return Campaign(happened.name, {faction.id: faction for faction in happened.factions}, {})
    if campaign is None or isinstance(happened, CampaignStarted):
        raise ValueError("`campaign_started` comes first, and only once")
    match happened:
        case PlanetExplored():
            held = Holding(happened.planet, happened.faction)
            return replace(campaign, planets=campaign.planets | {happened.id: held})
        case PlanetColonized() | PlanetTransferred():
            held = campaign.planets[happened.id]
            held = replace(held, planet=replace(held.planet, colonized=True), owner=happened.owner)
            return replace(campaign, planets=campaign.planets | {happened.id: held})
        case Income() | Spent() | Granted():
            # A balance changes here and nowhere else, so the ledger always sums to it.
            faction = campaign.factions[happened.faction]
            faction = replace(faction, balance=faction.balance + happened.amount)
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case TurnEnded():
            return replace(campaign, turn=campaign.turn + 1)
        case CampaignEnded():
            return replace(campaign, finished=True)
    assert_never(happened)
