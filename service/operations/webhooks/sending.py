"""One attempt to post a message: signed, to a checked address, in limited time."""

import errno
import re
import socket
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from typing import NamedTuple

import aiohttp
import msgspec
from standardwebhooks import Webhook

from service.errors import Invalid
from service.operations.webhooks.addresses import is_public, read_url
from service.operations.webhooks.messages import Message
from service.storage.pages import Record

ATTEMPT_S = 10
_ANSWER_BYTES = 4096  # the most that is read of a receiver's body
_LONGEST_PAUSE_S = 86_400
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")


class Outcome(NamedTuple):
    """`text` is shown to the webhook's owner, so it holds nothing that the receiver wrote."""

    code: str
    text: str
    status: int | None = None
    pause_s: float = 0  # that the receiver asked for


DELIVERED = "delivered"
_NOT_PUBLIC = Outcome("not_public", "The URL does not lead to a public HTTPS address.")


class _NotPublic(OSError):
    pass


def _public_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Given the very address that is then connected to, so a name cannot change in between."""
    family, kind, protocol, _, (ip, *_) = address
    if not is_public(str(ip)):
        raise _NotPublic(errno.EACCES, "not a public address")
    return socket.socket(family, kind, protocol)


class Sender:
    """Make it inside an event loop."""

    def __init__(self, *, only_public: bool) -> None:
        self._only_public = only_public
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0,
                force_close=True,
                use_dns_cache=False,
                happy_eyeballs_delay=None,  # one socket for each attempt
                socket_factory=_public_socket if only_public else None,
            ),
            headers={
                "User-Agent": f"Gravline/{version('gravline')}",
                "Accept-Encoding": "identity",
            },
            timeout=aiohttp.ClientTimeout(total=ATTEMPT_S, ceil_threshold=float("inf")),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            read_bufsize=_ANSWER_BYTES,
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, hook: Record, message: Message, png: bytes | None) -> Outcome:
        """The libraries' errors quote the URL, so none is passed on or logged."""
        try:
            return await self._post(hook, message, png)
        except Invalid:  # made while the host allowed any address
            return _NOT_PUBLIC
        except TimeoutError:
            return Outcome("timeout", f"No answer came within {ATTEMPT_S} seconds.")
        except aiohttp.ClientSSLError:
            return Outcome("tls", "TLS failed. Check the receiver's certificate.")
        except aiohttp.ClientConnectorDNSError:
            return Outcome("unreachable", "The URL's host name could not be looked up.")
        except (aiohttp.ClientError, OSError, ValueError) as error:
            if isinstance(error.__cause__, _NotPublic):
                return _NOT_PUBLIC
            return Outcome("unreachable", "The connection failed, or the answer was not HTTP.")

    async def _post(self, hook: Record, message: Message, png: bytes | None) -> Outcome:
        url = read_url(hook.url, only_public=self._only_public)
        if hook.format == "discord":
            url = url.update_query(wait="true")  # or Discord may drop a message and not say so
        body, content_type = await _encoded(message, png)
        now = datetime.now(UTC)
        headers = {
            "Content-Type": content_type,
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(hook.secret).sign(message.id, now, body),
        }
        posting = self._session.post(url, data=body, headers=headers, allow_redirects=False)
        async with posting as answer:
            status, pause_s = answer.status, await _pause_asked(answer)
        text = f"The receiver answered {status}."
        if 300 <= status < 400:
            text += " Redirects are not followed."
        return Outcome(DELIVERED if 200 <= status < 300 else "refused", text, status, pause_s)


async def _encoded(message: Message, png: bytes | None) -> tuple[bytes, str]:
    body = msgspec.json.encode(message.body)
    if png is None:
        return body, "application/json"
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", body.decode(), content_type="application/json")
    form.add_field("files[0]", png, content_type="image/png", filename="gravline.png")
    parts = form()
    return await parts.as_bytes(), parts.content_type


async def _pause_asked(answer: aiohttp.ClientResponse) -> float:
    """By the standard header, or in either of Discord's two ways.

    The shortest counts, since old versions of Discord's API give `retry_after` in milliseconds.
    """
    asked = [answer.headers.get("Retry-After")]
    if answer.status == 429:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            start = await answer.content.read(_ANSWER_BYTES)
            asked.append(msgspec.json.decode(start)["retry_after"])
    elif answer.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(answer.headers.get("X-RateLimit-Reset-After"))
    seconds = [float(text) for text in map(str, asked) if _NUMBER.fullmatch(text)]
    return min(*seconds, _LONGEST_PAUSE_S) if seconds else 0
