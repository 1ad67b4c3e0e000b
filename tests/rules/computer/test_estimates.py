"""The computer's arrays, held to the rules that they stand in for."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from service.errors import Invalid
from service.operations.play.local_games import LocalGame
from service.rules.combat.shot import Combatant, aim
from service.rules.combat.units import Profile
from service.rules.computer.harms import Harms, harm
from service.rules.computer.marches import Marches
from service.rules.computer.survey import Places, Survey
from service.rules.computer.work import Work
from service.rules.game.pieces import Area
from service.rules.hexes import Hex
from service.rules.movement import may_stand, step_cost
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.rules.computer.test_player import odd_games
from tests.support.crowds import crowd


def surveyed(request):
    try:
        game = LocalGame.start(request)
    except Invalid:
        assume(False)
    survey = Survey(Sight(game.rules.board, Hexside.DEFENDER))
    return game, survey, Places(survey, [hex for hex, _ in survey.board.map.hexes()])


@settings(max_examples=30)
@given(odd_games(), st.data())
def test_each_harm_is_that_of_the_shot_itself(request, data):
    game, survey, places = surveyed(request)
    ruleset, count = game.rules.ruleset, len(places.hexes)
    typed = st.sampled_from(list(ruleset.unit_types.values()))
    types = st.lists(
        st.builds(replace, typed, height=st.integers(1, 3), indirect=st.booleans()),
        min_size=2,
        max_size=2,
    )
    firers, targets = ((data.draw(types) * count)[:count] for _ in range(2))
    starts, ends = (Places(survey, places.hexes, each) for each in (firers, targets))
    lines = survey.lines(starts, ends, Work())
    assert (lines.back().totals == survey.lines(ends, starts, Work()).totals).all()
    found = Harms(ruleset).along(lines, lines.distances, Work(), spotted=True)
    for a in range(0, count, 5):
        for b in range(count):
            one, other = Combatant(places.hexes[a], firers[a]), Combatant(ends.hexes[b], targets[b])
            heights = firers[a].height, targets[b].height
            line = survey.sight.line(one.hex, other.hex, 0, *heights, targets[b].unit_class)
            shot = aim(survey.sight, ruleset, one, other, line.total, spotted=True)
            assert found[a, b] == max(0, harm(shot))


def moves_by_the_rules(board, goal, unit):
    """For each hex that has a way. None if no step enters the goal."""
    around = list(filter(board.at, board.layout.neighbors(goal)))
    if not any(step_cost(board, hex, goal, unit.unit_class) for hex in around):
        return None
    costs, waiting = {goal: 0}, [goal]
    for here in waiting:
        for hex in filter(board.at, board.layout.neighbors(here)):
            if price := step_cost(board, hex, here, unit.unit_class):
                total = costs[here] + min(price, unit.move)
                if total < costs.get(hex, np.inf):
                    costs[hex] = total
                    waiting.append(hex)
    return {hex: cost / unit.move for hex, cost in costs.items()}


@settings(max_examples=40)
@given(odd_games(), st.sampled_from(["hover", "grav"]), st.integers(1, 12), st.data())
def test_a_march_takes_the_cheapest_way(request, unit_class, move, data):
    _, survey, places = surveyed(request)
    goal, unit = data.draw(st.sampled_from(places.hexes)), Profile(unit_class=unit_class, move=move)
    found = Marches(survey).moves(goal, unit, places, Work())
    expected = moves_by_the_rules(survey.board, goal, unit)
    assume(expected)
    assert found.tolist() == [expected.get(hex, np.inf) for hex in places.hexes]


@pytest.mark.parametrize("reach", [3, 15])
def test_on_a_large_map_a_short_march_is_the_same_and_is_less_work(reach):
    _, survey, everywhere = surveyed(crowd(1, 1, side=100))
    goal, unit, little, much = Hex(50, 50), Profile(unit_class="grav", move=5), Work(), Work()
    near = [hex for hex in everywhere.hexes if survey.board.layout.distance(goal, hex) <= reach]
    found = Marches(survey).moves(goal, unit, Places(survey, near), little)
    expected = moves_by_the_rules(survey.board, goal, unit)
    assert found.tolist() == [expected[hex] for hex in near]
    Marches(survey).moves(goal, unit, everywhere, much)
    assert little.ticks < much.ticks - 5000


def test_one_search_serves_a_class_at_every_move_that_pays_for_any_step():
    _, survey, places = surveyed(crowd(1, 1, side=100))
    marches, one, all = Marches(survey), Work(), Work()
    dearest = max(terrain.move for terrain in survey.terrains)
    marches.moves(Hex(0, 0), Profile(unit_class="grav", move=dearest), places, one)
    for move in range(dearest, 100):
        marches.moves(Hex(0, 0), Profile(unit_class="grav", move=move), places, all)
    assert all.ticks == one.ticks > 0


@settings(max_examples=40)
@given(odd_games(), st.data())
def test_it_deploys_only_where_the_rules_let_it(request, data):
    _, survey, places = surveyed(request)
    board, some = survey.board, st.lists(st.sampled_from(places.hexes), max_size=3)
    corners = data.draw(st.sampled_from([None, (board.map.origin, max(places.hexes))]))
    area, closed = Area(corners, tuple(data.draw(some))), data.draw(some)
    cells = survey.passable(survey.open_cells(area, closed, Work()), "hover", Work())
    allowed = [x for x in area.on(board) if x not in closed and may_stand(board[x], "hover")]
    assert survey.hexes(cells) == allowed
