"""The enemies that a plan is tried against: where each may be, and where it may go in reply."""

from typing import NamedTuple

import numpy as np

from service.rules.combat.units import Profile
from service.rules.computer.intelligence import Intelligence, Post
from service.rules.computer.survey import Counts, Numbers, Places
from service.rules.game.pieces import Counter
from service.rules.hexes import Hex

_MOST_SEEN, _MOST_HIDDEN = 12, 30  # the nearest, and the likeliest


class Foes(NamedTuple):
    """Those in sight, and then those imagined. Each has a run of places: its own, then others."""

    seen: list[Counter]
    presence: Numbers  # by foe: the chance that it is there
    able: Numbers  # by foe: 1 unless it is disrupted
    loaded: Numbers  # by foe: 1 unless it is disrupted or was seen to fire
    first: Counts  # by foe: its own place
    owner: Counts  # by place: its foe
    hexes: list[Hex]  # by place
    profiles: list[Profile]  # by place


def imagine(known: Intelligence, near: Hex) -> Foes:
    """From the side's view alone."""
    layout = known.survey.board.layout
    by_distance = sorted(known.enemies_near(near), key=lambda x: layout.distance(near, x.at))
    seen = by_distance[:_MOST_SEEN]
    posts = [post for post in known.posts_near(near) if post.hidden]
    hidden = sorted(posts, key=lambda post: -post.hidden)[:_MOST_HIDDEN]
    runs = [[x.at, *known.replies(x)] for x in seen] + _advances(known, hidden)
    lengths = np.array([len(run) for run in runs], np.intp)
    owner = np.arange(len(runs)).repeat(lengths)
    profiles = [x.profile for x in seen] + [x.profile for x in hidden]
    able = np.array([float(x.status == "active") for x in seen] + [1.0] * len(hidden))
    spent = np.array([x.id in known.view.spent for x in seen] + [False] * len(hidden))
    return Foes(
        seen=seen,
        presence=np.array([1.0] * len(seen) + [min(post.hidden, 1) for post in hidden]),
        able=able,
        loaded=able * (1 - spent) * known.harms.ruleset.reactions,
        first=lengths.cumsum() - lengths,
        owner=owner,
        hexes=[hex for run in runs for hex in run],
        profiles=[profiles[n] for n in owner.tolist()],
    )


def _advances(known: Intelligence, posts: list[Post]) -> list[list[Hex]]:
    """An unseen enemy stays, or makes for the nearest objective, or else for the nearest unit."""
    if not posts:
        return []
    board, runs = known.survey.board, []
    goals = Places(
        known.survey, [x.hex for x in known.view.settings.objectives] or known.own_places.hexes
    )
    starts = Places(known.survey, [post.hex for post in posts])
    distances = starts.distances(goals)
    known.work.add(50 + 8 * len(posts) + distances.size // 40)
    for n, (post, goal) in enumerate(zip(posts, distances.argmin(axis=1), strict=True)):
        share = min(
            1, (post.profile.move or 0) / known.survey.mean_move / (distances[n, goal] or 1)
        )
        q = round(starts.q[n] + share * (goals.q[goal] - starts.q[n]))
        r = round(starts.r[n] + share * (goals.r[goal] - starts.r[n]))
        hex = board.layout.hex(q, r)
        runs.append([post.hex, hex] if board.at(hex) and hex != post.hex else [post.hex])
    return runs
