"""One command being worked out: a copy of the game to change, and the events told so far."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from service.rules.combat.ruleset import Ruleset
from service.rules.dice import Streams
from service.rules.game import events as e
from service.rules.game.events import GameEvent, Told
from service.rules.game.pieces import Counter, Sky, Unit
from service.rules.game.planet.weather import as_it_is
from service.rules.game.state.state import Game
from service.rules.planet.world import World
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

# A side may undo its move only while these are the only events that it has seen since.
_KEEPS_A_TAKEBACK = e.Moved, e.ContactLost, e.MovePaused, e.MoveResumed, e.ReactionSet


def audience(side: str) -> str:
    return f"side:{side}"


class Draft:
    """The dicts of `game` are this draft's own, and are changed in place."""

    def __init__(
        self,
        board: Board,
        ruleset: Ruleset,
        game: Game,
        shots: Mapping[str, int],
        dice: Streams,
        now: int,
        world: World | None,
    ) -> None:
        self.ruleset = ruleset.as_of(game.settings.edition)
        self.dice, self.now, self.world = dice, now, world
        self._in_clear_weather, self.board = board, as_it_is(board, game.sky)
        self.sight = Sight(self.board, game.settings.hexside)
        self.settings = game.settings
        self.overseers = (
            ["referee", "spectator"] if game.settings.spectators == "all" else ["referee"]
        )
        """The audiences that see every unit."""
        self.shots = dict(shots)
        self.story: list[Told] = []
        self.strikes: dict[str, int] = {}  # hazards' attacks on each unit, to number their dice
        self.sides_fired_on: list[str] = []
        self.game = replace(
            game,
            sides=dict(game.sides),
            units=dict(game.units),
            contacts={side: dict(known) for side, known in game.contacts.items()},
            last_seen={side: dict(seen) for side, seen in game.last_seen.items()},
            holders=dict(game.holders),
            takebacks=dict(game.takebacks),
        )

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

    def deadline(self) -> int | None:
        """When an answer that is asked for now runs out."""
        timeout = self.settings.reaction_timeout_s
        return None if timeout is None else self.now + timeout

    def onlookers(self, unit: Counter) -> list[str]:
        """The other sides that see this unit."""
        return [side for side in self.settings.order if unit.id in self.game.contacts[side]]

    def tell(self, audiences: Iterable[str], event: GameEvent, **facts: Any) -> None:
        self.tell_each(dict.fromkeys(audiences, event), **facts)

    def tell_all(self, event: GameEvent, **facts: Any) -> None:
        self.tell(["referee", "spectator", *map(audience, self.settings.order)], event, **facts)

    def tell_each(
        self, to: Mapping[str, GameEvent], type: str | None = None, /, **facts: Any
    ) -> None:
        self.story.append(Told(to, facts, type))
        for side in list(self.game.takebacks):
            if (event := to.get(audience(side))) and not isinstance(event, _KEEPS_A_TAKEBACK):
                del self.game.takebacks[side]
