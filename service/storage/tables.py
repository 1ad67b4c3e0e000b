"""The tables. A change here needs a new migration.

JSON is stored as bytes, exactly as it was written: PostgreSQL's JSON types reorder keys and
refuse NUL. Times are microseconds since 1970, which mean the same in both databases.
"""

from functools import partial
from typing import Any

from sqlalchemy import Column, ForeignKey, ForeignKeyConstraint, Index, MetaData, Table, text
from sqlalchemy.types import BigInteger, Boolean, Integer, LargeBinary, Text

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _table(name: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts)


def _owned(name: str, *parts: Any) -> Table:
    """A table of things that each have an id, and belong to a key."""
    owner = _required("key_id", Text, ForeignKey("keys.id"))
    id, created_at = _primary("id", Text), _required("created_at", BigInteger)
    return _table(name, id, owner, created_at, *parts)


def _part_of_a_log(name: str, *parts: Any) -> Table:
    return _table(name, _primary("log_id", Text, ForeignKey("logs.id")), *parts)


def _partial_index(*columns: str, where: Any) -> Index:
    return Index(None, *columns, sqlite_where=where, postgresql_where=where)


_primary, _required = partial(Column, primary_key=True), partial(Column, nullable=False)

keys = _table(
    "keys",
    _primary("id", Text),
    _required("hash", Text, unique=True),
    _required("name", Text),
    _required("created_at", BigInteger),
    Column("revoked_at", BigInteger),
    _required("changes", BigInteger),  # counts the changes to its logs, in commit order
    # What it stores, for its quotas.
    _required("documents", Integer),
    _required("logs", Integer),
    _required("read_tokens", Integer),
    _required("stored_bytes", BigInteger),
    _required("answer_bytes", BigInteger),
    _required("players", Integer, server_default="0"),
    # Both set for a guest's key: who asked for it, and when it is deleted unless it is used.
    Column("guest_address", Text),
    Column("guest_until", BigInteger, index=True),
)
LIVE = keys.c.revoked_at.is_(None)
GOING = 0
"""The `guest_until` of a key whose deletion has begun."""

documents = _table(
    "documents",
    _primary("kind", Text),
    _primary("id", Text),
    Column("key_id", Text, ForeignKey("keys.id")),  # null for a built-in
    _required("name", Text),
    _required("revision", Integer),  # the latest, and its hash
    _required("hash", Text),
    _required("created_at", BigInteger),
    _required("updated_at", BigInteger),
    Index(None, "key_id", "kind", "created_at"),
)

