"""For the host's load balancer and Prometheus."""

import hmac

from flask import Blueprint, Response, current_app, request
from prometheus_client import generate_latest

from service.api.calls import current_service
from service.api.responses import json_answer
from service.errors import NotFound, Unauthorized

blueprint = Blueprint("monitoring", __name__)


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
