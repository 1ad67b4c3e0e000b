"""What is served outside /v1: the page, the OpenAPI document, and checks for the host."""

import hmac
from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, request, send_from_directory
from prometheus_client import generate_latest

from service.api import spec
from service.api.calls import current_service
from service.api.responses import json_answer
from service.api.routes import SECTIONS
from service.errors import NotFound, Unauthorized
from service.formats.pictures.svg import SHAPES_JSON

blueprint = Blueprint("site", __name__)

_FOLDER = Path(__file__).parents[1] / "web"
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
_SWAGGER_FILES = str(files("flask_swagger_ui") / "dist")
# Addresses are relative, so the page also works behind a proxy that adds a prefix.
_SWAGGER_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gravline API</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<style>%s {display: none}</style>
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>
SwaggerUIBundle({url: "openapi.json", dom_id: "#api", deepLinking: true, validatorUrl: null,
                 defaultModelsExpandDepth: 0, tryItOutEnabled: true});
</script>
</html>
"""


@blueprint.get("/")
def page() -> Response:
    """The files of service/web/ call the public API, like any other client."""
    return _answer((_FOLDER / "index.html").read_bytes(), "text/html")


@blueprint.get("/web/data/shapes.js")
def page_shapes() -> Response:
    """The pictures' shapes as a module, since not every browser can import JSON."""
    return _answer(b"export default " + SHAPES_JSON, _TYPES[".js"])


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


@blueprint.get("/openapi.json")
def openapi_json() -> Response:
    return json_answer(spec.openapi())


@blueprint.get("/openapi.yaml")
def openapi_yaml() -> Response:
    return Response(spec.openapi_yaml(), mimetype="text/yaml")


@blueprint.get("/docs")
def swagger_page() -> Response:
    """Swagger UI would put a padlock on every route that takes a credential, needed or not."""
    names = (route.name for each in SECTIONS for route in each.routes if route.access == "open")
    padlocks = ",\n".join(f'[id$="-{name}"] .authorization__btn' for name in names)
    return Response(_SWAGGER_PAGE % padlocks, mimetype="text/html")


@blueprint.get("/docs/")
def swagger_page_with_slash() -> Response:
    return Response(status=308, headers={"Location": "../docs"})


@blueprint.get("/docs/<name>")
def swagger_file(name: str) -> Response:
    return send_from_directory(_SWAGGER_FILES, name, max_age=3600)


@blueprint.get("/healthz")
def health() -> Response:
    return json_answer({"status": "ok"})


@blueprint.get("/readyz")
def ready() -> Response:
    current_service().require_ready()
    return json_answer({"status": "ok"})


@blueprint.get("/metrics")
def metrics() -> Response:
    token = current_service().settings.metrics_token
    if not token:
        raise NotFound("Metrics are off. The host turns them on with GRAVLINE_METRICS_TOKEN.")
    given = request.headers.get("Authorization", "").partition(" ")[2].strip()
    if not hmac.compare_digest(given.encode(), token.encode()):
        raise Unauthorized("Send GRAVLINE_METRICS_TOKEN as `Authorization: Bearer ...`.")
    text = generate_latest(current_app.extensions["metrics"])
    return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")
