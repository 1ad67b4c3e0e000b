"""A caller's view of a hex game as a picture."""

from service.formats.pictures import Counter, Mark, MarkKind, map_svg
from service.formats.pictures.sight import hexes_where
from service.rules.chat import listed
from service.rules.game import pieces
from service.rules.game.view.views import View
from service.rules.game.view.watched import watched
from service.rules.game.words.wording import headline, weather_lines
from service.rules.terrain import Board


def view_svg(board: Board, view: View, width: int | None = None) -> str:
    place = {side: index for index, side in enumerate(view.sides)}
    teams = _teams(view)
    units = [unit for unit in view.units() if unit.on_map]
    stepped = any(unit.profile.steps > 1 for unit in view.units())
    counters = [_counter(view, unit, place[unit.side], teams[unit.side], stepped) for unit in units]
    counters += [
        Counter(
            seen.hex,
            seen.name or id,
            place[seen.side],
            ghost=True,
            id=seen.name and id,
            unit_class=seen.unit_class,
            team=teams[seen.side],
        )
        for id, seen in sorted(view.last_seen.items())
    ]
    claims = {str(hex): view.actor.side or "" for hex in view.claimed or ()}
    holders = claims if view.holders is None else view.holders
    marks = [
        Mark(
            MarkKind.OBJECTIVE,
            [goal.hex],
            place.get(holders.get(str(goal.hex), "")),
            goal.points if view.settings.has_points else None,
        )
        for goal in view.settings.objectives
    ]
    caption, seen = headline(view), watched(board, view)
    if sky := view.sky:
        marks += [Mark(MarkKind.GEYSER, sky.geysers), Mark(MarkKind.BLAST, sky.blasts)]
    if sky and not view.result:
        caption += f" This turn: {listed(sky.now.weather)}." * bool(sky.now.weather)
        caption += f" Next turn: {listed(sky.forecast.weather)}." * bool(sky.storms_due)
    if view.status == "deploying":
        areas = [(place[side.id], side.area) for side in view.sides.values() if side.area]
        marks += [Mark(MarkKind.DEPLOYMENT, area.on(board), index) for index, area in areas]
    return map_svg(
        board,
        title=view.settings.name and f"{view.settings.name} · {board.chart.name}",
        caption=caption,
        shading=None if seen is None else hexes_where(board, seen),
        counters=counters,
        marks=marks,
        sides=[_with_team(view, side) for side in view.sides.values()],
        teams=list(teams.values()),
        weather=view.sky.now.weather if view.sky and not view.result else (),
        notes=weather_lines(view.sky) if view.sky and not view.result else (),
        width=width,
    )


def _teams(view: View) -> dict[str, int | None]:
    allied = [team for team in view.settings.alliances() if len(team) > 1]
    place = {side: index for index, team in enumerate(allied) for side in team}
    return {side: place.get(side) for side in view.sides}


def _with_team(view: View, side: pieces.Side) -> str:
    name, team = side.name or side.id, view.settings.team_of(side.id)
    return f"{name} ({team})" if team else name


def _counter(
    view: View, unit: pieces.Counter, side: int, team: int | None, stepped: bool
) -> Counter:
    profile, known = unit.profile, unit if isinstance(unit, pieces.Unit) else None
    values = profile.attack, profile.defense, profile.move
    return Counter(
        unit.at,
        unit.name or unit.id,
        side,
        disrupted=unit.status == "disrupted",
        troubles=tuple(each.name.replace("-", " ") for each in known.troubles) if known else (),
        id=unit.name and unit.id,
        unit_class=profile.unit_class,
        values="-".join(str(value or 0) for value in values),
        steps=profile.steps if stepped else 0,
        moved=bool(known and known.moved and view.active_side in (None, unit.side)),
        fired=bool(known and not known.loaded),
        team=team,
    )
