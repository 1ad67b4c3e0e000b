"""A campaign while one command changes it, with the events that tell of that."""

from collections.abc import Callable
from dataclasses import dataclass, field

from service.errors import Forbidden, Invalid, NotNow
from service.json_values import Json, as_json
from service.rules.campaign import events
from service.rules.campaign.events import Entry
from service.rules.campaign.state import Campaign, Faction
from service.rules.chat import plain
from service.rules.dice import Streams
from service.rules.log import Event, public_event
from service.rules.planet.rolling import Planet
from service.rules.planet.table import PlanetTable

ReadPlanet = Callable[[PlanetTable, Json, Json | str | None, str], tuple[Planet, str | None]]
"""Takes the campaign's table, a written planet, its own table and a seed for what it leaves out."""


@dataclass
class Draft:
    campaign: Campaign
    table: PlanetTable
    read_planet: ReadPlanet
    dice: Streams
    side: str | None = None  # the faction that gives the command. None for the referee
    told: list[Event] = field(default_factory=list)

    def tell(self, happened: events.CampaignEvent | Entry, text: str, **shown: object) -> None:
        """There is no fog: everyone reads `text` and `shown`."""
        self.told.append(public_event(as_json(happened), text, shown))
        self.campaign = events.evolve(self.campaign, happened)

    def enter(self, entry: Entry, reason: str | None, **more: object) -> None:
        """Write in the ledger. Refuses to spend or stake what a faction does not have."""
        faction, amount = self.campaign.factions[entry.faction], entry.amount
        balance = faction.balance + amount
        if balance < 0 and entry.type in ("spent", "staked"):
            detail = f"{faction.name} has {faction.balance} GU, and cannot pay {-amount}."
            raise NotNow(detail, code="not_enough_gu")
        returns = entry.type == "reversed" and amount < 0
        verb = "gives back" if returns else events.LEDGER_EVENTS[entry.type]
        sum_text = f"{faction.balance} {'-' if amount < 0 else '+'} {abs(amount)} = {balance} GU"
        text = f"{plain(faction.name)} {verb} {abs(amount)} GU, so has {sum_text}"
        text += f" ({plain(reason)})." if reason else "."
        shown = {"amount": amount, "balance": balance, "turn": self.campaign.turn, "reason": reason}
        self.tell(entry, text, faction=faction.id, **shown | more)

    def acting(self, named: str | None) -> Faction:
        id = named or self.side
        if id is None:
            raise Invalid("The referee must say which `faction`.", pointer="/faction")
        if self.side not in (None, id):
            raise Forbidden("A faction acts only for itself.")
        return self.campaign.faction(id)

    def charge(self, cost: int | None, order: str) -> None:
        """What a faction pays to give an order itself. The referee's orders are free."""
        if self.side and cost is None:
            raise Forbidden(f"In this campaign, {order} is left to the referee.")
        if self.side and cost:
            self.enter(Entry("spent", self.side, -cost), order)
