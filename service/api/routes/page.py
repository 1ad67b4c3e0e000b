"""The page at `/`: the files of service/web/, which call the public API like any other client."""

from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort

from service.formats.pictures import shapes

blueprint = Blueprint("page", __name__)

_FOLDER = Path(__file__).parents[2] / "web"
# Not from `mimetypes`: on some Windows machines it calls a module text/plain, which will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' blob:",  # a battle's picture needs a credential, so a script fetches it
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # no string can become markup
)


@blueprint.get("/")
def page() -> Response:
    return _answer((_FOLDER / "index.html").read_bytes(), "text/html")


@blueprint.get("/web/data/shapes.js")
def page_shapes() -> Response:
    """The pictures' shapes as a module, since not every browser can import JSON."""
    return _answer(b"export default " + shapes.SOURCE, _TYPES[".js"])


@blueprint.get("/web/<path:name>")
def page_file(name: str) -> Response:
    file = _files().get(name) or abort(404)
    return _answer(file.read_bytes(), _TYPES[file.suffix])


@cache
def _files() -> dict[str, Path]:
    found = (file for file in _FOLDER.rglob("*") if file.suffix in _TYPES)
    return {file.relative_to(_FOLDER).as_posix(): file for file in found}


def _answer(body: bytes, mimetype: str) -> Response:
    headers = {"Content-Security-Policy": "; ".join(_POLICY), "Referrer-Policy": "no-referrer"}
    return Response(body, headers=headers, mimetype=mimetype)
