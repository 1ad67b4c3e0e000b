"""networkx is the oracle, on a graph built from the chart's JSON and the hexes' centers."""

import math
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest

from service.formats.documents.charts import CHART
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP, map_json
from service.rules.game.pieces import Conditions
from service.rules.game.planet import weather
from service.rules.hexes import Hex, Layout
from service.rules.movement import (
    journey,
    path_to,
    reachable,
    step_cost,
    step_table,
    zones_of_control,
)
from service.rules.movement_wording import steps_json, way_text, why_barred
from service.rules.terrain import Board
from tests.support.boards import HILL_ROWS, hill_chart, hill_map, under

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


def costs(keys, unit_class, road, chart=ROWS):
    rows = [chart[key] for key in keys if chart[key].get("road", False) == road]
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


def hill_step(map, climb, a, b, unit_class):
    def of(keys, road):
        return costs(keys, unit_class, road, HILL_ROWS)

    side = map.edges.get((a, b)) or map.edges.get((b, a), ())
    if (bridge := min(of(side, True), default=math.inf)) < math.inf:
        return bridge
    roads = [min(of(map.keys_at(x), True), default=math.inf) for x in (a, b)]
    entering = roads[1] if max(roads) < math.inf else max([1, *of(map.keys_at(b), False)])
    rise = map.level(b) - map.level(a)
    if abs(rise) > climb.get("most", math.inf):
        return math.inf
    slope = max(rise, 0) * climb.get("up", 1) + max(-rise, 0) * climb.get("down", 0)
    return entering + max(of(side, False), default=0) + slope


@pytest.mark.parametrize("unit_class", ["tank", "foot"])
@pytest.mark.parametrize(
    ("layout", "climb", "rain"),
    [("odd-r", {}, 0), ("even-q", {"up": 2, "down": 1, "most": 2}, 0), ("odd-q", {"most": 1}, 2)],
)
def test_steps_and_moves_over_hills_and_edges(layout, climb, rain, unit_class):
    dice = random.Random(f"{layout} {unit_class}")
    board = under(hill_map(dice, 9, 8, layout), hill_chart(climb=climb))
    if rain:
        board = weather.under(board, Conditions(("rain",), cost=rain))
    map, whole = board.map, nx.DiGraph()
    table, neighbors = step_table(board, unit_class), map.neighbor_cells()
    for a, _ in map.hexes():
        whole.add_node(a)
        for n, b in enumerate(map.layout.neighbors(a)):
            cost, (cell,) = None, map.cells([a])
            if map.keys_at(b):
                if (price := hill_step(map, climb, a, b, unit_class) + rain) < math.inf:
                    whole.add_edge(a, b, weight=(cost := price))
                assert step_cost(board, a, b, unit_class) == cost
                assert [neighbors[cell, n]] == map.cells([b])
            assert table[cell, n] == (cost or 0)
    assert (table > 0).sum() == whole.number_of_edges()

    for _ in range(20):
        start, *others = dice.sample(list(whole), 16)
        stops, crowded = frozenset(others[:8]), frozenset(others[6:])
        move, graph = dice.randint(1, 12), whole.copy()
        graph.remove_edges_from(list(whole.out_edges(stops)))
        cheapest = nx.single_source_dijkstra_path_length(graph, start)
        one_step = {hex: edge["weight"] for hex, edge in graph[start].items()}
        expected = one_step | {hex: n for hex, n in cheapest.items() if 0 < n <= move}
        found = reachable(board, start, unit_class, move, frozenset(), stops, crowded)
        assert found.keys() == expected.keys() - crowded
        for hex, reach in found.items():
            path = [start, *path_to(hex, found)]
            assert nx.path_weight(graph, path, "weight") == reach.cost == expected[hex]


def strip(*edges, levels="0 0 0 0 0", **chart):
    given = [{"between": [f"{n},0", f"{n + 1},0"], "terrain": x} for n, x in enumerate(edges) if x]
    return under({"rows": ["field " * 5], "levels": [levels], "edges": given}, hill_chart(**chart))


def along(*cols):
    return frozenset(Hex(col, 0) for col in cols)


@pytest.mark.parametrize(
    ("move", "stops", "crowded", "turns"),
    [
        (4, (), (1, 2), 1),
        (4, (0, 2), (), 2),  # a unit may leave the zone in which it starts
        (2, (), (2,), 3),
        (2, (), (1, 2), None),
        (4, (2,), (2,), None),
        (4, (), (4,), None),
    ],
)
def test_a_journeys_moves_end_in_zones_and_never_in_crowds(move, stops, crowded, turns):
    way = journey(
        strip(), Hex(0, 0), Hex(4, 0), "tank", move, along(), along(*stops), along(*crowded)
    )
    assert (way and way.turns) == turns
    assert not way or way.path == sorted(along(1, 2, 3, 4))


def test_a_zone_of_control_crosses_a_bridge_but_no_impassable_edge():
    board = strip("", "wall", "wall+rail")
    assert zones_of_control(board, [Hex(2, 0)], "tank") == along(3)
    assert zones_of_control(board, [Hex(2, 0), Hex(0, 0)], "foot") == along(1)


def test_steps_explain_their_cost():
    board, path = strip("river", "river+road", levels="0 2 5 4 4"), sorted(along(1, 2, 3))
    steps = steps_json(board, Hex(0, 0), path, "tank")
    parts = [(x["terrain"], x["edge"], x["climb"], x["cost"]) for x in steps]
    assert parts == [(1, 2, 2, 5), (0, 1, 0, 1), (1, 0, 0, 1)]
    text = " That includes 2 for climbing and 2 for crossing edges."
    assert way_text(board, Hex(0, 0), path, "tank") == text


def test_a_barred_step_says_why():
    board = strip("wall", levels="0 0 3 3 3", climb={"most": 2})
    assert why_barred(board, Hex(0, 0), Hex(1, 0), "tank").startswith(
        "The wall between 0,0 and 1,0"
    )
    assert why_barred(board, Hex(2, 0), Hex(1, 0), "tank").endswith(
        "3 levels down, and the most is 2."
    )
