"""The map document: rows of terrain words."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
from marshmallow import ValidationError, post_load

from service import limits
from service.errors import Invalid, quoted
from service.formats.documents.document import DocumentKind, DocumentSchema
from service.formats.fields import Choice, Dict, HexField, List, Nested, Text, folded, whole_number
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import Between, HexMap, Keys, between

HOLE = "."
MOST_EDGES = 20_000


def spell(keys: Keys) -> str:
    return "+".join(keys) or HOLE


def read_cell(cell: str, key_of: Callable[[str], str] | None = None) -> Keys:
    """`Green+City` is ("green", "city"), and `.` is a hole. Raises ValidationError."""
    if cell.strip() == HOLE:
        return ()
    keys = tuple(dict.fromkeys(map(key_of or terrain_key, cell.split("+"))))
    if len(keys) > limits.KEYS_PER_HEX:
        raise ValidationError(f"A hex has at most {limits.KEYS_PER_HEX} terrain keys.")
    return keys


def terrain_key(word: str) -> str:
    """One key in its stored spelling. Raises ValidationError."""
    key = folded(word)
    if not key or key == HOLE:
        raise ValidationError("A terrain key is missing: join keys as in `green+city`.")
    if "+" in key or len(key.split()) > 1 or not key.isprintable():
        raise ValidationError(
            f"A terrain key is one word, such as `red-brown`, not {quoted(word)}."
        )
    if len(key) > limits.ID_LENGTH:
        raise ValidationError(f"A terrain key has at most {limits.ID_LENGTH} characters.")
    return key


class EdgeSchema(Schema):
    between = List(HexField(), 2, "Two neighboring hexes.", fewest=2, required=True)
    terrain = Text(1000, "Keys of the chart, joined as in a hex.", "river+road", required=True)


class MapSchema(DocumentSchema):
    ignored = DocumentSchema.ignored | {"warnings", "seed", "tiles"}

    layout = Choice(Layout, "Odd and even refer to the real numbers.", load_default="odd-r")
    origin = HexField("The number of the first hex of the first row. Default 0,0.")
    rows = List(
        Text(limits.BODY_BYTES, example="yellow orange+red-brown . green+city", shortest=0),
        limits.MAP_SIDE,
        "Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.",
        fewest=1,
        required=True,
    )
    levels = List(
        Text(10 * limits.MAP_SIDE, example="0 2 . -1", shortest=0),
        limits.MAP_SIDE,
        f"Shaped like `rows`: each hex's level, from -{limits.VALUE} to {limits.VALUE}, and `.` at"
        " a hole. Default: all 0.",
    )
    edges = List(Nested(EdgeSchema), MOST_EDGES, "Terrain on the sides between hexes.")
    legend = Dict(
        Text(1000), 1000, "Short words for rows and edges, and the terrain that each stands for."
    )

    @post_load
    def spell_out(self, data: Json, **_: Any) -> Json:
        spell_cell = _speller(_read_legend(data.pop("legend", {})))
        rows = _read_rows(data.pop("rows"), spell_cell)
        width = max(map(len, rows))
        origin = data.get("origin", Hex(0, 0))
        if max(origin.col + width, origin.row + len(rows)) - 1 > limits.COORDINATE:
            raise ValidationError(f"The map must end within {limits.COORDINATE:,} of 0.", "origin")
        rows = [row + [HOLE] * (width - len(row)) for row in rows]
        ground: Json = {
            "levels": _read_levels(data.pop("levels", []), rows),
            "edges": _read_edges(data.pop("edges", []), spell_cell),
        }
        data |= {"origin": origin.json(), "rows": [" ".join(row) for row in rows]}
        data |= {field: given for field, given in ground.items() if given}
        if any(ground.values()):
            _require_room(data)
        return data


def _read_legend(legend: Mapping[str, str]) -> dict[str, Keys]:
    meanings: dict[str, Keys] = {}
    for word, cell in legend.items():
        try:
            keys = read_cell(cell)
            if meanings.setdefault(folded(word), keys) != keys:
                raise ValidationError("This word is listed twice: the legend ignores case.")
        except ValidationError as error:
            raise ValidationError({"legend": {word[:60]: error.messages}}) from None
    return meanings


def _speller(legend: Mapping[str, Keys]) -> Callable[[str], str]:
    key_of = cache(terrain_key)  # a map may have 40,000 different hexes, of few keys

    @cache
    def spelled(cell: str) -> str:
        word = folded(cell)
        if word in legend:
            return spell(legend[word])
        keys = tuple(key for part in read_cell(word, key_of) for key in legend.get(part, (part,)))
        return spell(read_cell(spell(keys), key_of))

    return spelled


def _read_rows(texts: list[str], spelled: Callable[[str], str]) -> list[list[str]]:
    rows, size = [], 0
    for index, text in enumerate(texts):
        cells = "+".join(part.strip() for part in text.split("+")).split()
        try:
            if len(text.strip().splitlines()) > 1:
                raise ValidationError("This row holds a line break. Give each row its own string.")
            if len(cells) > limits.MAP_SIDE:
                raise ValidationError(
                    f"A row has at most {limits.MAP_SIDE} hexes, not {len(cells)}."
                )
            rows.append([spelled(cell) for cell in cells])
        except ValidationError as error:
            raise ValidationError({"rows": {index: error.messages}}) from None
        size += len(" ".join(rows[-1]).encode())
        if size > limits.MAP_TEXT_BYTES:
            detail = (
                f"Spelled out, the rows pass {limits.MAP_TEXT_BYTES:,} bytes. Use shorter keys."
            )
            raise ValidationError(detail, "rows")
    if all(cell == HOLE for row in rows for cell in row):
        raise ValidationError("The map has no hexes.", "rows")
    return rows


def _read_levels(texts: list[str], rows: list[list[str]]) -> list[str]:
    """Levels that are all 0 are dropped, so that a flat map has one spelling."""
    if not texts:
        return []
    if len(texts) != len(rows):
        detail = f"Give one string of levels for each of the {len(rows)} rows, not {len(texts)}."
        raise ValidationError(detail, "levels")
    levels, level_of = [], cache(_level)
    for index, (text, cells) in enumerate(zip(texts, rows, strict=True)):
        words = text.split()
        try:
            if len(words) > len(cells) or any(cell != HOLE for cell in cells[len(words) :]):
                raise ValidationError(
                    f"Give {len(cells)} levels, one for each place in this row, not {len(words)}."
                )
            words += [HOLE] * (len(cells) - len(words))
            pairs = zip(words, cells, strict=True)
            levels.append([level_of(word, hole=cell == HOLE) for word, cell in pairs])
        except ValidationError as error:
            raise ValidationError({"levels": {index: error.messages}}) from None
    flat = all(level in ("0", HOLE) for row in levels for level in row)
    return [] if flat else [" ".join(row) for row in levels]


def _level(word: str, *, hole: bool) -> str:
    if hole:
        if word not in (HOLE, "0"):
            raise ValidationError(f"Write `.` where `rows` has a hole, not {quoted(word)}.")
        return HOLE
    level = whole_number(word)
    if level is None or abs(level) > limits.VALUE:
        raise ValidationError(
            f"A hex's level is a whole number from -{limits.VALUE} to {limits.VALUE},"
            f" not {quoted(word)}."
        )
    return str(level)


def _read_edges(edges: list[Json], spelled: Callable[[str], str]) -> list[Json]:
    for index, edge in enumerate(edges):
        try:
            if (terrain := spelled(edge["terrain"])) == HOLE:
                raise ValidationError("An edge needs terrain. Leave out a side that has none.")
        except ValidationError as error:
            raise ValidationError({"edges": {index: {"terrain": error.messages}}}) from None
        edges[index] = {"between": [str(hex) for hex in edge["between"]], "terrain": terrain}
    return edges


def _require_room(map: Json) -> None:
    size = len(msgspec.json.encode([map.get(field) for field in ("rows", "levels", "edges")]))
    if size > limits.MAP_TEXT_BYTES:
        raise ValidationError(
            f"Spelled out, the rows, levels and edges pass {limits.MAP_TEXT_BYTES:,} bytes."
            " Use shorter keys.",
            "edges" if "edges" in map else "levels",
        )


def _build(body: Json) -> HexMap:
    @cache  # equal hexes share one tuple
    def keys(cell: str) -> Keys:
        return () if cell == HOLE else tuple(cell.split("+"))

    rows = tuple(tuple(map(keys, row.split())) for row in body["rows"])
    levels = tuple(
        tuple(0 if word == HOLE else int(word) for word in row.split())
        for row in body.get("levels", ())
    )
    ground = HexMap(body["name"], Layout(body["layout"]), Hex(**body["origin"]), rows, levels)
    hex_of = cache(lambda label: Hex(*map(int, label.split(","))))
    edges: dict[Between, Keys] = {}
    for index, edge in enumerate(body.get("edges", ())):
        one, other = map(hex_of, edge["between"])
        side = _side(ground, one, other, pointer := f"/edges/{index}/between")
        if side in edges:
            raise Invalid(
                f"Edge {list(edges).index(side)} already lies between {side[0]} and {side[1]}."
                " Give one edge, and join its keys as in `river+road`.",
                code="listed_twice",
                pointer=pointer,
            )
        edges[side] = keys(edge["terrain"])
    return replace(ground, edges=edges)


def _side(map: HexMap, one: Hex, other: Hex, pointer: str) -> Between:
    map.require(one, f"{pointer}/0")
    map.require(other, f"{pointer}/1")
    if map.layout.distance(one, other) != 1:
        around = ", ".join(f"`{hex}`" for hex in map.layout.neighbors(one) if map.keys_at(hex))
        raise Invalid(
            f"Hexes {one} and {other} share no side. In the layout {map.layout},"
            f" the neighbors of {one} are: {around or 'none'}.",
            pointer=pointer,
        )
    return between(one, other)


def map_json(map: HexMap) -> Json:
    json: Json = {
        "name": map.name,
        "layout": map.layout.value,
        "origin": map.origin.json(),
        "rows": [" ".join(spell(keys) for keys in row) for row in map.rows],
    }
    if map.levels:
        json["levels"] = [
            " ".join(str(level) if keys else HOLE for keys, level in zip(*pair, strict=True))
            for pair in zip(map.rows, map.levels, strict=True)
        ]
    if map.edges:
        json["edges"] = [
            {"between": [str(one), str(other)], "terrain": spell(keys)}
            for (one, other), keys in map.edges.items()
        ]
    return json


MAP = DocumentKind("map", MapSchema(), _build)
