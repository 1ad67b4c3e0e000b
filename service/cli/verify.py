"""`gravline verify`."""

from typing import BinaryIO

import click

from service import limits
from service.operations.logs import verifying
from service.operations.play.kinds import KINDS
from service.rules.chat import counted


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Run a finished export's commands again with its revealed seed, and compare. Works offline.

    Exits with 1, naming the first roll or event that differs, if the file and the rules disagree.
    """
    export, verdict = verifying.verify(file.read(limits.EXPORT_BYTES + 1), KINDS)
    if verdict.difference:
        click.echo(f"Not verified. {verdict.difference}")
        raise SystemExit(1)
    done = f"{counted(verdict.commands, 'command')} and {counted(verdict.rolls, 'roll')}"
    click.echo(f"Verified: {done} follow from the revealed seed.")
    if verdict.unverifiable_commands:
        click.echo(
            f"Unverifiable: {counted(verdict.unverifiable_rolls, 'roll')} in the first"
            f" {counted(verdict.unverifiable_commands, 'command')}. The {export.kind} was imported"
            " after them, and their seed was never revealed."
        )
    if verdict.given_rolls:
        given = counted(verdict.given_rolls, "roll")
        click.echo(f"Taken as given: {given} made at a real table, which the seed cannot confirm.")
    if verdict.reworded:
        click.echo(
            f"The text of {counted(verdict.reworded, 'event')} is not as this release words it."
        )
    if export.dice.seeded:
        click.echo(f"The {export.kind}'s creator chose the seed, and could foresee every roll.")
    click.echo(f"Check that this is the commitment you saw at the start: {export.dice.commitment}")
