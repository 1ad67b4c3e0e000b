"""A planet table: the types of world, their traits, and the scenery that battles use."""

from collections.abc import Mapping
from dataclasses import dataclass

from service.errors import Invalid
from service.rules.dice import Roll
from service.rules.planet.hazards import Hazard

PERCENTILE = 100
OPEN_GROUND = 8
TABLE_SIDES = (24, 144)
LOOKS = (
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
)
SHAPES = ("oval", "rectangle")


@dataclass(frozen=True)
class Trait:
    id: str
    name: str
    effect: str
    endowment_modifier: int = 0
    stargate_possible: bool = False
    features: tuple[str, ...] = ()
    hazards: tuple[Hazard, ...] = ()


@dataclass(frozen=True)
class Characteristic:
    """One roll, which gives one of these traits or none."""

    one_of: tuple[str, ...]
    percent: int


@dataclass(frozen=True)
class Scenery:
    features: tuple[str, ...]
    coverage_percent: int


@dataclass(frozen=True)
class ChartException:
    trait: str
    chart: str


@dataclass(frozen=True)
class PredatorPlacement:
    where: str  # edge, terrain or scatter
    features: tuple[str, ...] = ()
    scatter_dice: Roll | None = None


@dataclass(frozen=True)
class PlanetType:
    id: str
    endowment_offset: int
    chart: str
    scenery: Scenery
    characteristics: tuple[Characteristic, ...]
    predator_placement: PredatorPlacement
    chart_with: tuple[ChartException, ...] = ()
    roll_from: int = 1
    roll_to: int = 0  # an empty range: it comes up only when asked for


@dataclass(frozen=True)
class PieceKind:
    """The terrain pieces that stand for one feature. Sizes are the least and most inches."""

    name: str
    shape: str
    look: str
    length: tuple[int, int]
    width: tuple[int, int]
    outside_deployment: bool = False
    crosses_table: bool = False
    spans: tuple[str, ...] = ()
    single: bool = False


@dataclass(frozen=True)
class TableSize:
    """In inches. Deployment zones lie along the two long edges."""

    width: int
    depth: int
    deployment_depth: int

    @property
    def deepest_zones(self) -> int:
        return (min(self.width, self.depth) - OPEN_GROUND) // 2

    def require_open_ground(self, pointer: str) -> None:
        """Geysers and minefields need somewhere to stand."""
        if self.deployment_depth > self.deepest_zones:
            raise Invalid(
                f"Leave {OPEN_GROUND} inches between the deployment zones: on a table of"
                f" {self.width} x {self.depth}, they can be at most {self.deepest_zones} deep.",
                pointer=pointer,
            )


@dataclass(frozen=True)
class NightSight:
    sight_dice: Roll
    times: int


@dataclass(frozen=True)
class PlanetTable:
    name: str
    endowment_dice: Roll
    types: Mapping[str, PlanetType]
    traits: Mapping[str, Trait]
    syllables: tuple[tuple[str, ...], ...]
    pieces: Mapping[str, PieceKind]  # by feature
    default_piece: PieceKind
    table_size: TableSize
    night_sight: NightSight
    colonized_as: str | None = None
