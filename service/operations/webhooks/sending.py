"""One attempt to post a message: signed, to a checked address, in limited time."""

import errno
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import NamedTuple

import aiohttp
import msgspec
from standardwebhooks import Webhook

from service.errors import Invalid
from service.json_values import Json
from service.operations.webhooks.addresses import destination, is_public, read_url
from service.operations.webhooks.messages import Message
from service.storage.rows import Record

ATTEMPT_S = 15
_ANSWER_BYTES = 4096  # the most that is read of a receiver's body
_LONGEST_PAUSE_S = 86_400
_USER_AGENTS = {
    "standard": f"Gravline/{version('gravline')}",
    "discord": f"DiscordBot (https://gravline.invalid, {version('gravline')})",  # its required form
}
_DISCORD_CAUSES = {
    10003: "Its channel or thread does not exist. Check the URL's `thread_id`.",
    10015: "The webhook has been deleted in Discord.",
    50027: "Copy the whole URL from Discord again.",
    220001: "A forum channel needs a thread. Make a post there, and add `?thread_id=` and that"
    " post's id to the URL.",
}


class Outcome(NamedTuple):
    """`text` is shown to the webhook's owner, so it holds nothing that the receiver wrote."""

    code: str
    text: str
    status: int | None = None
    pause_s: float = 0  # that the receiver asked for
    final: bool = False  # trying again would not help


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
            headers={"Accept-Encoding": "identity"},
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
        url = destination(read_url(hook.url, only_public=self._only_public), hook.format)
        body, content_type = await _encoded(message, png)
        now, id = datetime.now(UTC), f"{hook.id}-{hook.delivered}-{message.last}"
        if hook.test_asked_at is not None:
            id = f"{hook.id}-test-{hook.test_asked_at}"
        headers = {
            "Content-Type": content_type,
            "User-Agent": _USER_AGENTS[hook.format],
            "webhook-id": id,  # the same on every retry
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(hook.secret).sign(id, now, body),
        }
        posting = self._session.post(url, data=body, headers=headers, allow_redirects=False)
        async with posting as answer:
            return await _from_discord(answer) if hook.format == "discord" else _outcome(answer)


async def _encoded(message: Message, png: bytes | None) -> tuple[bytes, str]:
    body = msgspec.json.encode(message.body)
    if png is None:
        return body, "application/json"
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", body.decode(), content_type="application/json")
    form.add_field("files[0]", png, content_type="image/png", filename="gravline.png")
    parts = form()
    return await parts.as_bytes(), parts.content_type


def _outcome(answer: aiohttp.ClientResponse) -> Outcome:
    status, pause_s = answer.status, _seconds(answer.headers.get("Retry-After"))
    code, text = DELIVERED if status // 100 == 2 else "refused", f"The receiver answered {status}."
    if status // 100 == 3:
        text += " Redirects are not followed."
    return Outcome(code, text, status, pause_s, final=status == 410)


async def _from_discord(answer: aiohttp.ClientResponse) -> Outcome:
    """Discord blocks an address that it has to refuse too often, so most refusals are final."""
    outcome, said = _outcome(answer), Json()
    if refused := answer.status // 100 == 4:
        with suppress(ValueError, RecursionError):
            said = msgspec.json.decode(await answer.content.read(_ANSWER_BYTES), type=Json)
    text, pause_s = outcome.text, max(outcome.pause_s, _seconds(said.get("retry_after")))
    if answer.headers.get("X-RateLimit-Remaining") == "0":
        pause_s = max(pause_s, _seconds(answer.headers.get("X-RateLimit-Reset-After")))
    if isinstance(code := said.get("code"), int) and 0 < code < 10**6:
        text += f" That is Discord's error {code}. {_DISCORD_CAUSES.get(code, '')}".rstrip()
    final = refused and answer.status not in (408, 429)
    return outcome._replace(text=text, pause_s=pause_s, final=final)


def _seconds(wait: object) -> float:
    """Of a wait that is given in seconds or as an HTTP date. Anything else is none."""
    text = str(wait)
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(text)
        seconds = mktime_tz(date) - time.time() if date else float(text)
        return min(seconds, _LONGEST_PAUSE_S) if seconds > 0 else 0
    return 0
