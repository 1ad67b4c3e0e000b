"""How routes are declared. `calls.py` serves them, and `spec.py` documents them."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal

from flask import Response

from service import limits
from service.api.responses import MEDIA_TYPES, created, drawn, json_answer
from service.formats.fields import Int, List, Nested, Text
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json

Work = Callable[..., Any]
Shape = type[Schema]
CREATES: Json = {"status": 201, "respond": created}
FILE = {"type": "string", "format": "binary"}


class _NoQuery(Schema):
    pass


class PageQuerySchema(Schema):
    limit = Int(1, limits.PAGE, "How many items at most.", load_default=50)
    cursor = Text(200, "The `next` of the page before.")


@cache
def page_of(item: Shape) -> Shape:
    return schema_named(
        item.__name__.removesuffix("Schema") + "Page",
        items=List(Nested(item), required=True),
        next=Text(description="The next page's `cursor`, if any.", required=True, allow_none=True),
    )


@dataclass(eq=False)
class Route:
    """A use case at a URL under /v1.

    Each parameter of `work` is filled by its name, with a part of the path, an attribute of the
    `Call`, or a field of the query or the body. It returns what `respond` takes, or a Response.
    """

    name: str  # the operation id
    request_line: str  # such as "GET /games/<id>"
    work: Work
    words: str = ""  # a summary, then more. Default: the docstring of `body`, `query` or `work`
    access: Literal["open", "credential", "key"] = "open"
    kind: Any = None  # of document, or of play
    body: Shape | Tagged | None = None
    query: Shape = _NoQuery
    answer: Shape | None = None  # it only documents: dumping through a schema is slow
    status: int = 200
    respond: Callable[[Any, int], Response] = json_answer
    cost: int | Literal["poll"] = 1
    example: Any = None  # default: the body's
    refuses: int = 0  # a status beyond the usual ones
    doc: Json = field(default_factory=dict)  # merged into the OpenAPI operation

    def __post_init__(self) -> None:
        self.method, self.rule = self.request_line.split()
        self.parts = re.findall(r"(\w+)>", self.rule)
        given = getattr(self.work, "keywords", ())  # by `partial`
        self.parameters = [x for x in inspect.signature(self.work).parameters if x not in given]
        self.body_shape = self.body() if isinstance(self.body, type) else self.body
        self.query_shape = self.query()


@dataclass
class Section:
    """The routes under one tag of the OpenAPI document."""

    name: str
    description: str
    routes: list[Route] = field(default_factory=list)

    def add(self, *details: Any, **options: Any) -> None:
        self.routes.append(Route(*details, **options))

    def calculation(
        self, rule: str, work: Work, body: Shape, answer: Shape, **options: Any
    ) -> None:
        """An open POST that stores nothing. It has `work`'s name."""
        self.add(work.__name__, f"POST {rule}", work, body=body, answer=answer, **options)


class Resource:
    """The routes under a noun's plural. `{}` in a route's name and words is that noun."""

    def __init__(self, section: Section, noun: str, **defaults: Any) -> None:
        self._section, self._noun, self._defaults = section, noun, defaults
        self.create = partial(self.add, "create_{}", "POST", status=201, respond=created)
        self.get = partial(self.add, "get_{}", "GET /<id>")
        self.replace = partial(self.add, "replace_{}", "PUT /<id>")
        self.delete = partial(self.add, "delete_{}", "DELETE /<id>", status=204, answer=None)

    def add(self, name: str, line: str, work: Work, words: str = "", **options: Any) -> None:
        method, _, rule = line.partition(" ")
        name, words = name.format(self._noun).replace(" ", "_"), words.format(self._noun)
        url = f"/{self._noun}s{rule}".replace(" ", "-")
        self._section.add(name, f"{method} {url}", work, words, **self._defaults | options)

    def list(self, work: Work, item: Shape, words: str = "", **options: Any) -> None:
        name = options.pop("name", "list_{}s")
        options.setdefault("query", PageQuerySchema)
        self.add(name, "GET", work, words, answer=page_of(item), **options)

    def read(self, part: str, work: Work, query: Shape, answer: Shape, **options: Any) -> None:
        options |= {"query": query, "answer": answer}
        self.add(f"get_{{}}_{part}", f"GET /<id>/{part}", work, **options)

    def act(self, verb: str, work: Work, **options: Any) -> None:
        self.add(f"{verb}_{{}}", f"POST /<id>/{verb}", work, **options)

    def pictures(self, work: Work, query: Shape, description: str) -> None:
        for format, media_type in MEDIA_TYPES.items():
            picture = {"description": "The picture.", "content": {media_type: {"schema": FILE}}}
            self.add(
                f"draw_{{}}_{format}",
                f"GET /<id>/image.{format}",
                work,
                f"Draw a {{}} as {format.upper()}\n\n{description}",
                query=query,
                respond=partial(drawn, format),
                doc={"responses": {"200": picture}},
            )
