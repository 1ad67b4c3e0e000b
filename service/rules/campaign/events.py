"""The facts of a campaign's events, and what each does to the state.

Stored events are read back with these classes, so a field that is added later needs a default.
"""

from dataclasses import replace
from typing import ClassVar, assert_never, get_args

from service.json_values import Json
from service.rules.campaign import state
from service.rules.campaign.state import Campaign, Faction, Holding
from service.rules.declarations import Typed, type_of
from service.rules.planet.rolling import Planet


class CampaignStarted(Typed, frozen=True, omit_defaults=True):
    name: str
    factions: list[Faction]
    faction_orders: state.FactionOrders = state.FactionOrders()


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
    verb: ClassVar[str]
    faction: str
    amount: int  # negative when the faction pays


class Income(_Entry, frozen=True):
    verb = "collects"


class Spent(_Entry, frozen=True):
    verb = "spends"


class Granted(_Entry, frozen=True):
    verb = "is granted"


class Staked(_Entry, frozen=True):
    verb = "stakes"


class Won(_Entry, frozen=True):
    verb = "wins"


class Refunded(_Entry, frozen=True):
    verb = "gets back"


class Reversed(_Entry, frozen=True):
    verb = "gets back"  # by an undo


class FightStarted(Typed, frozen=True):
    fight: state.Fight


class FightEnded(Typed, frozen=True):
    id: str
    status: state.FightEnding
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
NOT_UNDONE = frozenset(map(type_of, get_args(Lasting | Undone)))


def evolve(campaign: Campaign, happened: CampaignEvent) -> Campaign:
    if isinstance(happened, PlanetEvent):
        return _after_planet_event(campaign, happened)
    if isinstance(happened, Lasting):
        campaign = replace(campaign, steps=())
    match happened:
        case CampaignStarted(name, factions, orders):
            return Campaign(name, {each.id: each for each in factions}, {}, faction_orders=orders)
        case _Entry():
            # A balance changes here and nowhere else, so the ledger always sums to it.
            faction = campaign.factions[happened.faction]
            faction = replace(faction, balance=faction.balance + happened.amount)
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case FactionAdded():
            faction = Faction(happened.id, happened.name, meta=happened.meta)
            return replace(campaign, factions=campaign.factions | {faction.id: faction})
        case FightStarted(fight):
            return replace(campaign, fights=campaign.fights | {fight.id: fight})
        case FightEnded(id, status, winners):
            fight = replace(campaign.fights[id], status=status, winners=winners)
            return replace(campaign, fights=campaign.fights | {id: fight})
        case TurnEnded():
            return replace(campaign, turn=campaign.turn + 1)
        case Undone():
            return campaign.undone()
        case CampaignEnded():
            return replace(campaign, finished=True)
    assert_never(happened)


def _after_planet_event(campaign: Campaign, event: PlanetEvent) -> Campaign:
    match event:
        case PlanetExplored():
            held = Holding(event.planet, event.faction)
        case PlanetAdded():
            campaign = campaign.with_table(event.table)
            table = campaign.tables.index(event.table) if event.table else None
            held = Holding(event.planet, notes=event.notes, table=table)
        case PlanetEdited():
            held = campaign.planets[event.id]
            planet = replace(held.planet, name=event.name)
            held = replace(held, planet=planet, notes=event.notes, stargate=event.stargate)
        case PlanetColonized() | PlanetTransferred():
            held = campaign.planets[event.id]
            held = replace(held, planet=replace(held.planet, colonized=True), owner=event.owner)
    return replace(campaign, planets=campaign.planets | {event.id: held})
