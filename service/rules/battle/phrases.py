"""Phrases that a battle's texts share."""

from collections.abc import Iterable

from service.rules.chat import abridged, listed, plain
from service.rules.planet.hazards import Predators, Weather

_MOST_NAMES = 12


def inches(distance: float) -> str:
    return f"{distance:g} {'inch' if distance == 1 else 'inches'}"


def spot(x: float, y: float) -> str:
    return f"({x:g}, {y:g})"


def names(labels: Iterable[str]) -> str:
    """Users' names in a row. A long row is cut, so that what follows it still fits in a chat."""
    return abridged(list(labels), _MOST_NAMES, plain)


def profile_text(beast: Predators) -> str:
    """`WS4 S5 5+ save`."""
    return " ".join(
        f"{value}+ save" if name == "save" else f"{plain(name.upper())}{value}"
        for name, value in beast.profile.items()
    )


def pace(modifier: int) -> str:
    return f"{inches(abs(modifier))} {'farther' if modifier > 0 else 'less'}"


def weather_text(weather: Weather) -> str:
    effects = ["all terrain is difficult"] if weather.difficult_terrain else []
    if weather.move_modifier:
        effects.append(f"everything moves {pace(weather.move_modifier)}")
    if weather.night:
        effects.append(f"night sight applies ({beyond_sight(weather)})")
    return listed(effects) or "nothing changes"


def beyond_sight(weather: Weather) -> str:
    if weather.cover_save is None:
        return "a target beyond it cannot be shot at"
    return f"a target beyond it has a {weather.cover_save}+ cover save"
