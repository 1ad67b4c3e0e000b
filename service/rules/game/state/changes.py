"""The difference between two games, as a JSON Merge Patch (RFC 7386).

A command's outcome is stored as one of these, so a replay runs no rule, and an undo is the
reverse patch.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import astuple, replace

from service.json_values import Json
from service.rules.game.pieces import Value
from service.rules.game.state.state import Game

_encode = msgspec.json.Encoder(order="deterministic").encode
_PATCHABLE = Value, dict
_field_types = cache(get_type_hints)


def changes(old: Game, new: Game) -> Json:
    patch: Json = msgspec.json.decode(_encode(_difference(old, new)))
    return patch


def changed(game: Game, patch: Json) -> tuple[Game, str]:
    """The game after the patch, and as JSON text the patch that leads back."""
    after, reverse = _patched(game, patch, Game)
    return after, _encode(reverse).decode()


def _difference(old: Any, new: Any) -> Any:
    patch: Json = {}
    pairs: Iterable[tuple[str, Any, Any]]
    if type(old) is dict:
        pairs = [(key, old.get(key), x) for key, x in new.items() if old.get(key) is not x]
        patch = dict.fromkeys(old.keys() - new.keys())
    elif isinstance(old, Value) and new is not None:
        pairs = zip(old.__struct_fields__, astuple(old), astuple(new), strict=False)
    else:
        return new
    for key, before, after in pairs:
        if before is not after and before != after:
            patch[key] = _difference(before, after)
    return patch


def _patched(old: Any, patch: Any, kind: Any) -> tuple[Any, Any]:
    if type(patch) is not dict or not isinstance(old, _PATCHABLE):
        return patch if type(patch) is kind else msgspec.convert(patch, kind), old
    new: Json = {}
    reverse: Json = {}
    if isinstance(old, Value):
        types = _field_types(type(old))
        for key, value in patch.items():
            new[key], reverse[key] = _patched(getattr(old, key), value, types[key])
        return replace(old, **new), reverse
    new, inner = dict(old), kind.__args__[1]
    for key, value in patch.items():
        if value is None:
            reverse[key] = new.pop(key)
        else:
            new[key], reverse[key] = _patched(old.get(key), value, inner)
    return new, reverse
