"""Webhook receivers on loopback: a plain one, and a stand-in for Discord."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from standardwebhooks import Webhook


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.perf_counter)
    status: int | None = None

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


@dataclass
class Receiver:
    """`answer(received)` gives a status, `(status, headers, body)`, or raw chunks to send."""

    answer: object
    port: int = 0
    received: list = field(default_factory=list)
    closing: threading.Event = field(default_factory=threading.Event)

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}{path}"

    def taken(self, path="/"):
        return [each for each in self.received if each.path == path and each.status == 204]

    def hang(self, _):
        self.closing.wait()
        return 503


class _Listener(ThreadingHTTPServer):
    request_queue_size = 1000


@contextmanager
def receiving(answer=lambda received: 204, tls=None):
    receiver = Receiver(answer)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            length = int(self.headers["Content-Length"])
            received = Received(self.path, dict(self.headers), self.rfile.read(length))
            if len(received.body) == length:  # or its sender was killed
                receiver.received.append(received)
                with suppress(OSError):
                    self.send(received, receiver.answer(received))

        def send(self, received, answer):
            if not isinstance(answer, int | tuple):
                return self.wfile.writelines(answer)
            received.status, headers, body = (answer, {}, b"") if type(answer) is int else answer
            self.send_response(received.status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            return self.wfile.write(body)

        def log_message(self, *_):
            pass

    with _Listener(("127.0.0.1", 0), Handler) as listener:
        if tls:
            listener.socket = tls.wrap_socket(listener.socket, server_side=True)
        receiver.port = listener.server_port
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        try:
            yield receiver
        finally:
            receiver.closing.set()
            listener.shutdown()


class DiscordChannel:
    """Answers as Discord documents for an incoming webhook. `clock` gives seconds."""

    PATH = "/api/webhooks/1234/secret-part"
    BURST, WINDOW_S = 5, 2

    def __init__(self, clock):
        self.clock, self.deleted, self.forum = clock, False, False
        self.messages = []  # (content, picture or None)
        self.refusals = []
        self.window = []  # when each of its requests came

    def __call__(self, received):
        now, url = self.clock(), urlsplit(received.path)
        if not re.fullmatch(r"DiscordBot \(https://\S+, [\d.]+\)", received.headers["User-Agent"]):
            return self._refuse(403, code=40333, message="Blocked")
        if self.deleted or url.path.replace("/v10/", "/") != self.PATH:
            return self._refuse(404, code=10015, message="Unknown Webhook")
        if self.forum and "thread_id" not in parse_qs(url.query):
            return self._refuse(400, code=220001, message="Needs a thread_name or thread_id")
        if self.window and now >= self.window[0] + self.WINDOW_S:
            self.window = []
        left_s = round((self.window or [now])[0] + self.WINDOW_S - now, 3) + 0.001
        if len(self.window) >= self.BURST:
            wait = left_s if "/v10/" in url.path else left_s * 1000  # the default version's unit
            return self._refuse(429, retry_after=wait, message="You are being rate limited.")
        self.window.append(now)
        payload, picture = _parts(received)
        if not 0 < len(payload["content"].encode("utf-16-le")) <= 2 * 2000:
            return self._refuse(400, code=50035, message="Invalid Form Body")
        if len(picture or b"") > 10 * 2**20:
            return self._refuse(413, code=40005, message="Request entity too large")
        # Discord would take these, but then ping people, or lose a message without saying so.
        careful = payload.get("allowed_mentions") == {"parse": []}
        careful &= parse_qs(url.query).get("wait") == ["true"]
        if not careful:
            return self._refuse(400, message="Careless")
        self.messages.append((payload["content"], picture))
        limit = {"X-RateLimit-Remaining": self.BURST - len(self.window)}
        return 200, limit | {"X-RateLimit-Reset-After": left_s}, b'{"id": "1"}'

    def _refuse(self, status, **body):
        self.refusals.append(status)
        return status, {"Content-Type": "application/json"}, json.dumps(body).encode()


def _parts(received):
    kind = received.headers["Content-Type"]
    if kind == "application/json":
        return json.loads(received.body), None
    head = f"Content-Type: {kind}\r\n\r\n".encode()
    parts = {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in message_from_bytes(head + received.body, policy=policy.HTTP).iter_parts()
    }
    return json.loads(parts["payload_json"]), parts["files[0]"]
