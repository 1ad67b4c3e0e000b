"""Who is calling: API keys, and the tokens that keys and games issue."""

import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from service import limits
from service.errors import Forbidden, Unauthorized, Unavailable
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.runtime.waiting import Poll
from service.operations.service import Service, new_id
from service.storage import keys, tables
from service.storage.database import Connection
from service.storage.rows import Rows

KEY_PREFIX = "gravline_key_"
_READ_PREFIX = "gravline_read_"  # so that a client can tell, offline, what is safe to publish
_TOKEN_PREFIX = "gravline_token_"
_PREFIXES = {"read": _READ_PREFIX, "player": "gravline_player_"}
_GUEST_LIFE = limits.GUEST_DAYS * 86_400 * SECOND
_NOTE_USE_EVERY = 3600 * SECOND

Role = Literal["anonymous", "key", "read", "player", "referee", "side", "spectator"]


@dataclass(slots=True)
class Caller:
    secret: str = field(repr=False)
    role: Role
    id: str | None = None  # of the key or token
    key_id: str | None = None  # the key itself, or the one behind the token
    name: str | None = None
    guest_address: str | None = None  # both set for a guest's key and its tokens
    guest_until: int | None = None
    log_id: str | None = None  # set for the token of a game, battle or campaign
    side: str | None = None
    player: str | None = None

    @property
    def is_guest(self) -> bool:
        return self.guest_until is not None

    @property
    def campaign_id(self) -> str | None:
        """Set for a campaign's token."""
        return self.log_id if self.log_id and self.log_id.startswith("campaign-") else None

    @property
    def is_at_a_table(self) -> bool:
        """It reaches the documents of its own games, and none other of the key's."""
        return bool(self.log_id or self.player)

    def require_credential(self) -> None:
        if self.role == "anonymous":
            raise Unauthorized(
                "Send a credential as `Authorization: Bearer ...`."
                " The host makes API keys with `gravline keys create NAME`."
            )

    def require_key(self) -> str:
        """The id of the API key that is calling."""
        self.require_credential()
        if self.role != "key" or self.key_id is None:
            raise Forbidden(f"This needs an API key, not a {self.role} token.")
        return self.key_id


ANONYMOUS = Caller("", "anonymous")


def identify(service: Service, secret: str) -> Caller:
    caller = _look_up(service, secret)
    if caller.guest_until is None or caller.guest_until >= service.now() + _GUEST_LIFE:
        return caller
    # If the database cannot be written, reading goes on, and a later request notes the use.
    with suppress(Unavailable), service.database.write() as connection:
        keys.renew_guest(connection, str(caller.key_id), guest_expiry(service.now()))
    service.recent_credential.cache_clear()
    return _look_up(service, secret)  # its deletion may just have begun


def poll(service: Service, caller: Caller, topic: str, read: Callable[[], Poll], wait: int) -> Json:
    """A long poll, which is refused if its credential is replaced or revoked meanwhile."""
    return service.waiting_room.poll(topic, read, wait, lambda: identify(service, caller.secret))


def require_current(connection: Connection, caller: Caller) -> int:
    """Call before handing out access: the caller may have been replaced since it was identified.

    It locks the key, so call it after any lock on a log. Returns the key's last change number.
    """
    return keys.lock_current(connection, str(caller.key_id), digest(caller.secret))


def guest_expiry(now: int) -> int:
    """An hour more than is promised, so that use need be written down only once an hour."""
    return now + _GUEST_LIFE + _NOTE_USE_EVERY


def _look_up(service: Service, secret: str) -> Caller:
    # A game's or a player's tokens are never cached, so that a leaked one can be stopped at once.
    if secret.startswith((KEY_PREFIX, _READ_PREFIX)):
        row = service.recent_credential(digest(secret), secret.startswith(KEY_PREFIX))
    else:
        row = keys.find(service.database, digest(secret), is_key=False)
    caller = Caller(secret, *row)
    if caller.role != "player":  # a side's token may end with a player's, but is not that player
        caller.player = None
    return caller


def digest(secret: str) -> str:
    """Secrets are 192 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_hex(24)


def new_key(connection: Connection, id: str, name: str, now: int, **guest: object) -> str:
    """The key itself, which is never available again."""
    secret = new_secret(KEY_PREFIX)
    keys.add_key(connection, id=id, hash=digest(secret), name=name, created_at=now, **guest)
    return secret


def new_token(connection: Connection, key_id: str, role: Role, now: int, **more: str | None) -> str:
    """The token itself, which is never available again. `more` are columns of its row."""
    secret = new_secret(_PREFIXES.get(role, _TOKEN_PREFIX))
    row = {"id": new_id("token"), "hash": digest(secret), "created_at": now, **more}
    Rows(connection, tables.tokens, key_id=key_id, role=role).add(**row)
    return secret


def describe(caller: Caller) -> Json:
    """Say what this credential is"""
    answer: Json = {"role": caller.role, "id": caller.id, "name": caller.name, "side": caller.side}
    answer["guest"] = caller.is_guest
    if caller.is_guest:
        answer["expires_after_days"] = limits.GUEST_DAYS
    if caller.player:
        answer["player"] = caller.player
    if caller.log_id:
        answer[caller.log_id.partition("-")[0]] = caller.log_id  # an id begins with its kind
    return answer
