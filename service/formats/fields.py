"""Fields that accept the harmless habits of real clients, and name the fix for anything else."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from marshmallow import ValidationError, fields, missing, validate

from service import limits
from service.errors import quoted, unknown
from service.rules.dice import HIGHEST_TOTAL, Roll
from service.rules.hexes import Hex

MOST_FAULTS = 20
_MOST_DICE = 6  # keeps the odds' denominators exact in JavaScript
_INTEGER = re.compile(r"\s*([+-]?[0-9]{1,18})(\.0*)?\s*")
_HEX_LABEL = re.compile(r"\s*(?:([0-9]{2})([0-9]{2})|(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9}))\s*")
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class _Field(fields.Field[Any]):
    """Every field here takes `description` and `example`, for the OpenAPI document."""

    def __init__(self, description: str | None = None, example: Any = None, **options: Any) -> None:
        metadata = options.setdefault("metadata", {})
        if description:
            metadata["description"] = description
        if example is not None:
            metadata["examples"] = [example]
        options.setdefault("error_messages", {"required": "This field is required."})
        super().__init__(**options)

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        """Marshmallow's builds a new validator for every value."""
        if value is None or value is missing:
            return super().deserialize(value)
        loaded = self._deserialize(value, attr, data)
        for validator in self.validators:
            validator(loaded)
        return loaded


def whole_number(value: Any) -> int | None:
    """3, 3.0 and "3" are 3. Never 3.7, true, or a float too large to be exact."""
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, str) and (match := _INTEGER.fullmatch(value)):
        return int(match[1])
    return None


def folded(name: str) -> str:
    """A name as it is stored and compared. `é` is one character, however it was typed."""
    name = name.strip().lower()
    # Normalizing can take quadratic time, and so long a name is refused anyway.
    return unicodedata.normalize("NFC", name) if len(name) <= 4 * limits.ID_LENGTH else name


class _Ranged(_Field):
    """Only the fields of answers may leave the range out."""

    def __init__(
        self, low: float | None = None, high: float | None = None, *docs: Any, **options: Any
    ) -> None:
        if low is not None:
            options["validate"] = validate.Range(low, high, error="Must be from {min} to {max}.")
        super().__init__(*docs, **options)


class Int(_Ranged, fields.Integer):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> int:
        number = whole_number(value)
        if number is None:
            raise ValidationError(f"Must be a whole number, not {_kind_of(value)}.")
        return number


class Number(_Ranged, fields.Float):
    """A measure that may have a fraction, such as inches."""


class Bool(_Field, fields.Boolean):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> bool:
        word = str(value).strip().lower() if isinstance(value, str | int) else ""
        if word not in ("true", "false", "1", "0"):
            raise ValidationError(f"Must be true or false, not {_kind_of(value)}.")
        return word in ("true", "1")


