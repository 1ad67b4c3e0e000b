"""What each hex is worth to a unit: the fire on the way, the shot there, and the clock."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.rules.computer.goals import Goal
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts, Numbers, Places, Survey
from service.rules.game.pieces import Unit
from service.rules.hexes import Hex

_NO_WAY = 99  # a longer march counts as this many moves
_DELAY = 0.15  # the share of a long march that is lost to moves not used in full
_UNOPPOSED = 2  # replaces a style's `deadline` until an enemy has been seen
_GEYSER = 0.08  # about the chance of being lost to one in a turn


class Clock(NamedTuple):
    turns_left: float  # of this side's, after the present one
    has_last_word: bool  # no enemy moves again


class Fire(NamedTuple):
    """For each hex, in units destroyed."""

    on_the_way: Numbers  # the chance of not getting there
    next_turn: Numbers  # the chance of being lost there
    shot: Numbers  # its best, from there
    watch: Numbers  # what a kept shot would do from there


class Weights(NamedTuple):
    worth: Numbers
    fire: Fire


def weigh(
    unit: Unit,
    hexes: Sequence[Hex],
    before: Counts,
    goal: Goal,
    known: Intelligence,
    style: Style,
    clock: Clock,
) -> Weights:
    """`hexes[before[n]]` is the step before `hexes[n]`. A hex that takes no move is its own."""
    places = Places(known.survey, hexes)
    known.work.add(300 + 3 * len(hexes) + len(known.force) * (200 + len(hexes)) // 400)
    fire = fire_at(unit, places, before, known, style)
    # Near the end, objectives decide the game and survivors only break a tie, so risk more.
    stake = style.own_unit * (1 - 0.5 * 0.6**clock.turns_left * bool(goal.objective))
    danger = fire.next_turn * (not clock.has_last_word)
    kept = style.overwatch * fire.watch * (not clock.has_last_word)
    there = np.maximum(fire.shot, kept) * unit.loaded + style.cover * places.defense
    there += style.ambush * fire.watch * (clock.turns_left > 0) - stake * danger
    friends = Places(known.survey, [each.at for each in known.force if each.id != unit.id])
    there -= style.stacking * (places.cells[:, None] == friends.cells).sum(axis=1)
    if known.view.sky and known.view.sky.geysers and clock.turns_left:
        there -= (
            stake
            * _GEYSER
            * np.isin(places.cells, Places(known.survey, known.view.sky.geysers).cells)
        )
    moves = known.marches.moves(goal.hex, unit.profile, places, known.work)
    if known.forecast is not known.marches:  # the next move is made in other weather
        then = known.forecast.moves(goal.hex, unit.profile, places, known.work)
        with np.errstate(invalid="ignore", divide="ignore"):
            moves = np.where((then > 1) & np.isfinite(then), 1 + moves * (1 - 1 / then), then)
    if np.isinf(moves).all():  # get as near as the ground allows
        moves = places.distances(Places(known.survey, [goal.hex]))[:, 0] / (unit.profile.move or 1)
    moves = np.minimum(moves, _NO_WAY)
    there += _objectives(unit, places, before, moves, danger, goal, known, style, clock)
    worth = (1 - fire.on_the_way) * there - stake * fire.on_the_way
    pull = style.pull + style.haste * known.survey.murk**2 if goal.objective else style.hunt
    return Weights(worth - pull * moves, fire)


def fire_at(unit: Unit, places: Places, before: Counts, known: Intelligence, style: Style) -> Fire:
    survey, here, count = known.survey, places.hexes[0], len(places.hexes)
    wary = style.hidden_danger or style.moving_danger or style.overwatch
    enemies, posts = known.enemies_near(here), known.posts_near(here) if wary else []
    profiles = [each.profile for each in enemies] + [post.profile for post in posts]
    if not profiles:
        return Fire(*np.zeros((4, count)))
    hexes = [each.at for each in enemies] + [post.hex for post in posts]

    def exchange(survey: Survey) -> tuple[Numbers, Numbers]:
        lines = survey.lines(Places(survey, hexes), Places(survey, places.hexes), known.work)
        nearest_first = lines.distances[:, :1]
        theirs = known.harms.along(lines, profiles, [unit.profile], nearest_first, known.work)
        ours = known.harms.along(
            lines.back(), [unit.profile], profiles, nearest_first.T, known.work
        )
        return theirs, ours.T

    known.work.add(200 + 3 * len(hexes) + len(hexes) * count // 25)
    theirs, ours = exchange(survey)
    same_weather = known.enemys_turn is survey
    theirs_later, ours_later = (theirs, ours) if same_weather else exchange(known.enemys_turn)

    able = np.array([each.status == "active" for each in enemies] + [0] * len(posts))
    loaded = able * np.array(
        [each.id not in known.view.spent for each in enemies] + [0] * len(posts)
    )
    hidden = np.array([0] * len(enemies) + [post.hidden for post in posts]) * style.hidden_danger
    coming = np.array([0] * len(enemies) + [post.coming for post in posts])
    # Each enemy fires once, so a path risks only its best shot from each.
    on_the_path = theirs * (before != np.arange(count))
    steps = before
    while (steps != steps[steps]).any():
        on_the_path, steps = np.maximum(on_the_path, on_the_path[:, steps]), steps[steps]
    on_the_way = _any(style.loaded * (loaded + hidden), on_the_path)
    next_turn = _any(
        style.seen_danger * (able + hidden) + style.moving_danger * coming, theirs_later
    )
    watch = _any(0.3 * able + hidden + coming, ours_later)
    return Fire(on_the_way, next_turn, ours[: len(enemies)].max(axis=0, initial=0), watch)


def _any(weights: Numbers, harms: Numbers) -> Numbers:
    """For each column, the chance that at least one of the rows' shots does harm."""
    found: Numbers = 1 - (1 - np.minimum(weights[:, None] * harms, 1)).prod(axis=0)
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
    clock: Clock,
) -> Numbers:
    """The worth of standing on an objective, and of being able to reach one before the end."""
    view, worth = known.view, np.zeros(len(places.hexes))
    objectives = {each.hex: each.points for each in view.settings.objectives if each.points}
    if not objectives:
        return worth
    each_point = style.objective * len(objectives) / sum(objectives.values())
    guarded = {friend.hex for friend in known.force if friend.id != unit.id}
    if goal.objective:
        # A march takes at least `moves`, and a long one may take more.
        spare = clock.turns_left - moves - _DELAY * np.maximum(moves - 1, 0)
        in_time = np.clip(spare * 2 + 1, 0, 1) * (moves <= clock.turns_left)
        # Fear of enemies that were never seen may delay a unit, but must not make it too late.
        opposed = known.enemies or any(lead.seen for lead in known.leads)
        urge = style.deadline if opposed else _UNOPPOSED
        worth += urge * each_point * goal.objective.points * in_time * (clock.turns_left > 0)
    each_point *= style.early + (1 - style.early) * style.patience**clock.turns_left
    for n, hex in enumerate(places.hexes):
        if hex in objectives:
            ours = hex in (view.claimed or ())
            takes = before[n] != n or (view.settings.occupy and view.status == "deploying")
            if ours:  # standing on it keeps the enemy off, and wins back one lost unseen
                share = 0 if hex in guarded else 0.4 if clock.has_last_word else 0.7 - danger[n] / 2
            else:
                share = takes * (1 - danger[n] / 3)
            worth[n] = max(worth[n], each_point * objectives[hex] * share)
    return worth
