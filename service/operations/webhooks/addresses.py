"""Where a delivery may go. Callers choose the URL, so it must not reach the host's own network."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from yarl import URL

from service.errors import Invalid

_GLOBAL_IPV6 = ip_network("2000::/3")  # leaves out the ranges that map or translate to IPv4
# Relays, tunnels and reserved ranges that some releases of Python count as global.
_SPECIAL = [
    ip_network(each)
    for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]
_DISCORD_HOST = re.compile(r"((canary|ptb|www)\.)?discord(app)?\.com\.?")
_DISCORD_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[^/]+)/?")


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address not in _GLOBAL_IPV6:
        return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def read_url(text: str, *, only_public: bool) -> URL:
    """Refuses what can be told without a look-up. No message repeats the URL: it is a secret."""
    try:
        url = URL(text)
        host = (url.host or "").rstrip(".")
    except ValueError:
        host = ""
    if not host or url.scheme not in ("http", "https") or len(text.split()) > 1:
        raise Invalid("Give a whole URL, such as https://example.com/hook.", pointer="/url")
    if only_public and (url.scheme != "https" or _is_private(host)):
        raise Invalid(
            "This service calls only public HTTPS addresses."
            " Its host can allow others with GRAVLINE_WEBHOOKS=any.",
            code="not_public",
            pointer="/url",
        )
    return url


def is_discord(url: URL) -> bool:
    return bool(_DISCORD_HOST.fullmatch(url.host or "") and _DISCORD_PATH.fullmatch(url.path))


def destination(url: URL, format: str) -> URL:
    """Where its messages are posted. Every spelling of a Discord channel's URL gives the same."""
    if format != "discord":
        return url
    if is_discord(url):
        url = url.with_host("discord.com")
    if path := _DISCORD_PATH.fullmatch(url.path):
        # With no version Discord takes an old one, which gives its waits in milliseconds.
        url = url.with_path(f"/api/v10{path[1]}").with_query(url.query)
    # Without `wait`, Discord may drop a message and not say so.
    return url.with_query(sorted({**url.query, "wait": "true"}.items()))


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not is_public(host)
    return host.rpartition(".")[2] == "localhost"
