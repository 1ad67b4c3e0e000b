"""Pause batches"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("batches", sa.Column("progress", sa.LargeBinary(), nullable=True))
