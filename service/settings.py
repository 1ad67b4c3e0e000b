"""Settings come from GRAVLINE_* variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

import platformdirs

from service.errors import CannotStart, quoted

_PREFIX = "GRAVLINE_"
DEFAULTS = {
    "DATABASE_URL": "",
    "DATABASE_TIMEOUT_S": "10",
    "RATE_LIMIT": "18000/minute",
    "REDIS_URL": "",
    "TRUSTED_PROXIES": "0",
    "MAX_WAITERS": "200",
    "QUOTA_MB": "2048",
    "QUOTA_DOCUMENTS": "10000",
    "QUOTA_GAMES": "100000",
    "QUOTA_PLAYERS": "10000",
    "QUOTA_READ_TOKENS": "1000",
    "QUOTA_SIMULATION_WORK": "2000000",
    "LOG_LEVEL": "info",
    "METRICS_TOKEN": "",
    "WEBHOOKS": "public",
    "GUESTS": "off",
    "GUESTS_PER_ADDRESS": "50",
    "GUESTS_IN_ALL": "1000",
}
_PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}
_RATE = re.compile(rf"([1-9][0-9]{{0,11}}) *(?:/|per) *({'|'.join(_PERIODS)})")
_LOG_LEVELS = ("debug", "info", "warning", "error")
_WEBHOOKS = ("public", "any", "off")
_CLIENTS_NAMES = re.compile("BASE_URL|READ_TOKEN|WEBHOOKS?_.+")  # like settings, but no slips
_MANY = 10**9


class Rate(NamedTuple):
    points: int
    seconds: int


class Quota(NamedTuple):
    bytes: int
    documents: int
    logs: int
    players: int
    read_tokens: int
    work: int  # of simulations, waiting at one time


_GUEST_QUOTA = Quota(
    bytes=25 * 2**20, documents=100, logs=50, players=20, read_tokens=5, work=200_000
)


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    database_timeout_s: int
    rate: Rate | None
    redis_url: str = field(repr=False)
    trusted_proxies: int
    max_waiters: int
    quota: Quota
    log_level: str
    metrics_token: str = field(repr=False)
    webhooks: str  # the addresses that they may call
    guests: bool
    guests_per_address: int
    guests_in_all: int
    ignored: tuple[str, ...]  # GRAVLINE_* variables that are like no setting: a client's, perhaps

    def quota_of(self, guest: bool) -> Quota:
        return Quota(*map(min, self.quota, _GUEST_QUOTA)) if guest else self.quota

    @classmethod
    def read(cls, variables: Mapping[str, str]) -> "Settings":
        texts = {
            name: variables.get(_PREFIX + name, "").strip() or default
            for name, default in DEFAULTS.items()
        }

        def number(name: str, low: int, high: int) -> int:
            text = texts[name]
            if not (text.isdecimal() and len(text) < 18 and low <= int(text) <= high):
                raise _bad(name, f"a whole number from {low} to {high}, not {quoted(text)}")
            return int(text)

        if texts["LOG_LEVEL"].lower() not in _LOG_LEVELS:
            raise _bad("LOG_LEVEL", f"one of {', '.join(_LOG_LEVELS)}")
        if texts["WEBHOOKS"].lower() not in _WEBHOOKS:
            raise _bad("WEBHOOKS", f"one of {', '.join(_WEBHOOKS)}")
        if texts["GUESTS"].lower() not in ("on", "off"):
            raise _bad("GUESTS", "on or off")
        if not re.fullmatch(r"([!-~]{16,})?", texts["METRICS_TOKEN"]):
            raise _bad("METRICS_TOKEN", "at least 16 ASCII characters, without spaces")
        return cls(
            database_url=texts["DATABASE_URL"] or _default_database_url(),
            database_timeout_s=number("DATABASE_TIMEOUT_S", 1, 3600),
            rate=_rate(texts["RATE_LIMIT"].lower()),
            redis_url=_redis_url(texts["REDIS_URL"]),
            trusted_proxies=number("TRUSTED_PROXIES", 0, 10),
            max_waiters=number("MAX_WAITERS", 0, 2000),
            quota=Quota(
                bytes=number("QUOTA_MB", 1, _MANY) * 2**20,
                documents=number("QUOTA_DOCUMENTS", 0, _MANY),
                logs=number("QUOTA_GAMES", 0, _MANY),
                players=number("QUOTA_PLAYERS", 0, _MANY),
                read_tokens=number("QUOTA_READ_TOKENS", 0, _MANY),
                work=number("QUOTA_SIMULATION_WORK", 0, _MANY),
            ),
            log_level=texts["LOG_LEVEL"].lower(),
            metrics_token=texts["METRICS_TOKEN"],
            webhooks=texts["WEBHOOKS"].lower(),
            guests=texts["GUESTS"].lower() == "on",
            guests_per_address=number("GUESTS_PER_ADDRESS", 1, _MANY),
            guests_in_all=number("GUESTS_IN_ALL", 1, _MANY),
            ignored=_strays(variables),
        )


def _default_database_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('gravline', appauthor=False) / 'gravline.db'}"


def _bad(name: str, wanted: str) -> CannotStart:
    return CannotStart(f"{_PREFIX}{name} must be {wanted}.")


def _rate(text: str) -> Rate | None:
    if text == "off":
        return None
    if not (match := _RATE.fullmatch(text)):
        wanted = "off, or like 600/minute (per second, minute, hour or day)"
        raise _bad("RATE_LIMIT", f"{wanted}, not {quoted(text)}")
    return Rate(int(match[1]), _PERIODS[match[2]])


def _redis_url(text: str) -> str:
    """Valkey speaks the protocol of Redis, so one client serves both."""
    url = re.sub("^valkey", "redis", text)
    if url and not url.startswith(("redis://", "rediss://", "redis+unix://", "unix://")):
        raise _bad("REDIS_URL", "like redis://host:6379/0, or begin with rediss:// or valkey://")
    return url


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
