"""Add guests"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("keys", sa.Column("guest_address", sa.Text(), nullable=True))
    op.add_column("keys", sa.Column("guest_until", sa.BigInteger(), nullable=True))
    op.create_index("ix_keys_guest_until", "keys", ["guest_until"])
