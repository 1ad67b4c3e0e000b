"""Maps from other programs' files."""

from typing import Any

import msgspec
from flask import Response
from marshmallow import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio import multipart

from service import limits
from service.api.calls import Call
from service.api.responses import json_answer
from service.api.routes.documents import SpelledMapSchema, StoredMapSchema, tagged
from service.api.routing import FILE, Resource, Section
from service.errors import Invalid, TooLarge, Unreadable
from service.formats.declared import Answer, about
from service.formats.fields import Bool, Choice, List, Number, Text
from service.formats.map_files.detection import FORMATS
from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.tiled.layers import MOST_LAYERS
from service.formats.schema import Schema, load, read_json, refuse_repeats, schema_named
from service.json_values import Json
from service.operations.documents import map_import
from service.rules.hexes import Layout

_LEGEND_LENGTH = 200_000
_MOST_PARTS = MOST_LAYERS + 10


class _JsonObject(Text):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, attr, data)
        if len(text) > _LEGEND_LENGTH:
            raise ValidationError(f"Must be at most {_LEGEND_LENGTH:,} characters long.")
        try:
            entries = read_json(text.encode())
            refuse_repeats(text.encode())
        except (Unreadable, Invalid) as error:
            raise ValidationError(error.detail) from None
        if not isinstance(entries, dict) and entries != []:
            raise ValidationError('Must be a JSON object, such as {"1": "green", "*": "yellow"}.')
        return dict(entries)


class MapImportQuerySchema(Schema):
    """Store a map from a map editor, a spreadsheet or JSON

    Reads Tiled, Worldographer, Text Mapper, MegaMek and Wesnoth maps, .xlsx, .ods and CSV. Send
    the file as the body, under any Content-Type, or as the multipart part `file`. Further parts
    may stand for the query parameters, which suits a long legend.
    """

    format = Choice(
        FORMATS,
        "Detected if left out. `csv`, `xlsx` and `ods` are a `grid` or a `list`; `tiled` is `tmx`"
        " or `tmj`.",
    )
    layout = Choice(
        Layout,
        "Default: the file's own, or `odd-r` with a warning. A list numbered as 0101 needs it.",
    )
    range = Text(
        30, "The cells of a spreadsheet to read. Its rows are the lines of a text.", "B3:Z40"
    )
    layer = List(
        Text(1000),
        MOST_LAYERS,
        "A Tiled layer or group by name, path or id; repeat it for several. Default: those shown."
        " For a workbook, one sheet by name. Default: the first.",
    )
    legend = _JsonObject(
        None,
        'A JSON object from a word, gid or tile class to terrain. `"*"` is all others.',
        '{"1": "green", "*": "yellow"}',
    )
    elevation_per_level = Number(
        0.001,
        1_000_000,
        "Divides the file's heights, which are then rounded to levels. Worldographer's need it.",
    )
    name = Text(limits.NAME_LENGTH)
    dry_run = Bool("Store nothing, and answer 200 with what the file holds.")


class TileCountSchema(Answer):
    gid: int
    count: int


class MapFileLayerSchema(Answer):
    id: str | None
    name: str = about("After its groups' names, as in `Land/Forests`.")
    visible: bool
    used: bool = about("Whether this request reads it.")
    hexes: int
    tiles: list[TileCountSchema] = about("The most frequent first.")


class MapFileWordSchema(Answer):
    word: str = about("A word or a tile's gid, as `legend` would name it.")
    count: int = about("How many hexes and hexsides have it.")
    tile_class: str | None = about("What the tileset calls it.")
    terrain: str = about("What it becomes under this request's legend.")
    built_in: bool = about("Whether a built-in chart knows that terrain.")


