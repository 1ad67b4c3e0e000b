"""The parts of a Tiled map that matter here. The paths that it names are not among them."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from service.errors import Invalid, quoted
from service.json_values import Json
from service.rules.hexes import Layout

Gid = Annotated[int, Meta(ge=0, lt=2**32)]
Size = Annotated[int, Meta(ge=0, lt=2**31)]
Position = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Name = Annotated[str, Meta(max_length=1000)]


class Property(Struct):
    name: str = ""
    value: Any = None


class Chunk(Struct, eq=False):  # by identity: two layers may be alike in every field
    x: Position = 0
    y: Position = 0
    width: Size = 0
    height: Size = 0
    data: str | list[Gid] = ""
    line: int | None = None  # of a .tmx file


class Layer(Chunk):
    """A finite map's layer is its own single chunk."""

    type: str = "tilelayer"
    id: Size | None = None
    name: Name = ""
    visible: bool = True
    offsetx: float = 0
    offsety: float = 0
    encoding: str = ""
    compression: str = ""
    chunks: list[Chunk] = []
    layers: list["Layer"] = []
    properties: list[Property] = []
    path: str = ""  # its name after those of its groups, such as Land/Forests


class Tile(Struct):
    id: Gid = 0
    type: Name = ""
    class_: Name = field(name="class", default="")  # Tiled 1.9's spelling of `type`
    properties: list[Property] = []

    @property
    def terrain(self) -> str:
        named = (p.value for p in self.properties if p.name.lower() == "terrain")
        return next((v for v in named if v and isinstance(v, str)), self.type or self.class_)


class Tileset(Struct):
    firstgid: Gid = 1
    tiles: list[Tile] | dict[Gid, Tile] = []  # an object by id before Tiled 1.2


class TiledMap(Struct):
    orientation: str = ""
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    width: Size = 0
    height: Size = 0
    tilewidth: float = 0
    tileheight: float = 0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []

    def layout(self) -> Layout:
        if self.orientation != "hexagonal":
            raise Invalid(
                f"The map's orientation is {quoted(self.orientation)}, and must be hexagonal."
                " Send a Tiled map, not a tileset, with Hexagonal (Staggered) in Map Properties."
            )
        return Layout(f"{self.staggerindex}-{'r' if self.staggeraxis == 'y' else 'q'}")

    def tiles(self) -> dict[int, Tile]:
        """Those that the embedded tilesets say something of, by gid."""
        found: dict[int, Tile] = {}
        for tileset in self.tilesets:
            tiles = tileset.tiles
            by_id = tiles if isinstance(tiles, dict) else {tile.id: tile for tile in tiles}
            found |= {tileset.firstgid + id: tile for id, tile in by_id.items()}
        return found


def level_among(properties: list[Property]) -> Property | None:
    return next((each for each in properties if each.name.lower() == "level"), None)


def tiled_map(data: Json) -> TiledMap:
    try:
        return msgspec.convert(data, TiledMap, strict=False)
    except RecursionError:
        raise Invalid("The map's groups are nested too deeply.") from None
    except msgspec.ValidationError as error:
        raise Invalid(f"The file is not a map as Tiled saves it: {str(error)[:300]}.") from None
