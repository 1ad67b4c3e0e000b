"""networkx is the oracle, on a graph built from the chart's JSON and the hexes' centers."""

import math
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest

from service.formats.documents.charts import CHART
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP, map_json
from service.rules.hexes import Hex, Layout
from service.rules.movement import journey, reachable
from service.rules.terrain import Board

ROWS = {
    "yellow": {"move": 2},
    "orange": {"move": 3, "move_by_class": {"foot": 1}},
    "blue": {"impassable": True},
    "green": {"move": 4, "impassable_to": ["tank"]},
    "brown": {"move": 7},
    "red-brown": {"move": 1, "road": True, "move_by_class": {"foot": 2}},
    "rail": {"move": 1, "road": True, "impassable_to": ["foot"]},
    "city": {"move": 3},
}
DOCUMENT = {"terrain": [{"keys": [key], "detect": 0} | row for key, row in ROWS.items()]}


def costs(keys, unit_class, road):
    rows = [ROWS[key] for key in keys if ROWS[key].get("road", False) == road]
    return [
        math.inf
        if row.get("impassable") or unit_class in row.get("impassable_to", ())
        else row.get("move_by_class", {}).get(unit_class, row.get("move", 1))
        for row in rows
    ]


def graph_of(map, unit_class):
    graph, keys = nx.DiGraph(), dict(map.hexes())
    graph.add_nodes_from(keys)
    for pair in combinations(keys, 2):
        if math.dist(*(map.layout.point(hex) for hex in pair)) < 1.8:
            for a, b in pair, pair[::-1]:
                roads = [min(costs(keys[x], unit_class, True), default=math.inf) for x in (a, b)]
                cost = roads[1] if max(roads) < math.inf else max(costs(keys[b], unit_class, False))
                if cost < math.inf:
                    graph.add_edge(a, b, weight=cost)
    return graph


@pytest.mark.parametrize("unit_class", ["tank", "foot"])
@pytest.mark.parametrize("layout", Layout)
def test_movement_equals_the_shortest_paths(layout, unit_class):
    dice = random.Random(f"{layout} {unit_class}")
    document = map_json(generate_map(str(layout), 16, 13, layout))
    extras = ["", "", "", "+red-brown", "+rail"]
    document["rows"] = [
        " ".join("." if dice.random() < 0.04 else x + dice.choice(extras) for x in row.split())
        for row in document["rows"]
    ]
    map = MAP.read(document | {"origin": "-3,5"}).value
    board, whole = Board(map, CHART.read(DOCUMENT).value), graph_of(map, unit_class)
    outcomes = set()
    for _ in range(40):
        start, goal, *enemies = dice.sample(list(whole), 12)
        move, graph = dice.randint(1, 9), whole.subgraph(whole.nodes - enemies)
        cheapest = nx.single_source_dijkstra_path_length(graph, start)
        one_step = {hex: edge["weight"] for hex, edge in graph[start].items()}
        expected = one_step | {hex: n for hex, n in cheapest.items() if 0 < n <= move}
        found = reachable(board, start, unit_class, move, frozenset(enemies))
        assert {hex: reach.cost for hex, reach in found.items()} == expected

        way = journey(board, start, goal, unit_class, move, frozenset(enemies))
        outcomes.add(way and min(way.turns, 2))
        assert (way and way.cost) == (cheapest | expected).get(goal)
        if way:
            steps = [graph.edges[step]["weight"] for step in pairwise([start, *way.path])]
            assert (sum(steps), way.path[-1]) == (way.cost, goal)
    assert outcomes >= {None, 2}


@pytest.mark.parametrize(
    ("row", "move", "cost", "turns"),
    [
        ("yellow yellow yellow yellow", 6, 6, 1),
        ("yellow yellow yellow yellow", 5, 6, 2),
        ("yellow brown brown yellow", 4, 16, 3),  # one hex a turn is always allowed
        ("yellow+rail blue+rail blue+rail brown+rail", 2, 3, 2),
        ("yellow+rail rail", 9, 1, 1),
        ("yellow rail", 9, 2, 1),  # off the line, a hex with only a road is open ground
    ],
)
def test_turns_count_the_moves_along_the_way(row, move, cost, turns):
    board = Board(MAP.read({"rows": [row]}).value, CHART.read(DOCUMENT).value)
    way = journey(board, Hex(0, 0), board.map.last, "tank", move, frozenset())
    assert (way.cost, way.turns) == (cost, turns)
