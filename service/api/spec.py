"""The OpenAPI document, generated from the routes and their schemas."""

import json
import re
from copy import deepcopy
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from inspect import cleandoc
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.utils import deepupdate

from service.api.problems import PROBLEM_JSON, REFUSALS, ProblemSchema
from service.api.routes import SECTIONS
from service.api.routes.webhooks import DELIVERIES
from service.api.routing import Route
from service.formats.fields import HexField, Reference
from service.formats.reports import HexSchema
from service.formats.schema import Schema, Tagged
from service.json_values import Json, as_json

_INTRODUCTION = """\
Detection, fire and planets for tabletop games. The built-in documents and the calculations need
no credential; everything else takes `Authorization: Bearer` with an API key or a token.

**To get a key,** ask whoever hosts this service to run `gravline keys create NAME`, or
`POST /v1/guests` if it takes guests. Starting a game with it gives the players' tokens. To try the
service without one, open [its page](./).

A rules outcome, such as a miss, is a 200. Errors are problem documents with a stable `code`.
Answers may gain fields and enum values: ignore what you do not know, and for an unknown event
fall back on `seq`, `type` and `text`.
"""
_PATH_PART = {"type": "string", "minLength": 1}


@cache
def openapi() -> Json:
    plugin: Any = MarshmallowPlugin()
    info = {"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}}
    spec = APISpec("Gravline", version("gravline"), "3.1.0", [plugin], info=info)
    describer = _FieldDescriber(spec, plugin.converter)
    how = "An API key from the host's `gravline keys create NAME`, or a token that a key issued."
    scheme = {"type": "http", "scheme": "bearer", "description": how}
    spec.components.security_scheme("bearer", scheme)
    content = {kind: {"schema": ProblemSchema} for kind in (PROBLEM_JSON, "application/json")}
    meanings = {kind.__name__: meaning for kind, (_, meaning) in REFUSALS.items()}
    meanings["Problem"] = "Any other refusal. Send a 503 again after `Retry-After` seconds."
    for name, description in meanings.items():
        spec.components.response(name, {"description": description, "content": content})
    for section in SECTIONS:
        spec.tag({"name": section.name, "description": section.description})
        for route in section.routes:
            operation = _operation(route, section.name, describer)
            path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", f"/v1{route.rule}")
            parts = [{"in": "path", "name": name, "schema": _PATH_PART} for name in route.parts]
            spec.path(path, operations={route.method.lower(): operation}, parameters=parts)
    deliveries = {name: {"post": _delivery(name, *each)} for name, each in DELIVERIES.items()}
    for delivery in deliveries.values():
        plugin.resolver.resolve_operations(delivery)
    document = spec.to_dict() | {"webhooks": deliveries}
    for schema in document["components"]["schemas"].values():
        _suit_generators(schema)
    return document


@cache
def openapi_yaml() -> str:
    document = as_json(openapi())  # so that no part is shared, which YAML would write as an alias
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


def _operation(route: Route, tag: str, describer: "_FieldDescriber") -> Json:
    words = cleandoc(route.words or (route.body or route.query).__doc__ or route.work.__doc__ or "")
    operation: Json = dict(zip(("summary", "description"), words.split("\n\n", 1), strict=False))
    operation |= {"tags": [tag], "parameters": _parameters(route), "responses": _responses(route)}
    if body := route.body:
        media = {"schema": describer.union(body) if isinstance(body, Tagged) else body}
        if example := route.example or getattr(body, "example", None):
            media["example"] = example
        operation["requestBody"] = {"required": True, "content": {"application/json": media}}
    # An open route takes a credential too, for stored documents.
    security: Any = [{}, {"bearer": []}] if route.access == "open" else [{"bearer": []}]
    operation |= {"operationId": route.name, "security": security}
    return deepupdate(operation, deepcopy(route.doc))  # which it changes, and routes may share


def _parameters(route: Route) -> list[Json]:
    found: list[Json] = [{"in": "query", "schema": route.query}]
    if "retry" in route.parameters or (route.status == 201 and route.access != "open"):
        found += [_header("Idempotency-Key", "Makes the request safe to send again, for 7 days.")]
    if "if_match" in route.parameters:
        found += [_header("If-Match", "Refuse with 412 unless this is the current ETag.")]
    return found


def _responses(route: Route) -> Json:
    success: Json = {"description": HTTPStatus(route.status).phrase}
    if route.answer:
        success["content"] = {"application/json": {"schema": route.answer}}
    responses: Json = {str(route.status): success}
    if route.method == "GET":
        responses["304"] = {"description": "If-None-Match holds the current ETag."}
    sends, closed = route.method in ("POST", "PUT"), route.access != "open"
    possible = {
        400: sends,
        403: closed,
        404: bool(route.parts),
        409: sends and closed,
        412: "if_match" in route.parameters,
        413: sends,
        route.refuses: True,
    }
    for kind, (status, _) in REFUSALS.items():
        if possible.get(status, True):
            responses[str(status)] = kind.__name__
    return responses | {"4XX": "Problem", "503": "Problem"}


def _header(name: str, description: str) -> Json:
    return {"in": "header", "name": name, "description": description, "schema": {"type": "string"}}


def _delivery(type: str, summary: str, *shapes: type[Schema]) -> Json:
    """An entry of the OpenAPI document's `webhooks`."""
    data = {"oneOf": list(shapes)} if len(shapes) > 1 else shapes[0]
    timestamp = {"type": "string", "description": "When the last thing that it tells of happened."}
    properties = {"type": {"type": "string", "enum": [type]}, "timestamp": timestamp, "data": data}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    signed = {
        "webhook-id": "The same on every retry of a message.",
        "webhook-timestamp": "When this attempt began, in seconds since 1970.",
        "webhook-signature": "By the `v1` scheme of Standard Webhooks.",
    }
    return {
        "operationId": f"receive_{type}",
        "summary": summary,
        "tags": ["webhooks"],
        "parameters": [_header(*each) | {"required": True} for each in signed.items()],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Suspends the webhook."},
            "default": {"description": "It is sent again later, and not before `Retry-After`."},
        },
    }


