"""`gravline simulate`."""

import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import msgspec

from service import limits
from service.errors import Invalid, TooLarge
from service.formats.pictures.raster import png
from service.formats.schema import load, read_json
from service.formats.simulations import NewSimulationSchema
from service.json_values import Json
from service.operations.play.local_games import BuiltIns
from service.operations.simulations.plans import (
    Planned,
    added,
    batch_size,
    kept_simulator,
    planned,
    report,
)
from service.rules.simulation.tally import Tally


@click.command()
@click.argument("scenario", metavar="SCENARIO_ID_OR_FILE")
@click.option(
    "--games", type=click.IntRange(1, limits.SIMULATED_GAMES), help="On each chart [100]."
)
@click.option("--chart", "charts", multiple=True, help="An id or a file. Give it once for each.")
@click.option("--seed", help="The same seed gives the same results, here and on a server.")
@click.option("--json", "as_json", is_flag=True, help="Print all the results, as the API has them.")
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw them: a .png or .svg."
)
def simulate(
    scenario: str,
    games: int | None,
    charts: tuple[str, ...],
    seed: str | None,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Have the computer play a scenario many times, on all cores. It needs no server."""
    if plot and (plot.suffix.lower() not in (".png", ".svg") or not plot.parent.is_dir()):
        raise click.BadParameter(
            "Name a .png or .svg in a folder that exists.", param_hint="--plot"
        )
    request = {"scenario": _id_or_file(scenario), "charts": list(map(_id_or_file, charts))}
    try:
        request = load(NewSimulationSchema(), request | {"games": games, "seed": seed})
        simulation = planned(BuiltIns(), request)
    except Invalid as refusal:
        faults = [f"{pointer}: {detail}" for pointer, detail in refusal.faults]
        raise click.ClickException("\n".join(faults) or refusal.detail) from None
    lineup, tallies = simulation.lineup, _play(simulation)
    answer = {"status": "finished"} | report(lineup, tallies)
    words = f"{answer['text']}\nSeed: {lineup.seed}. Player version: {lineup.player_version}."
    click.echo(msgspec.json.format(msgspec.json.encode(answer)) if as_json else words)
    if plot:
        svg = kept_simulator(simulation.plan, lineup.seed).picture(lineup, tallies)
        with click.File("wb", lazy=False)(plot) as file:
            file.write(png(svg) if plot.suffix.lower() == ".png" else svg.encode())


def _id_or_file(name: str) -> str | Json:
    if not (Path(name).is_file() or Path(name).suffix):  # no id has a dot
        return name
    with click.File("rb")(name) as file:
        data = file.read(limits.BODY_BYTES + 1)
    if len(data) > limits.BODY_BYTES:
        raise TooLarge(f"{name} is over {limits.BODY_BYTES // 2**20} MB.")
    document: Json = read_json(data)
    return document


def _play(simulation: Planned) -> list[Tally]:
    lineup, size = simulation.lineup, batch_size(simulation.game_work)
    tallies, places = [Tally() for _ in lineup.worlds], range(lineup.total)
    batches = [places[first : first + size] for first in places[::size]]
    # Ctrl-C is left to this process, which then drops the batches that have not begun.
    pool = ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        with click.progressbar(length=lineup.total, label="Playing", file=sys.stderr) as bar:
            for more in pool.map(partial(_batch, simulation.plan, lineup.seed), batches):
                tallies = added(tallies, more)
                bar.update(sum(tally.games for tally in more))
    finally:
        pool.shutdown(cancel_futures=True)
    return tallies


def _batch(plan: bytes, seed: str, places: range) -> list[Tally]:
    return kept_simulator(plan, seed).batch(places)
