"""The tables. A change here needs a new migration.

JSON is stored as bytes, exactly as it was written: PostgreSQL's JSON types reorder keys and
refuse NUL. Times are microseconds since 1970, which mean the same in both databases.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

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
    id, created_at = Column("id", Text, primary_key=True), _required("created_at", BigInteger)
    return _table(name, id, owner, created_at, *parts)


def _required(name: str, *details: Any, **options: Any) -> Column[Any]:
    return Column(name, *details, nullable=False, **options)


keys = _table(
    "keys",
    Column("id", Text, primary_key=True),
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
GOING = 0
"""The `guest_until` of a key whose deletion has begun."""

documents = _table(
    "documents",
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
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
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("revision", Integer, primary_key=True),
    _required("hash", Text),
    _required("created_at", BigInteger),
    _required("body", LargeBinary),
    ForeignKeyConstraint(["kind", "id"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
)

# The stored documents that each revision names.
needs = _table(
    "needs",
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("needed", Text, primary_key=True, index=True),
    Column("needed_revision", Integer, primary_key=True),  # 0 for the latest
    ForeignKeyConstraint(["kind", "id", "revision"], [*revisions.primary_key], ondelete="CASCADE"),
)

DELETED = "deleted"
"""A deleted log keeps an empty row, so that the key's feed of changes can tell of it.

An import has such a row too, until it is whole: see leftovers.py.
"""
KEPT = text(f"status != '{DELETED}'")  # no parameter, or a query could not use the partial index
_TIMED, _QUEUED = text("deadline IS NOT NULL"), text("computer_queue IS NOT NULL")
_RANKED, _TO_REMIND = text("ladder IS NOT NULL"), text("remind_at IS NOT NULL")
_PLAYERS = text("player IS NOT NULL")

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
    Index(None, "key_id", "ladder", "created_at", sqlite_where=_RANKED, postgresql_where=_RANKED),
    Index(None, "key_id", "kind", "created_at", sqlite_where=KEPT, postgresql_where=KEPT),
    Index(None, "key_id", "kind", "external_id", "created_at"),
    Index(None, "key_id", "kind", "status", "created_at"),
    Index(None, "key_id", "kind", "campaign_id", "created_at"),
    Index(None, "key_id", "change"),
    Index(None, "key_id", "deadline"),
    Index(None, "deadline", sqlite_where=_TIMED, postgresql_where=_TIMED),
    Index(None, "computer_queue", "computer_at", sqlite_where=_QUEUED, postgresql_where=_QUEUED),
)

# A log keeps its own copy of each document, so that deleting the original cannot touch it.
pins = _table(
    "pins",
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("slot", Text, primary_key=True),
    _required("body", LargeBinary),
)

# The record: each command with the events that it caused, as an export holds them.
commands = _table(
    "commands",
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("entry", LargeBinary),
)

# The same events as each audience reads them.
events = _table(
    "events",
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("audience", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    _required("body", LargeBinary),
)

# A game's state after so many commands, so that a replay need not start from the first.
moments = _table(
    "moments",
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("commands", Integer, primary_key=True),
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
seats = _table(
    "seats",
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("side", Text, primary_key=True),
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
    Index(None, "remind_at", sqlite_where=_TO_REMIND, postgresql_where=_TO_REMIND),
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
    Index(None, "key_id", "player", sqlite_where=_PLAYERS, postgresql_where=_PLAYERS),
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
    Index(None, "key_id", "dealt_at", sqlite_where=UNFINISHED, postgresql_where=UNFINISHED),
)

# Games that have been dealt to a worker, and not yet counted.
batches = _table(
    "batches",
    Column(
        "simulation_id", Text, ForeignKey("simulations.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("first", Integer, primary_key=True),
    _required("games", Integer),
    _required("until", BigInteger),  # when another worker may take it
    _required("tries", Integer),
    Column("progress", LargeBinary),  # how far it had come when it was last paused
)

# First answers, kept for requests that are sent again with the same Idempotency-Key.
answers = _table(
    "answers",
    Column("scope", Text, primary_key=True),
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
