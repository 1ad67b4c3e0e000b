"""The base of every schema, tagged unions of them, and the step from JSON to loaded values."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, ClassVar, cast

import marshmallow
import msgspec
from marshmallow import ValidationError, fields

from service.errors import Fault, Invalid, Unreadable, quoted, unknown
from service.formats.fields import MOST_FAULTS, as_object

_NOT_UTF_8 = "The JSON is not valid UTF-8. Send it in that encoding."


class Schema(marshmallow.Schema):
    """Reads null as absent, and answers an unknown field with the nearest known one."""

    ignored: ClassVar[frozenset[str]] = frozenset()
    """Fields that answers add, so that an answer can be sent back as it is."""
    example: ClassVar[Any] = None
    """A whole request, for the OpenAPI document."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.known = {field.data_key or name: field for name, field in self.load_fields.items()}
        # Each field's name as sent and as loaded, and whether it is required or has a default.
        self._steps = [
            (
                field.data_key or name,
                field.attribute or name,
                field.required or field.load_default is not marshmallow.missing,
                field,
            )
            for name, field in self.load_fields.items()
        ]
        self._has_hooks = any(self._hooks.values())

    def load(self, data: Any, **options: Any) -> Any:
        given = {
            name: value
            for name, value in as_object(data).items()
            if value is not None and name not in self.ignored
        }
        if not given.keys() <= self.known.keys():
            strays = islice((name for name in given if name not in self.known), MOST_FAULTS)
            raise ValidationError({n[:60]: [unknown("field", n, self.known)] for n in strays})
        return super().load(given, **options) if self._has_hooks else self._load_fields(given)

    def _load_fields(self, given: dict[str, Any]) -> dict[str, Any]:
        """Faster than marshmallow's own loader, which also visits every absent field."""
        loaded, faults = {}, {}
        for name, attribute, always, field in self._steps:
            if always or name in given:
                try:
                    value = given.get(name, marshmallow.missing)
                    loaded[attribute] = field.deserialize(value, name, given)
                except ValidationError as error:
                    faults[name] = error.messages
        if faults:
            raise ValidationError(faults)
        return loaded


class Tagged(fields.Field[dict[str, Any]]):
    """One of several schemas, chosen by a tag field that this adds to each of them.

    `name` is the union's name in the OpenAPI document. A union in answers gives a `fallback`:
    the shape that clients read when they meet a tag from a later release.
    """

    def __init__(
        self,
        name: str,
        members: Mapping[str, type[Schema]],
        *,
        tag: str = "type",
        fallback: type[Schema] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.union_name, self.tag, self.fallback = name, tag, fallback
        self.members = {word: schema() for word, schema in members.items()}

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> dict[str, Any]:
        given = dict(as_object(value))
        word = given.pop(self.tag, None)
        if not isinstance(word, str):
            raise ValidationError({self.tag: [f"Give one of: {', '.join(self.members)}."]})
        word = word.strip().lower()
        if word not in self.members:
            raise ValidationError({self.tag: [unknown(self.tag, word, self.members)]})
        return {self.tag: word, **self.members[word].load(given)}


def schema_named(
    name: str, base: type[Schema] = Schema, /, **more: fields.Field[Any]
) -> type[Schema]:
    return cast(type[Schema], type(f"{name}Schema", (base,), more))


def load(shape: Schema | Tagged, data: Any) -> dict[str, Any]:
    """Validate JSON, or raise Invalid with a pointer to each fault."""
    try:
        loaded: dict[str, Any] = (
            shape.load(data) if isinstance(shape, Schema) else shape.deserialize(data)
        )
    except ValidationError as error:
        faults = list(islice(_faults(error.messages, ""), MOST_FAULTS))
        raise Invalid(faults[0].detail, faults=faults) from None
    return loaded


def read_json(raw: bytes) -> Any:
    """JSON in UTF-8, -16 or -32; other bytes are refused. Nothing at all is an empty object."""
    try:
        if (encoding := json.detect_encoding(raw)) != "utf-8":  # msgspec reads only that
            raw = raw.decode(encoding).encode()
        return msgspec.json.decode(raw) if raw and not raw.isspace() else {}
    except RecursionError:
        raise Unreadable("The JSON is nested too deeply.") from None
    except UnicodeError:
        raise Unreadable(_NOT_UTF_8) from None
    except msgspec.ValidationError:
        raise Unreadable("The JSON holds a number that is too large to read.") from None
    except msgspec.DecodeError as error:
        if "UTF-8" in str(error):
            raise Unreadable(_NOT_UTF_8) from None
        raise Unreadable(f"{error}. Check its quotes, commas and brackets.") from None


def refuse_repeats(raw: bytes) -> None:
    """`read_json` keeps the last value of a repeated name. In a handwritten file that is a slip."""

    def checked(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values = dict(pairs)
        for name, value in pairs if len(values) < len(pairs) else ():
            if values[name] != value:
                detail = f"{quoted(name)} is listed twice, with different values. Keep one."
                raise Invalid(detail, code="listed_twice")
        return values

    with suppress(ValueError, RecursionError):  # `read_json` and the schemas explain those
        json.loads(raw, object_pairs_hook=checked)


def _faults(messages: Any, pointer: str) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            step = str(name).replace("~", "~0").replace("/", "~1")
            yield from _faults(inner, pointer if name == "_schema" else f"{pointer}/{step}")
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, pointer)
    else:
        yield Fault(pointer, str(messages))
