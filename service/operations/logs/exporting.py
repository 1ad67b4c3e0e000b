"""Export and import."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from service import limits
from service.errors import Forbidden, Invalid, Refusal, TooFast, Unavailable
from service.formats.exports import (
    FORMAT,
    FORMAT_VERSION,
    DiceRecord,
    Entry,
    Export,
    is_large,
    overfull,
    read_export,
    unzipped,
)
from service.formats.logs import FightSetupSchema, SetupSchema
from service.formats.schema import load
from service.formats.times import SECOND
from service.formats.withholding import without_meta
from service.json_values import Json, as_json
from service.operations.accounts.access import Caller
from service.operations.logs import reading
from service.operations.logs.kind import Kind
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Seat
from service.operations.logs.starting import launch, new_seat
from service.operations.runtime import costs, prices
from service.operations.runtime.retries import Retry, recall
from service.operations.service import Service
from service.rules.dice import commitment
from service.rules.log import FINISHED, REFEREE, SPECTATOR, Actor, Order, Rules, State, fold
from service.storage import logs, players

_LABELS, _LADDER = SetupSchema(), FightSetupSchema()


def export(seat: Seat[Any]) -> Json:
    """No tokens, and no seed before the end. `meta` stays with the referee."""
    log, referee, finished = seat.log, seat.actor == REFEREE, seat.log.status == FINISHED
    if not (referee or finished):
        raise Forbidden(f"Until the {log.kind} is finished, only the referee may export it.")
    costs.charge(prices.transfer(log.size), bulky=log.size > limits.BODY_BYTES)
    with seat.service.database.read() as connection:
        entries = logs.entries(connection, log)
        shown = entries if referee else without_meta(entries, seat.kind.meta_holders)
        return export_of(seat, [msgspec.Raw(entry) for entry in shown])


def export_of(seat: Seat[Any], commands: Sequence[Entry | msgspec.Raw]) -> Json:
    log, referee = seat.log, seat.actor == REFEREE
    secret = (log.seed, log.salt) if log.status == FINISHED else (None, None)
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "kind": log.kind,
        "id": log.id,
        "status": log.status,
        **({"original": log.outline.original} if log.outline.original else {}),
        "external_id": log.external_id if referee else None,
        "meta": log.outline.meta if referee else None,
        "dice": DiceRecord(commitment(log.salt, log.seed), log.seeded, log.seed_from, *secret),
        "documents": reading.documents(seat),
        "commands": commands,
    }


def import_(
    service: Service, caller: Caller, kind: Kind[State], data: bytes, retry: Retry | None
) -> Json:
    """A new log with new tokens. Outcomes are folded; no rule or die is run again."""
    key_id = caller.require_key()
    if first := recall(service, retry):
        return first
    costs.charge(0, bulky=is_large(data))
    text = unzipped(data)
    costs.charge(prices.transfer(max(len(text) - len(data), 0)))
    file = read_export(text)
    if file.kind != kind.name:
        raise Invalid(f"This is not the export of a {kind.name}.", pointer="/kind")
    costs.charge(prices.importing(file.count_events()))
    documents = kind.read_documents(file.pinned(kind.slots))
    labels = load(_LABELS, {"external_id": file.external_id, "meta": file.meta})
    with damaged("/documents"):
        seat = new_seat(service, key_id, kind, documents, labels)
    log, rules, recording = seat.log, seat.rules, Recording(seat, whole=True)
    state = seat.state = _fold_file(file, rules, recording)
    log.outline.imported, log.outline.sides = True, rules.standing(state).sides
    log.outline.original = (file.original or file.id)[: limits.ID_LENGTH]
    _seat_its_players(service, log, file, kind)
    dice = file.dice
    if rules.standing(state).status == FINISHED and dice.seed and dice.salt:
        log.seed, log.salt = dice.seed, dice.salt
        log.seeded, log.seed_from = dice.seeded, dice.from_command
        if commitment(log.salt, log.seed) != dice.commitment:
            raise Invalid("The seed and salt do not match the commitment.", pointer="/dice")
    else:
        log.seed_from = log.commands
    now = log.created_at // SECOND
    for command in rules.on_import(state, now):
        recording.give(Order(command, REFEREE, now), as_json(command))
    return launch(recording, retry)


def _seat_its_players(service: Service, log: logs.Log, file: Export, kind: Kind[Any]) -> None:
    """Those of its set-up that this key has too.

    None while the original or another copy goes on here: ending this one would lift its fog.
    """
    with damaged("/commands/0"):
        setup = next(iter(file.entries())).command
        named = {x["id"]: x["player"] for x in setup.get(kind.seats, ()) if x.get("player")}
        seated = {str(player): side for side, player in named.items() if side in log.outline.sides}
        log.ladder = load(_LADDER, {"ladder": setup.get("ladder")}).get("ladder")
    if not seated or _goes_on_here(service, log.key_id, file.id):
        return
    with service.database.read() as connection:
        known = players.known(connection, log.key_id, seated)
        most = service.settings.quota_games
        playing = (row for x in known for row in players.inbox(connection, log.key_id, x, most))
        originals = {logs.read_outline(row.outline).original or row.id for row in playing}
    if log.outline.original not in originals:
        log.outline.players = {side: player for player, side in seated.items() if player in known}


def _goes_on_here(service: Service, key_id: str, id: str) -> bool:
    exported = None if "\0" in id else logs.find(service.database, id)  # PostgreSQL refuses NUL
    return exported is not None and exported.key_id == key_id and exported.status != FINISHED


@contextmanager
def damaged(pointer: str) -> Iterator[None]:
    """The rules trust their own events. A file's may be anything, and fail in any way."""
    try:
        yield
    except (TooFast, Unavailable):  # from a charge: no fault of the file
        raise
    except Refusal as refusal:
        raise Invalid(f"The export is damaged: {refusal.detail}", pointer=pointer) from None
    except Exception as error:
        detail = f"The export is damaged: this does not fit the rest ({type(error).__name__})."
        raise Invalid(detail, pointer=pointer) from None


