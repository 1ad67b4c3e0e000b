"""What each hex is worth to a unit: the fire on the way, the shot there, and the clock."""

from typing import NamedTuple

import numpy as np

from service.rules.computer.exchanges import exchanges
from service.rules.computer.goals import Goal
from service.rules.computer.intelligence import Clock, Intelligence
from service.rules.computer.routes import Routes
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts, Numbers, Places
from service.rules.game.pieces import Unit

_NO_WAY = 99  # a longer march counts as this many moves
_DELAY = 0.15  # the share of a long march that is lost to moves not used in full
_UNOPPOSED = 2  # replaces a style's `deadline` until an enemy has been seen
_GEYSER = 0.08  # about the chance of being lost to one in a turn


class Fire(NamedTuple):
    """For each hex, in units destroyed."""

    on_the_way: Numbers  # the chance of not getting there
    next_turn: Numbers  # the chance of being lost there
    shot: Numbers  # its best, from there
    watch: Numbers  # what a kept shot would do from there


class Ground(NamedTuple):
    worth: Numbers  # of each place, apart from fire
    moves: Numbers  # from each to the goal
    pull: float  # the cost of one of those moves


class Weights(NamedTuple):
    worth: Numbers
    fire: Fire


def stake(style: Style, clock: Clock, objectives: bool) -> float:
    """Near the end, objectives decide the game and survivors only break a tie, so risk more."""
    return float(style.own_unit * (1 - 0.5 * 0.6**clock.turns_left * objectives))


def weigh(unit: Unit, routes: Routes, goal: Goal, known: Intelligence, style: Style) -> Weights:
    places, clock = Places(known.survey, routes.hexes, [unit.profile]), known.clock
    fire = fire_at(places, routes.before, known, style)
    own = stake(style, clock, bool(goal.objective))
    if goal.objective and not (clock.turns_left or known.view.claimed):
        own = 0  # with no objective at the end, its life would save nothing
    danger = fire.next_turn * (not clock.has_last_word)
    kept = (
        style.overwatch * fire.watch * (known.harms.ruleset.reactions and not clock.has_last_word)
    )
    there, moves, pull = ground_worth(unit, places, routes.before, danger, goal, known, style)
    there += np.maximum(fire.shot, kept) * unit.loaded
    there += style.ambush * fire.watch * (clock.turns_left > 0) - own * danger
    for friend in known.friends:
        if friend.id != unit.id and friend.hex in routes.hexes:
            there[routes.hexes.index(friend.hex)] -= style.stacking
    return Weights((1 - fire.on_the_way) * there - own * fire.on_the_way - pull * moves, fire)