revisions = _table(
    "revisions",
    _primary("kind", Text),
    _primary("id", Text),
    _primary("revision", Integer),
    _required("hash", Text),
    _required("created_at", BigInteger),
    _required("body", LargeBinary),
    ForeignKeyConstraint(["kind", "id"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
)

# The stored documents that each revision names.
needs = _table(
    "needs",
    _primary("kind", Text),
    _primary("id", Text),
    _primary("revision", Integer),
    _primary("needed", Text, index=True),
    _primary("needed_revision", Integer),  # 0 for the latest
    ForeignKeyConstraint(["kind", "id", "revision"], [*revisions.primary_key], ondelete="CASCADE"),
)

DELETED = "deleted"
"""A deleted log keeps an empty row, so that the key's feed of changes can tell of it.

An import has such a row too, until it is whole.
"""
KEPT = text(f"status != '{DELETED}'")  # no parameter, or a query could not use the partial index

# A game, a battle or a campaign.
logs = _owned(
    "logs",
    _required("kind", Text),
    Column("external_id", Text),
    _required("status", Text),
    _required("updated_at", BigInteger),
    _required("change", BigInteger),  # the key's `changes` when this last changed
    Column("deadline", BigInteger),  # of a timeout; if deleted, for sweeping its other rows away
    _required("seed", Text),
    _required("salt", Text),
    _required("seeded", Boolean),
    _required("seed_from", Integer),  # the first command rolled with this seed
    _required("commands", Integer),
    _required("events", Integer),
    _required("size", Integer),  # of its commands' entries, in bytes
    _required("stored_bytes", BigInteger),  # its part of the key's
    _required("outline", LargeBinary),  # what seldom changes: sides, pinned hashes, meta
    _required("versions", LargeBinary),  # the last seq of each audience
    _required("state", LargeBinary),
    Column("computer_at", BigInteger),  # when the computer is to give its next command, if it is
    Column("computer_queue", Text),  # and from which of the worker's queues
    Column("campaign_id", Text),  # set for a fight, which may outlive its campaign
    Column("ladder", Text),
    Column("progress", LargeBinary),  # what lists tell of its state
    _partial_index("key_id", "ladder", "created_at", where=text("ladder IS NOT NULL")),
    _partial_index("key_id", "kind", "created_at", where=KEPT),
    Index(None, "key_id", "kind", "external_id", "created_at"),
    Index(None, "key_id", "kind", "status", "created_at"),
    Index(None, "key_id", "kind", "campaign_id", "created_at"),
    Index(None, "key_id", "change"),
    Index(None, "key_id", "deadline"),
    _partial_index("deadline", where=text("deadline IS NOT NULL")),
    _partial_index("computer_queue", "computer_at", where=text("computer_queue IS NOT NULL")),
)
HIDDEN = logs.c.status == DELETED
SUMMARY = (
    *logs.c["id", "kind", "external_id", "status", "created_at", "updated_at", "change"],
    *logs.c["outline", "versions", "campaign_id", "ladder", "progress", "deadline"],
)
"""The columns that lists read."""

# A log keeps its own copy of each document, so that deleting the original cannot touch it.
pins = _part_of_a_log("pins", _primary("slot", Text), _required("body", LargeBinary))

# The record: each command with the events that it caused, as an export holds them.
commands = _part_of_a_log("commands", _primary("number", Integer), _required("entry", LargeBinary))

# The same events as each audience reads them.
events = _part_of_a_log(
    "events", _primary("audience", Text), _primary("seq", Integer), _required("body", LargeBinary)
)

# A game's state after so many commands, so that a replay need not start from the first.
moments = _part_of_a_log(
    "moments",
    _primary("commands", Integer),
    _required("versions", LargeBinary),
    _required("state", LargeBinary),
)

players = _owned(
    "players",
    _required("player", Text),  # the key's own id for it, from which `id` is derived
    Column("name", Text),
    Column("discord_id", Text),
    _required("changes", BigInteger),  # counts only those that it is shown
    Index(None, "key_id", "created_at"),
)

# A side that a player plays, as that side knows it. It outlasts the player.
seats = _part_of_a_log(
    "seats",
    _primary("side", Text),
    _required("key_id", Text),
    _required("player", Text),
    _required("version", Integer),
    _required("open", Boolean),
    _required("turn", Integer),
    _required("waited_for", Boolean),
    _required("secret", Boolean),  # some side does not know whom play waits for
    Column("deadline", BigInteger),
    Column("remind_at", BigInteger),
    Column("notice", LargeBinary),  # the latest, while it holds
    Column("noticed", BigInteger),  # the player's `changes` then
    Index(None, "key_id", "player", "open"),
    Index(None, "key_id", "player", "noticed"),
    _partial_index("remind_at", where=text("remind_at IS NOT NULL")),
)

tokens = _owned(
    "tokens",
    _required("hash", Text, unique=True),
    _required("role", Text),  # read, player, referee, side or spectator
    Column("log_id", Text, ForeignKey("logs.id"), index=True),
    Column("side", Text),
    Column("name", Text),
    Column("player", Text),  # whose it is. A side's token that has one ends with that player's
    Index(None, "key_id", "role", "created_at"),
    _partial_index("key_id", "player", where=text("player IS NOT NULL")),
)

UNFINISHED = text("status IN ('queued', 'running')")

simulations = _owned(
    "simulations",
    _required("status", Text),
    Column("failure", Text),
    _required("total", Integer),  # games
    _required("dealt", Integer),  # of them, to workers
    _required("dealt_at", BigInteger),
    _required("played", Integer),
    _required("game_work", Integer),
    _required("stored_bytes", BigInteger),
    _required("lineup", LargeBinary),
    _required("tallies", LargeBinary),
    _required("plan", LargeBinary),
    Index(None, "key_id", "created_at"),
    _partial_index("key_id", "dealt_at", where=UNFINISHED),
)

# Games that have been dealt to a worker, and not yet counted.
batches = _table(
    "batches",
    _primary("simulation_id", Text, ForeignKey("simulations.id", ondelete="CASCADE")),
    _primary("first", Integer),
    _required("games", Integer),
    _required("until", BigInteger),  # when another worker may take it
    _required("tries", Integer),
    Column("progress", LargeBinary),  # how far it had come when it was last paused
)

# First answers, kept for requests that are sent again with the same Idempotency-Key.
answers = _table(
    "answers",
    _primary("scope", Text),
    _required("key_id", Text, ForeignKey("keys.id")),
    _required("fingerprint", Text),
    _required("created_at", BigInteger, index=True),
    _required("sealed", LargeBinary),
    Index(None, "key_id", "created_at"),
)

# A receiver that follows one log as one audience, or a player, or else its key's changes.
webhooks = _owned(
    "webhooks",
    Column("token_id", Text, ForeignKey("tokens.id", ondelete="CASCADE"), index=True),  # its maker
    _required("url", Text),
    _required("secret", Text),
    _required("format", Text),
    Column("log_id", Text, ForeignKey("logs.id"), index=True),
    Column("role", Text),
    Column("side", Text),
    Column("audience", Text),
    Column("player", Text),
    _required("delivered", BigInteger),  # the last seq, or change number, that the receiver took
    _required("through", BigInteger),  # the last that is being sent, so that a retry is the same
    _required("not_before", BigInteger),
    _required("leased_until", BigInteger),  # no other worker sends for it until then
    Column("test_asked_at", BigInteger),
    _required("failures", Integer),  # in a row
    Column("failing_since", BigInteger),
    Column("suspended", Text),  # why
    Column("last_attempt", LargeBinary),
    Index(None, "key_id", "created_at"),
)
