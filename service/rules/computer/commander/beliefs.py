"""How likely each hex is to hide an enemy, by weights fitted to where enemies turned out to be."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from service.rules.combat.units import Profile
from service.rules.computer.intelligence import Intelligence, Lead, Post
from service.rules.computer.survey import Numbers, Places

_POSTS = 32  # stand for all the unseen enemies
_MOST_LEADS = 8
_ALONE = 9  # in hexes from any enemy in sight
_FADING = 0.6  # with each turn that is left, of the need to stand on an objective
_LAST_CASE = 4  # in turns of either side. Anything older is as old as this


class Suspect(NamedTuple):
    """An enemy that is out of sight, or all those of which nothing is known."""

    id: str | None
    profile: Profile
    number: float
    case: str  # which weights apply
    clues: Numbers  # by hex and clue


def hiding_places(known: Intelligence) -> Places:
    every = known.survey.spots
    hexes = [every.hexes[n] for n in known.unwatched(every).nonzero()[0].tolist()]
    return Places(known.survey, hexes, [known.typical])


def likely_posts(known: Intelligence, weights: Mapping[str, Sequence[float]]) -> list[Post]:
    """Spread evenly over the chances, so that many unlikely hexes together still count."""
    if not (known.leads or known.unaccounted_for > 0) or not (places := hiding_places(known)).hexes:
        return []
    everyone, posts = list(suspects(known, places)), []
    for each in everyone:
        scores = each.clues @ weights[each.case]
        chances = np.exp(scores - scores.max()).cumsum()
        count = max(4, round(_POSTS * each.number / sum(x.number for x in everyone)))
        drawn = chances.searchsorted((np.arange(count) + 0.5) / count * chances[-1])
        for n, times in zip(*np.unique(drawn, return_counts=True), strict=True):
            posts.append(Post(places.hexes[n], each.profile, each.number * times / count, 0))
    return posts


def suspects(known: Intelligence, places: Places) -> Iterator[Suspect]:
    survey, own = known.survey, known.own_places
    lines = survey.lines(own, places, known.work)
    goals = known.front
    known.work.add(
        200 + len(places.hexes) * (_MOST_LEADS + len(goals.hexes) + len(known.enemies)) // 20
    )
    near, to_goal = lines.distances.min(axis=0), places.distances(goals).min(axis=1)
    on_goal = (to_goal == 0) * bool(known.objectives)
    company = places.distances(known.places_of(known.enemies)).min(axis=1, initial=_ALONE)
    common: list[Any] = [
        np.minimum(places.detect, 3),
        to_goal,
        near,
        np.log1p(near),
        lines.back().detected.any(axis=1),
        on_goal,
        on_goal * _FADING**known.clock.turns_left,
        np.log1p(company),
    ]
    for lead in known.leads[:_MOST_LEADS]:
        if lead.profile.move:
            yield _after(lead, known, places, common)
    if known.unaccounted_for > 0:
        beyond = places.away_from(known.beyond_the_front)
        clues = np.array([*common, beyond, np.log1p(beyond), lines.distances.mean(axis=0)]).T
        case = f"unseen {min(2 * max(known.view.turn - 1, 0) + known.plays_last, _LAST_CASE)}"
        yield Suspect(None, known.typical, known.unaccounted_for, case, clues)


def _after(lead: Lead, known: Intelligence, places: Places, common: list[Any]) -> Suspect:
    away = places.distances(known.survey.place(lead.hex))[:, 0]
    moves = away / (lead.profile.move or 1)
    beyond = ~np.isin(places.cells, known.marches.reach(lead.hex, lead.profile, known.work).cells)
    clues = np.array([*common, moves, away == 0, moves > 1, beyond & (away > 0)]).T
    age = lead.age - (not lead.seen and lead.age > 0)  # a stated start is known until turn 1
    case = f"lost {min(2 * age + known.plays_last, _LAST_CASE)}"
    return Suspect(lead.id, lead.profile, 1, case, clues)
