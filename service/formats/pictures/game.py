"""A caller's view of a hex game as a picture."""

from collections.abc import Iterator, Mapping

from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.pieces import Counter, Mark, MarkKind, side_places
from service.formats.pictures.board.sight import hexes_where
from service.rules.chat import listed
from service.rules.combat.ruleset import Ruleset
from service.rules.game.pieces import Unit
from service.rules.game.view.views import View
from service.rules.game.view.watched import watched
from service.rules.game.words.wording import headline, weather_lines
from service.rules.terrain import Board


def view_svg(board: Board, ruleset: Ruleset, view: View, width: int | None = None) -> str:
    places, allied = side_places(view.sides), (x for x in view.settings.alliances() if len(x) > 1)
    teams = {side: index for index, team in enumerate(allied) for side in team}
    sides = []
    for id, side in view.sides.items():
        name, team = side.name or id, view.settings.team_of(id)
        sides.append((places[id], f"{name} ({team})" if team else name, teams.get(id)))
    caption, seen, sky = headline(view), watched(board, view), None if view.result else view.sky
    if sky:
        caption += f" This turn: {listed(sky.now.weather)}." * bool(sky.now.weather)
        caption += f" Next turn: {listed(sky.forecast.weather)}." * bool(sky.storms_due)
    return map_svg(
        board,
        title=view.settings.name and f"{view.settings.name} · {board.chart.name}",
        caption=caption,
        shading=None if seen is None else hexes_where(board, seen),
        counters=[*_counters(ruleset, view, places, teams)],
        marks=[*_marks(board, view, places)],
        sides=sides,
        weather=sky.now.weather if sky else (),
        notes=weather_lines(sky) if sky else (),
        width=width,
    )


def _counters(
    ruleset: Ruleset, view: View, places: Mapping[str, int], teams: Mapping[str, int]
) -> Iterator[Counter]:
    # A game keeps only the steps that a unit has left, so those lost are counted from its type's.
    by_type = {type: profile.steps for type, profile in ruleset.unit_types.items()}
    full = {x.id: max(x.profile.steps, by_type.get(x.profile.type or "", 1)) for x in view.units()}
    has_steps = max(full.values(), default=1) > 1
    for unit in (unit for unit in view.units() if unit.on_map):
        profile, known = unit.profile, unit if isinstance(unit, Unit) else None
        badges = {
            "moved": known and known.moved and view.active_side in (None, unit.side),
            "fired": known and not known.loaded,
            "disrupted": unit.status == "disrupted",
            "malfunction": known and known.troubles,
        }
        yield Counter(
            unit.at,
            unit.name or unit.id,
            places[unit.side],
            [badge for badge, has in badges.items() if has],
            troubles=tuple(each.name.replace("-", " ") for each in known.troubles) if known else (),
            id=unit.name and unit.id,
            unit_class=profile.unit_class,
            values=f"{profile.attack or 0}-{profile.defense or 0}-{profile.move or 0}",
            steps=profile.steps if has_steps else 0,
            lost_steps=full[unit.id] - profile.steps,
            team=teams.get(unit.side),
        )
    for id, seen in sorted(view.last_seen.items()):
        yield Counter(
            seen.hex,
            seen.name or id,
            places[seen.side],
            ghost=True,
            id=seen.name and id,
            unit_class=seen.unit_class,
            team=teams.get(seen.side),
        )


def _marks(board: Board, view: View, places: Mapping[str, int]) -> Iterator[Mark]:
    claims = {str(hex): view.actor.side or "" for hex in view.claimed or ()}
    holders = claims if view.holders is None else view.holders
    for goal in view.settings.objectives:
        points = goal.points if view.settings.has_points else None
        holder = places.get(holders.get(str(goal.hex), ""))
        yield Mark(MarkKind.OBJECTIVE, [goal.hex], holder, points)
    if view.sky:
        yield Mark(MarkKind.GEYSER, view.sky.geysers)
        yield Mark(MarkKind.BLAST, view.sky.blasts)
    for side in view.sides.values():
        if side.area and view.status == "deploying":
            yield Mark(MarkKind.DEPLOYMENT, side.area.on(board), places[side.id])
