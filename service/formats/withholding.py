"""A player's copy of an export holds no one's `meta`. Each kind of play lists where those stand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from service.json_values import Json


def without_meta(entries: Iterable[bytes], holders: Sequence[str]) -> Iterator[bytes]:
    """As if each different `meta` had been sent as `{"withheld": N}`, so it still verifies.

    `holders` are the paths in an entry to the objects that may have a `meta`. A `*` stands for
    each item of a list, or value of an object. Whatever `meta` is there is replaced.
    """
    paths, numbers = [holder.split("/") for holder in holders], dict[bytes, int]()

    def stand_in(meta: Any) -> Any:
        if isinstance(meta, str):  # a game's state holds it as JSON text
            with suppress(msgspec.DecodeError, RecursionError):
                meta = msgspec.json.decode(meta)
            return msgspec.json.encode(numbered(meta)).decode()
        return numbered(meta)

    def numbered(meta: Any) -> Any:
        if meta in (None, {}, []):
            return meta
        spelled = msgspec.json.encode(meta, order="sorted")
        return {"withheld": numbers.setdefault(spelled, len(numbers) + 1)}

    for entry in entries:
        if b'"meta"' in entry:
            parts = msgspec.json.decode(entry)
            for path in paths:
                for holder in _objects_at(parts, path):
                    if "meta" in holder:
                        holder["meta"] = stand_in(holder["meta"])
            entry = msgspec.json.encode(parts)
        yield entry


def drop_meta(value: Json, holders: Sequence[str]) -> None:
    """In place. The empty path is the value itself."""
    for holder in holders:
        for each in _objects_at(value, holder.split("/") if holder else ()):
            each.pop("meta", None)


def _objects_at(value: Any, path: Sequence[str]) -> Iterator[Json]:
    if not path:
        if isinstance(value, dict):
            yield value
    elif path[0] == "*" and isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _objects_at(inner, path[1:])
    elif isinstance(value, dict):
        yield from _objects_at(value.get(path[0]), path[1:])
