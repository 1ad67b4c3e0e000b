"""The computer's commands in stored games, given as the side itself would give them."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from service.errors import NotNow, TooFast, Unavailable
from service.formats.games.styles import STYLES
from service.formats.times import SECOND
from service.operations.logs.playing import Overtaken, announce, commit, time_out, wake_computer
from service.operations.logs.recording import Recording, decide
from service.operations.logs.seats import Seat
from service.operations.play.games import GAME, computer_for
from service.operations.runtime import prices
from service.operations.runtime.gates import Who
from service.operations.service import CLOCKS_DIFFER_BY, Service
from service.rules.computer.player import way_out
from service.rules.game.commands import Command, Concede
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.words.wording import command_json
from service.rules.log import Actor
from service.storage import due as stored
from service.storage import logs
from service.storage.queues import Due, Queue

_log = logging.getLogger("gravline")

SLICE_S = 0.25
"""After so long, the caller goes to the back of the queue, and the game behind its others."""
TRY_AGAIN_S = 60


def due(service: Service, queue: Queue) -> Due:
    return service.read(stored.computer_turns, queue)


def play(service: Service, caller: str, queue: Queue) -> None:
    """One slice of the caller's game that has waited longest."""
    give_way, overtaken = time.monotonic() + SLICE_S, None
    with service.database.read() as connection:
        first = next(iter(stored.next_games(connection, queue, caller)), None)
        log = logs.find(connection, first) if first else None
    try:
        while log and log.computer_queue == queue:
            if (log.computer_at or 0) > service.now() + CLOCKS_DIFFER_BY:
                break
            log = _play_or_put_off(service, caller, log)
            if time.monotonic() >= give_way:
                break
    except Overtaken:  # whoever changed the game sees to it that it goes on
        overtaken = first
    if log and log.computer_queue != queue:
        wake_computer(service, log)
    waiting = service.read(stored.next_games, queue, caller)
    if times := [at for id, at in waiting.items() if id != overtaken]:
        service.queues.nudge(queue, caller, min(times))


def _play_or_put_off(service: Service, caller: str, log: logs.Log) -> logs.Log | None:
    """The log after one more command, if one was given."""
    wait_s: int | None = TRY_AGAIN_S
    try:
        with _charged(service, Who(caller, f"{log.key_id}/{log.computer_queue}")):
            return _give_a_command(service, log)
    except (Unavailable, Overtaken):
        raise
    except TooFast as refusal:
        wait_s = refusal.retry_after_s
    except NotNow as refusal:
        _log.warning("The computer cannot go on in %s: %s", log.id, refusal)
        wait_s = None if refusal.code == "log_full" else wait_s
    except Exception:
        _log.exception("The computer cannot go on in %s", log.id)
    with service.database.write() as connection:
        stored.put_off_computer(connection, log, wait_s and service.now() + wait_s * SECOND)
    return None


@contextmanager
def _charged(service: Service, who: Who) -> Iterator[None]:
    """One point must be there beforehand. The rest is charged once the work is known."""
    service.rates.spend_for("work", who, 1)
    began = time.thread_time()
    try:
        yield
    finally:
        with suppress(TooFast):  # the next command is put off
            service.rates.spend_for("work", who, prices.computing(time.thread_time() - began), 1)


def _give_a_command(service: Service, log: logs.Log) -> logs.Log | None:
    if log.overdue(service.now()):
        time_out(service, GAME, log.id)
        return None
    recording, database = _think(Seat(service, GAME, log)), service.database
    # With nobody waiting for it, it leaves SQLite's one lock free between its commands.
    commit(recording, database.write if log.computer_queue == "turns" else database.step)
    announce(service, recording.seat.log, to_computer=False)
    return recording.seat.log


def _think(seat: Seat[State]) -> Recording:
    """The computer's choice; if that fails, the plainest way on; if even that does, it concedes."""
    log, turn = seat.log, seat.rules.standing(seat.state).computer_turn
    assert turn
    view, computer = view_of(seat.state, Actor("side", turn.side)), computer_for(seat.documents)

    def choice() -> Command:
        level = seat.state.game.sides[turn.side].computer
        # A side with no level is a person's, whose time has run out.
        decision = computer.decide(view, STYLES[level or "veteran"], log.seed, orders=bool(level))
        assert decision
        return decision.command

    for choose in choice, partial(way_out, computer.board, computer.ruleset, view):
        try:
            return _tried(seat, view.actor, choose())
        except Exception as fault:
            if isinstance(fault, NotNow) and fault.code == "log_full":
                raise
            _log.exception("The computer's command for %s failed in %s", turn.side, log.id)
    return _tried(seat, view.actor, Concede())


def _tried(seat: Seat[State], actor: Actor, command: Command) -> Recording:
    """On a copy of the log, and read back from its JSON as a replay will read it."""
    own, sent = seat.fork(actor), command_json(command)
    recording = decide(own, GAME.command.read(sent), sent)
    if own.state.game == seat.state.game:
        raise ValueError(f"{sent} changes nothing, so it would be given for ever")
    return recording
