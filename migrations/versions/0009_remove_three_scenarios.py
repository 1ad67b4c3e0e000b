"""Remove three built-in scenarios. Games and simulations of them hold their whole set-up."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for table in "revisions", "documents":
        op.execute(
            f"DELETE FROM {table} WHERE kind = 'scenario'"
            " AND id IN ('open-ice', 'city-assault', 'venus-murk')"
        )
