"""The Flask application."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Request
from werkzeug.routing import MapAdapter, PathConverter

from service.api import site
from service.api.calls import view_of
from service.api.metrics import SHARE_EVERY_S, Metrics
from service.api.middleware import Middleware, RequestRecord
from service.api.problems import handle_errors
from service.api.responses import finish
from service.api.routes import SECTIONS
from service.operations.logs import steps
from service.operations.runtime import retries
from service.operations.service import Service
from service.settings import Settings


class _AnyPath(PathConverter):
    """A unit's id may begin with a slash, or hold a line break."""

    regex = "(?s:.+?)"
    part_isolating = False


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # no view is async

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, which is slow to parse."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(settings: Mapping[str, str] | None = None) -> Flask:
    """Gravline as a WSGI application. `settings` overrides the GRAVLINE_* variables.

    It migrates the database and loads the built-in documents. Call it after any fork.
    """
    return attach(routed_app(), Service(Settings.read({**os.environ, **(settings or {})})))


def attach(
    app: Flask,
    service: Service,
    observers: Iterable[Callable[[RequestRecord], None]] = (),
    folder: Path | None = None,
) -> Flask:
    """Put a service behind the routes. Workers that share a `folder` share their metrics."""
    app.extensions["gravline"] = service
    metrics = app.extensions["metrics"] = Metrics(service, folder)
    middleware = Middleware(app.wsgi_app, service, [metrics.observe, *observers])
    app.wsgi_app = middleware  # type: ignore[method-assign]
    service.repeat(partial(retries.expire, service), retries.EXPIRE_EVERY_S)
    service.repeat(partial(steps.sweep, service), steps.SWEEP_EVERY_S)
    if folder:
        service.repeat(metrics.share, SHARE_EVERY_S)
    return app


def routed_app() -> Flask:
    """The routes, without a database."""
    app = _App(__name__, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False  # both would redirect in HTML
    app.url_map.converters["path"] = _AnyPath
    for section in SECTIONS:
        for route in section.routes:
            app.add_url_rule(f"/v1{route.rule}", route.name, view_of(route), methods=[route.method])
    app.register_blueprint(site.blueprint)
    handle_errors(app)
    app.after_request(finish)
    return app
