"""The states that this process has lately saved, so that they need not be decoded again."""

from contextlib import suppress
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache

from service.rules.log import State
from service.storage.logs import Log

_JSON_BYTES = 4 * 2**20  # in all; decoded, they take several times as much

_saved: LRUCache[str, tuple[bytes, Any]] = LRUCache(_JSON_BYTES, lambda pair: len(pair[0]))
_lock = Lock()


def remember(log: Log, state: object) -> None:
    """Requests will share it, so only a frozen one is kept: the others are changed in place."""
    if isinstance(state, msgspec.Struct) and state.__struct_config__.frozen:
        with _lock, suppress(ValueError):  # too large
            _saved[log.id] = log.state, state


def state_of(log: Log, shape: type[State]) -> State:
    with _lock:
        snapshot, kept = _saved.get(log.id, (None, None))
    # Another process may have moved the log on, or the command may never have been stored.
    if isinstance(kept, shape) and snapshot == log.state:
        return kept
    return msgspec.json.decode(log.state, type=shape)
