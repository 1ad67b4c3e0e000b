"""The facts of a campaign's events, and what each does to the state.

Stored events are read back with these classes, so a field that is added later needs a default.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never, get_args

import msgspec

from service.json_values import Json, as_json
from service.rules.campaign.state import (
    Campaign,
    Faction,
    FactionOrders,
    Fight,
    FightEnding,
    Holding,
    UndoPoint,
)
from service.rules.chat import clipped
from service.rules.declarations import Typed, type_of
from service.rules.log import EVERYONE, Event
from service.rules.planet.rolling import Planet

MOST_UNDO = 10


class CampaignStarted(Typed, frozen=True, omit_defaults=True):
    name: str
    factions: list[Faction]
    faction_orders: FactionOrders = FactionOrders()


class FactionAdded(Typed, frozen=True):
    id: str
    name: str
    meta: Json | None


class PlanetExplored(Typed, frozen=True):
    id: str
    faction: str | None
    planet: Planet
    dice: list[int]


class PlanetAdded(Typed, frozen=True, omit_defaults=True):
    id: str
    planet: Planet
    notes: str
    table: str | None = None  # its own, as JSON text


class PlanetEdited(Typed, frozen=True):
    id: str
    name: str
    notes: str
    stargate: bool


class PlanetColonized(Typed, frozen=True):
    id: str
    owner: str


class PlanetTransferred(Typed, frozen=True):
    id: str
    owner: str | None


class _Entry(Typed, frozen=True):
    faction: str
    amount: int  # negative when the faction pays


class Income(_Entry, frozen=True):
    pass


class Spent(_Entry, frozen=True):
    pass


class Granted(_Entry, frozen=True):
    pass


class Staked(_Entry, frozen=True):
    pass


class Won(_Entry, frozen=True):
    pass


class Refunded(_Entry, frozen=True):
    pass


class Reversed(_Entry, frozen=True):
    """By an undo."""


class FightStarted(Typed, frozen=True):
    fight: Fight


class FightEnded(Typed, frozen=True):
    id: str
    status: FightEnding
    winners: tuple[str, ...]


class Undone(Typed, frozen=True):
    pass


class TurnEnded(Typed, frozen=True):
    pass


class CampaignEnded(Typed, frozen=True):
    pass


LedgerEntry = Income | Spent | Granted | Staked | Won | Refunded | Reversed
PlanetEvent = PlanetExplored | PlanetAdded | PlanetEdited | PlanetColonized | PlanetTransferred
Lasting = FightStarted | FightEnded | CampaignEnded
"""No undo goes back past these."""
CampaignEvent = (
    CampaignStarted | FactionAdded | PlanetEvent | LedgerEntry | TurnEnded | Undone | Lasting
)
LEDGER_EVENTS = tuple(map(type_of, get_args(LedgerEntry)))
_NOT_UNDONE = frozenset(map(type_of, get_args(Lasting | Undone)))


def recorded(happened: CampaignEvent, text: str, **shown: object) -> Event:
    """The event as the log stores it. There is no fog: everyone reads `text` and `shown`."""
    facts = as_json(happened)
    type = facts.pop("type")
    return Event(type, facts, {EVERYONE: {"type": type, "text": clipped(text), **shown}})


def evolve(campaign: Campaign | None, event: Event) -> Campaign:
    happened: CampaignEvent = msgspec.convert(event.facts | {"type": event.type}, CampaignEvent)
    if campaign is None and isinstance(happened, CampaignStarted):
        factions = {faction.id: faction for faction in happened.factions}
        return Campaign(happened.name, factions, {}, faction_orders=happened.faction_orders)
    if campaign is None or isinstance(happened, CampaignStarted):
        raise ValueError("`campaign_started` comes first, and only once")
    if isinstance(happened, PlanetAdded):
        campaign = campaign.with_table(happened.table)
    if isinstance(happened, PlanetEvent):
        held = _changed_planet(campaign, happened)
        return replace(campaign, planets=campaign.planets | {happened.id: held})
    if isinstance(happened, Lasting):
        return _after_lasting(replace(campaign, steps=()), happened)
    match happened:
        case _Entry():
            # A balance changes here and nowhere else, so the ledger always sums to it.
            faction = campaign.factions[happened.faction]
            faction = replace(faction, balance=faction.balance + happened.amount)
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case FactionAdded():
            faction = Faction(happened.id, happened.name, meta=happened.meta)
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case TurnEnded():
            return replace(campaign, turn=campaign.turn + 1)
        case Undone():
            return campaign.undone()
    assert_never(happened)


def _changed_planet(campaign: Campaign, event: PlanetEvent) -> Holding:
    match event:
        case PlanetExplored():
            return Holding(event.planet, event.faction)
        case PlanetAdded():
            table = campaign.tables.index(event.table) if event.table else None
            return Holding(event.planet, notes=event.notes, table=table)
        case PlanetEdited():
            held = campaign.planets[event.id]
            planet = replace(held.planet, name=event.name)
            return replace(held, planet=planet, notes=event.notes, stargate=event.stargate)
        case PlanetColonized() | PlanetTransferred():
            held = campaign.planets[event.id]
            return replace(held, planet=replace(held.planet, colonized=True), owner=event.owner)
    assert_never(event)


def _after_lasting(campaign: Campaign, event: Lasting) -> Campaign:
    match event:
        case FightStarted():
            return replace(campaign, fights=campaign.fights | {event.fight.id: event.fight})
        case FightEnded():
            fight = replace(campaign.fights[event.id], status=event.status, winners=event.winners)
            return replace(campaign, fights=campaign.fights | {event.id: fight})
        case CampaignEnded():
            return replace(campaign, finished=True)
    assert_never(event)


def with_undo_point(before: Campaign, after: Campaign, events: Sequence[Event]) -> Campaign:
    """Record how to undo a command. `evolve` cannot: it sees one event, not the whole command."""
    if not events or any(event.type in _NOT_UNDONE for event in events):
        return after
    main = next((event for event in events if event.type not in LEDGER_EVENTS), events[0])
    had = {id: faction.balance for id, faction in before.factions.items()}
    amounts = {id: faction.balance - had.get(id, 0) for id, faction in after.factions.items()}
    planets = {} if after.planets is before.planets else after.planets
    step = UndoPoint(
        main.type,
        main.facts.get("id") or main.facts.get("faction", ""),
        before.turn,
        {id: amount for id, amount in amounts.items() if amount},
        {id: was for id, held in planets.items() if (was := before.planets.get(id)) is not held},
    )
    return replace(after, steps=(*after.steps, step)[-MOST_UNDO:])
