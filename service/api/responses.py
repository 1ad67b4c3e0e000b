"""What every answer gets on its way out: JSON, an ETag, gzip and a preflight's CORS."""

import hashlib
import zlib
from typing import Any
from urllib.parse import quote
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Request, Response, request

from service.json_values import Json
from service.operations.pictures import Picture

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
_GZIP_FROM_BYTES = 4096
_COMPRESSIBLE = ("application/json", "image/svg+xml", "text/")
_GZIP_CONTAINER = 31
_PIECE = 1000

# Any origin may call: credentials travel in a header, never in cookies.
ALWAYS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag, Location, Retry-After, X-Request-Id"),
    ("X-Content-Type-Options", "nosniff"),
)
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"),
    # The wildcard does not cover Authorization, and older browsers need the others by name.
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, *",
    ),
    ("Access-Control-Max-Age", "7200"),
)


class _Json(Response):
    def get_wsgi_response(self, environ: WSGIEnvironment) -> tuple[Any, str, list[tuple[str, str]]]:
        """A plain 200 needs none of Werkzeug's copying and correcting of headers."""
        if self.status_code != 200 or environ["REQUEST_METHOD"] == "HEAD":
            return super().get_wsgi_response(environ)
        return self.response, self.status, self.headers.to_wsgi_list()


def json_answer(body: Any, status: int = 200, content_type: str = "application/json") -> Response:
    """UTF-8 without escapes, which some game engines garble. None is an empty answer."""
    if body is None:
        response = Response(status=status)
        del response.headers["Content-Type"]
        return response
    return _Json(msgspec.json.encode(body), status, content_type=content_type)


def in_pieces(answer: Json, status: int) -> Response:
    """With the `reachable` hexes, its own or its items', encoded and emptied a piece at a time.

    Encoding and freeing a whole map's hexes in one call would stop every other thread.
    """
    for holder in answer.get("items", [answer]):
        if len(hexes := holder["reachable"]) > _PIECE:
            pieces = []
            while hexes:
                pieces.append(msgspec.json.encode(hexes[:_PIECE])[1:-1])
                del hexes[:_PIECE]
            holder["reachable"] = msgspec.Raw(b"[%b]" % b",".join(pieces))
    return json_answer(answer, status)


def created(body: Json, status: int) -> Response:
    """Something new, in the collection with which the request's path begins."""
    response, collection = json_answer(body, status), request.path.split("/")[2]
    response.headers["Location"] = f"{request.script_root}/v1/{collection}/{quote(body['id'])}"
    return response


def download(export: Json, status: int) -> Response:
    response = json_answer(export, status)
    response.headers["Content-Disposition"] = f'attachment; filename="{export["id"]}.json"'
    return response


def drawn(format: str, picture: Picture, status: int) -> Response:
    response, tag = Response(status=status, mimetype=MEDIA_TYPES[format]), f"{picture.tag}-{format}"
    response.set_etag(tag, weak=True)  # it comes from what is shown, not from the bytes
    # An SVG opened in a tab is a page of this site. Ours needs no script, style or outside file.
    response.headers["Content-Security-Policy"] = "default-src 'none'; sandbox"
    if not request.if_none_match.contains_weak(tag):  # else `finish` gives a 304
        response.set_data(picture.png() if format == "png" else picture.svg())
    return response


def finish(response: Response) -> Response:
    asked: Request = request._get_current_object()  # type: ignore[attr-defined]
    if asked.method == "OPTIONS":
        response.headers.extend(_PREFLIGHT)
        del response.headers["Content-Type"]
    if response.direct_passthrough or response.is_streamed:
        return response
    if asked.method in ("GET", "HEAD") and response.status_code == 200:
        _make_conditional(asked, response)
    _compress(asked, response)
    return response


def _make_conditional(asked: Request, response: Response) -> None:
    """The ETag is the answer's hash, so it cannot reveal a change that the caller may not see."""
    if "ETag" not in response.headers:
        response.set_etag(hashlib.sha256(response.get_data()).hexdigest()[:32])
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if asked.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304


def _compress(asked: Request, response: Response) -> None:
    """A 304 gets the `Vary` and `ETag` that its 200 would. With no body, it counts as large."""
    size, unchanged = sum(map(len, response.response)), response.status_code == 304
    small = size < _GZIP_FROM_BYTES and (size or not unchanged)
    if small or not (response.content_type or "").startswith(_COMPRESSIBLE):
        return
    response.headers.add("Vary", "Accept-Encoding")
    if "HTTP_ACCEPT_ENCODING" in asked.environ and asked.accept_encodings["gzip"]:
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)  # a strong one promises the very same bytes
        if not unchanged:
            response.set_data(zlib.compress(response.get_data(), 1, _GZIP_CONTAINER))
            response.headers["Content-Encoding"] = "gzip"
