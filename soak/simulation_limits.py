"""The limits of simulations. Each one that is taken is cancelled, so that few games are played."""

from collections.abc import Iterator

from service import limits
from soak.nodes import Request, send
from tests.support.servers import Server


def _simulation(games: int = 1, charts: int = 1, units: int = 2, turns: int = 1) -> Request:
    """On so small a map, and with under 20 units, a game's work is its units times its turns."""
    forces = [
        {"id": f"u{n}", "side": ("red", "blue")[n % 2], "type": "zeta5", "hex": f"{n},0"}
        for n in range(units)
    ]
    scenario = {
        "map": {"rows": [" ".join(["yellow"] * 20)]},
        "chart": "T",
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": forces,
        "turn_limit": turns,
    }
    body = {"scenario": scenario, "games": games, "charts": ["T"] * charts}
    return Request("/v1/simulations", body)


LONG = _simulation(limits.SIMULATED_GAMES, turns=4)

# The requests that are taken, the next one, and its status.
SIMULATIONS: dict[str, tuple[list[Request], Request, int]] = {
    "SIMULATED_GAMES": ([LONG], _simulation(limits.SIMULATED_GAMES + 1), 422),
    "SIMULATED_CHARTS": (
        [_simulation(charts=limits.SIMULATED_CHARTS)],
        _simulation(charts=limits.SIMULATED_CHARTS + 1),
        422,
    ),
    "SIMULATED_GAME_WORK": (
        [_simulation(units=12, turns=1000)],
        _simulation(units=11, turns=1091),  # 12,001
        422,
    ),
    "UNFINISHED_SIMULATIONS": ([LONG] * limits.UNFINISHED_SIMULATIONS, LONG, 409),
}


def cancel_all(node: Server, key: str) -> Iterator[str]:
    for item in send(node, key, Request(f"/v1/simulations?limit={limits.PAGE}")).json["items"]:
        answer = send(node, key, Request(f"/v1/simulations/{item['id']}", method="DELETE"))
        if answer.status != 204:
            yield f"Cancelling a simulation: {answer}"
