"""How the rules declare commands, events and documents. `formats/declared.py` makes the schemas.

A field's type hint gives its kind, and its default makes it optional. `About` adds the rest.
"""

import re
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec import Struct

from service import limits

T = TypeVar("T")


@dataclass(frozen=True)
class About:
    """`least` and `most` bound a number, or the length of a text or a list."""

    description: str | None = None
    least: int | None = None
    most: int | None = None
    example: Any = None


Id = Annotated[str, "id"]
"""Chosen by a caller for a side or a unit. It keeps its case."""
Name = Annotated[str, "name"]
"""From a document, such as a unit type. Its case is ignored."""
Label = Annotated[str, About(most=limits.NAME_LENGTH)]
"""What people call something."""
Meta = Annotated[dict[str, Any], "meta"]
"""A client's own small object."""
Filled = Annotated[T, "filled"]
"""Loading writes its default into the JSON. Never use it for a new field of a document: that
would change the content hash of every document that leaves the field out."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


class Typed(Struct, frozen=True, kw_only=True, tag_field="type", tag=snake_case):
    """A command or an event. In JSON, `EndTurn()` is `{"type": "end_turn"}`."""


def type_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)
