"""Who plays in a simulation, and what its games came to. Both are stored: only add fields."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from service.rules.combat.odds import hit_chance
from service.rules.game.events import Fired, Told
from service.rules.game.pieces import Level
from service.rules.game.state.state import Game
from service.rules.hexes import Hex
from service.rules.log import REFEREE

_Z = NormalDist().inv_cdf(0.975)
_REFEREE = str(REFEREE)


class Force(Struct, frozen=True):
    side: str
    name: str
    level: Level
    units: dict[str, str]  # names, by id
    team: str | None = None


class World(Struct, frozen=True):
    chart: str | None  # its id, unless it was sent inline
    name: str


class Lineup(Struct, frozen=True):
    name: str
    forces: tuple[Force, ...]
    worlds: tuple[World, ...]
    games: int  # on each world
    turn_limit: int
    objectives: tuple[Hex, ...]
    seed: str
    player_version: int

    @property
    def total(self) -> int:
        return self.games * len(self.worlds)

    @property
    def teams(self) -> list[list[Force]]:
        """A side with no team is a team of one."""
        found: dict[tuple[bool, str], list[Force]] = {}
        for force in self.forces:
            found.setdefault((force.team is None, force.team or force.side), []).append(force)
        return list(found.values())


class Share(NamedTuple):
    """From 0 to 1, with Wilson's 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, part: int, whole: int) -> "Share":
        if not whole:
            return cls(0, 0, 1)
        middle = part + _Z**2 / 2
        spread = _Z * math.sqrt(part * (whole - part) / whole + _Z**2 / 4)
        low, high = ((middle + sign * spread) / (whole + _Z**2) for sign in (-1, 1))
        return cls(part / whole, low if part else 0, high if part < whole else 1)


class Tally(Struct):
    """Only whole numbers, so that batches add up to the same in any order."""

    games: int = 0
    wins: dict[str, int] = {}  # by side
    lengths: dict[int, int] = {}  # games, by their last turn
    losses: dict[str, int] = {}  # by unit
    deaths: dict[str, int] = {}  # by hex
    shots: int = 0
    hits: int = 0
    distances: int = 0  # of all the shots, in hexes
    chances: int = 0  # of all the shots, in hundredths of a percent
    shared: int = 0  # wins beyond the first of each game, which are those of allies
    bought: dict[str, int] = {}  # units, by side
    bought_losses: dict[str, int] = {}

    @classmethod
    def of_result(cls, finished: Game) -> "Tally":
        assert finished.result
        lost = [unit for unit in finished.units.values() if unit.status == "destroyed"]
        return cls(
            games=1,
            wins=dict.fromkeys(finished.result.winners, 1),
            lengths={finished.turn: 1},
            losses={unit.id: 1 for unit in lost if unit.paid is None},
            shared=len(finished.result.winners[1:]),
            bought=Counter(x.side for x in finished.units.values() if x.paid is not None),
            bought_losses=Counter(unit.side for unit in lost if unit.paid is not None),
            deaths=Counter(str(unit.hex) for unit in lost),
        )

    def count_shots(self, story: Iterable[Told]) -> None:
        """In place, since it follows every command."""
        for told in story:
            if isinstance(fired := told.to.get(_REFEREE), Fired):
                self.shots += 1
                self.hits += fired.outcome.hit
                self.distances += fired.shot.distance
                self.chances += round(hit_chance(fired.shot) * 10_000)

    def __add__(self, other: "Tally") -> "Tally":
        pairs = zip(astuple(self), astuple(other), strict=True)
        sums: list[Any] = [a + b if type(a) is int else Counter(a) + Counter(b) for a, b in pairs]
        return Tally(*sums)

    @property
    def decided(self) -> int:
        return sum(self.wins.values()) - self.shared

    @property
    def turns(self) -> list[int]:
        """Each game's length, the shortest first."""
        return sorted(Counter(self.lengths).elements())

    def won_by(self, force: Force) -> Share:
        return Share.of(self.wins.get(force.side, 0), self.games)

    def wins_of(self, team: Iterable[Force]) -> int:
        return max(self.wins.get(force.side, 0) for force in team)

    def fielded_by(self, force: Force) -> float:
        """Units in an average game."""
        return len(force.units) + self.bought.get(force.side, 0) / (self.games or 1)

    def lost_by(self, force: Force) -> float:
        """Units in an average game."""
        stated = sum(self.losses.get(id, 0) for id in force.units)
        return (stated + self.bought_losses.get(force.side, 0)) / (self.games or 1)

    def places_of_death(self) -> list[tuple[Hex, int]]:
        """The deadliest first."""
        places = [(Hex(*map(int, hex.split(","))), count) for hex, count in self.deaths.items()]
        return sorted(places, key=lambda place: (-place[1], place[0]))
