"""Deadlines: for a turn or a deployment, and for the answer to a paused move."""

from msgspec.structs import replace

from service.errors import NotNow
from service.rules.game import events
from service.rules.game.pieces import LONGEST_WAIT_S
from service.rules.game.state.draft import Draft
from service.rules.game.state.state import Game
from service.rules.log import REFEREE, SPECTATOR, Actor

_FARTHEST_S = 12 * LONGEST_WAIT_S  # that a deadline can be put off to


def settle(draft: Draft) -> None:
    """After a command, start or stop the clock. It runs only while play waits for a person."""
    if (clock := draft.settings.clock) is None:
        return
    before, left = draft.before.game, draft.game.time_left_s
    if draft.game.deadline is not None:
        left = max(draft.game.deadline - draft.now, 0)
    if _period(draft.game) != _period(before):
        left = None
        for id, side in list(draft.game.sides.items()):
            in_time = id == before.active_side and not side.late
            draft.set_side(id, late=False, answer_s=None, timeouts=0 if in_time else side.timeouts)
    game = draft.game
    if game.clock_held or not (game.pending or on_the_clock(game)):
        draft.set(deadline=None, time_left_s=None)
    elif game.pending:
        draft.set(deadline=None, time_left_s=left)
    elif left is None:
        draft.set(deadline=draft.now + clock.turn_s, time_left_s=None)
    elif game.deadline is None:
        draft.set(deadline=draft.now + left, time_left_s=None)


def _period(game: Game) -> tuple[str, int, str | None]:
    return game.status, game.turn, game.active_side


def on_the_clock(game: Game) -> list[str]:
    sides = (game.sides[id] for id in game.waiting_for())
    return [side.id for side in sides if not (side.computer or side.late)]


def answer_by(draft: Draft, side: str) -> int | None:
    """When an answer that is asked of this side now runs out."""
    clock, seconds = draft.settings.clock, draft.settings.reaction_timeout_s
    if seconds is None and clock and not draft.game.clock_held:
        left = draft.game.sides[side].answer_s
        seconds = clock.turn_s if left is None else left
    return None if seconds is None else draft.now + seconds


def end_pause(draft: Draft, *, timed_out: bool = False) -> None:
    """With a clock alone, all of a side's answers in one enemy turn share its `turn_s`."""
    pending = draft.game.pending
    if pending and pending.deadline is not None and draft.settings.reaction_timeout_s is None:
        left = 0 if timed_out else max(pending.deadline - draft.now, 1)
        draft.set_side(pending.side, answer_s=left)
    draft.set(pending=None)


def renew(draft: Draft) -> None:
    """Give whoever is waited for the whole time again."""
    clock, pending = draft.settings.clock, draft.game.pending
    if pending:
        draft.set(pending=replace(pending, deadline=answer_by(draft, pending.side)))
    runs = clock and not (pending or draft.game.clock_held) and on_the_clock(draft.game)
    draft.set(deadline=draft.now + clock.turn_s if clock and runs else None, time_left_s=None)


def start(draft: Draft) -> None:
    if not draft.game.clock_held:
        raise NotNow("This game has no clock that is held.", code="no_clock")
    draft.set(clock_held=False)
    renew(draft)
    draft.tell_all(events.ClockStarted())


def extend(draft: Draft, seconds: int) -> None:
    pending, deadline = draft.game.pending, draft.game.deadline_for(REFEREE)
    if deadline is None:
        raise NotNow("Nobody has a deadline now.", code="no_clock")
    deadline = max(deadline, draft.now) + seconds  # an imported game's may have passed
    if deadline > draft.now + _FARTHEST_S:
        detail = f"A deadline is at most {_FARTHEST_S // 86400} days away."
        raise NotNow(detail, code="too_late", pointer="/seconds")
    if pending:
        draft.set(pending=replace(pending, deadline=deadline))
    else:
        draft.set(deadline=deadline)
    draft.tell(["referee"], events.DeadlineChanged(deadline))


def announce(draft: Draft) -> None:
    """Tell of a new deadline to those who are shown it, if this command told them nothing else."""
    before, game = draft.before.game, draft.game
    if not (game.settings.clock or game.pending):
        return
    told = {reader for each in draft.story for reader in each.to}
    news = {
        str(actor): events.DeadlineChanged(_known_deadline(game, actor))
        for actor in (SPECTATOR, *(Actor("side", side) for side in game.settings.order))
        if str(actor) not in told and _known_deadline(game, actor) != _known_deadline(before, actor)
    }
    if news:  # not `tell`, which would pass it on to allies, and end a side's chance to undo
        draft.story.append(events.Told(news, {}))


def _known_deadline(game: Game, actor: Actor) -> int | None:
    pending = game.pending_for(actor)
    return pending.deadline if pending else game.deadline_for(actor)