class MapFileSurveySchema(Answer):
    format: str = about("What the file was read as.", "tmx")
    layout: str
    hexes: int = about("In the layers read, before the legend.")
    layers: list[MapFileLayerSchema] = about("A Tiled map's.")
    words: list[MapFileWordSchema] = about("The most frequent first.")
    suggested_legend: dict[str, str] = about(
        "This request's legend, with terrain of the built-in charts for each word that"
        " they do not know. Send it as `legend` to apply it."
    )
    unrecognized_words: list[str] = about("Those that it can only drop or make open ground.")
    map: SpelledMapSchema | None = about("What would be stored.")
    obstacle: str | None = about("Why the import would be refused.")
    warnings: list[str]


_ImportedMap = schema_named(
    "ImportedMap",
    StoredMapSchema,
    warnings=List(Text(), description="What was skipped, assumed or not known.", required=True),
)
_OPTIONS = MapImportQuerySchema()
_FORM = {"type": "object", "properties": {"file": FILE}, "required": ["file"]}
_DOC = {
    "requestBody": {
        "required": True,
        "content": {
            # openapi-python-client can send a raw body only as a file.
            "text/plain": {"schema": FILE, "example": "yellow,green\nblue,brown\n"},
            "application/octet-stream": {"schema": FILE},
            "multipart/form-data": {"schema": _FORM},
        },
    },
    "responses": {
        "200": {
            "description": "A dry run.",
            "content": {"application/json": {"schema": MapFileSurveySchema}},
        }
    },
}


def import_map(call: Call) -> Json | Response:
    file, given = _upload(call)
    dry_run = given.pop("dry_run", "dry_run" in call.http.args)  # a bare ?dry_run means yes
    options = ImportOptions(**given)
    if dry_run:
        return json_answer(map_import.survey(file, options))
    # Not the body itself: a form's boundary changes each time that it is sent.
    retry = call.retry_of(msgspec.json.encode(options, order="sorted") + file)
    return map_import.import_map(call.service, call.caller, file, options, retry)


def _upload(call: Call) -> tuple[bytes, Json]:
    """The file, and the options of the query and the form together."""
    body, boundary = call.raw(), call.http.mimetype_params.get("boundary")
    if call.http.mimetype != "multipart/form-data" or not boundary:
        return body, dict(call.query)
    parts = _parts(body, boundary.encode())
    files = parts.pop("file", [])
    if len(files) != 1:
        raise Invalid("Send one part named `file`, as in curl -F file=@map.tmx.", pointer="/file")
    form: Json = {}
    for name, values in parts.items():
        if name in call.query or (name != "layer" and len(values) > 1):
            raise Invalid("Give this option once.", pointer=f"/{name[:60]}")
        try:
            texts = [value.decode("utf-8-sig") for value in values if value]
        except UnicodeDecodeError:
            raise Invalid("Send this part as UTF-8.", pointer=f"/{name[:60]}") from None
        if texts:
            form[name] = texts if name == "layer" else texts[0]
    return files[0], call.query | load(_OPTIONS, form)


def _parts(body: bytes, boundary: bytes) -> dict[str, list[bytes]]:
    """As bytes: `request.form` would garble a file in UTF-16 that came without a file name."""
    decoder = multipart.MultipartDecoder(boundary, max_parts=_MOST_PARTS)
    decoder.receive_data(body)
    decoder.receive_data(None)
    parts: dict[str, list[bytes]] = {}
    values: list[bytes] = []
    try:
        while not isinstance(event := decoder.next_event(), multipart.Epilogue):
            if isinstance(event, multipart.Field | multipart.File):
                values = parts.setdefault(event.name or "", [])
                values.append(b"")
            elif isinstance(event, multipart.Data):
                values[-1] += event.data
    except RequestEntityTooLarge:
        raise TooLarge(f"The form has more than {_MOST_PARTS} parts.") from None
    except ValueError:
        raise Unreadable("The multipart body is malformed or cut short.") from None
    return parts


MAP_IMPORT = Section("map-import", "Maps from other programs' files.")
maps = Resource(MAP_IMPORT, "map", access="key", status=201, respond=tagged, cost=10, doc=_DOC)
maps.add("import_{}", "POST /import", import_map, query=MapImportQuerySchema, answer=_ImportedMap)
