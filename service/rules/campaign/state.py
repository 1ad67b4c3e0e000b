"""What a campaign remembers."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from service import limits
from service.errors import Invalid, NotNow, require_known
from service.json_values import Json
from service.rules.declarations import About
from service.rules.editions import FIRST
from service.rules.planet.rolling import Planet
from service.rules.soundness import require

MOST_FACTIONS = 32
MOST_PLANETS = 200
MOST_FIGHTS = 1000
MOST_UNDO = 10
MOST_GU = 1_000_000_000
MOST_TONS = 9999  # as for any planet that is written by hand
MOST_TABLE_TEXT = 500_000  # characters, in all the tables that planets bring

_END_IT = "End that fight or call it off first."

FightEnding = Literal["finished", "deleted", "called_off"]
_FightStatus = Annotated[
    Literal["playing", FightEnding], About("`playing`, `finished`, `deleted` or `called_off`.")
]


class Faction(Struct, frozen=True):
    id: str
    name: str
    balance: Annotated[int, About("In GU. Only a correction takes it below 0.")] = 0
    meta: Json | None = None
    retired: Annotated[bool, About("It has left the campaign. Its ledger stays.")] = False

    def require_own_name(self, others: Iterable["Faction"], pointer: str) -> None:
        words = self.name.casefold().split()
        for other in others:
            if other.id != self.id and other.name.casefold().split() == words:
                detail = f"There is already a faction called {other.name}."
                raise Invalid(detail, code="listed_twice", pointer=pointer)


class Holding(Struct, frozen=True):
    """An explored planet. It stays colonized when it is lost, but then pays no one."""

    planet: Planet
    explored_by: str | None = None
    owner: str | None = None
    notes: str = ""
    stargate: bool = False
    table: int | None = None  # its place in the campaign's `tables`, if it brought its own
    removed: bool = False  # it is kept, so that its id and its fights keep their meaning
    handovers: int = 0  # how often it has changed hands


class FactionOrders(Struct, frozen=True):
    """What a faction's token may do for itself, and the cost in GU. Without a cost, it may not."""

    explore: Annotated[int | None, About(least=0, most=MOST_GU)] = None
    colonize: Annotated[int | None, About(least=0, most=MOST_GU)] = None


class Stakes(Struct, frozen=True):
    """What the winner takes. A winning team splits the GU."""

    planet: Annotated[bool, About("The planet that it is fought on.")] = False
    gu: Annotated[int, About("Taken from each side at the start.", 0, MOST_GU)] = 0


class Fight(Struct, frozen=True):
    kind: Annotated[str, About("`game` or `battle`.")]
    id: str
    planet: Annotated[str, About(example="p1")]
    sides: Annotated[tuple[str, ...], About("The factions, in the order of the sides.")]
    stakes: Stakes
    status: _FightStatus = "playing"
    winners: tuple[str, ...] = ()
    teams: tuple[tuple[str, ...], ...] = ()
    corrected: bool = False

    @property
    def is_open(self) -> bool:
        return self.status == "playing"

    @property
    def pot(self) -> int:
        return self.stakes.gu * len(self.sides) if self.is_open else 0

    @property
    def takers(self) -> list[str]:
        """Those who share the stakes, in the order of the sides. Winning enemies take nothing."""
        won = set(self.winners)
        allied = len(won) == 1 or any(won <= set(team) for team in self.teams)
        return [side for side in self.sides if side in won] if allied else []


class Claim(Struct, frozen=True):
    """What a correction needs to know of a planet that was at stake."""

    owner: str | None  # before the fight
    colonized: bool  # before the fight
    handovers: int  # once the fight was settled


class UndoPoint(Struct, frozen=True):
    """A command that can be taken back."""

    event: str
    subject: str  # the id of its planet or faction
    turn: int
    amounts: dict[str, int]  # what it added to each balance
    planets: dict[str, Holding | None]  # those that it changed, as they were
    factions: dict[str, Faction] = field(default_factory=dict)  # renamed or retired, as they were


