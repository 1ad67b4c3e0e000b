"""Maps as PNG and SVG, and the pair of routes that every picture has."""

from collections.abc import Callable
from typing import Any, Literal

from flask import Response, request

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.formats.documents.charts import ChartSchema
from service.formats.fields import Choice, HexField, Int, List, Nested, Reference, Text
from service.formats.pictures import MAX_SIDE, MIN_WIDTH
from service.formats.schema import Schema
from service.json_values import Json
from service.operations import pictures
from service.rules.sight.detection import Hexside

blueprint = Blueprint("pictures", "Maps as PNG and SVG.")

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
# An SVG opened in a tab is a page of this site. Ours needs no script, style or outside file.
_INERT = "default-src 'none'; sandbox"


def picture_routes(
    blueprint: Blueprint,
    noun: str,
    draw: Callable[[Call, str], pictures.Picture],
    *,
    query: type[Schema],
    description: str,
    access: Literal["open", "credential", "key"] = "credential",
) -> None:
    """`image.png` and `image.svg` under a resource. `draw` gives the picture for its id."""
    for format, media_type in _MEDIA_TYPES.items():

        def answer(call: Call, id: str, format: str = format) -> Response:
            picture, response = draw(call, id), Response(mimetype=_MEDIA_TYPES[format])
            tag = f"{picture.tag}-{format}"
            response.set_etag(tag, weak=True)  # it comes from what is shown, not from the bytes
            response.headers["Content-Security-Policy"] = _INERT
            if not request.if_none_match.contains_weak(tag):  # else `responses.finish` gives a 304
                response.set_data(picture.png() if format == "png" else picture.svg())
            return response

        content = {media_type: {"schema": {"type": "string", "format": "binary"}}}
        responses = {"200": {"description": "The picture.", "content": content}}
        summary = f"Draw a {noun} as {format.upper()}"
        blueprint.operation(
            "GET",
            f"/{noun}s/<id>/image.{format}",
            name=f"draw_{noun}_{format}",
            access=access,
            query=query,
            doc={"summary": summary, "description": description, "responses": responses},
        )(answer)


class HexLabel(Text):
    """A hex in a query, where the object form cannot be written."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return HexField().deserialize(value)


class PictureQuerySchema(Schema):
    width = Int(MIN_WIDTH, MAX_SIDE, "In pixels. By default it suits the picture.")


class MapPictureQuerySchema(PictureQuerySchema):
    chart = Text(
        limits.NAME_LENGTH,
        "A chart's id. Default: `T`, or none if `T` does not know the map's terrain.",
        "F",
    )
    viewer = HexLabel(
        None,
        "With `ew`, hatches the hexes that this one cannot see.",
        "3,5",
        data_key="from",
        attribute="from",
    )
    ew = Int(0, limits.VALUE, "The EW of a unit at `from`.", 4)
    to = HexLabel(
        None, "Draws the line from `from` to this hex; over hills, from the side too.", "9,9"
    )
    height = Int(1, limits.VALUE, "Of the unit at `from`.", load_default=1)
    target_height = Int(1, limits.VALUE, "Of a unit that it looks for.", load_default=1)
    hexside = Choice(Hexside, "Whom a line along hexsides favors.", load_default="defender")


picture_routes(
    blueprint,
    "map",
    lambda call, id: pictures.map_picture(call.library, id, call.query),
    query=MapPictureQuerySchema,
    description="The legend says what each color means under the chart. Write hexes as `3,5`.",
    access="open",
)


class LooksRequestSchema(Schema):
    chart = Reference(ChartSchema, "An id or a chart.", required=True)


class LookSchema(Schema):
    key = Text(required=True)
    form = Text(description="`ground`, `line` or `buildings`.", required=True)
    color = Text(example="#88c283", required=True)
    pattern = Text(description="SVG: a ground's path, a line's dashes, or empty.", required=True)
    edge = Text(
        description="On a hexside: `road`, `river`, `wall`, `hedge`, `cliff` or a plain `band`.",
        required=True,
    )


class LooksSchema(Schema):
    looks = List(Nested(LookSchema), required=True)


@blueprint.operation(
    "POST", "/looks", body=LooksRequestSchema, answer=LooksSchema, example={"chart": "T"}, cost=5
)
def terrain_looks(call: Call) -> Json:
    """Learn how pictures draw each terrain key of a chart"""
    return pictures.looks_under(call.library, call.body["chart"])
