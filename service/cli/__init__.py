"""The `gravline` command."""

from typing import Any

import click

from service.cli.database import backup, migrate, restore
from service.cli.keys import keys
from service.cli.serve import serve, work
from service.cli.simulate import simulate
from service.cli.verify import verify
from service.errors import CannotStart, Refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """An error that the user can fix is shown in one line, without a traceback."""
        try:
            return super().invoke(ctx)
        except (CannotStart, Refusal) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands, commands=[serve, work, migrate, keys, backup, restore, verify, simulate]
)
@click.version_option(package_name="gravline")
def main() -> None:
    """A rules service for tabletop games. Settings are GRAVLINE_* variables."""
