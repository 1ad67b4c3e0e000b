"""What one key may store. Each charge is part of the transaction that stores the thing."""

from service.errors import NotNow
from service.operations.service import Service
from service.storage import keys
from service.storage.database import Connection
from service.storage.keys import Usage

PLAY_GOES_ON_TO = 2  # times the quota of bytes
_ADVICE = "Delete what it no longer needs, or ask the host for more."


def charge(service: Service, connection: Connection, key_id: str, more: Usage) -> None:
    """Count something new, and refuse it if it takes the key past a quota."""
    total, guest = keys.add_for_quota(connection, key_id, more)
    host = service.settings.of_key(guest)
    for name, most, unit, what in (
        ("documents", host.quota_documents, 1, "documents"),
        ("logs", host.quota_games, 1, "games, battles and campaigns"),
        ("players", host.quota_players, 1, "players"),
        ("read_tokens", host.quota_read_tokens, 1, "read tokens"),
        ("stored_bytes", host.quota_mb, 2**20, "MB, counting every revision of its documents"),
    ):
        if getattr(more, name) and getattr(total, name) > most * unit:
            raise NotNow(
                f"This key may store at most {most:,} {what}. {_ADVICE}", code="over_quota"
            )


def charge_play(
    service: Service, connection: Connection, key_id: str, more_bytes: int, *, always: bool
) -> None:
    """Play goes on up to twice the quota. `always` lets a timeout or an ending pass even that."""
    total, guest = keys.add_for_quota(connection, key_id, Usage(stored_bytes=more_bytes))
    most = PLAY_GOES_ON_TO * service.settings.of_key(guest).quota_mb * 2**20
    if total.stored_bytes > most and not always:
        raise NotNow(
            f"The key that owns this is far over its quota. {_ADVICE} Play then goes on from here."
            " Meanwhile the referee can still export it or end it.",
            code="over_quota",
        )


def refund(connection: Connection, key_id: str, freed: Usage) -> None:
    keys.add_usage(connection, key_id, Usage(*(-number for number in freed)))
