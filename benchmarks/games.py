"""Strict games on `demo`, over HTTP."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from click import ClickException

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, per_s, timed
from benchmarks.load import CONNECTIONS, echoed, rate
from benchmarks.servers import Request, Server
from service import limits
from service.formats.documents.built_ins import built_ins
from service.formats.documents.maps import MAP
from service.json_values import Json
from service.rules.hexes import Hex

_UNITS = 100
_STEPS = 5
_FEW = 100  # events or games, in a baseline
_SAMPLES = 20  # requests of each kind in a round
_FLAT = Target(1.2, "x")


class Drill:
    """A game in which each unit goes five hexes toward the enemy, then back on its next turn.

    Enemies weigh a reaction after each hex, but wait for a sure hit. So no unit is ever lost,
    and the same commands stay legal for as long as they are needed.
    """

    def __init__(self, server: Server, units: int = _UNITS, external_id: str = "drill") -> None:
        self.server = server
        self._tracks = {side: _tracks(side, units // 2) for side in ("red", "blue")}
        order = {"reaction": "auto", "min_percent": 100}
        body = {
            "map": "demo",
            "chart": "T",
            "external_id": external_id,
            "turn_limit": 999,
            "sides": [{"id": side} for side in self._tracks],
            "units": [
                {"id": id, "side": side, "hex": track[0], "type": "zeta5", "move": limits.VALUE}
                | order
                for side, tracks in self._tracks.items()
                for id, track in tracks.items()
            ],
        }
        self.url = f"/v1/games/{server.ask('/v1/games', body)['id']}"
        self._script = self.script()
        self.next_command = 0

    def script(self) -> list[Request]:
        """Two game turns, which leave every unit where it began."""
        script = []
        for way in (1, -1):
            for side, tracks in self._tracks.items():
                moves: list[Json] = [
                    {"type": "move", "unit": id, "path": track[::way][1:]}
                    for id, track in tracks.items()
                ]
                url = f"{self.url}/commands?side={side}"
                script += [Request(url, command) for command in [*moves, {"type": "end_turn"}]]
        return script

    def command(self) -> None:
        self.server.fetch(*self._script[self.next_command])
        self.next_command = (self.next_command + 1) % len(self._script)

    def view(self) -> None:
        self.server.fetch(f"{self.url}?side=red")

    def events(self) -> int:
        return int(self.server.ask(self.url)["version"])

    def play_to(self, events: int) -> None:
        while self.events() < events:
            self.command()


def move_rate(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as gravline, servers.echo() as echo:

        def new_games() -> list[list[Request]]:
            return [Drill(gravline).script() for _ in range(CONNECTIONS)]

        Drill(gravline).command()
        baseline, moves = interleaved(
            effort.rounds,
            partial(rate, echo, echoed(new_games()), effort.load_s),
            lambda: rate(gravline, new_games(), effort.load_s),
        )
    yield Figure(
        f"A {_STEPS}-hex move in a {_UNITS}-unit game on `demo`",
        Target(0.18, "x", at_least=True),
        moves / baseline,
        per_s(moves),
        f"{per_s(baseline)}, echo",
    )


def long_game(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as server:
        old, young = Drill(server), Drill(server)
        old.play_to(effort.events)
        young.play_to(_FEW)
        while old.next_command != young.next_command:  # so that both make the very same moves
            old.command()
        for kind, job in (("view", Drill.view), ("command", Drill.command)):
            late, early = interleaved(
                effort.rounds * _SAMPLES, timed(partial(job, old)), timed(partial(job, young))
            )
            yield Figure(
                f"A {kind} from event {effort.events:,}, against event {_FEW}",
                _FLAT,
                late / early,
                f"{ms(late)}, by event {old.events():,}",
                f"{ms(early)}, by event {young.events():,}",
            )


def many_games(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as full, servers.gravline() as light:
        visits = [_visits(full, effort.games), _visits(light, _FEW)]
        many, few = interleaved(
            effort.rounds * _SAMPLES, *(timed(partial(next, each)) for each in visits)
        )
    yield Figure(
        f"Find a game, view it and move, among {effort.games:,} games",
        _FLAT,
        many / few,
        ms(many),
        f"{ms(few)}, among {_FEW}",
    )


def _visits(server: Server, games: int) -> Iterator[None]:
    """Store the games. Each step is then what a bot does for one line of chat."""
    with ThreadPoolExecutor(2) as clients:
        drills = list(clients.map(lambda n: Drill(server, 4, f"channel-{n}"), range(games)))

    def visit(n: int) -> None:
        if not server.ask(f"/v1/games?external_id=channel-{n}")["items"]:
            raise ClickException(f"Game {n} of {games} is not listed.")
        drills[n].view()
        drills[n].command()

    return map(visit, cycle(range(0, games, games // _FEW)))


def _tracks(side: str, units: int) -> dict[str, list[str]]:
    """Each unit's hexes, along a row of the side's own half. At most two units share any."""
    demo = built_ins(MAP)["demo"].value
    tracks = {}
    for n in range(units):
        rank, row = divmod(n, demo.height)
        cols = [rank * (_STEPS // 2 + 1) + step for step in range(_STEPS + 1)]
        cols = cols if side == "red" else [demo.width - 1 - col for col in cols]
        tracks[f"{side}-{n}"] = [str(Hex(col, row)) for col in cols]
    return tracks
