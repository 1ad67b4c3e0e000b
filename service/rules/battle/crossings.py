"""Rivers and roads: bands that wind from edge to edge, and the bridges where they meet.

They are laid on an empty table, as if it were wider than deep. Most run from one long edge to the
other, so as to favor neither side, each in a lane of its own. A road that bridges carry runs the
other way. No band leans by more than 1 in 2, so none can run into another.
"""

from dataclasses import dataclass
from itertools import pairwise

from service.rules.battle.state import BAND, Box, Piece, Point, bounds
from service.rules.dice import Dice
from service.rules.planet.table import PieceKind, TableSize

_MOST_LANES = 4
_NARROWEST_LANE = 12
_VERGE = 2  # between a band and the side of its lane
_STRETCH = 8  # from one bend to the next, where there is room
_MOST_STRETCHES = 4  # from the middle of the table, or a bridge, to an edge
_OPEN_GROUND_FOR_A_ROAD = 16  # with less, it would leave no room for geysers and minefields
MOST_CORNERS = 2 * (2 * _MOST_STRETCHES + 1)


def crossings(size: TableSize, kinds: dict[str, PieceKind], area: float, dice: Dice) -> list[Piece]:
    """The pieces of the features that cross the table, given the `area` of all its scenery."""
    pieces = _Plan(size, kinds, area, dice).pieces()
    return pieces if size.width >= size.depth else [piece.flipped() for piece in pieces]


def bridge_over(feature: str, kinds: dict[str, PieceKind]) -> str | None:
    return next((bridge for bridge, kind in kinds.items() if feature in kind.spans), None)


def between(least: int, most: int, dice: Dice) -> int:
    return least + dice.die(most - least + 1) - 1


@dataclass(frozen=True)
class _Band:
    feature: str
    breadth: int


class _Plan:
    def __init__(
        self, size: TableSize, kinds: dict[str, PieceKind], area: float, dice: Dice
    ) -> None:
        self.kinds, self.area_left, self.dice = kinds, area, dice
        self.depth, self.length = sorted((size.width, size.depth))
        self.zone = size.deployment_depth
        self.fair_share = area / len(kinds)

    def pieces(self) -> list[Piece]:
        features = [f for f, kind in self.kinds.items() if kind.crosses_table and not kind.spans]
        dry = [feature for feature in features if not bridge_over(feature, self.kinds)]
        roomy = self.depth - 2 * self.zone >= _OPEN_GROUND_FOR_A_ROAD
        carried = dry[0] if roomy and len(dry) == 1 < len(features) else None
        bands = self._bands([feature for feature in features if feature != carried])
        road = self._take_band(carried, self.length) if carried else None
        pieces = []
        for n, band in enumerate(bands):
            left, right = (self.length * edge // len(bands) for edge in (n, n + 1))
            pieces += self._across(band, left + _VERGE, right - _VERGE - band.breadth, road)
        if road:
            pieces += self._along(road, [piece for piece in pieces if piece.shape != BAND])
        return pieces

    def _bands(self, features: list[str]) -> list[_Band]:
        """One band of each feature, and a second if its share of the area is enough for two."""
        lanes = min(_MOST_LANES, self.length // _NARROWEST_LANE)
        bands = [band for f in features[:lanes] if (band := self._take_band(f, self.depth))]
        twins = [b.feature for b in bands if 2 * b.breadth * self.depth <= self.fair_share]
        twins = [f for f in twins if not self.kinds[f].single][: lanes - len(bands)]
        bands += [band for f in twins if (band := self._take_band(f, self.depth))]
        return [bands.pop(self.dice.die(len(bands)) - 1) for _ in range(len(bands))]

    def _take_band(self, feature: str, run: int) -> _Band | None:
        """Take a band's area from what is left. It is narrowed to use at most a quarter."""
        breadth = between(*self.kinds[feature].width, self.dice)
        breadth = max(1, min(breadth, int(self.area_left / 4 / run)))
        if breadth * run > self.area_left:
            return None
        self.area_left -= breadth * run
        return _Band(feature, breadth)

    def _across(self, band: _Band, least: int, most: int, road: _Band | None) -> list[Piece]:
        """One band, or two lengths of it and the bridge between them."""
        inset = (most - least) // 5
        x = between(least + inset, most - inset, self.dice)
        bridge, deck = bridge_over(band.feature, self.kinds), 0
        if bridge and road:
            deck = road.breadth
        elif bridge:
            deck = min(between(*self.kinds[bridge].width, self.dice), self.depth // 8)
        top = (self.depth - deck) // 2
        up = self._course(band, Point(x, top), 0, least, most)[::-1]
        down = self._course(band, Point(x, top + deck), self.depth, least, most)
        if bridge is None:
            return [self._piece(band, up + down[1:])]
        span = Piece.of(Box(x - 1, top, band.breadth + 2, deck), bridge, self.kinds[bridge])
        return [self._piece(band, up), span, self._piece(band, down)]

    def _along(self, road: _Band, bridges: list[Piece]) -> list[Piece]:
        """From one short edge over every bridge to the other, between the deployment zones."""
        y = (self.depth - road.breadth) // 2
        least, most = min(y, self.zone), max(y, self.depth - self.zone - road.breadth)
        ends = [(bridge.left, bridge.right) for bridge in bridges] or [(self.length // 2,) * 2]
        courses = [
            self._course(road, Point(y, ends[0][0]), 0, least, most)[::-1],
            *([Point(y, start), Point(y, end)] for (_, start), (end, _) in pairwise(ends)),
            self._course(road, Point(y, ends[-1][1]), self.length, least, most),
        ]
        return [self._piece(road, course).flipped() for course in courses]

    def _course(self, band: _Band, start: Point, end: int, least: int, most: int) -> list[Point]:
        """The bends of its left side as far as y = `end`, with x from `least` to `most`."""
        run = end - start.y
        stretches = max(1, min(round(abs(run) / _STRETCH), _MOST_STRETCHES))
        swing = min(band.breadth + 1, abs(run) // stretches // 2)
        course = [start]
        for n in range(1, stretches + 1):
            x = course[-1].x
            x = between(max(least, x - swing), min(most, x + swing), self.dice)
            course.append(Point(x, start.y + run * n // stretches))
        return course

    def _piece(self, band: _Band, course: list[Point]) -> Piece:
        outline = (*course, *(Point(bend.x + band.breadth, bend.y) for bend in reversed(course)))
        return Piece.of(bounds(outline), band.feature, self.kinds[band.feature], outline)
