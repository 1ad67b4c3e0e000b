"""The OpenAPI document, generated from the routes and their schemas."""

import json
from copy import deepcopy
from functools import cache
from importlib.metadata import version
from typing import Any

import flask_smorest
import yaml
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask

from service.api.blueprint import Blueprint
from service.api.problems import PROBLEM_JSON, REFUSALS, ProblemSchema
from service.formats.fields import HexField, Reference
from service.formats.reports import HexSchema
from service.formats.schema import Schema, Tagged
from service.json_values import Json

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


class _Api(flask_smorest.Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


@cache
def openapi(*blueprints: Blueprint) -> Json:
    plugin: Any = MarshmallowPlugin()
    api = _Api(
        Flask(__name__),  # flask-smorest documents routes as it adds them to an app
        spec_kwargs={
            "title": "Gravline",
            "version": version("gravline"),
            "openapi_version": "3.1.0",
            "marshmallow_plugin": plugin,
            "info": {"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}},
        },
    )
    describer = _FieldDescriber(api.spec, plugin.converter)
    how = "An API key from the host's `gravline keys create NAME`, or a token that a key issued."
    scheme = {"type": "http", "scheme": "bearer", "description": how}
    api.spec.components.security_scheme("bearer", scheme)
    content = {kind: {"schema": ProblemSchema} for kind in (PROBLEM_JSON, "application/json")}
    meanings = {kind.__name__: meaning for kind, (_, meaning) in REFUSALS.items()}
    meanings["Problem"] = "Any other refusal. Send a 503 again after `Retry-After` seconds."
    for name, description in meanings.items():
        api.spec.components.response(name, {"description": description, "content": content})
    deliveries: Json = {}
    for blueprint in blueprints:
        for union in blueprint.unions:
            describer.union(union)
        api.register_blueprint(blueprint)
        for name, operation in deepcopy(blueprint.deliveries).items():
            plugin.resolver.resolve_operations(deliveries.setdefault(name, {"post": operation}))
    document: Json = api.spec.to_dict() | {"webhooks": deliveries}
    for schema in document["components"]["schemas"].values():
        _suit_generators(schema)
    return document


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


def as_yaml(document: Json) -> str:
    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: Any) -> bool:
            return True

    return yaml.dump(document, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=100)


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
