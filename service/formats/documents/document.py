"""What maps, charts, rulesets, planet tables and planets have in common."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from service import limits
from service.errors import Invalid, require_known
from service.formats.fields import Text
from service.formats.schema import Schema, load
from service.json_values import Json

T_co = TypeVar("T_co", covariant=True)


class DocumentSchema(Schema):
    ignored = frozenset({"id", "revision", "built_in", "updated_at"})

    name = Text(limits.NAME_LENGTH, load_default="Untitled")
    description = Text(limits.TEXT_LENGTH, shortest=0)


@dataclass(frozen=True)
class Document(Generic[T_co]):
    """A valid document: its JSON in the one spelling that is stored, and its value in the rules."""

    body: bytes
    hash: str
    value: T_co
    id: str | None = None  # None for one that was sent inline
    revision: int | None = None

    def named(self, id: str | None, revision: int | None) -> "Document[T_co]":
        return Document(self.body, self.hash, self.value, id, revision)

    def json(self) -> Json:
        stored = {} if self.id is None else {"id": self.id, "revision": self.revision}
        body: Json = msgspec.json.decode(self.body)
        return stored | body


@dataclass(frozen=True)
class DocumentKind(Generic[T_co]):
    """`schema` loads to plain JSON, which it must accept again unchanged.

    `build` turns that JSON into the rules' value, and raises Invalid where its parts disagree.
    """

    name: str  # as people say it: "planet table"
    schema: DocumentSchema
    build: Callable[[Json], T_co]

    @property
    def collection(self) -> str:
        """Its name in URLs, and the folder of its built-ins."""
        return self.name.replace(" ", "-") + "s"

    def read(self, data: Any) -> Document[T_co]:
        """Validate a caller's JSON."""
        return self.restore(msgspec.json.encode(load(self.schema, data)))

    def restore(self, body: bytes) -> Document[T_co]:
        """Open a body that `read` made earlier."""
        return Document(body, content_hash(body), self.build(msgspec.json.decode(body)))


def content_hash(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def values_at(value: Any, path: str, pointer: str = "") -> Iterator[tuple[str, Any]]:
    """What JSON has at a path such as `types/*/id`, each with its pointer.

    A `*` stands for each item of a list. `pointer` is that of `value`.
    """
    step, _, rest = path.partition("/")
    if not step:
        yield pointer, value
    elif step == "*" and isinstance(value, list):
        for index, inner in enumerate(value):
            yield from values_at(inner, rest, f"{pointer}/{index}")
    elif isinstance(value, dict) and step in value:
        yield from values_at(value[step], rest, f"{pointer}/{step}")


def require_all_known(what: str, names: Iterable[tuple[str, str]], known: Collection[str]) -> None:
    """`names` come with their pointers, as from `values_at`."""
    for pointer, name in names:
        require_known(what, name, known, pointer)


def require_rising(rows: list[Json], pointer: str) -> None:
    """A result table's rows go by their highest score."""
    tops = [row.get("up_to") for row in rows]
    for i, top in enumerate(tops):
        here, before = f"{pointer}/{i}/up_to", tops[i - 1] if i else None
        if (top is None) != (i == len(tops) - 1):
            raise Invalid("Give `up_to` for every result but the last.", pointer=here)
        if top is not None and before is not None and top <= before:
            raise Invalid(f"Must be above the {before} before it.", pointer=here)
