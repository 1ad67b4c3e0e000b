"""Where a delivery may go. Callers choose the URL, so it must not reach the host's own network."""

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


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not is_public(host)
    return host.rpartition(".")[2] == "localhost"
