"""Gravline: a rules service for tabletop games. `create_app` is the only public Python name."""

from typing import Any


def __getattr__(name: str) -> Any:
    """Import the routes on first use: workers and most commands start without them."""
    if name != "create_app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from service.api.app import create_app

    return create_app
