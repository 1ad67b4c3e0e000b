"""Find the logs that wait for the worker"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("logs", schema=None) as batch_op:
        batch_op.add_column(sa.Column("computer_at", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("computer_queue", sa.Text(), nullable=True))
        batch_op.create_index(
            batch_op.f("ix_logs_computer_queue_computer_at"),
            ["computer_queue", "computer_at"],
            unique=False,
            sqlite_where=sa.text("computer_queue IS NOT NULL"),
            postgresql_where=sa.text("computer_queue IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_logs_deadline"),
            ["deadline"],
            unique=False,
            sqlite_where=sa.text("deadline IS NOT NULL"),
            postgresql_where=sa.text("deadline IS NOT NULL"),
        )
