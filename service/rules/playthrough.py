"""A game, battle or campaign played in this process, with no database."""

from collections.abc import Sequence
from typing import Any, Generic

from service.rules.dice import Streams
from service.rules.log import Actor, Event, Order, Rules, State, fold


class Playthrough(Generic[State]):
    def __init__(
        self,
        rules: Rules[State],
        dice: Streams,
        opening: Sequence[Event],
        state: State | None = None,
    ) -> None:
        """From its `opening` events, or from a `state` that it had reached."""
        self.rules, self.dice, self.opening = rules, dice, opening
        self.state = fold(rules, state, opening)

    def give(self, actor: Actor, command: Any, at: int = 0) -> Sequence[Event]:
        """Carry a command out. A refusal is raised, and changes nothing."""
        events = self.rules.decide(self.state, Order(command, actor, at), self.dice)
        self.state = fold(self.rules, self.state, events)
        return events
