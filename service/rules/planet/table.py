"""A planet table: the types of world, their traits, and the scenery that battles use.

As with hazards, the order of a struct's fields is part of a stored table's content hash.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Struct

from service import limits
from service.errors import Invalid
from service.rules.declarations import About, Filled, Label, Name
from service.rules.dice import Roll
from service.rules.planet.hazards import Amount, Hazard, Offset
from service.rules.planet.hex_effects import HexEffects

PERCENTILE = 100
OPEN_GROUND = 8  # the least inches between the deployment zones
TABLE_SIDES = (24, 144)
MOST_TRAITS = 20  # on one planet
MOST_COVERAGE = 50

Look = Literal[
    "rough",
    "hill",
    "woods",
    "marsh",
    "water",
    "sand",
    "ice",
    "lava",
    "road",
    "built",
    "danger",
    "chasm",
]
Shape = Literal["oval", "rectangle"]
D100 = Annotated[int, About(least=1, most=PERCENTILE)]
Effect = Annotated[str, About("What players read.", 0, 400)]
Features = Annotated[tuple[Name, ...], About(most=12)]
_Side = Annotated[int, About(least=TABLE_SIDES[0], most=TABLE_SIDES[1])]
_Length = Annotated[int, About(least=1, most=48)]
LengthRange = Annotated[tuple[_Length, _Length], About("The least and the most, in inches.", 2, 2)]


class Trait(Struct, frozen=True):
    id: Annotated[Name, About(example="mineral-rich")]
    name: Annotated[Label, About("Default: the id.")] = ""
    effect: Filled[Effect] = ""
    endowment_modifier: Offset = 0
    stargate_possible: bool = False
    features: Annotated[Features, About("Scenery that it adds to a battle.", most=8)] = ()
    hazards: tuple[Hazard, ...] = ()


class Characteristic(Struct, frozen=True):
    """One roll, which gives one of these traits or none."""

    one_of: Annotated[
        tuple[Annotated[Name, About(example="mineral-rich")], ...],
        About("The trait, or several, of which one is chosen evenly.", 1, 10),
    ]
    percent: Annotated[D100, About(least=0)]


class Scenery(Struct, frozen=True):
    features: Annotated[
        Filled[tuple[Annotated[Name, About(example="low hills")], ...]], About(least=1, most=12)
    ] = ("hills",)
    coverage_percent: Annotated[
        Filled[int], About("How much of the table they cover.", 0, MOST_COVERAGE)
    ] = 25


class ChartException(Struct, frozen=True):
    trait: Name
    chart: Label


class PredatorPlacement(Struct, frozen=True):
    where: Filled[Literal["edge", "terrain", "scatter"]] = "edge"
    features: Annotated[
        Features, About("For `terrain`: the pieces that will do. Default: any.")
    ] = ()
    scatter_dice: Annotated[Roll | None, About("For `scatter`: inches from the chosen spot.")] = (
        None
    )


class PlanetType(Struct, frozen=True):
    id: Annotated[Name, About(example="jungle")]
    roll_from: Annotated[
        D100, About("Its d100 range. With none, it comes up only when asked for.")
    ] = 1
    roll_to: Annotated[D100, About("00 is 100.")] = 0  # the defaults make an empty range
    endowment_offset: Filled[Offset] = 0
    chart: Annotated[Filled[Label], About("The id of the chart for hex games.")] = "T"
    chart_with: Annotated[
        tuple[ChartException, ...],
        About("Another chart, given a trait. The first wins.", most=MOST_TRAITS),
    ] = ()
    scenery: Filled[Scenery] = Scenery()
    characteristics: Annotated[
        Filled[tuple[Characteristic, ...]], About("Each is one roll.", most=MOST_TRAITS)
    ] = ()
    predator_placement: Filled[PredatorPlacement] = PredatorPlacement()

    @property
    def charts(self) -> set[str]:
        return {self.chart, *(case.chart for case in self.chart_with)}

    def chart_for(self, traits: Collection[str]) -> str:
        return next((case.chart for case in self.chart_with if case.trait in traits), self.chart)


class PieceStyle(Struct, frozen=True, kw_only=True):
    shape: Filled[Shape] = "oval"
    look: Annotated[Filled[Look], About("Its color and pattern in pictures.")] = "rough"
    length: Filled[LengthRange] = (6, 10)
    width: Filled[LengthRange] = (4, 7)
    outside_deployment: Annotated[bool, About("Keep it out of the deployment zones.")] = False


class PieceKind(PieceStyle, frozen=True, kw_only=True):
    """The terrain pieces that stand for one feature."""

    feature: Annotated[Name, About(example="craters")]
    name: Annotated[
        str,
        About("What one piece is called. Default: the feature.", 1, limits.ID_LENGTH, "crater"),
    ] = ""
    crosses_table: Annotated[
        bool, About("A band, `width` across, that winds from edge to edge as a river does.")
    ] = False
    single: Annotated[bool, About("A table gets one such piece, and no more.")] = False
    spans: Annotated[
        Features,
        About("It stands only across rectangles and bands of these features, as a bridge does."),
    ] = ()


class TableSize(Struct, frozen=True):
    """In inches. Deployment zones lie along the two long edges."""

    width: Annotated[Filled[_Side], About("In inches, from left to right.")] = 72
    depth: Filled[_Side] = 48
    deployment_depth: Annotated[Filled[_Side], About("From each long edge.", least=0)] = 12

    @property
    def deepest_zones(self) -> int:
        return (min(self.width, self.depth) - OPEN_GROUND) // 2

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def require_open_ground(self, pointer: str) -> None:
        """Geysers and minefields need somewhere to stand."""
        if self.deployment_depth > self.deepest_zones:
            raise Invalid(
                f"Leave {OPEN_GROUND} inches between the deployment zones: on a table of"
                f" {self.width} x {self.depth}, they can be at most {self.deepest_zones} deep.",
                pointer=pointer,
            )


class NightSight(Struct, frozen=True):
    sight_dice: Filled[Roll] = Roll(2, 6)
    times: Annotated[Filled[Amount], About("Inches for each pip.", least=1)] = 3


class PlanetTable(Struct, frozen=True):
    name: str
    endowment_dice: Roll
    types: Mapping[str, PlanetType]
    traits: Mapping[str, Trait]
    syllables: tuple[tuple[str, ...], ...]
    pieces: Mapping[str, PieceKind]  # by feature
    default_piece: PieceStyle
    table_size: TableSize
    night_sight: NightSight
    hex_games: HexEffects = HexEffects()
    colonized_as: str | None = None
