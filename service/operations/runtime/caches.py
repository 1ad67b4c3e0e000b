"""What is compiled from documents, kept by content hash within a bound on memory."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec
from cachetools import LRUCache

from service.formats.documents.document import Document, DocumentKind, content_hash
from service.rules.sight.totals import bytes_kept
from service.rules.terrain import Board, Chart, HexMap

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
T = TypeVar("T")

_MEGABYTE = 2**20


class Expiring(Generic[K, V]):
    """Values that are trusted for a few seconds. Single dict operations need no lock."""

    def __init__(self, seconds: float, most: int = 10_000) -> None:
        self._seconds, self._most = seconds, most
        self._entries: dict[K, tuple[float, V]] = {}

    def get(self, key: K) -> V | None:
        entry = self._entries.get(key)
        return entry[1] if entry and time.monotonic() < entry[0] else None

    def put(self, key: K, value: V) -> None:
        if len(self._entries) >= self._most:
            self.clear()
        self._entries[key] = time.monotonic() + self._seconds, value

    def clear(self) -> None:
        self._entries.clear()


class _Weighed(Generic[V]):
    """The most recently used values, up to an estimate of their bytes in memory."""

    def __init__(self, most_bytes: int) -> None:
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, tuple[V, int]] = LRUCache(most_bytes, lambda e: e[1])

    def get(self, key: Hashable, make: Callable[[], V], weigh: Callable[[V], int]) -> V:
        with self._lock, suppress(KeyError):
            return self._entries[key][0]
        value = make()
        with self._lock, suppress(ValueError):  # raised for one that outweighs the whole cache
            self._entries[key] = value, weigh(value)
        return value


_documents: _Weighed[Document[Any]] = _Weighed(40 * _MEGABYTE)
_boards: _Weighed[Board] = _Weighed(60 * _MEGABYTE)


def _weigh(document: Document[Any]) -> int:
    return 2000 + 20 * len(document.body)


def stored_document(kind: DocumentKind[T], hash: str, fetch: Callable[[], bytes]) -> Document[T]:
    return _documents.get((kind.name, hash), lambda: kind.restore(fetch()), _weigh)


def inline_document(kind: DocumentKind[T], data: Any) -> Document[T]:
    """A client with no key sends the same map with every request; it is read once."""
    key = kind.name, "inline", content_hash(msgspec.json.encode(data))
    return _documents.get(key, lambda: kind.read(data), _weigh)


def board_of(map: Document[HexMap], chart: Document[Chart]) -> Board:
    def weigh(board: Board) -> int:
        # It keeps both documents alive, and the visibility engine's arrays live as long as it.
        hexes = board.map.width * board.map.height
        return (
            _weigh(map)
            + _weigh(chart)
            + 10 * hexes
            + bytes_kept(board)
            + 300 * len(board.map.palette)
        )

    return _boards.get((map.hash, chart.hash), lambda: Board(map.value, chart.value), weigh)
