"""The difference between two games, as a JSON Merge Patch (RFC 7386).

A command's outcome is stored as one of these, so a replay runs no rule, and an undo is the
same difference taken the other way.
"""

from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import astuple

from service.json_values import Json
from service.rules.game.state import Game, Value

_field_types = cache(get_type_hints)


def changes(old: Game, new: Game) -> bytes:
    return msgspec.json.encode(_difference(old, new), order="deterministic")


def changed(game: Game, patch: Json) -> Game:
    result: Game = _patched(game, patch, Game)
    return result


def _difference(old: Any, new: Any) -> Any:
    if isinstance(old, Value) and isinstance(new, Value):
        fields = zip(old.__struct_fields__, astuple(old), astuple(new), strict=True)
        return {name: _difference(a, b) for name, a, b in fields if a is not b and a != b}
    if isinstance(old, dict):
        changed = {k: _difference(old.get(k), v) for k, v in new.items() if old.get(k) != v}
        return changed | dict.fromkeys(old.keys() - new.keys())
    return new


def _patched(old: Any, patch: Any, kind: Any) -> Any:
    if type(patch) is kind:
        return patch
    if isinstance(old, Value) and isinstance(patch, dict):
        types = _field_types(type(old))
        fields = {key: _patched(getattr(old, key), patch[key], types[key]) for key in patch}
        return msgspec.structs.replace(old, **fields)
    if isinstance(old, dict) and isinstance(patch, dict):
        new, inner = dict(old), get_args(kind)[1]
        for key, value in patch.items():
            if value is None:
                del new[key]
            else:
                new[key] = _patched(old.get(key), value, inner)
        return new
    return msgspec.convert(patch, kind)
