"""Run the chosen parts, and exit with 1 if any claim fails."""

import signal
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import games
from benchmarks.figures import FULL, QUICK
from soak import fairness, faults, limits, opponents, waiters, workers
from soak.findings import Findings


def many_games(findings: Findings, folder: Path) -> None:
    """Request time does not grow with the number of stored games"""
    for figure in games.many_games(QUICK if findings.quick else FULL):
        findings.timing(
            f"{figure.name}, {figure.target}: {figure.value:.2f}x,"
            f" {figure.measured} against {figure.baseline}",
            figure.target.met_by(figure.value),
        )


PARTS = {
    "postgresql": faults.on_postgresql,
    "sqlite": faults.on_sqlite,
    "full-disk": faults.on_a_full_disk,
    "workers-sqlite": workers.on_sqlite,
    "workers-postgresql": workers.on_postgresql,
    "waiters": waiters.waiting,
    "fairness": fairness.beside_loads,
    "fairness-opponents": opponents.beside_loads,
    "limits": limits.past_the_limits,
    "many-games": many_games,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="Small sizes. Times are shown, but decide nothing.")
@click.option("--no-mount", is_flag=True, help="Use RLIMIT_FSIZE for the full disk, not a tmpfs.")
def main(parts: tuple[str, ...], quick: bool, no_mount: bool) -> None:
    """Put Gravline through faults and loads, on loopback, on servers of its own.

    With no part named, run them all. Needs Linux, and PostgreSQL's and Redis's programs.
    """
    if sys.platform != "linux":
        raise click.ClickException("The soak needs Linux, to find and limit its workers.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers stop too
    findings, began = Findings(quick), time.monotonic()
    for name in parts or PARTS:
        part, options = PARTS[name], {"mount": not no_mount} if name == "full-disk" else {}
        click.echo(f"[{time.monotonic() - began:3.0f} s] {name}: {part.__doc__}")
        try:
            with TemporaryDirectory(prefix="gravline-soak-") as folder:
                part(findings, Path(folder), **options)
        except Exception as error:
            traceback.print_exc()
            findings.check(f"{name} runs to its end", [repr(error)])
    if findings.failures:
        raise click.ClickException("These did not hold:\n  " + "\n  ".join(findings.failures))
    click.echo(f"[{time.monotonic() - began:3.0f} s] Every claim that was judged held.")


if __name__ == "__main__":
    main(prog_name="python -m soak")
