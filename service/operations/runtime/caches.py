"""What is compiled from documents or decoded from snapshots, kept within a bound on memory."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache, cached

from service.formats.documents.document import Document, DocumentKind, content_hash
from service.operations.runtime import costs, prices
from service.rules.combat.ruleset import Ruleset
from service.rules.computer.harms import SHOTS_KEPT
from service.rules.computer.marches import SEARCHES_KEPT
from service.rules.computer.player import WEATHERS_KEPT, Computer
from service.rules.computer.survey import SMALL, TABLES_KEPT
from service.rules.sight.sight import bytes_kept
from service.rules.terrain import GRID_HEXES_KEPT, Board, Chart, HexMap
from service.storage.logs import Log

T = TypeVar("T")

_MEGABYTE = 2**20
# Bounded by their JSON. Decoded, they take several times as much.
_states: LRUCache[str, tuple[bytes, Any]] = LRUCache(4 * _MEGABYTE, lambda pair: len(pair[0]))
_states_lock = Lock()


def remember(log: Log, state: object) -> None:
    """Requests will share it, so only a frozen one is kept: the others are changed in place."""
    if isinstance(state, msgspec.Struct) and state.__struct_config__.frozen:
        with _states_lock, suppress(ValueError):  # too large
            _states[log.id] = log.state, state


def state_of(log: Log, shape: type[T]) -> T:
    with _states_lock:
        snapshot, kept = _states.get(log.id, (None, None))
    # Another process may have moved the log on, or the command may never have been stored.
    if isinstance(kept, shape) and snapshot == log.state:
        return kept
    return msgspec.json.decode(log.state, type=shape)


def stored_document(kind: DocumentKind[T], hash: str, fetch: Callable[[], bytes]) -> Document[T]:
    def make() -> Document[T]:
        body = fetch()
        costs.charge(prices.opening(len(body)))
        # Another request may have made it while this one waited for a slot.
        return _document((kind.name, hash), lambda: kind.restore(body))

    return _document((kind.name, hash), make)


def inline_document(kind: DocumentKind[T], data: Any) -> Document[T]:
    """A client with no key sends the same map with every request; it is read once."""
    text = msgspec.json.encode(data)

    def make() -> Document[T]:
        costs.charge(prices.checking(len(text)))
        return kind.read(data)

    return _document((kind.name, "inline", content_hash(text)), make)


def board_of(map: Document[HexMap], chart: Document[Chart]) -> Board:
    return _board_and_bytes(map, chart)[0]


def _bytes_of_computer(computer: Computer) -> int:
    """An estimate of the most that it keeps: shots, and for each weather a board and searches."""
    board = computer.board
    hexes = board.map.width * board.map.height
    each_hex = 160 + 4 * SEARCHES_KEPT + 2 * TABLES_KEPT * hexes * (hexes <= SMALL)
    each_weather = each_hex * hexes + 300 * len(board.map.palette)
    return 400 * SHOTS_KEPT + WEATHERS_KEPT * (each_weather + bytes_kept(board))


@cached(LRUCache(100 * _MEGABYTE, _bytes_of_computer), key=lambda b, r, hashes: hashes, lock=Lock())
def computer_on(board: Board, ruleset: Ruleset, hashes: Hashable) -> Computer:
    return Computer(board, ruleset)


def _bytes_of(document: Document[Any]) -> int:
    """An estimate of what it takes in memory."""
    return 2000 + 20 * len(document.body)


@cached(LRUCache(40 * _MEGABYTE, _bytes_of), key=lambda key, _: key, lock=Lock())
def _document(key: Hashable, make: Callable[[], Document[Any]]) -> Document[Any]:
    return make()


@cached(LRUCache(60 * _MEGABYTE, itemgetter(1)), key=lambda m, c: (m.hash, c.hash), lock=Lock())
def _board_and_bytes(map: Document[HexMap], chart: Document[Chart]) -> tuple[Board, int]:
    """A board keeps both documents alive, and the sight engine's arrays too."""
    costs.charge(prices.board(map.value))
    board = Board(map.value, chart.value)
    own = 10 * board.map.width * board.map.height + 300 * len(board.map.palette)
    own += 200 * min(board.map.width * board.map.height, GRID_HEXES_KEPT)
    own += 300 * len({x.keys for x in board.edges.values()}) + 150 * len(board.edges)
    own += 20 * board.map.width * board.map.height * board.uneven
    return board, own + _bytes_of(map) + _bytes_of(chart) + bytes_kept(board)
