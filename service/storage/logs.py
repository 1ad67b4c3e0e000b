"""Games, battles and campaigns: a snapshot, the commands behind it, and each audience's events.

A deleted log, and an import under way, has a hidden row: its status is `deleted`, and its
`deadline` says when its commands and events may be swept away.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam, func, insert, select, update

from service.rules.log import FINISHED, STATUSES
from service.storage import changes, players, tables
from service.storage.database import Connection, Database, Prepared
from service.storage.queues import Queue
from service.storage.rows import Page, Record, Rows, page
from service.storage.tables import DELETED, HIDDEN, KEPT, commands, events, logs, moments, pins


class Pin(msgspec.Struct, frozen=True, gc=False):
    """A document as it was when the log began."""

    kind: str
    hash: str
    id: str | None
    revision: int | None


class Outline(msgspec.Struct, omit_defaults=True):
    """What a log was set up with. Only a campaign's sides, and what concerns a rematch, change."""

    pins: dict[str, Pin]
    sides: tuple[str, ...] = ()
    referee: str = ""  # the audience whose version the owning key sees
    name: str | None = None
    meta: dict[str, Any] | None = None
    stakes: dict[str, Any] | None = None  # of a fight
    factions: dict[str, str] = {}  # each side's `faction_id`, if given
    players: dict[str, str] = {}  # by side
    teams: dict[str, str] = {}  # by side
    scenario: str | None = None
    imported: bool = False
    original: str | None = None  # the id of the log from which all its copies descend
    rematch: str | None = None
    rematch_of: str | None = None
    moved: dict[str, str] = {}  # from each side of that game, to one here
    invited: tuple[str, ...] = ()  # the sides that have yet to accept this rematch

    def side_played_by(self, player: str) -> str | None:
        return next((side for side, who in self.players.items() if who == player), None)

    def faction_of(self, side: str) -> str:
        return self.factions.get(side, side)

    def side_of(self, faction: str) -> str | None:
        return next((side for side in self.sides if self.faction_of(side) == faction), None)


@dataclass(kw_only=True)
class Standing:
    """The columns of a log that a command may change."""

    status: str = ""
    updated_at: int = 0
    change: int = 0
    deadline: int | None = None
    commands: int = 0
    events: int = 0
    size: int = 0
    stored_bytes: int = 0
    versions: dict[str, int] = field(default_factory=dict)
    state: bytes = b""
    computer_at: int | None = None
    computer_queue: Queue | None = None
    progress: bytes | None = None


