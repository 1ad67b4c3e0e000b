"""Refuses a state that play could not go on from. An imported file may hold anything."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, structs

from service import limits
from service.errors import Invalid
from service.rules.declarations import Hint


def require(what: str, *truths: object) -> None:
    if not all(truths):
        raise Invalid(f"Play cannot go on from it: {what} is not possible.")


class Inspector:
    """Holds each field of a value, at any depth, to the bounds and notes in its type hint."""

    def __init__(self, tests: Mapping[object, Callable[[Any], object]]) -> None:
        """`tests` are by a hint's note, or by the type of one that has none."""
        self._tests = {"id": lambda id: 0 < len(id) <= limits.ID_LENGTH and "\0" not in id, **tests}
        self._passed: dict[int, Struct] = {}  # a state shares most of its parts with the one before

    def inspect(self, value: Struct) -> None:
        if id(value) not in self._passed:
            self._passed[id(value)] = value
            for name, default, hint in _fields(type(value)):
                if (part := getattr(value, name)) is not default and not self._is_sound(part, hint):
                    require(f"the `{name}` of a {type(value).__name__}", False)

    def _is_sound(self, value: Any, hint: Hint) -> bool:
        if value is None or isinstance(value, bool):
            return True
        if isinstance(value, Struct):
            self.inspect(value)
        for mark in hint.marks:
            if mark in self._tests and not self._tests[mark](value):
                return False
        size = len(value) if isinstance(value, (str, tuple, dict)) else value
        least, most = hint.about.least, hint.about.most
        if (least is not None and size < least) or (most is not None and size > most):
            return False
        columns = (value, value.values()) if hint.kind is dict else (value,) * (hint.kind is tuple)
        for items, inner in zip(columns, hint.parts, strict=False):
            if not all(self._is_sound(item, inner) for item in items):
                return False
        return True


@cache
def _fields(kind: type[Struct]) -> list[tuple[str, Any, Hint]]:
    return [(field.name, field.default, Hint(field.type)) for field in structs.fields(kind)]
