"""Seats players, and keeps their inboxes and notices in step with a log.

A seat changes only when its side is shown an event, so nothing here can betray a hidden one.
"""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from service.errors import Forbidden, Invalid, require_distinct
from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.accounts.access import Caller, new_token
from service.operations.accounts.players import require_player
from service.operations.logs import progress
from service.operations.logs.seats import Seat
from service.operations.service import Service
from service.rules.campaign.factions import AddFaction
from service.rules.log import FINISHED, Actor
from service.storage import changes, logs, players, tables
from service.storage.database import Connection
from service.storage.rows import Record, Rows

NoticeType = Literal["your_turn", "reminder", "result"]
_REMIND_WITH_LEFT = 0.25  # of the time allowed
_REMINDERS_AT_A_TIME = 50


class Notice(Struct):
    """A seat keeps only its latest, and only while it holds."""

    type: NoticeType
    at: str
    item: Json  # as the inbox gave it then
    secret: bool  # it would tell another side of a pause
    secret_deadline: bool


def requested(
    service: Service, caller: Caller, sides: Iterable[tuple[str, Json]]
) -> dict[str, str]:
    """The players that a request seats, by side. `sides` pairs each one's pointer with it."""
    named = {f"{pointer}/player": side for pointer, side in sides if side.get("player")}
    if not named:
        return {}
    if caller.role != "key":
        raise Forbidden("Only the API key may seat a `player`.")
    require_distinct("player", ((pointer, side["player"]) for pointer, side in named.items()))
    with service.database.read() as connection:
        for pointer, side in named.items():
            require_player(connection, str(caller.key_id), side["player"], pointer)
    return {side["id"]: side["player"] for side in named.values()}


def join_ladder(caller: Caller, log: logs.Log, ladder: str | None) -> None:
    if ladder and caller.role != "key":
        raise Forbidden("Only the API key may give a `ladder`.")
    if ladder and not log.outline.players:
        raise Invalid("A ladder ranks players. Give a side its `player`.", pointer="/ladder")
    log.ladder = ladder


def inherit(service: Service, fight: logs.Log) -> None:
    """A fight's side that names no player gets its faction's."""
    campaign, seated = logs.find(service.database, str(fight.campaign_id)), fight.outline.players
    for side in fight.outline.sides if campaign else ():
        player = campaign and campaign.outline.players.get(fight.outline.faction_of(side))
        if player and player not in seated.values():
            seated.setdefault(side, player)


def welcome(seat: Seat[Any], caller: Caller, command: object) -> None:
    """Seat the player of a faction that the command adds."""
    if isinstance(command, AddFaction) and (player := command.faction.player):
        outline, side = seat.log.outline, {"id": command.faction.id, "player": player}
        seated = requested(seat.service, caller, [("/faction", side)])
        if outline.side_played_by(player):
            detail = "That player already has a faction here."
            raise Invalid(detail, code="listed_twice", pointer="/faction/player")
        outline.players |= seated


def reseat(connection: Connection, seat: Seat[Any]) -> Json:
    """A side that has just been added gets a token, and one that is taken back loses its own."""
    log, before, sides = seat.log, seat.log.outline.sides, seat.rules.standing(seat.state).sides
    if len(sides) == len(before):
        return {}
    log.outline.sides, issued = sides, {}
    if len(sides) > len(before):
        place = {"log_id": log.id, "side": sides[-1]}
        issued["token"] = new_token(connection, log.key_id, "side", log.updated_at, **place)
    else:
        Rows(connection, tables.tokens, log_id=log.id, side=before[-1]).remove()
        if player := log.outline.players.pop(before[-1], None):
            players.unseat(connection, log.key_id, player, log.id, before[-1])
    logs.save_outline(connection, log)
    return issued


def keep_up(connection: Connection, log: logs.Log) -> None:
    """Call it once the log is saved, in the same transaction."""
    if not log.outline.players:
        return
    now, before = progress.read(log.progress), players.seats_of(connection, log.id)
    secret = len({now.wait(Actor("side", side)).sides for side in log.outline.sides}) > 1
    for side, player in log.outline.players.items():
        actor, old = Actor("side", side), before.get(side)
        version, wait = progress.version_of(log.versions, actor), now.wait(actor)
        if old and old.version == version:
            continue
        waited_for, is_over = side in wait.sides, log.status == FINISHED
        is_open = not is_over and side not in now.retired
        seat: Json = {"key_id": log.key_id, "player": player, "version": version, "open": is_open}
        seat |= {"turn": now.turn, "waited_for": waited_for, "secret": secret}
        seat["deadline"] = wait.deadline if waited_for else None
        if not old or old.deadline != seat["deadline"]:
            seat["remind_at"] = _reminder(seat["deadline"], now.allowed_s, log.updated_at)
        number = players.count_change(connection, log.key_id, player)
        same_turn = old if old and old.turn == now.turn else None
        if waited_for and not (same_turn and same_turn.waited_for):
            of_a_pause = secret or bool(same_turn and same_turn.secret)
            seat |= _notice(connection, log, side, "your_turn", number, log.updated_at, of_a_pause)
        elif old and old.open and is_over:
            seat |= _notice(connection, log, side, "result", number, log.updated_at, False)
        elif not (is_over or waited_for):
            seat |= {"notice": None, "noticed": None}
        Rows(connection, tables.seats, log_id=log.id, side=side).save(**seat)


def remind(service: Service) -> None:
    """Give the reminders that are due. Any number of workers may."""
    now = service.now()
    for id in service.read(players.to_remind, now, _REMINDERS_AT_A_TIME):
        with service.database.write() as connection:
            if log := logs.find(connection, id, lock=True):
                changes.lock(connection, log.key_id)
                for seat in players.seats_of(connection, id).values():
                    if seat.remind_at is not None and seat.remind_at <= now:
                        _remind(connection, log, seat, now)


def _remind(connection: Connection, log: logs.Log, seat: Record, now: int) -> None:
    values: Json = {"remind_at": None}
    if now < seat.deadline * SECOND:  # after an outage it may be too late
        number = players.count_change(connection, log.key_id, seat.player)
        values |= _notice(connection, log, seat.side, "reminder", number, now, seat.secret)
    Rows(connection, tables.seats, log_id=log.id, side=seat.side).change(**values)


def _reminder(deadline: int | None, allowed_s: int | None, now: int) -> int | None:
    if deadline is None or allowed_s is None:
        return None
    at = int((deadline - allowed_s * _REMIND_WITH_LEFT) * SECOND)
    return at if at > now else None


def _notice(
    connection: Connection,
    log: logs.Log,
    side: str,
    type: NoticeType,
    number: int | None,
    at: int,
    secret: bool,
) -> Json:
    """The seat's columns for it. A deleted player has no `number`, and is told nothing."""
    if number is None:
        return {}
    row, waits = players.summary(connection, log.id), progress.read(log.progress)
    item = progress.summary_of(row, player=log.outline.players[side])
    unshown = any(waits.wait(Actor("side", each)).deadline is None for each in log.outline.sides)
    notice = Notice(type, iso(at), item, secret, secret_deadline=unshown)
    return {"notice": msgspec.json.encode(notice), "noticed": number}
