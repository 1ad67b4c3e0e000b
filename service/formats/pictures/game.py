"""A caller's view of a hex game as a picture."""

from service.formats.pictures import Counter, Mark, MarkKind, map_svg
from service.formats.pictures.sight import hexes_where
from service.rules.chat import listed
from service.rules.game.view.views import View
from service.rules.game.view.watched import watched
from service.rules.game.words.wording import headline, weather_lines
from service.rules.terrain import Board


def view_svg(board: Board, view: View, width: int | None = None) -> str:
    place = {side: index for index, side in enumerate(view.sides)}
    troubles = {
        id: tuple(each.name.replace("-", " ") for each in unit.troubles)
        for id, unit in view.own.items()
    }
    counters = [
        Counter(
            unit.at,
            unit.id,
            place[unit.side],
            disrupted=unit.status == "disrupted",
            troubles=troubles.get(unit.id, ()),
        )
        for unit in view.units()
        if unit.on_map
    ]
    counters += [
        Counter(sighting.hex, id, place[sighting.side], ghost=True)
        for id, sighting in sorted(view.last_seen.items())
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
        sides=[side.name or side.id for side in view.sides.values()],
        notes=weather_lines(view.sky) if view.sky and not view.result else (),
        width=width,
    )