def _fold_file(file: Export, rules: Rules[State], recording: Recording) -> State:
    log, state = recording.seat.log, None
    for number, entry in enumerate(file.entries()):
        if log.events > limits.EVENTS or log.size > limits.LOG_BYTES or number > limits.EVENTS:
            raise overfull()
        with damaged(f"/commands/{number}"):
            state = fold(rules, state, (event.event() for event in entry.events))
            _check_tellings(entry, {rules.audience(actor) for actor in _actors(rules, state)})
            megabytes = log.size // 2**20
            recording.add(entry)
            # A state of ever more units would make each later event slower to apply.
            if (
                log.size // 2**20 > megabytes
                and len(msgspec.json.encode(state)) > limits.ENTRY_BYTES
            ):
                raise Invalid("it leads to far more than play could.")
    with damaged("/commands"):
        checked = msgspec.json.decode(msgspec.json.encode(state), type=rules.state_type)
        rules.check(checked)
        for actor in _actors(rules, checked):
            rules.view(checked, actor)
        standing = rules.standing(checked)
        if not 0 <= (standing.deadline or 0) < 2**40 or "\0" in "".join(standing.sides):
            raise Invalid("its deadline or a side's id is impossible.")
    return checked


def _actors(rules: Rules[State], state: State) -> list[Actor]:
    return [REFEREE, SPECTATOR, *(Actor("side", side) for side in rules.standing(state).sides)]


def _check_tellings(entry: Entry, audiences: set[str]) -> None:
    for event in entry.events:
        told = [audience for telling in event.shown for audience in telling.to]
        if len(set(told)) < len(told) or not audiences.issuperset(told):
            raise Invalid("an event is shown twice to one audience, or to an unknown one.")
        for telling in event.shown:
            words = telling.event.get("type"), telling.event.get("text")
            if "seq" in telling.event or not all(isinstance(word, str) for word in words):
                raise Invalid("an event needs `type` and `text`, and no `seq`.")
