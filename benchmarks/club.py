"""A player's inbox, and replays, over HTTP."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from click import ClickException

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, timed
from benchmarks.games import Drill
from benchmarks.servers import Server

_FEW = 100  # games, in the baseline
_OWN = 10  # of them, the player's
_SAMPLES = 20  # requests of each kind in a round


def inbox(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as full, servers.gravline() as light:
        players = _club(full, effort.games), _club(light, _FEW)
        many, few = interleaved(
            effort.rounds * _SAMPLES, *(timed(partial(x.fetch, "/v1/inbox")) for x in players)
        )
    yield Figure(
        f"An inbox of {_OWN} games, among {effort.games:,}",
        Target(1.2, "x"),
        many / few,
        ms(many),
        f"{ms(few)}, among {_FEW}",
    )


def _club(server: Server, games: int) -> Server:
    """Stores open games, all with players. Returns a client for one who plays a few of them."""
    ada, *_ = (server.ask("/v1/players", {"id": id})["token"] for id in ("ada", "bo", "cy"))
    for n in range(games):
        red = "cy" if n % (games // _OWN) else "ada"
        sides = [{"id": "red", "player": red}, {"id": "blue", "player": "bo"}]
        server.fetch("/v1/games", {"map": {"rows": ["yellow"]}, "chart": "T", "sides": sides})
    player = replace(server, key=ada)
    if len(player.ask("/v1/inbox")["items"]) != _OWN:
        raise ClickException("The inbox does not hold the player's games.")
    return player


def replay(effort: Effort) -> Iterator[Figure]:
    for units in 12, 100:
        with servers.gravline() as server:
            drill = Drill(server, units)
            drill.play_to(effort.events)
            moment, view = interleaved(
                effort.rounds * _SAMPLES, timed(partial(next, _moments(drill))), timed(drill.view)
            )
        yield Figure(
            f"A random moment in a {units}-unit game of {effort.events:,} events",
            Target(5, "x"),
            moment / view,
            ms(moment),
            f"{ms(view)}, its view",
        )


def _moments(drill: Drill) -> Iterator[bytes]:
    url, dice = f"{drill.url}?side=red", Random(1)
    version = drill.server.ask(url)["version"]
    while True:
        yield drill.server.fetch(f"{url}&at={dice.randint(1, version)}")