def _suit_generators(schema: Json) -> None:
    # Requests refuse unknown fields, but saying so would make generated clients refuse the
    # fields that later releases add to answers, since the two share many schemas.
    if schema.get("additionalProperties") is False:
        del schema["additionalProperties"]
    # openapi-typescript makes a field with a `default` a required one, so defaults go in words.
    for field in schema.get("properties", {}).values():
        default, words = field.pop("default", None), field.get("description", "")
        if default not in (None, "", [], {}) and "default" not in words.lower():
            shown = default if isinstance(default, str) else json.dumps(default)
            field["description"] = f"{words} Default: `{shown}`.".lstrip()


class _FieldDescriber:
    """Describes the fields that apispec does not know."""

    def __init__(self, spec: Any, converter: Any) -> None:
        self._components, self._converter = spec.components, converter
        converter.add_attribute_function(lambda _, field, ret: self._describe(field))

    def _describe(self, field: Any) -> Json:
        if isinstance(field, HexField):
            label = {"type": "string", "examples": ["3,5", "0305"]}
            return {"oneOf": [self._converter.resolve_nested_schema(HexSchema), label]}
        if isinstance(field, Reference):
            document = self._converter.resolve_nested_schema(field.document_schema)
            return {"oneOf": [{"type": "string"}, document]}
        if isinstance(field, Tagged):
            return self.union(field)
        return {}

    def union(self, union: Tagged) -> Json:
        if union.union_name not in self._components.schemas:
            members = {word: self._member(union, word) for word in union.members}
            schema = _one_of(union.tag, members)
            if union.fallback:
                # A discriminator closes the set of tags, so the fallback stands outside it.
                known = self._add(f"Known{union.union_name}", schema)
                schema = {"anyOf": [known, self._fallback(union.tag, union.fallback)]}
            self._add(union.union_name, schema)
        return {"$ref": f"#/components/schemas/{union.union_name}"}

    def _add(self, name: str, schema: Json) -> Json:
        if name not in self._components.schemas:
            self._components.schema(name, schema)
        return {"$ref": f"#/components/schemas/{name}"}

    def _fallback(self, tag: str, shape: type[Schema]) -> Json:
        """TypeScript cannot narrow a union in which one member's tag is any string.

        openapi-typescript gives a schema the tag that any discriminator maps to it. So one that
        nothing refers to makes the tag `"unknown"` there, and leaves it open for everyone else.
        """
        name = shape.__name__.removesuffix("Schema")
        self._converter.resolve_nested_schema(shape)
        reference = f"#/components/schemas/{name}"
        hint = {"description": "Never sent. It lets TypeScript narrow the unions of this schema."}
        self._add(f"Unknown{name}Hint", hint | _one_of(tag, {"unknown": reference}))
        return {"$ref": reference}

    def _member(self, union: Tagged, word: str) -> str:
        """Each tag gets a schema of its own, named as in `GameEventUnitMoved`."""
        member = union.members[word]
        schema = self._converter.schema2jsonschema(member)
        tag = {union.tag: {"type": "string", "enum": [word]}}
        schema["properties"] = tag | schema.get("properties", {}) | tag
        schema["required"] = sorted({union.tag, *schema.get("required", [])})
        if type(member).__doc__:
            schema["description"] = " ".join(str(type(member).__doc__).split())
        name = union.union_name + word.replace("-", "_").title().replace("_", "")
        self._components.schema(name, schema)
        return f"#/components/schemas/{name}"


def _one_of(tag: str, members: dict[str, str]) -> Json:
    return {
        "oneOf": [{"$ref": reference} for reference in members.values()],
        "discriminator": {"propertyName": tag, "mapping": members},
    }
