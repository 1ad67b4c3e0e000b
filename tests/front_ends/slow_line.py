"""A TCP go-between on loopback that delays every byte, as a distant server would.

A browser's own throttling counts from the request, so it would not delay a long poll's answer.
"""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit


class _Line(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 100
    latency_ms = 0  # there and back

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_address[1]}"

    def carry(self, source, sink):
        def deliver(data, due):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data) if data else sink.shutdown(socket.SHUT_WR)

        with ThreadPoolExecutor(1) as in_order:
            with suppress(ConnectionError):
                while data := source.recv(65536):
                    in_order.submit(deliver, data, time.monotonic() + self.latency_ms / 2000)
            in_order.submit(deliver, b"", 0)


@contextmanager
def slow_line(server):
    """Yields the line. It delays nothing until its `latency_ms` is set."""

    class Handler(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as far:
                Thread(target=line.carry, args=[self.request, far], daemon=True).start()
                line.carry(far, self.request)

    with _Line(("127.0.0.1", 0), Handler) as line:
        Thread(target=line.serve_forever, args=[0.05]).start()
        try:
            yield line
        finally:
            line.shutdown()
