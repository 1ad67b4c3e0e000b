"""Add players"""

import json
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_IDS = "SELECT id FROM logs WHERE status != 'deleted'"
_LOG = (
    "SELECT kind, status, created_at, seed_from, outline, state, entry"
    " FROM logs JOIN commands ON log_id = id AND number = 0 WHERE id = :id"
)
_NOTE = "UPDATE logs SET progress = :progress, outline = :outline WHERE id = :id"


def upgrade() -> None:
    op.add_column("keys", sa.Column("players", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("logs", sa.Column("ladder", sa.Text()))
    op.add_column("logs", sa.Column("progress", sa.LargeBinary()))
    op.add_column("tokens", sa.Column("player", sa.Text()))
    op.add_column("webhooks", sa.Column("player", sa.Text()))
    op.create_table(
        "moments",
        sa.Column("log_id", sa.Text(), nullable=False),
        sa.Column("commands", sa.Integer(), nullable=False),
        sa.Column("versions", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("log_id", "commands", name="pk_moments"),
        sa.ForeignKeyConstraint(["log_id"], ["logs.id"], name="fk_moments_log_id"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("discord_id", sa.Text()),
        sa.Column("changes", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.ForeignKeyConstraint(["key_id"], ["keys.id"], name="fk_players_key_id"),
    )
    op.create_table(
        "seats",
        sa.Column("log_id", sa.Text(), nullable=False),
        sa.Column("side", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("waited_for", sa.Boolean(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("deadline", sa.BigInteger()),
        sa.Column("remind_at", sa.BigInteger()),
        sa.Column("notice", sa.LargeBinary()),
        sa.Column("noticed", sa.BigInteger()),
        sa.PrimaryKeyConstraint("log_id", "side", name="pk_seats"),
        sa.ForeignKeyConstraint(["log_id"], ["logs.id"], name="fk_seats_log_id"),
    )
    _index("logs", "key_id", "ladder", "created_at", where="ladder IS NOT NULL")
    _index("players", "key_id", "created_at")
    _index("seats", "key_id", "player", "open")
    _index("seats", "key_id", "player", "noticed")
    _index("seats", "remind_at", where="remind_at IS NOT NULL")
    _index("tokens", "key_id", "player", where="player IS NOT NULL")
    _note_progress()


def _index(table: str, *columns: str, where: str | None = None) -> None:
    only = None if where is None else sa.text(where)
    name = "_".join(["ix", table, *columns])
    op.create_index(name, table, columns, sqlite_where=only, postgresql_where=only)


def _note_progress() -> None:
    connection = op.get_bind()
    for id in connection.scalars(sa.text(_IDS)).all():
        log = connection.execute(sa.text(_LOG), {"id": id}).one()
        outline, state = json.loads(bytes(log.outline)), json.loads(bytes(log.state))
        # Only an import has a first command from before its own second.
        began = datetime.fromisoformat(json.loads(bytes(log.entry))["at"]).timestamp()
        outline["imported"] = bool(log.seed_from) or began != log.created_at // 1_000_000
        progress = _PROGRESS[log.kind](state)
        values = {
            "progress": json.dumps(progress).encode(),
            "outline": json.dumps(outline).encode(),
        }
        connection.execute(sa.text(_NOTE), values | {"id": id})


def _of_a_game(state: dict[str, Any]) -> dict[str, Any]:
    game = state["game"]
    sides = [game["active_side"]] if game.get("active_side") else []
    if game.get("status", "deploying") == "deploying":
        every = (game["sides"][id] for id in game["settings"]["order"])
        sides = [side["id"] for side in every if not (side.get("ready") or side.get("out"))]
    waits: dict[str, Any] = {"referee": {"sides": sides}, "spectator": {"sides": sides}}
    if pending := game.get("pending"):
        pause = {"sides": [pending["side"]], "deadline": pending.get("deadline")}
        waits |= dict.fromkeys(("referee", f"side:{sides[0]}", f"side:{pending['side']}"), pause)
    return {"turn": game.get("turn", 0), "winners": _winners(game), "waits": waits}


def _of_a_battle(state: dict[str, Any]) -> dict[str, Any]:
    play = state.get("play", {})
    sides = play.get("player_turns", [])[-1:]
    wait = {"sides": [] if state.get("result") else sides}
    waits = {"referee": wait, "spectator": wait}
    return {"turn": play.get("turn", 0), "winners": _winners(state), "waits": waits}


def _winners(state: dict[str, Any]) -> Any:
    return (state.get("result") or {}).get("winners", [])


_PROGRESS = {
    "game": _of_a_game,
    "battle": _of_a_battle,
    "campaign": lambda state: {"turn": state.get("turn", 1)},
}