class Text(_Field, fields.String):
    """Words kept as they were sent. Only the fields of answers may leave `longest` out."""

    def __init__(
        self, longest: int | None = None, *docs: Any, shortest: int = 1, **options: Any
    ) -> None:
        if longest is not None:
            error = "Must be {min} to {max} characters long."
            options["validate"] = validate.Length(shortest, longest, error=error)
        super().__init__(*docs, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            # Some macro languages turn "7" into 7, and ids and seeds are often digits.
            if (number := whole_number(value)) is None:
                raise ValidationError(f"Must be a string, not {_kind_of(value)}.")
            return str(number)
        if control := CONTROL.search(value):
            raise ValidationError(f"Remove the control character U+{ord(control[0]):04X}.")
        return value


class Seed(Text):
    def __init__(
        self, description: str = "The same seed gives the same result.", **options: Any
    ) -> None:
        super().__init__(limits.SEED_LENGTH, description, "ganymede", **options)


class Id(Text):
    """An id that a caller chooses for a side or a unit. It may be part of a URL."""

    def __init__(self, *docs: Any, **options: Any) -> None:
        super().__init__(limits.ID_LENGTH, *docs, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, attr, data).strip()


class Name(Id):
    """A name from a document, such as a unit type or a trait. Case and outer spaces are ignored."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        return folded(super()._deserialize(value, attr, data))


class Choice(Text):
    """One of a closed set of words."""

    def __init__(
        self, choices: Iterable[str], description: str | None = None, **options: Any
    ) -> None:
        self.choices = [str(choice) for choice in choices]
        super().__init__(None, description, metadata={"enum": self.choices}, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        word = super()._deserialize(value, attr, data).strip().lower()
        if word not in self.choices:
            raise ValidationError(unknown("value", word, self.choices))
        return word


class RollField(Text):
    """Dice as players write them. `Roll.read` turns the stored text into a Roll."""

    def __init__(self, description: str | None = None, **options: Any) -> None:
        super().__init__(10, description, "2d6", **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data).strip().lower()
        match = re.fullmatch(r"([1-9]?)d([1-9][0-9]{0,2})", text)
        roll = Roll(int(match[1] or 1), int(match[2])) if match else None
        if not roll or roll.number > _MOST_DICE or roll.number * roll.sides > HIGHEST_TOTAL:
            raise ValidationError(
                f"Write dice as in `2d6`: at most {_MOST_DICE}, totaling at most {HIGHEST_TOTAL}."
            )
        return str(roll)


class HexField(_Field):
    """A hex in a request: `{"col": 3, "row": 5}`, `"3,5"` or `"0305"`."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Hex:
        col = row = None
        if isinstance(value, dict):
            for name in value:
                if name and name not in Hex._fields:
                    raise ValidationError({name[:60]: [unknown("field", name, Hex._fields)]})
            col, row = whole_number(value.get("col")), whole_number(value.get("row"))
        elif isinstance(value, str) and (match := _HEX_LABEL.fullmatch(value)):
            col, row = int(match[1] or match[3]), int(match[2] or match[4])
        if col is None or row is None:
            raise ValidationError(
                'Write a hex as {"col": 3, "row": 5} in whole numbers, "3,5" or "0305".'
            )
        if max(abs(col), abs(row)) > limits.COORDINATE:
            raise ValidationError(f"Columns and rows lie within {limits.COORDINATE:,} of 0.")
        return Hex(col, row)


class List(_Field, fields.List[Any]):
    """Only the fields of answers may leave `most` out."""

    def __init__(
        self,
        inner: fields.Field[Any],
        most: int | None = None,
        description: str | None = None,
        *,
        fewest: int = 0,
        **options: Any,
    ) -> None:
        self.fewest, self.most = fewest, most
        if most is not None:
            options["validate"] = validate.Length(fewest, most)
        super().__init__(description, cls_or_instance=inner, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[Any]:
        if value == {}:
            value = []
        if not isinstance(value, list):
            raise ValidationError(f"Must be a list, not {_kind_of(value)}.")
        # The length comes first, so that a huge list is refused without being read.
        if self.most is not None and not self.fewest <= len(value) <= self.most:
            raise ValidationError(
                f"Must have {self.fewest} to {self.most} items, not {len(value)}."
            )
        return list(_each(self.inner, enumerate(value)).values())


class Dict(_Field, fields.Dict):
    """An object whose keys are the caller's own words."""

    def __init__(
        self,
        values: fields.Field[Any],
        most: int | None = None,
        description: str | None = None,
        **options: Any,
    ) -> None:
        self.inner, self.most = values, most
        super().__init__(description, values=values, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> dict[str, Any]:
        entries = as_object(value)
        if self.most is not None and len(entries) > self.most:
            raise ValidationError(f"Must have at most {self.most} entries, not {len(entries)}.")
        return _each(self.inner, entries.items())


class Meta(_Field, fields.Dict):
    """A client's own small object, kept as it came."""

    def __init__(self, **options: Any) -> None:
        description = f"Yours to use: at most {limits.META_BYTES} bytes as JSON."
        options["metadata"] = {"additionalProperties": True}
        super().__init__(description, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> dict[str, Any]:
        meta = as_object(value)
        if _deeper_than(meta, limits.META_DEPTH):
            raise ValidationError(f"Must nest at most {limits.META_DEPTH} levels deep.")
        if len(msgspec.json.encode(meta)) > limits.META_BYTES:
            raise ValidationError(f"Must be at most {limits.META_BYTES} bytes as JSON.")
        return meta


class Nested(_Field, fields.Nested):
    def __init__(self, schema: Any, description: str | None = None, **options: Any) -> None:
        super().__init__(description, nested=schema, **options)

    def _deserialize(self, value: Any, *_: Any, **kwargs: Any) -> Any:
        return self.schema.load(value)


class Reference(_Field):
    """A document's id, or the document itself. `Library.find` reads either."""

    def __init__(self, schema: Any, description: str, **options: Any) -> None:
        self.document_schema = schema
        super().__init__(description, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str | dict[str, Any]:
        if isinstance(value, str):
            if len(value) > limits.NAME_LENGTH or CONTROL.search(value):
                raise ValidationError(
                    f"{quoted(value)} is not an id. Send a document as an object."
                )
            return value.strip()
        if isinstance(value, dict) or value == []:
            return as_object(value)
        raise ValidationError(f"Must be an id or a document, not {_kind_of(value)}.")


def as_object(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if value == []:  # Lua has one empty table for both
        return {}
    raise ValidationError(f"Must be an object, not {_kind_of(value)}.")


def _each(field: fields.Field[Any], items: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    loaded, faults = {}, {}
    for key, item in items:
        try:
            loaded[key] = field.deserialize(item)
        except ValidationError as error:
            faults[key] = error.messages
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise ValidationError(faults)
    return loaded


def _deeper_than(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, Mapping) else value
    return levels == 0 or any(_deeper_than(child, levels - 1) for child in children)


def _kind_of(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else msgspec.json.encode(value).decode()[:60]
