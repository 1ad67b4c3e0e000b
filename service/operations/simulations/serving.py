"""Starting, reading and cancelling a key's simulations."""

import time
from collections.abc import Iterator

import msgspec

from service import limits
from service.errors import Invalid, NotFound, NotNow
from service.formats.exports import Entry
from service.formats.fields import whole_number
from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.accounts.access import Caller, poll
from service.operations.documents.library import Library
from service.operations.logs.exporting import export_of
from service.operations.logs.starting import new_seat
from service.operations.pictures import Picture
from service.operations.play.games import GAME
from service.operations.play.local_games import LocalGame, Player
from service.operations.runtime import costs, prices, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.runtime.waiting import Poll
from service.operations.service import Service, new_id
from service.operations.simulations.batches import OTHER_VERSION, lineup_of, tallies_of
from service.operations.simulations.plans import Simulator, planned, report
from service.rules.computer.player import VERSION
from service.rules.game.words.wording import command_json
from service.rules.log import FINISHED, REFEREE, Actor, Order
from service.rules.simulation.tally import Tally
from service.storage import simulations, tables
from service.storage.database import Connection
from service.storage.keys import Usage
from service.storage.rows import Record, Rows, weight


def create(service: Service, caller: Caller, request: Json, retry: Retry | None) -> Json:
    key_id = caller.require_key()
    if first := recall(service, retry):
        return first
    new = planned(Library(service, caller), request)
    if new.game_work > limits.SIMULATED_GAME_WORK:
        raise Invalid(
            f"One such game is {new.game_work:,} points of work, and the limit is"
            f" {limits.SIMULATED_GAME_WORK:,}. Use fewer units or turns, or `gravline simulate`.",
            pointer="/scenario",
        )
    id, now, total = new_id("simulation"), service.now(), new.lineup.total
    bodies = {
        "lineup": msgspec.json.encode(new.lineup),
        "plan": new.plan,
        "tallies": msgspec.json.encode([Tally() for _ in new.lineup.worlds]),
    }

    def store(connection: Connection) -> Json:
        size = weight(bodies.values())
        quotas.charge(service, connection, key_id, Usage(stored_bytes=size))  # locks the key
        _require_room(service, connection, caller, total * new.game_work)
        Rows(connection, tables.simulations, id=id, key_id=key_id).add(
            status="queued",
            created_at=now,
            total=total,
            game_work=new.game_work,
            stored_bytes=size,
            dealt=0,
            dealt_at=0,
            played=0,
            **bodies,
        )
        return _answer(_own(connection, caller, id))

    answer = once(service, retry, store)
    service.queues.nudge("simulations", caller.guest_address or key_id)
    return answer


def _require_room(service: Service, connection: Connection, caller: Caller, work: int) -> None:
    count, waiting = simulations.unfinished(connection, caller.require_key())
    most = service.settings.of_key(caller.is_guest).quota_simulation_work
    if work > most:
        detail = f"This is {work:,} points of work, and this key may have {most:,} waiting."
        raise Invalid(f"{detail} Ask for fewer games or charts.", pointer="/games")
    if waiting + work > most or count >= limits.UNFINISHED_SIMULATIONS:
        raise NotNow(
            f"This key may have {limits.UNFINISHED_SIMULATIONS} simulations and {most:,} points of"
            f" work waiting. It has {count} and {waiting:,}, and this is {work:,} more."
            " Wait for one to finish, or delete one.",
            code="over_quota",
        )


def get(service: Service, caller: Caller, id: str, wait: int) -> Json:
    """A wait lasts until the simulation has ended."""

    def read() -> Poll:
        row = service.read(_own, caller, id)
        return Poll(_answer(row), row.status in ("finished", "failed"))

    return poll(service, caller, id, read, wait)


def listed(service: Service, caller: Caller, cursor: str | None, limit: int) -> Json:
    return service.read(simulations.listed, caller.require_key(), cursor, limit).json(_summary)


def delete(service: Service, caller: Caller, id: str) -> None:
    with service.database.write() as connection:
        row = _own(connection, caller, id, lock=True)
        Rows(connection, tables.simulations, id=id).remove()
        quotas.refund(connection, row.key_id, Usage(stored_bytes=row.stored_bytes))
    service.waiting_room.announce(id, 1)


def picture(service: Service, caller: Caller, id: str, width: int | None) -> Picture:
    row, simulator = _with_its_simulator(service, caller, id)
    return Picture.of(
        [id, row.tallies, width],
        lambda: simulator.picture(lineup_of(row), tallies_of(row), width),
        prices.drawing(simulator.map) * len(simulator.plan.charts),
    )


def export(service: Service, caller: Caller, id: str, n: str) -> Json:
    """Export one of a simulation's games

    `n` runs from 1, through the first chart's games and then the next's.
    """
    row, simulator = _with_its_simulator(service, caller, id)
    lineup, at, number = lineup_of(row), row.created_at // SECOND, whole_number(n) or 0
    if not 1 <= number <= row.total:
        raise NotFound(f"This simulation has games 1 to {row.total}.")
    if lineup.player_version != VERSION:
        raise NotNow(OTHER_VERSION)
    chart, index = divmod(number - 1, lineup.games)
    documents, (game, players) = simulator.documents[chart], simulator.game(chart, index)
    entries = [Entry.of(Order(None, REFEREE, at), simulator.plan.setup, game.opening)]
    costs.release_slot()
    with service.gates.log.holding(costs.who(), about="replay"):
        entries += _played_again(game, players, at)
    seat = new_seat(service, row.key_id, GAME, documents, {"seed": simulator.seed_of(index)})
    seat.log.id, seat.log.salt, seat.log.status = f"{id}-{number}", id, FINISHED
    return export_of(seat, entries)


def _played_again(game: LocalGame, players: dict[str, Player], at: int) -> Iterator[Entry]:
    """No game is stored. It is charged by its time, and others may think between two commands."""
    began, paid = time.thread_time(), 0
    while sides := game.state.game.waiting_for():
        actor = Actor("side", sides[0])
        with costs.thinking():
            command = players[sides[0]](game.view(actor))
            events = game.give(actor, command)
        points = prices.computing(time.thread_time() - began)
        costs.owe(points - paid)
        paid = points
        yield Entry.of(Order(command, actor, at), command_json(command), events)


def _with_its_simulator(service: Service, caller: Caller, id: str) -> tuple[Record, Simulator]:
    with service.database.read() as connection:
        plan = Rows(connection, tables.simulations, id=id).value("plan")
        row = _own(connection, caller, id)
    return row, Simulator(plan or b"", lineup_of(row).seed)


def _own(connection: Connection, caller: Caller, id: str, *, lock: bool = False) -> Record:
    key_id, row = caller.require_key(), simulations.find(connection, id, lock=lock)
    if row is None or row.key_id != key_id:
        raise NotFound("This key has no simulation with that id.")
    return row


def _summary(row: Record) -> Json:
    lineup = lineup_of(row)
    progress = {"status": row.status, "played": row.played, "total": lineup.total}
    return {"id": row.id, "name": lineup.name, **progress, "created_at": iso(row.created_at)}


def _answer(row: Record) -> Json:
    answer = _summary(row) | report(lineup_of(row), tallies_of(row))
    return answer | {"text": row.failure} if row.failure else answer
