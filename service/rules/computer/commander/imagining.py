"""The enemies that a plan is tried against: where each may be, and where it may go in reply."""

from functools import partial
from typing import NamedTuple

import numpy as np

from service.rules.combat.units import Profile
from service.rules.computer.commander.beliefs import likely_posts
from service.rules.computer.intelligence import Intelligence, Post
from service.rules.computer.style import Foresight
from service.rules.computer.survey import Counts, Numbers, Places
from service.rules.game.pieces import Counter
from service.rules.hexes import Hex

_MOST_SEEN = 12  # the nearest
_DRAWN = 0.3  # what one hex nearer is worth to an enemy, in points of cover
_GOLDEN = 0.618034


class Foes(NamedTuple):
    """Those in sight, and then those imagined. Each has a run of places: its own, then others."""

    seen: list[Counter]
    presence: Numbers  # by foe: the chance that it is there
    able: Numbers  # by foe: 1 unless it is disrupted
    loaded: Numbers  # by foe: 1 unless it is disrupted or was seen to fire
    first: Counts  # by foe: its own place
    owner: Counts  # by place: its foe
    moves: Numbers  # by place: the share of its foe's moves that end there. 0 for its own
    hexes: list[Hex]  # by place
    profiles: list[Profile]  # by place


def imagine(known: Intelligence, foresight: Foresight, near: Hex) -> Foes:
    """From the side's view alone."""
    layout = known.survey.board.layout
    by_distance = sorted(known.enemies_near(near), key=lambda x: layout.distance(near, x.at))
    seen = by_distance[:_MOST_SEEN]
    hidden = known.work.once("beliefs", 0, partial(_hidden, known, foresight))
    runs = [[x.at, *known.replies(x)] for x in seen] + _advances(known, hidden)
    lengths = np.array([len(run) for run in runs], np.intp)
    owner = np.arange(len(runs)).repeat(lengths)
    profiles = [x.profile for x in seen] + [x.profile for x in hidden]
    able = np.array([float(x.status == "active") for x in seen] + [1.0] * len(hidden))
    spent = np.array([x.id in known.view.spent for x in seen] + [False] * len(hidden))
    first, moves = lengths.cumsum() - lengths, 1 / np.maximum(lengths - 1, 1)[owner]
    moves[first] = 0
    return Foes(
        seen=seen,
        presence=np.array([1.0] * len(seen) + [min(post.hidden, 1) for post in hidden]),
        able=able,
        loaded=able * (1 - spent) * known.harms.ruleset.reactions,
        first=first,
        owner=owner,
        moves=moves,
        hexes=[hex for run in runs for hex in run],
        profiles=[profiles[n] for n in owner.tolist()],
    )


def _hidden(known: Intelligence, foresight: Foresight) -> list[Post]:
    """With those that cannot move, which are where they were unless that is now seen empty."""
    fixed = [lead for lead in known.leads if not lead.profile.move][:_MOST_SEEN]
    there = known.unwatched(Places(known.survey, [x.hex for x in fixed])) if fixed else ()
    posts = [Post(x.hex, x.profile, 1, 0) for x, still in zip(fixed, there, strict=True) if still]
    return posts + likely_posts(known, foresight.clues)


def _advances(known: Intelligence, posts: list[Post]) -> list[list[Hex]]:
    """An unseen enemy stays, or makes for cover nearer to the objectives and to this side."""
    if not posts:
        return []
    survey, spots = known.survey, known.survey.spots
    known.work.add(150 + len(spots.hexes) * (len(posts) + len(known.friends)) // 30)
    appeal = np.minimum(spots.detect, 3) - _DRAWN * spots.distances(known.own_places).min(axis=1)
    if known.objectives:
        appeal -= _DRAWN * spots.distances(known.front).min(axis=1)
    away = Places(survey, [post.hex for post in posts]).distances(spots)
    reach = np.array([(post.profile.move or 0) / survey.mean_move for post in posts])[:, None]
    # Each leans its own way, or they would all choose the same hex.
    leaning = (np.arange(away.size).reshape(away.shape) ** 2 * _GOLDEN) % 1
    appeal = np.where((away > 0) & (away <= np.ceil(reach)), appeal + 3 * leaning, -np.inf)
    return [
        [post.hex, spots.hexes[row.argmax()]] if row.max() > -np.inf else [post.hex]
        for post, row in zip(posts, appeal, strict=True)
    ]
