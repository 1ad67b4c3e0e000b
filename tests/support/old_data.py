"""Running one migration again, on rows that are put back as an earlier release left them."""

from importlib import import_module

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext


def migrate_again(app, migration, *undoing):
    with app.extensions["gravline"].database.write() as connection:
        for statement in undoing:
            connection.exec_driver_sql(statement)
        with Operations.context(MigrationContext.configure(connection)):
            import_module(f"migrations.versions.{migration}").upgrade()
