"""The facts of a campaign's events, and what each does to the state.

Stored events are read back with these classes, so a field that is added later needs a default.
"""

from typing import assert_never, get_args

from msgspec import Struct
from msgspec.structs import replace

from service.json_values import Json
from service.rules.campaign import state
from service.rules.campaign.state import Campaign, Claim, Faction, Holding
from service.rules.declarations import Typed, type_of
from service.rules.editions import FIRST
from service.rules.planet.rolling import Endowment, Planet

LEDGER_EVENTS = {
    "income": "collects",
    "spent": "spends",
    "granted": "is granted",
    "staked": "stakes",
    "won": "wins",
    "refunded": "gets back",
    "reversed": "gets back",  # by an undo or a correction
}
"""The types of `Entry`, each with its verb."""


class CampaignStarted(Typed, frozen=True, omit_defaults=True):
    name: str
    factions: list[Faction]
    faction_orders: state.FactionOrders = state.FactionOrders()
    edition: int = FIRST


class FactionAdded(Typed, frozen=True):
    id: str
    name: str
    meta: Json | None


class FactionEdited(Typed, frozen=True):
    id: str
    name: str


class FactionRetired(Typed, frozen=True):
    id: str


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


class PlanetEdited(Typed, frozen=True, omit_defaults=True):
    id: str
    name: str
    notes: str
    stargate: bool
    tons_per_turn: int | None = None  # if it was corrected


class PlanetRemoved(Typed, frozen=True):
    id: str


class PlanetColonized(Typed, frozen=True):
    id: str
    owner: str


class PlanetTransferred(Typed, frozen=True, omit_defaults=True):
    id: str
    owner: str | None
    colonized: bool = True  # False if a correction takes its colonizing back


class Entry(Struct, frozen=True):
    """A line in the ledger."""

    type: str  # one of LEDGER_EVENTS
    faction: str
    amount: int  # negative when the faction pays


class FightStarted(Typed, frozen=True):
    fight: state.Fight


class FightEnded(Typed, frozen=True):
    id: str
    status: state.FightEnding
    winners: tuple[str, ...]


class FightCorrected(Typed, frozen=True):
    id: str
    winners: tuple[str, ...]
    moves_planet: bool


class Undone(Typed, frozen=True):
    pass


class TurnEnded(Typed, frozen=True):
    pass


class CampaignEnded(Typed, frozen=True):
    pass


FactionEvent = FactionAdded | FactionEdited | FactionRetired
_NewOwner = PlanetColonized | PlanetTransferred
PlanetEvent = PlanetExplored | PlanetAdded | PlanetEdited | PlanetRemoved | _NewOwner
FightEvent = FightStarted | FightEnded | FightCorrected
Lasting = FightEvent | CampaignEnded
"""No undo goes back past these."""
CampaignEvent = CampaignStarted | FactionEvent | PlanetEvent | TurnEnded | Undone | Lasting
NOT_UNDONE = frozenset(map(type_of, get_args(Lasting | Undone)))


def evolve(campaign: Campaign, happened: CampaignEvent | Entry) -> Campaign:
    if isinstance(happened, PlanetEvent):
        return _after_planet_event(campaign, happened)
    if isinstance(happened, Lasting):
        campaign = replace(campaign, steps=())
    match happened:
        case CampaignStarted(name, factions, orders, edition):
            by_id = {each.id: each for each in factions}
            return Campaign(name, by_id, {}, faction_orders=orders, edition=edition)
        case Entry():
            # A balance changes here and nowhere else, so the ledger always sums to it.
            faction = campaign.factions[happened.faction]
            return _with(campaign, replace(faction, balance=faction.balance + happened.amount))
        case FactionAdded(id, name, meta):
            return _with(campaign, Faction(id, name, meta=meta))
        case FactionEdited(id, name):
            return _with(campaign, replace(campaign.factions[id], name=name))
        case FactionRetired(id):
            return _with(campaign, replace(campaign.factions[id], retired=True))
        case FightStarted() | FightEnded() | FightCorrected():
            return _after_fight_event(campaign, happened)
        case TurnEnded():
            return replace(campaign, turn=campaign.turn + 1)
        case Undone():
            return campaign.undone()
        case CampaignEnded():
            return replace(campaign, finished=True)
    assert_never(happened)


def _with(campaign: Campaign, faction: Faction) -> Campaign:
    return replace(campaign, factions=campaign.factions | {faction.id: faction})


def _after_fight_event(campaign: Campaign, event: FightEvent) -> Campaign:
    """A claim counts the handover that is about to follow its event."""
    claims = dict(campaign.claims)
    match event:
        case FightStarted(fight):
            pass
        case FightEnded(id, status, winners):
            fight = replace(campaign.fights[id], status=status, winners=winners)
            if fight.stakes.planet and status == "finished":
                held = campaign.planets[fight.planet]
                moves = fight.takers[:1] not in ([], [held.owner])
                claims[id] = Claim(held.owner, held.planet.colonized, held.handovers + moves)
        case FightCorrected(id, winners, moves):
            fight = replace(campaign.fights[id], winners=winners, corrected=True)
            if moves:
                claims[id] = replace(claims[id], handovers=claims[id].handovers + 1)
    return replace(campaign, fights=campaign.fights | {fight.id: fight}, claims=claims)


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
            if event.tons_per_turn is not None:
                planet = replace(planet, endowment=Endowment(offset=event.tons_per_turn))
            held = replace(held, planet=planet, notes=event.notes, stargate=event.stargate)
        case PlanetRemoved():
            held = campaign.planets[event.id]
            held = replace(held, removed=True, owner=None, handovers=held.handovers + 1)
        case PlanetColonized() | PlanetTransferred():
            held = campaign.planets[event.id]
            colonized = isinstance(event, PlanetColonized) or event.colonized
            planet = replace(held.planet, colonized=colonized)
            held = replace(held, planet=planet, owner=event.owner, handovers=held.handovers + 1)
    return replace(campaign, planets=campaign.planets | {event.id: held})
