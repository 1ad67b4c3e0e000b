"""The worker: how soon the computer answers, and what a second worker adds."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle

from click import ClickException

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, rounded, timed
from benchmarks.games import Drill
from benchmarks.mirrored import mirrored
from benchmarks.servers import Server

_UNITS = 4
_SAMPLES = 10  # turns in a round
_CHARTS = "DFHMT"
_LONGEST_THOUGHT_S = 0.05


def computer_turn(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as server:
        drill, turns = Drill(server, 2 * _UNITS), _turns(server)
        next(turns)

        def figure(when: str) -> Figure:
            turn, move = interleaved(
                effort.rounds * _SAMPLES, partial(next, turns), timed(drill.command)
            )
            return Figure(
                f"From `end_turn` to the end of the computer's {_UNITS}-unit turn{when}",
                Target(40, "x"),
                turn / move,
                ms(turn),
                f"{ms(move)}, a 5-hex move in a game of that size",
            )

        yield figure("")
        url = _simulate(server, 10_000)
        while not _progress(server, url)["played"]:
            pass
        busy = figure(", while a simulation runs")
        if server.ask(url)["status"] != "running":
            raise ClickException("The simulation ended before the turns did.")
        yield busy


def two_workers(effort: Effort) -> Iterator[Figure]:
    games = 40 * effort.rounds
    with ExitStack() as stack:
        hosts = [stack.enter_context(servers.gravline(workers=n)) for n in (1, 2)]
        jobs = [partial(_play_out, host, games) for host in hosts]
        for job in jobs:
            job()  # which starts their processes
        one, two = interleaved(min(effort.rounds, 3), *map(timed, jobs))
    yield Figure(
        "A simulation on two workers of one process each",
        Target(1.7, "x", at_least=True),
        one / two,
        f"{rounded(games / two)} games/s",
        f"{rounded(games / one)} games/s, on one",
    )


def _turns(server: Server) -> Iterator[float]:
    """The seconds that a client waits for each. Red never fires, so blue keeps its units."""
    thought = random.Random(0)
    for number, chart in zip(count(), cycle(_CHARTS)):
        body = mirrored(f"live-{number}", chart, units=_UNITS) | {"seed": str(number)}
        body["sides"][1]["computer"] = "veteran"
        for unit in body["units"][:_UNITS]:
            unit["reaction"] = "hold"
        game = server.ask("/v1/games", body)
        url = f"/v1/games/{game['id']}"
        while server.ask(url)["status"] == "playing":
            time.sleep(
                thought.uniform(0, _LONGEST_THOUGHT_S)
            )  # out of step with the worker's looks
            yield timed(partial(_end_turn_and_wait, server, url))()


def _end_turn_and_wait(server: Server, url: str) -> None:
    version = server.ask(f"{url}/commands?side=red", {"type": "end_turn"})["version"]
    while events := server.ask(f"{url}/events?side=red&wait=25&after={version}")["events"]:
        if {"turn_started", "game_ended"} & {event["type"] for event in events}:
            return
        version = events[-1]["seq"]
    raise ClickException("The computer did not play.")


def _simulate(server: Server, games: int) -> str:
    body = {"scenario": mirrored("simulated", "T"), "games": games, "seed": "bench"}
    return f"/v1/simulations/{server.ask('/v1/simulations', body)['id']}"


def _progress(server: Server, url: str) -> dict:
    answer = server.ask(f"{url}?wait=2")
    if answer["status"] == "failed":
        raise ClickException(f"A simulation failed: {answer['text']}")
    return answer


def _play_out(server: Server, games: int) -> None:
    url = _simulate(server, games)
    while _progress(server, url)["status"] != "finished":
        pass