class Campaign(Struct, frozen=True):
    name: str
    factions: dict[str, Faction]
    planets: dict[str, Holding]
    turn: int = 1
    finished: bool = False
    faction_orders: FactionOrders = FactionOrders()
    fights: dict[str, Fight] = field(default_factory=dict)
    steps: tuple[UndoPoint, ...] = ()  # the commands that can be undone, oldest first
    tables: tuple[str, ...] = ()  # those that planets brought, each once, as JSON text
    claims: dict[str, Claim] = field(default_factory=dict)  # by fight
    edition: int = FIRST

    def faction(self, id: str, pointer: str = "/faction") -> Faction:
        """One that is still in the campaign."""
        require_known("faction", id, self.factions, pointer)
        if self.factions[id].retired:
            raise NotNow(f"{self.factions[id].name} has retired.", code="retired")
        return self.factions[id]

    def holding(self, id: str) -> Holding:
        if id in self.planets and self.planets[id].removed:
            detail = f"{self.planets[id].planet.name} has been removed."
            raise Invalid(detail, code="unknown_name", pointer="/planet")
        require_known("planet", id, self.planets, "/planet")
        return self.planets[id]

    def fight(self, id: str) -> Fight:
        require_known("fight", id, self.fights, "/fight")
        return self.fights[id]

    def title(self, fight: Fight) -> str:
        return f"{fight.kind} on {self.planets[fight.planet].planet.name}"

    def held_by(self, faction: str) -> list[Planet]:
        return [held.planet for held in self.planets.values() if held.owner == faction]

    def income(self, faction: str) -> int:
        return sum(planet.endowment.tons_per_turn for planet in self.held_by(faction))

    def open_fights(self) -> list[Fight]:
        return [fight for fight in self.fights.values() if fight.is_open]

    def require_not_at_stake(self, planet: str) -> None:
        for fight in self.open_fights():
            if fight.planet == planet and fight.stakes.planet:
                detail = f"{self.planets[planet].planet.name} is at stake in a {fight.kind}."
                raise NotNow(f"{detail} {_END_IT}", code="planet_at_stake")

    def require_at_peace(self, *, faction: str | None = None, planet: str | None = None) -> None:
        for fight in self.open_fights():
            if faction in fight.sides or planet == fight.planet:
                fighter = f", and {self.factions[faction].name} is in it" if faction else ""
                detail = f"A {self.title(fight)} is under way{fighter}. {_END_IT}"
                raise NotNow(detail, code="in_a_fight")

    def with_table(self, table: str | None) -> "Campaign":
        if not table or table in self.tables:
            return self
        if sum(map(len, self.tables)) + len(table) > MOST_TABLE_TEXT:
            raise NotNow(
                f"The tables that a campaign's planets bring hold at most {MOST_TABLE_TEXT:,}"
                " characters in all. Without its `table`, this planet plays by the campaign's.",
                code="too_many_tables",
            )
        return replace(self, tables=(*self.tables, table))

    def undone(self) -> "Campaign":
        """As it was before the last command, but for the balances: only the ledger moves those."""
        step, factions = self.steps[-1], dict(self.factions)
        for id, before in step.factions.items():
            factions[id] = replace(before, balance=factions[id].balance)
        if step.event == "faction_added":
            factions = {id: faction for id, faction in factions.items() if id != step.subject}
        planets = {id: held for id, held in (self.planets | step.planets).items() if held}
        in_use = [held.table for held in planets.values() if held.table is not None]
        return replace(
            self,
            factions=factions,
            planets=planets,
            turn=step.turn,
            steps=self.steps[:-1],
            tables=self.tables[: max(in_use, default=-1) + 1],
        )

    def require_sound(self) -> None:
        factions, planets, fights = self.factions, self.planets.values(), self.fights.values()
        few = len(planets) <= MOST_PLANETS and len(fights) <= MOST_FIGHTS
        require("its size", few, 0 < len(factions) <= MOST_FACTIONS)
        corrected = {side for fight in fights if fight.corrected for side in fight.sides}
        require("a debt", *(each.balance >= 0 or id in corrected for id, each in factions.items()))
        owners = {held.owner for held in planets} | {claim.owner for claim in self.claims.values()}
        require("a planet's owner", owners <= {None, *factions})
        require("a planet's table", {x.table for x in planets} <= {None, *range(len(self.tables))})
        require("an order's cost", *((cost or 0) >= 0 for cost in astuple(self.faction_orders)))
        for fight in fights:
            known = fight.planet in self.planets, factions.keys() >= {*fight.sides, *fight.winners}
            require("a fight", *known, fight.stakes.gu >= 0, len(fight.sides) <= limits.SIDES)
