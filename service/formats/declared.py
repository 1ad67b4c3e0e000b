"""Schemas for the values that the rules declare, so that each field is written once."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
from marshmallow.fields import Field, Raw
from marshmallow.schema import SchemaMeta
from msgspec import Struct

from service.formats import fields
from service.formats.schema import Schema, Tagged, load, schema_named
from service.json_values import Json
from service.rules.declarations import About, Hint, T, type_of
from service.rules.dice import Roll
from service.rules.hexes import Hex

_BY_TYPE: dict[type, Callable[..., Field[Any]]] = {
    bool: fields.Bool,
    Hex: fields.HexField,
    Roll: fields.RollField,
}
_BY_NOTE = {"id": fields.Id, "name": fields.Name}


class TypedUnion(Tagged):
    """marshmallow validates the JSON and words its faults. msgspec then builds the value."""

    def __init__(
        self,
        name: str,
        union: Any,
        base: type[Schema] = Schema,
        tag: str = "type",
        **written: type[Schema],
    ) -> None:
        """`written` has the schemas of any members that hold a document, by their tags."""
        self._kinds = {type_of(kind): kind for kind in get_args(union)}
        members = {
            word: written.get(word) or schema_of(kind, base) for word, kind in self._kinds.items()
        }
        super().__init__(name, members, tag=tag)

    def build(self, loaded: dict[str, Any]) -> Any:
        return msgspec.convert(loaded, self._kinds[loaded[self.tag]])

    def read(self, data: Any) -> Any:
        return self.build(load(self, data))


@cache
def schema_of(kind: type[Struct], base: type[Schema] = Schema) -> type[Schema]:
    """For requests. It is named after `kind`, in the OpenAPI document too."""
    found = {}
    for each in msgspec.structs.fields(kind):
        hint = Hint(each.type)
        filled = {"load_default": _as_loaded(each.default)} if "filled" in hint.notes else {}
        found[each.encode_name] = _request_field(hint, required=each.required, **filled)
    schema = schema_named(kind.__name__, base, **found)
    schema.__doc__ = kind.__doc__
    return schema


def _as_loaded(default: Any) -> Any:
    """A default as marshmallow fills it in. Lists and objects are made anew for each load."""
    if isinstance(default, Roll):
        return str(default)
    if isinstance(default, Struct):
        return lambda: load(schema_of(type(default))(), {})
    return (lambda: list(default)) if isinstance(default, tuple) else default


def _request_field(hint: Hint, **options: Any) -> Field[Any]:
    kind, about = hint.kind, hint.about
    words, least, most = about.description, about.least, about.most
    if "meta" in hint.notes:
        return fields.Meta(**options)
    if special := next((_BY_NOTE[note] for note in _BY_NOTE if note in hint.notes), None):
        return special(words, about.example, **options)
    if kind is str:
        shortest = 1 if least is None else least
        return fields.Text(most, words, about.example, shortest=shortest, **options)
    if kind in (int, float):
        number = fields.Int if kind is int else fields.Number
        return number(least, most, words, about.example, **options)
    if kind in _BY_TYPE:
        return _BY_TYPE[kind](words, **options)
    if kind is Literal:
        return fields.Choice(hint.arguments, words, **options)
    if kind is tuple:
        item = _request_field(Hint(hint.arguments[0]))
        return fields.List(item, most, words, fewest=least or 0, **options)
    if kind is dict:
        return fields.Dict(_request_field(Hint(hint.arguments[1])), most, words, **options)
    return fields.Nested(schema_of(kind), words, **options)


Known = Mapping[type, type[Schema]]


def answer_fields(
    kind: type, known: Known | None = None, *, sparse: bool = False
) -> dict[str, Field[Any]]:
    """Documents a struct or dataclass in answers: all required, and with no bounds.

    A nested value gets `answer_schema`, unless `known` has a schema for its type. A `sparse`
    struct goes by its names in JSON, and a field with a default is left out rather than null.
    """
    hints = {name: Hint(x) for name, x in get_type_hints(kind, include_extras=True).items()}
    options: dict[str, Json] = {name: {"required": True} for name in hints}
    for each in msgspec.structs.fields(kind) if sparse else ():
        hints[each.name].nullable &= each.required
        options[each.name] = {"required": each.required, "data_key": each.encode_name}
    shown = {name: hint for name, hint in hints.items() if "unshown" not in hint.notes}
    return {name: _answer_field(x, known or {}, **options[name]) for name, x in shown.items()}


@cache
def answer_schema(kind: type) -> type[Schema]:
    """It is named after `kind`, in the OpenAPI document too."""
    return schema_named(kind.__name__, **answer_fields(kind))


def _answer_field(hint: Hint, known: Known, **options: Any) -> Field[Any]:
    kind = hint.kind
    options |= {"description": hint.about.description, "allow_none": hint.nullable}
    if "meta" in hint.notes:
        return fields.Meta(required="sometimes" not in hint.notes, allow_none=hint.nullable)
    if hint.kind is Literal:
        words = [*hint.arguments, *[None] * hint.nullable]
        return fields.Text(metadata={"enum": words}, **options)
    if kind is Any:
        return Raw()
    if kind is bool:
        return fields.Bool(**options)
    if kind is str or "by_id" in hint.notes:
        return fields.Text(example=hint.about.example, **options)
    if kind in (int, float):
        return (fields.Int if kind is int else fields.Number)(example=hint.about.example, **options)
    if kind in (tuple, list):
        return fields.List(_answer_field(Hint(hint.arguments[0]), known), **options)
    if kind is dict:
        return fields.Dict(_answer_field(Hint(hint.arguments[1]), known), **options)
    schema = kind if issubclass(kind, Schema) else known.get(kind) or answer_schema(kind)
    return fields.Nested(schema, **options)


Sometimes = Annotated[T, "sometimes"]
"""A field that an answer may leave out."""


def about(description: str | None = None, example: Any = None) -> Any:
    return About(description, example=example)


class _FromHints(SchemaMeta):
    def __init__(self, name: str, bases: tuple[type, ...], attributes: Json) -> None:
        super().__init__(name, bases, attributes)  # type: ignore[no-untyped-call]
        for field, kind in get_annotations(self).items():
            hint = Hint(Annotated[kind, attributes.get(field)])
            required = "sometimes" not in hint.notes
            self._declared_fields[field] = _answer_field(hint, {}, required=required)


class Answer(Schema, metaclass=_FromHints):
    """Documents an answer by type hints: `cost: int | None = about("Null if there is no way.")`."""
