"""The map document: rows of terrain words."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from marshmallow import ValidationError, post_load

from service import limits
from service.errors import quoted
from service.formats.documents.document import DocumentKind, DocumentSchema
from service.formats.fields import Choice, Dict, HexField, List, Text, folded
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import HexMap, Keys

HOLE = "."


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
    legend = Dict(
        Text(1000), 1000, "Short words for the rows, and the terrain that each stands for."
    )

    @post_load
    def spell_out(self, data: Json, **_: Any) -> Json:
        rows = _read_rows(data.pop("rows"), _read_legend(data.pop("legend", {})))
        width = max(map(len, rows))
        origin = data.get("origin", Hex(0, 0))
        if max(origin.col + width, origin.row + len(rows)) - 1 > limits.COORDINATE:
            raise ValidationError(f"The map must end within {limits.COORDINATE:,} of 0.", "origin")
        spelled = [" ".join(row + [HOLE] * (width - len(row))) for row in rows]
        return data | {"origin": origin.json(), "rows": spelled}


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


def _read_rows(texts: list[str], legend: Mapping[str, Keys]) -> list[list[str]]:
    key_of = cache(terrain_key)  # a map may have 40,000 different hexes, of few keys

    @cache
    def spelled(cell: str) -> str:
        word = folded(cell)
        if word in legend:
            return spell(legend[word])
        keys = tuple(key for part in read_cell(word, key_of) for key in legend.get(part, (part,)))
        return spell(read_cell(spell(keys), key_of))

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


def _build(body: Json) -> HexMap:
    @cache  # equal hexes share one tuple
    def keys(cell: str) -> Keys:
        return () if cell == HOLE else tuple(cell.split("+"))

    rows = tuple(tuple(map(keys, row.split())) for row in body["rows"])
    return HexMap(body["name"], Layout(body["layout"]), Hex(**body["origin"]), rows)


def map_json(map: HexMap) -> Json:
    return {
        "name": map.name,
        "layout": map.layout.value,
        "origin": map.origin.json(),
        "rows": [" ".join(spell(keys) for keys in row) for row in map.rows],
    }


MAP = DocumentKind("map", MapSchema(), _build)
