"""Setting the table: scenery that covers the planet's share of it, and geysers."""

import math
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from service.rules.battle.crossings import between, bridge_over, crossings
from service.rules.battle.free_space import FreeSpace
from service.rules.battle.state import (
    MOST_PIECES,
    Box,
    Geyser,
    Layout,
    Piece,
    area_of,
    bounds,
    open_ground,
)
from service.rules.dice import Dice
from service.rules.planet.table import TableSize
from service.rules.planet.world import World

_CLOSE_ENOUGH = 0.005  # of the table's area, either way
_NATURAL_WEIGHT = 3  # how much likelier the planet's own features are than those its traits add


class TableSetter:
    def __init__(self, world: World, size: TableSize, dice: Dice) -> None:
        self.size, self.dice = size, dice
        self.ground = FreeSpace(size.width, size.depth)
        self.natural = world.planet.scenery.features
        self.all_kinds = {f: world.piece_kind(f) for f in (*self.natural, *world.extra_features)}
        self.kinds = {f: k for f, k in self.all_kinds.items() if not (k.spans or k.crosses_table)}
        self.pieces: list[Piece] = []
        self.bridged: set[str] = set()
        self.slack = size.width * size.depth * _CLOSE_ENOUGH
        self.share = world.planet.scenery.coverage_percent / 100
        self.wanted = size.width * size.depth * self.share

    def set(self, geysers: int) -> Layout:
        for piece in crossings(self.size, self.all_kinds, self.wanted, self.dice):
            for box in map(bounds, piece.stretches) if piece.outline else [piece]:
                self.ground.take(box)
            self._keep(piece)
        spots = [spot for _ in range(geysers) if (spot := self._geyser_spot())]
        # One of each feature comes first, the hardest to fit before the rest.
        first = sorted(self.kinds, key=lambda f: not self.kinds[f].outside_deployment)
        for done, feature in enumerate(first):
            self._add(feature, sharing=len(first) - done)
        while self.wanted > self.slack and self.kinds and len(self.pieces) < MOST_PIECES:
            self._add(self._next_feature(), sharing=1)
        in_reading_order = sorted(self.pieces, key=lambda p: (bool(p.outline), p.left, p.top))
        return Layout(
            self.size,
            tuple(replace(piece, id=n) for n, piece in enumerate(in_reading_order, 1)),
            tuple(Geyser(f"G{n}", x, y) for n, (x, y) in enumerate(sorted(spots), 1)),
        )

    def _geyser_spot(self) -> tuple[int, int] | None:
        """The middle of two inches square, so that the token is clear of zones and pieces."""
        for gap in 2, 0:
            if box := self.ground.room_for(2, 2, open_ground(self.size), gap, self.dice):
                self.ground.take(box)
                return box.left + 1, box.top + 1
        return None

    def _next_feature(self) -> str:
        room = self.wanted + self.slack
        smallest = {f: area_of(k.shape, k.length[0], k.width[0]) for f, k in self.kinds.items()}
        bag = []
        for feature in [f for f, area in smallest.items() if area <= room] or self.kinds:
            bag += [feature] * (_NATURAL_WEIGHT if feature in self.natural else 1)
        return self.dice.choice(bag)

    def _add(self, feature: str, sharing: int) -> None:
        """Place a piece, or drop the feature if none fits.

        `sharing` is how many features, this one included, must still fit in the area that is left.
        """
        kind, free_places = self.kinds[feature], MOST_PIECES - len(self.pieces)
        if self.wanted + self.slack < 1 or free_places <= 0 or not self.share:
            return
        most = (self.wanted + self.slack) * 3 / (2 * sharing + 1)
        least = min(most, 2 * self.wanted / free_places)
        length, width = (between(*inches, self.dice) for inches in (kind.length, kind.width))
        within = open_ground(self.size) if kind.outside_deployment else self.ground.whole
        box = self._room(*_scaled(kind.shape, length, width, least, most), within)
        if box is None or kind.single:
            del self.kinds[feature]
        if box is None:
            return
        self.ground.take(box)
        for piece in self._bridged(Piece.of(box, feature, kind), free_places):
            self._keep(piece)

    def _keep(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self.wanted -= piece.area

    def _room(self, length: int, width: int, within: Box) -> Box | None:
        """A place clear of other pieces, if need be for a smaller piece, or else touching one."""
        sizes, turned = list(_shrinking(length, width)), self.dice.die(2) == 1
        tries = [*product(sizes[:3], (2, 1)), *product(sizes, (0,))]
        for size, gap in tries:
            for across, down in (size[::-1], size) if turned else (size, size[::-1]):
                if box := self.ground.room_for(across, down, within, gap, self.dice):
                    return box
        return None

    def _bridged(self, piece: Piece, free_places: int) -> list[Piece]:
        """The piece, or its two halves and a bridge that takes the place of its middle."""
        bridge = (
            None if piece.feature in self.bridged else bridge_over(piece.feature, self.all_kinds)
        )
        if not bridge or piece.shape != "rectangle" or free_places < 3:
            return [piece]
        kind = self.all_kinds[bridge]
        deck = between(*kind.width, self.dice)
        upright = piece.depth >= piece.width
        run = piece if upright else piece.flipped()
        if run.depth < deck + 2 or 2 * deck > self.wanted + self.slack - piece.area:
            return [piece]
        top = run.top + (run.depth - deck) // 2
        parts = [
            replace(run, depth=top - run.top),
            replace(run, top=top + deck, depth=run.bottom - top - deck),
            Piece.of(Box(run.left - 1, top, run.width + 2, deck), bridge, kind),
            *(
                replace(run, left=x, top=top, width=1, depth=deck)
                for x in (run.left - 1, run.right)
            ),
        ]
        *pieces, one_bank, other_bank = parts if upright else map(Piece.flipped, parts)
        if not (self.ground.is_free(one_bank) and self.ground.is_free(other_bank)):
            return [piece]
        self.ground.take(pieces[-1])
        self.bridged.add(piece.feature)
        return pieces


def _scaled(shape: str, length: int, width: int, least: float, most: float) -> tuple[int, int]:
    """Small tables get smaller pieces, so that every feature shows; huge ones get larger."""
    area = area_of(shape, length, width)
    scale = math.sqrt(min(max(area, least), most) / area)
    length, width = max(1, round(length * scale)), max(1, round(width * scale))
    while area_of(shape, length, width) > most and max(length, width) > 1:
        length, width = (length - 1, width) if length > width else (length, width - 1)
    return length, width


def _shrinking(length: int, width: int) -> Iterator[tuple[int, int]]:
    while min(length, width) > 0:
        yield length, width
        length, width = max(length, width) * 3 // 4, min(length, width)
