"""How the rules declare commands, events and documents. `formats/declared.py` makes the schemas.

A field's type hint gives its kind, and its default makes it optional. `About` adds the rest.
`soundness.py` holds an imported state to its hints.
"""

import re
from dataclasses import asdict, dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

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
SideId = Annotated[str, "side"]
"""In a state: one of its sides."""
Count = Annotated[int, About(least=0, most=10**9)]
Filled = Annotated[T, "filled"]
"""Loading writes its default into the JSON. Never use it for a new field of a document: that
would change the content hash of every document that leaves the field out."""
ById = Annotated[T, "by_id"]
"""A unit or a side in an event. Readers are shown its id."""
Unshown = Annotated[T, "unshown"]
"""A part of an event that only its words need."""


class Hint:
    """A type hint taken apart. Where two `About`s disagree, the outer one wins."""

    def __init__(self, hint: Any) -> None:
        self.notes: list[Any] = []
        self.nullable = False
        while (origin := get_origin(hint)) in (Annotated, Union, UnionType):
            self.nullable |= NoneType in get_args(hint)
            hint, *rest = (part for part in get_args(hint) if part is not NoneType)
            self.notes[:0] = rest if origin is Annotated else ()
        self.kind, self.arguments = get_origin(hint) or hint, get_args(hint)
        self.parts = [Hint(part) for part in self.arguments if self.kind in (tuple, list, dict)]
        self.marks = [note for note in self.notes if isinstance(note, str)] or [self.kind]
        said = [asdict(note) for note in self.notes if isinstance(note, About)]
        self.about = About(**{k: v for note in said for k, v in note.items() if v is not None})


def snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


class Typed(Struct, frozen=True, kw_only=True, tag_field="type", tag=snake_case):
    """A command or an event. In JSON, `EndTurn()` is `{"type": "end_turn"}`."""


def type_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)