def ground_worth(
    unit: Unit,
    places: Places,
    before: Counts,
    danger: Numbers,
    goal: Goal,
    known: Intelligence,
    style: Style,
) -> Ground:
    known.work.add(300 + 3 * len(before) + len(known.friends) * (200 + len(before)) // 400)
    there = style.cover * 1.0 * places.defense
    if known.view.sky and known.view.sky.geysers and known.clock.turns_left:
        on_one = np.isin(places.cells, known.survey.board.map.cells(known.view.sky.geysers))
        there -= stake(style, known.clock, bool(goal.objective)) * _GEYSER * on_one
    plugs = known.plugs(unit) - {goal.hex}
    moves = known.marches.moves(goal.hex, unit.profile, places, known.work, plugs)
    if known.forecast is not known.marches:  # the next move is made in other weather
        then = known.forecast.moves(goal.hex, unit.profile, places, known.work, plugs)
        with np.errstate(invalid="ignore", divide="ignore"):
            moves = np.where((then > 1) & np.isfinite(then), 1 + moves * (1 - 1 / then), then)
    if moves[0] == np.inf and np.isinf(moves).all():  # get as near as the ground allows
        moves = places.distances(known.survey.place(goal.hex))[:, 0] / (unit.profile.move or 1)
    moves = np.minimum(moves, _NO_WAY)
    there += _objectives(unit, places, before, moves, danger, goal, known, style)
    pull = style.pull + style.haste * known.survey.murk**2 if goal.objective else style.hunt
    pull += style.touring * (1 - known.manning) * bool(goal.objective)
    return Ground(there, moves, pull)


def fire_at(places: Places, before: Counts, known: Intelligence, style: Style) -> Fire:
    """For the places of one unit, the first being where it stands."""
    here, count = places.hexes[0], len(before)
    wary = style.hidden_danger or style.moving_danger or style.overwatch
    enemies, posts = known.enemies_near(here), known.posts_near(here) if wary else []
    profiles = [each.profile for each in enemies] + [post.profile for post in posts]
    if not profiles:
        return Fire(*np.zeros((4, count)))
    hexes = [each.at for each in enemies] + [post.hex for post in posts]
    known.work.add(200 + 3 * len(hexes) + len(hexes) * count // 25)
    spotted = known.spotted(enemies, len(posts))
    now, later = exchanges(known, Places(known.survey, hexes, profiles), places, spotted)

    # For each enemy or post: the weights of its reaction, of its next shot, and of a shot at it.
    weights = []
    for enemy in enemies:
        able = enemy.status == "active"
        loaded = able and enemy.id not in known.view.spent
        weights += [style.loaded * loaded, style.seen_danger * able, 0.3 * able]
    for post in posts:
        hidden = post.hidden * style.hidden_danger
        next_shot = style.seen_danger * hidden + style.moving_danger * post.coming
        weights += [style.loaded * hidden, next_shot, hidden + post.coming]
    reacts, fires, shows = np.array(weights).reshape(-1, 3, 1).swapaxes(0, 1)
    threats, on_the_way = later.theirs, np.zeros(count)
    if known.harms.ruleset.reactions:
        on_the_way = _any(reacts * worst_on_the_way(now.theirs * now.seen, before))
    else:  # nothing stops an enemy from moving to its best shot first
        rows = {each.id: n for n, each in enumerate(enemies)}
        for n, post in enumerate(posts, len(enemies)):
            if post.enemy:
                row = rows[post.enemy]
                threats[row] = np.maximum(threats[row], style.free_danger * threats[n])
    shot = np.zeros(count)
    if enemies:
        prizes = known.prizes(hexes[: len(enemies)], style)[:, None]
        shot = np.maximum.reduce(now.ours[: len(enemies)] * prizes)
    return Fire(on_the_way, _any(fires * threats), shot, _any(shows * later.ours * later.sees))


def worst_on_the_way(harms: Numbers, before: Counts) -> Numbers:
    """Each enemy fires once, so the path to a column's hex risks only each row's best shot."""
    worst: Numbers = harms * (before != np.arange(len(before)))
    while np.count_nonzero(before != (earlier := before[before])):
        worst, before = np.maximum(worst, worst.take(before, axis=1)), earlier
    return worst


def _any(harms: Numbers) -> Numbers:
    """For each column, the chance that at least one of the rows' shots does harm."""
    found: Numbers = 1 - np.multiply.reduce(np.maximum(1 - harms, 0))
    return found


def _objectives(
    unit: Unit,
    places: Places,
    before: Counts,
    moves: Numbers,
    danger: Numbers,
    goal: Goal,
    known: Intelligence,
    style: Style,
) -> Numbers:
    """The worth of standing on an objective, and of being able to reach one before the end."""
    view, clock, worth = known.view, known.clock, np.zeros(len(places.hexes))
    objectives = {each.hex: each.points for each in view.settings.objectives if each.points}
    if not objectives:
        return worth
    each_point = style.objective * len(objectives) / sum(objectives.values())
    guarded = {friend.hex for friend in known.friends if friend.id != unit.id}
    if goal.objective:
        # A march takes at least `moves`, and a long one may take more.
        spare = clock.turns_left - moves - _DELAY * np.maximum(moves - 1, 0)
        in_time = np.minimum(np.maximum(spare * 2 + 1, 0), 1) * (moves <= clock.turns_left)
        # Fear of enemies that were never seen may delay a unit, but must not make it too late.
        opposed = known.enemies or any(lead.seen for lead in known.leads)
        urge = style.deadline if opposed else _UNOPPOSED
        worth += urge * each_point * goal.objective.points * in_time * (clock.turns_left > 0)
    # With too few units to guard them all, one that is taken early frees its unit for the next.
    freed = each_point * style.touring * (1 - known.manning) * (clock.turns_left > 0)
    each_point *= style.early + (1 - style.early) * style.patience**clock.turns_left
    for n, hex in enumerate(places.hexes):
        if hex in objectives:
            ours = hex in (view.claimed or ())
            takes = before[n] != n or (view.settings.occupy and view.status == "deploying")
            if ours and clock.turns_left and goal.objective and hex != goal.hex:
                share = 0.0
            elif ours:  # standing on it keeps the enemy off, and wins back one lost unseen
                share = 0 if hex in guarded else 0.4 if clock.has_last_word else 0.7 - danger[n] / 2
            else:
                share = takes * (1 - danger[n] / 3)
            held = each_point * objectives[hex] * share
            worth[n] = max(worth[n], held) + freed * objectives[hex] * share * (not ours)
    return worth
