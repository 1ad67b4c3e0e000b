"""Note what documents need"""

import json
import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_STORED = re.compile(r"([a-z-]+-[0-9a-f]{16})(?:@([0-9]{1,9}))?")
_NAMING = (
    "SELECT kind, id, revision FROM revisions WHERE kind IN ('scenario', 'planet', 'planet table')"
)
_BODY = "SELECT body FROM revisions WHERE kind = :kind AND id = :id AND revision = :revision"


def upgrade() -> None:
    needs = op.create_table(
        "needs",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("needed", sa.Text(), nullable=False),
        sa.Column("needed_revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "kind", "id", "revision", "needed", "needed_revision", name="pk_needs"
        ),
        sa.ForeignKeyConstraint(
            ["kind", "id", "revision"],
            ["revisions.kind", "revisions.id", "revisions.revision"],
            name="fk_needs_kind_id_revision",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_needs_needed", "needs", ["needed"])
    connection = op.get_bind()
    for names in connection.execute(sa.text(_NAMING)).mappings().all():
        body = json.loads(bytes(connection.execute(sa.text(_BODY), names).scalar_one()))
        for id, at in set(_named_in(body)):
            connection.execute(needs.insert(), {**names, "needed": id, "needed_revision": at})


def _named_in(body: dict[str, Any]) -> Iterator[tuple[str, int]]:
    fields = [body.get(name) for name in ("map", "chart", "ruleset", "planet", "table")]
    for value in (*fields, *(body.get("types") or ()), *(body.get("chart_with") or ())):
        if isinstance(value, dict):
            yield from _named_in(value)
        elif isinstance(value, str) and (named := _STORED.fullmatch(value.strip().lower())):
            yield named[1], int(named[2] or 0)
