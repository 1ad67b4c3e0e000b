"""A player's copy of an export holds no one's `meta`. Each kind of play lists where those stand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from service.formats.schema import values_at
from service.json_values import Json


def without_meta(entries: Iterable[bytes], holders: Sequence[str]) -> Iterator[bytes]:
    """As if each different `meta` had been sent as `{"withheld": N}`, so it still verifies.

    `holders` are the paths in an entry, for `values_at`, to the objects that may have a `meta`.
    """
    numbers: dict[bytes, int] = {}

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
            for holder in _with_meta(parts, holders):
                holder["meta"] = stand_in(holder["meta"])
            entry = msgspec.json.encode(parts)
        yield entry


def drop_meta(value: Json, holders: Sequence[str]) -> None:
    """In place. The empty path is the value itself."""
    for holder in _with_meta(value, holders):
        del holder["meta"]


def _with_meta(value: Json, holders: Sequence[str]) -> Iterator[Json]:
    found = (each for path in holders for _, each in values_at(value, path))
    return (each for each in found if isinstance(each, dict) and "meta" in each)
