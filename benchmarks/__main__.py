"""Measure the chosen figures, and print them as a Markdown table."""

import time

import click

from benchmarks import (
    background,
    calculations,
    club,
    computer,
    engine,
    games,
    hills,
    maps,
    odds,
    scenarios,
    webhooks,
    whole_games,
    worker,
)
from benchmarks.figures import FULL, HEADING, QUICK

GROUPS = {
    "engine": engine.figures,
    "hills": hills.figures,
    "http": calculations.figures,
    "movement": calculations.movement,
    "start": worker.first_viewshed,
    "memory": worker.memory,
    "import": maps.imports,
    "picture": maps.picture,
    "whole-games": whole_games.figures,
    "strength": computer.strength,
    "family": computer.family,
    "commander": computer.commander,
    "scenarios": scenarios.fairness,
    "computer": computer.speed,
    "computer-turn": background.computer_turn,
    "two-workers": background.two_workers,
    "move": games.move_rate,
    "odds": odds.figures,
    "long-game": games.long_game,
    "many-games": games.many_games,
    "inbox": club.inbox,
    "replay": club.replay,
    "webhooks": webhooks.figures,
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--quick", is_flag=True, help="Only check that the benchmarks run, at small sizes.")
def main(groups: tuple[str, ...], quick: bool) -> None:
    """Measure Gravline against its targets. With no group named, measure all of them.

    A missed target is a row of the table. A failed request is an error.
    """
    effort, rows, failed = QUICK if quick else FULL, [], []
    for name in groups or GROUPS:
        click.echo(f"Measuring {name}... ", nl=False, err=True)
        began = time.monotonic()
        try:
            rows += [figure.row(judged=not quick) for figure in GROUPS[name](effort)]
            click.echo(f"{time.monotonic() - began:.0f} s", err=True)
        except click.ClickException as error:
            error.show()
            failed.append(name)
    click.echo("\n".join([HEADING, *rows]))
    if failed:
        raise click.ClickException(f"Could not measure: {', '.join(failed)}.")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
