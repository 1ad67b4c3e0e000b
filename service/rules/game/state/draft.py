"""One command being worked out: a copy of the game to change, and the events told so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from service.rules.combat.ruleset import Ruleset
from service.rules.dice import Streams
from service.rules.game import events as e
from service.rules.game.events import GameEvent, Told
from service.rules.game.pieces import Counter, Settings, Sky, Unit
from service.rules.game.planet.weather import as_it_is
from service.rules.game.state.state import State
from service.rules.planet.world import World
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

T = TypeVar("T")

# A side may undo its move only while these are the only events that it has seen since.
_KEEPS_A_TAKEBACK = e.Moved, e.ContactLost, e.MovePaused, e.MoveResumed, e.ReactionSet


def audience(side: str) -> str:
    return f"side:{side}"


@dataclass(frozen=True)
class Ground:
    """What a game is played on."""

    board: Board
    ruleset: Ruleset
    note: str | None = None  # added to the first event
    world: World | None = None  # the planet, if it acts


class Draft:
    """The dicts of `game` are this draft's own, and are changed in place.

    Allies share one dict of `contacts` and one of `last_seen`, and what one is told, all are.
    So a rule that concerns sight is run for one side of each team.
    """

    def __init__(self, ground: Ground, state: State, dice: Streams, now: int) -> None:
        game, board = state.game, ground.board
        self.ruleset = ground.ruleset.as_of(game.settings.edition)
        self.before, self.dice, self.now, self.world = state, dice, now, ground.world
        self._in_clear_weather, self.board = board, as_it_is(board, game.sky)
        self.sight = Sight(self.board, game.settings.hexside)
        self.settings = game.settings
        self.shots = state.shots.copy()
        self.story: list[Told] = []
        self.strikes: dict[str, int] = {}  # hazards' attacks on each unit, to number their dice
        self.sides_fired_on: list[str] = []
        self.game = replace(
            game,
            sides=game.sides.copy(),
            units=game.units.copy(),
            contacts=_shared(game.settings, game.contacts),
            last_seen=_shared(game.settings, game.last_seen),
            holders=game.holders.copy(),
            takebacks=game.takebacks.copy(),
        )

    @property
    def overseers(self) -> list[str]:
        """The audiences that see every unit on the map."""
        unfogged = not self.settings.fog and self.game.status != "deploying"
        watching = unfogged or self.settings.spectators == "all"
        return ["referee", "spectator"] if watching else ["referee"]

    def overseers_of(self, unit: Counter) -> list[str]:
        """For a unit that may be yet to arrive."""
        hidden = unit.status == "reserve" and self.settings.spectators != "all"
        return ["referee"] if hidden else self.overseers

    def set(self, **fields: Any) -> None:
        self.game = replace(self.game, **fields)

    def set_sky(self, sky: Sky) -> None:
        self.set(sky=sky)
        self.board = as_it_is(self._in_clear_weather, sky)
        self.sight = replace(self.sight, board=self.board)

    def set_unit(self, id: str, **fields: Any) -> Unit:
        unit = self.game.units[id] = replace(self.game.units[id], **fields)
        return unit

    def set_side(self, id: str, **fields: Any) -> None:
        self.game.sides[id] = replace(self.game.sides[id], **fields)

    def set_takeback(self, side: str, **fields: Any) -> None:
        if side in self.game.takebacks:
            self.game.takebacks[side] = replace(self.game.takebacks[side], **fields)

    def onlookers(self, unit: Counter) -> list[str]:
        """The other sides that see this unit."""
        return [side for side in self.settings.order if unit.id in self.game.contacts[side]]

    def witnesses(self, unit: Counter) -> list[str]:
        """Every audience that sees this unit."""
        return [*self.overseers, *map(audience, [unit.side, *self.onlookers(unit)])]

    def tell_owner(self, unit: Counter, event: GameEvent, public: GameEvent | None = None) -> None:
        """Tell its side and the referee. A spectator who sees every unit is told `public`."""
        shown = dict.fromkeys(self.overseers, public) if public else {}
        self.tell_each(shown | dict.fromkeys(["referee", audience(unit.side)], event), unit=unit.id)

    def tell(self, audiences: Iterable[str], event: GameEvent, **facts: Any) -> None:
        self.tell_each(dict.fromkeys(audiences, event), **facts)

    def tell_all(self, event: GameEvent, **facts: Any) -> None:
        self.tell(["referee", "spectator", *map(audience, self.settings.order)], event, **facts)

    def tell_each(
        self, to: Mapping[str, GameEvent], type: str | None = None, /, **facts: Any
    ) -> None:
        if self.settings.teams:
            to = self._with_allies(to)
        self.story.append(Told(to, facts, type))
        for side in list(self.game.takebacks):
            if (event := to.get(audience(side))) and not isinstance(event, _KEEPS_A_TAKEBACK):
                del self.game.takebacks[side]

    def _with_allies(self, to: Mapping[str, GameEvent]) -> dict[str, GameEvent]:
        shared = dict(to)
        for side in self.settings.order:
            if (event := to.get(audience(side))) and (passed_on := _for_allies(event)):
                for ally in self.settings.friends_of(side):
                    shared.setdefault(audience(ally), passed_on)
        return shared


def _for_allies(event: GameEvent) -> GameEvent | None:
    """Allies are told all but `meta`."""
    match event:
        case e.SideEdited():
            return None
        case e.MovePaused():
            return replace(event, offers=())  # whose words ask the reader to answer
        case e.UnitEdited(Unit() as unit, Unit() as before):
            unit, before = unit.as_allies_know_it(), before.as_allies_know_it()
            return None if unit == before else e.UnitEdited(unit, before)
        case e.UnitAdded(Unit() as unit) | e.UnitArrived(Unit() as unit):
            return replace(event, unit=unit.as_allies_know_it())
    return event


def _shared(settings: Settings, by_side: Mapping[str, dict[str, T]]) -> dict[str, dict[str, T]]:
    copies: dict[str, dict[str, T]] = {}
    for side in settings.order:
        first = settings.friends_of(side)[0] if settings.teams else side
        copies[side] = copies[first] if first != side else by_side[side].copy()
    return copies
