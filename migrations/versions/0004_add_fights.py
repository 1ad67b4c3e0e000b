"""Add fights"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("logs", sa.Column("campaign_id", sa.Text(), nullable=True))
    op.create_index(
        "ix_logs_key_id_kind_campaign_id_created_at",
        "logs",
        ["key_id", "kind", "campaign_id", "created_at"],
    )
