"""JSON as Python holds it."""

from typing import Any

import msgspec

Json = dict[str, Any]


def as_json(value: object) -> Any:
    """A value as it reads once it has been stored: lists and dicts, not tuples and dataclasses."""
    return msgspec.json.decode(msgspec.json.encode(value))
