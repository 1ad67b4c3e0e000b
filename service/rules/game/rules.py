"""Hex games, as the shared log plays them.

A command is worked out on a draft. Its events tell the story and list the dice, and the last
of them also holds all that the command changed, which is what a replay applies.
"""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from service.errors import Forbidden, Invalid, NotFound
from service.json_values import Json
from service.rules.declarations import type_of
from service.rules.dice import Streams
from service.rules.game.commands import Command, EditSide, Extend, Undo
from service.rules.game.dispatch import carry_out, commander
from service.rules.game.events import GameCreated, Told
from service.rules.game.planet.weather import as_it_is
from service.rules.game.play import clocks, undo
from service.rules.game.play.objectives import give_up_claims
from service.rules.game.play.turns import settle, start_if_ready
from service.rules.game.setup import new_game
from service.rules.game.state import checks
from service.rules.game.state.changes import changed, changes
from service.rules.game.state.draft import Draft, Ground
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import Game, State, UndoPoint
from service.rules.game.view.options import options, preview
from service.rules.game.words.news import recorded
from service.rules.game.words.options_wording import options_json
from service.rules.game.words.wording import view_json
from service.rules.hexes import Hex
from service.rules.log import REFEREE, Actor, ComputerTurn, Event, Order, Rules, Standing, Timeout
from service.rules.terrain import Board

# Only an imported file can hold changes that do not fit the game that they are applied to.
_MISFITS = msgspec.ValidationError, LookupError, AttributeError, TypeError


class _Roll(Struct):
    """Among the facts of a `fired` event: which of its unit's shots it was."""

    unit: str
    shot: int


class _Outcome(Struct):
    """Among the facts of a command's last event. The referee's undo has no `command`."""

    changes: Json
    command: str | None = None
    witnesses: tuple[str, ...] = ()


class HexGame(Ground, Rules[State]):
    state_type = State

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        draft = new_game(self, setup, dice)
        sides = tuple(draft.game.remaining())
        draft.tell_all(GameCreated(sides, draft.settings, self.board, self.note))
        start_if_ready(draft)
        settle(draft)
        clocks.renew(draft)
        give_up_claims(draft)
        first, *rest = recorded(draft.story)
        game_json = msgspec.json.decode(msgspec.json.encode(draft.game, order="deterministic"))
        return [replace(first, facts={"game": game_json}), *rest]

    def step(
        self, state: State, order: Order[Command | Timeout], dice: Streams
    ) -> tuple[State, Sequence[Told]]:
        """Play a command without recording it: no patch, no words, and no undo for the referee."""
        draft = Draft(self, state, dice, order.at)
        carry_out(draft, order.actor, order.command)
        return State(draft.game, (), draft.shots), draft.story

    def decide(
        self, state: State, order: Order[Command | Timeout], dice: Streams
    ) -> Sequence[Event]:
        after, story = self.step(state, order, dice)
        outcome: Json = {"changes": changes(state.game, after.game)}
        if not isinstance(order.command, Undo) or order.actor.side:
            witnesses = sorted({reader for told in story for reader in told.to})
            outcome |= {"command": type_of(type(order.command)), "witnesses": witnesses}
        *rest, last = recorded(story)
        return [*rest, replace(last, facts=last.facts | outcome)]

    def evolve(self, state: State | None, event: Event) -> State:
        try:
            if state is None:
                return State(msgspec.convert(event.facts["game"], Game), (), {})
            return _evolved(state, event)
        except _MISFITS as error:
            raise _misfit(error) from None

    def check(self, state: State) -> None:
        try:
            checks.check(self, state)
        except _MISFITS as error:
            raise _misfit(error) from None

    def standing(self, state: State, actor: Actor = REFEREE) -> Standing:
        game, settings, result = state.game, state.game.settings, state.game.result
        turn_s = settings.clock.turn_s if settings.clock else None
        return Standing(
            settings.order,
            game.status,
            game.turn,
            winners=result.winners if result else (),
            called_off=result is not None and result.reason == "called_off",
            teams=settings.alliances(),
            waiting_for=game.waiting_for(actor),
            deadline=game.deadline_for(actor),
            time_allowed=(settings.reaction_timeout_s if game.pending else None) or turn_s,
            computer_turn=_computer_turn(game),
            spectators_see_more=settings.spectators == "all" and not result,
        )

    def on_import(self, state: State, now: int) -> Sequence[Extend]:
        """Nobody could play while the game was a file, so nobody has run out of time."""
        deadline, allowed = state.game.deadline_for(REFEREE), self.standing(state).time_allowed
        return [Extend(allowed)] if allowed and deadline is not None and deadline <= now else []

    def computer_pause(self, order: Order[Command | Timeout]) -> int | None:
        if isinstance(order.command, Undo) and order.actor == REFEREE:
            return undo.COMPUTER_WAITS_S
        return 0 if isinstance(order.command, EditSide) and order.command.computer else None

    def audience(self, actor: Actor) -> str:
        return str(actor)

    def view(self, state: State, actor: Actor) -> Json:
        view = view_json(view_of(state, actor))
        may_undo = "undo" in view["commands"]
        return view | {"undoes": undo.takes_back(state, actor.side) if may_undo else None}

    def board_in(self, state: State) -> Board:
        """As this turn's weather makes it."""
        return as_it_is(self.board, state.game.sky)

    def options(self, state: State, actor: Actor, unit: str, at: Hex | None = None) -> Json:
        _require_commander(actor)
        try:
            view, found = commander(state, actor, unit)
        except Invalid as unknown:
            raise NotFound(unknown.detail) from None
        asked = self.board_in(state), self.ruleset, view, found
        return options_json(view, preview(*asked, at) if at else options(*asked))

    def all_options(self, state: State, actor: Actor, after: str) -> Iterator[Json]:
        """For each of the actor's units whose id sorts `after` that one."""
        _require_commander(actor)
        for id, unit in sorted(view_of(state, actor).own.items()):
            if id > after:
                view = view_of(state, Actor("side", unit.side))
                yield options_json(view, options(self.board_in(state), self.ruleset, view, unit))


def _computer_turn(game: Game) -> ComputerTurn | None:
    """Sides deploy at the same time, so then it does not wait for the others."""
    for id in game.waiting_for() if game.settings.strict else ():
        if game.sides[id].computer or game.sides[id].late:
            return ComputerTurn(id, alone=all(side.computer for side in game.remaining()))
    return None


def _require_commander(actor: Actor) -> None:
    if actor.role == "spectator":
        raise Forbidden("A spectator commands no units.")


def _misfit(error: Exception) -> Invalid:
    return Invalid(f"An event does not fit the game: {type(error).__name__} {str(error)[:200]}.")


def _evolved(state: State, event: Event) -> State:
    shots = state.shots
    if event.type == "fired":
        roll = msgspec.convert(event.facts, _Roll)
        shots = shots | {roll.unit: roll.shot}
    if "changes" not in event.facts:
        return state if shots is state.shots else State(state.game, state.history, shots)
    outcome = msgspec.convert(event.facts, _Outcome)
    game, reverse = changed(state.game, outcome.changes)
    if game.result:
        return State(game, (), shots)
    if outcome.command is None:
        return State(game, state.history[:-1], shots)
    point = UndoPoint(outcome.command, outcome.witnesses, reverse)
    return State(game, (*state.history, point)[-undo.DEPTH :], shots)
