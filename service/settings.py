"""Settings come from GRAVLINE_* variables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from platformdirs import user_data_path

from service.errors import CannotStart, quoted

_PREFIX = "GRAVLINE_"
_PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}
_RATE = re.compile(rf"([1-9][0-9]{{0,11}}) *(?:/|per) *({'|'.join(_PERIODS)})")
_CLIENTS_NAMES = re.compile("BASE_URL|READ_TOKEN|WEBHOOKS?_.+")  # like settings, but no slips
_GUEST_QUOTAS = {
    "quota_mb": 25,
    "quota_documents": 100,
    "quota_games": 50,
    "quota_players": 20,
    "quota_read_tokens": 5,
    "quota_simulation_work": 200_000,
}


class Rate(NamedTuple):
    points: int
    seconds: int


def _setting(default: str, read: Callable[..., object], *details: object) -> Any:
    """`read` takes the text and the `details`. Its ValueError says what the text must be."""
    return field(metadata={"default": default, "read": lambda text: read(text, *details)})


def _number(text: str, low: int, high: int = 10**9) -> int:
    if not (text.isdecimal() and len(text) < 18 and low <= int(text) <= high):
        raise ValueError(f"a whole number from {low} to {high}, not {quoted(text)}")
    return int(text)


def _one_of(text: str, *words: str) -> str:
    if text.lower() not in words:
        raise ValueError(" or ".join(words) if len(words) == 2 else f"one of {', '.join(words)}")
    return text.lower()


def _database_url(text: str) -> str:
    return text or f"sqlite:///{user_data_path('gravline', appauthor=False) / 'gravline.db'}"


def _rate(text: str) -> Rate | None:
    if match := _RATE.fullmatch(text.lower()):
        return Rate(int(match[1]), _PERIODS[match[2]])
    if text.lower() != "off":
        wanted = "off, or like 600/minute (per second, minute, hour or day)"
        raise ValueError(f"{wanted}, not {quoted(text)}")
    return None


def _redis_url(text: str) -> str:
    """Valkey speaks the protocol of Redis, so one client serves both."""
    url = re.sub("^valkey", "redis", text)
    if url and not url.startswith(("redis://", "rediss://", "redis+unix://", "unix://")):
        raise ValueError("like redis://host:6379/0, or begin with rediss:// or valkey://")
    return url


def _token(text: str) -> str:
    if not re.fullmatch(r"([!-~]{16,})?", text):
        raise ValueError("at least 16 ASCII characters, without spaces")
    return text


@dataclass(frozen=True, repr=False)  # some are secret
class Settings:
    ignored: tuple[str, ...]  # GRAVLINE_* variables that are like no setting: a client's, perhaps
    database_url: str = _setting("", _database_url)
    database_timeout_s: int = _setting("10", _number, 1, 3600)
    rate_limit: Rate | None = _setting("18000/minute", _rate)  # noqa: RUF009
    redis_url: str = _setting("", _redis_url)
    trusted_proxies: int = _setting("0", _number, 0, 10)
    max_waiters: int = _setting("200", _number, 0, 2000)
    quota_mb: int = _setting("2048", _number, 1)
    quota_documents: int = _setting("10000", _number, 0)
    quota_games: int = _setting("100000", _number, 0)
    quota_players: int = _setting("10000", _number, 0)
    quota_read_tokens: int = _setting("1000", _number, 0)
    quota_simulation_work: int = _setting("2000000", _number, 0)  # waiting at one time
    log_level: str = _setting("info", _one_of, "debug", "info", "warning", "error")
    metrics_token: str = _setting("", _token)
    webhooks: str = _setting("public", _one_of, "public", "any", "off")  # whom they may call
    guests: bool = _setting("off", lambda text: _one_of(text, "on", "off") == "on")
    guests_per_address: int = _setting("50", _number, 1)
    guests_in_all: int = _setting("1000", _number, 1)

    def of_key(self, guest: bool) -> "Settings":
        """With a guest's smaller quotas, if it is a guest's key."""
        return self._for_guests if guest else self

    @cached_property
    def _for_guests(self) -> "Settings":
        smaller: Any = {x: min(getattr(self, x), most) for x, most in _GUEST_QUOTAS.items()}
        return replace(self, **smaller)

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> "Settings":
        values = {}
        for name, how in _DECLARED.items():
            text = variables.get(_PREFIX + name, "").strip() or how["default"]
            try:
                values[name.lower()] = how["read"](text)
            except ValueError as wanted:
                raise CannotStart(f"{_PREFIX}{name} must be {wanted}.") from None
        return cls(_strays(variables), **values)


_DECLARED = {each.name.upper(): each.metadata for each in fields(Settings) if each.metadata}
DEFAULTS = {name: how["default"] for name, how in _DECLARED.items()}


def _strays(variables: Mapping[str, str]) -> tuple[str, ...]:
    """A near miss is refused: a misspelled database URL would quietly start an empty database."""
    names = (name.removeprefix(_PREFIX) for name in variables if name.startswith(_PREFIX))
    strays = sorted(name for name in names if name not in DEFAULTS)
    for name in strays:
        spelled = re.sub("^DB", "DATABASE", name.upper())
        for nearest in get_close_matches(spelled, DEFAULTS, n=1, cutoff=0.66):
            if not _CLIENTS_NAMES.fullmatch(name):
                raise CannotStart(
                    f"{_PREFIX}{name} is not a setting. Did you mean {_PREFIX}{nearest}?"
                )
    return tuple(_PREFIX + name for name in strays)
