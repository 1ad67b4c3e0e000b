"""What steps cost and what bars them, as players read it."""

from collections.abc import Sequence
from itertools import pairwise

from service.json_values import Json
from service.rules.chat import counted, plain
from service.rules.hexes import Hex
from service.rules.movement import extra_costs, step_parts
from service.rules.terrain import Board


def steps_json(board: Board, start: Hex, path: Sequence[Hex], unit_class: str) -> list[Json]:
    """Of a path that can be taken."""
    steps = []
    for left, entered in pairwise([start, *path]):
        terrain, edge, climb = (x or 0 for x in step_parts(board, left, entered, unit_class))
        parts = {"terrain": terrain, "edge": edge, "climb": climb}
        steps.append({"hex": entered.json(), "cost": terrain + edge + climb} | parts)
    return steps


def way_text(board: Board, start: Hex, path: Sequence[Hex], unit_class: str) -> str:
    """A sentence, after a space, on what the edges and climbs of a path cost. Empty if nothing."""
    told = extras_text(*extra_costs(board, start, path, unit_class))
    return told and f" That includes {told}."


def extras_text(climbing: int | None, edges: int | None) -> str:
    costs = {"climbing": climbing, "crossing edges": edges}
    return " and ".join(f"{cost} for {what}" for what, cost in costs.items() if cost)


def why_barred(board: Board, left: Hex, entered: Hex, unit_class: str) -> str:
    """A sentence, for a step that has no cost."""
    _, toll, climb = step_parts(board, left, entered, unit_class)
    if toll is None and (edge := board.edge(left, entered)):
        words = plain("+".join(edge.keys))
        return f"The {words} between {left} and {entered} is impassable to {plain(unit_class)}."
    if climb is None:
        rise = board.map.level(entered) - board.map.level(left)
        slope = f"{counted(abs(rise), 'level')} {'up' if rise > 0 else 'down'}"
        return f"From {left} to {entered} is {slope}, and the most is {board.chart.climb.most}."
    return f"Hex {entered} can be entered only along a road."