@dataclass
class Log(Standing):
    """A row of `logs`; the table's columns say what each field is."""

    id: str
    kind: str
    key_id: str
    external_id: str | None
    created_at: int
    seed: str
    salt: str
    seeded: bool
    outline: Outline
    seed_from: int = 0
    campaign_id: str | None = None
    ladder: str | None = None

    def overdue(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now


class Shown(NamedTuple):
    """An event as one audience reads it."""

    audience: str
    seq: int
    told: bytes  # a JSON object, without `seq`

    @property
    def body(self) -> bytes:
        return b'{"seq":%d,%b' % (self.seq, self.told[1:])


class Moment(NamedTuple):
    """A row of `moments`."""

    commands: int
    versions: bytes
    state: bytes


Row = tuple[int, bytes] | Shown | Moment
"""A command's number and entry, one of its events, or the state after it."""

ANY_TIME = 2**62  # later than every deadline
_SWEEPING = 0  # a deadline that has passed by every node's clock
_BATCH = 500
_OPEN = [status for status in STATUSES if status != FINISHED]
_THIS = logs.c.id == bindparam("this")
_FIND = Prepared(select(logs).where(_THIS, KEPT))
_LOCK = Prepared(select(logs).where(_THIS, KEPT).with_for_update(key_share=True))
_LOCK_CHANGE = Prepared(select(logs.c.change).where(_THIS).with_for_update(key_share=True))
_COLUMNS = logs.c.keys()
_CHANGING = [column.name for column in fields(Standing)]
_SAVE = Prepared(update(logs).where(_THIS).values({name: bindparam(name) for name in _CHANGING}))
_ADD_COMMANDS, _ADD_EVENTS = Prepared(insert(commands)), Prepared(insert(events))
_ADD_MOMENTS = Prepared(insert(moments))
_ENTRIES = (
    select(commands.c.entry)
    .where(commands.c.log_id == bindparam("log_id"))
    .where(commands.c.number >= bindparam("start"), commands.c.number < bindparam("stop"))
    .order_by(commands.c.number)
)
_EVENTS = (
    select(events.c.body)
    .where(events.c.log_id == bindparam("log_id"), events.c.audience == bindparam("audience"))
    .where(events.c.seq > bindparam("after"), events.c.seq <= bindparam("last"))
    .order_by(events.c.seq)
)
read_outline = msgspec.json.Decoder(Outline).decode
read_versions = msgspec.json.Decoder(dict[str, int]).decode


def find(source: Connection | Database, id: str, *, lock: bool = False) -> Log | None:
    query, this = _LOCK if lock else _FIND, {"this": id}
    row = source.look_up(query, this) if isinstance(source, Database) else query.row(source, this)
    if row is None:
        return None
    values = dict(zip(_COLUMNS, row, strict=True))
    outline, versions = read_outline(values.pop("outline")), read_versions(values.pop("versions"))
    return Log(outline=outline, versions=versions, seeded=bool(values.pop("seeded")), **values)


def lock_unchanged(connection: Connection, log: Log) -> bool:
    """Lock the log's row. False if it has changed since it was read, or is gone."""
    row = _LOCK_CHANGE.row(connection, {"this": log.id})
    return row is not None and row[0] == log.change


def add(connection: Connection, log: Log, bodies: Mapping[str, bytes]) -> None:
    """Store a new log and its pinned documents. An import's hidden row becomes the log's."""
    log.change = changes.next_number(connection, log.key_id)
    Rows(connection, logs, id=log.id).save(**_columns(log))
    rows = [{"log_id": log.id, "slot": slot, "body": body} for slot, body in bodies.items()]
    connection.execute(insert(pins), rows)


def save(connection: Connection, log: Log) -> None:
    """Store the new snapshot of a log that this transaction has locked."""
    log.change = changes.next_number(connection, log.key_id)
    values = vars(log) | {"this": log.id, "versions": msgspec.json.encode(log.versions)}
    _SAVE.run(connection, [{name: values[name] for name in (*_CHANGING, "this")}])


def save_outline(connection: Connection, log: Log) -> None:
    Rows(connection, logs, id=log.id).change(outline=msgspec.json.encode(log.outline))


def append(connection: Connection, log_id: str, rows: Iterable[Row]) -> None:
    """Numbers are primary keys, so two writers could never both add the same command."""
    its: dict[str, Any] = {"log_id": log_id}
    entries, shown = [], []
    for row in rows:
        if isinstance(row, Shown):
            shown.append(its | {"audience": row.audience, "seq": row.seq, "body": row.body})
        elif isinstance(row, Moment):
            _ADD_MOMENTS.run(connection, [its | row._asdict()])
        else:
            entries.append(its | {"number": row[0], "entry": row[1]})
    _ADD_COMMANDS.run(connection, entries)
    _ADD_EVENTS.run(connection, shown)


def remove(connection: Connection, log: Log, now: int) -> None:
    """Its commands and events may be too many for one transaction: they are left for `sweep`."""
    for table in tables.webhooks, tables.tokens, pins:
        Rows(connection, table, log_id=log.id).remove()
    log.change = changes.next_number(connection, log.key_id)
    for side, player in log.outline.players.items():
        players.unseat(connection, log.key_id, player, log.id, side)
    left = {"deadline": now, "updated_at": now, "change": log.change}
    Rows(connection, logs, id=log.id).change(**_hidden(log), **left)


def shown(connection: Connection, log_id: str, audience: str, after: int, last: int) -> list[bytes]:
    values = {"log_id": log_id, "audience": audience, "after": after, "last": last}
    return list(connection.scalars(_EVENTS, values))


def entries(connection: Connection, log: Log) -> Iterator[bytes]:
    """The commands up to this snapshot, in batches."""
    for start in range(0, log.commands, _BATCH):
        yield from some_entries(connection, log.id, start, log.commands)


def some_entries(connection: Connection, log_id: str, start: int, stop: int) -> Sequence[bytes]:
    """The first batch of the commands in this range."""
    values = {"log_id": log_id, "start": start, "stop": min(start + _BATCH, stop)}
    return connection.scalars(_ENTRIES, values).all()


def size_before(connection: Connection, log_id: str, number: int) -> int:
    """The bytes of the commands before this one."""
    statement = select(func.sum(func.length(commands.c.entry))).filter_by(log_id=log_id)
    return int(connection.scalar(statement.where(commands.c.number < number)) or 0)


def marks(connection: Connection, log_id: str) -> list[Record]:
    """Its moments in order, without their states."""
    return sorted(Rows(connection, moments, log_id=log_id).all("commands", "versions"))


def listed(
    connection: Connection,
    /,
    cursor: str | None,
    limit: int,
    among: Sequence[str] | None = None,
    **matching: str,
) -> Page:
    """With `among`, only the logs with those ids. The `status` "open" is any but finished."""
    statement, status = select(*tables.SUMMARY).where(KEPT), matching.pop("status", None)
    if among is not None:
        statement = statement.where(logs.c.id.in_(among))
    if player := matching.pop("player", None):
        own = select(tables.seats.c.log_id).filter_by(key_id=matching.pop("key_id"), player=player)
        own = own.where(tables.seats.c.open) if status in ("open", *_OPEN) else own
        statement = statement.where(logs.c.id.in_(own))
    # Only the narrowest filter may use its index. An expression keeps the others from theirs.
    narrow = player or matching.keys() & {"external_id", "campaign_id", "ladder"}
    column = logs.c.status.concat("") if narrow else logs.c.status
    if "ladder" in matching:
        statement = statement.where(logs.c.kind.concat("") == matching.pop("kind"))
    statement = statement.filter_by(**matching)
    statuses = _OPEN if status == "open" else [status]
    statements = [statement.where(column == each) for each in statuses] if status else [statement]
    return page(connection, logs, statements, cursor, limit, newest_first=True)


def reserve(connection: Connection, log: Log, until: int) -> None:
    """A hidden row for a new log, so that its commands and events can be stored ahead of it."""
    unannounced = {"change": 0, "deadline": until}  # no feed of changes tells of the number 0
    Rows(connection, logs, id=log.id).add(**_columns(log) | _hidden(log) | unannounced)


def renew(connection: Connection, id: str, until: int) -> bool:
    """Put a hidden row's deadline off, and lock it. False if a sweep has begun."""
    statement = update(logs).where(logs.c.id == id, HIDDEN, logs.c.deadline != _SWEEPING)
    return bool(connection.execute(statement.values(deadline=until)).rowcount)


def to_sweep(connection: Connection, now: int) -> Sequence[str]:
    by_index = logs.c.key_id.in_(select(tables.keys.c.id))
    statement = select(logs.c.id).where(by_index, logs.c.deadline <= now, HIDDEN)
    return connection.scalars(statement).all()


def sweep(connection: Connection, id: str, due_by: int) -> bool:
    """Delete one step's worth, if the log is hidden and due. False once no more is to be done."""
    claim = update(logs).where(logs.c.id == id, HIDDEN, logs.c.deadline <= due_by)
    if not connection.execute(claim.values(deadline=_SWEEPING)).rowcount:
        return False
    for table, body in (events, "body"), (commands, "entry"), (moments, "state"):
        if not Rows(connection, table, log_id=id).remove_some(body)[1]:
            return True
    Rows(connection, logs, id=id, change=0).remove()
    Rows(connection, logs, id=id).change(deadline=None)
    return False


def _columns(log: Log) -> dict[str, Any]:
    """All but its id: updating that would make SQLite check every row that refers to it."""
    encoded = {name: msgspec.json.encode(vars(log)[name]) for name in ("outline", "versions")}
    return {name: value for name, value in vars(log).items() if name != "id"} | encoded


def _hidden(log: Log) -> dict[str, Any]:
    """The columns that hide a log's row, and empty it of all but what a feed of changes tells."""
    outline = msgspec.json.encode(Outline({}, referee=log.outline.referee))
    empty = {"state": b"", "seed": "", "salt": "", "size": 0, "stored_bytes": 0, "outline": outline}
    unset = dict.fromkeys(("computer_at", "computer_queue", "ladder", "progress"))
    return empty | unset | {"status": DELETED}
