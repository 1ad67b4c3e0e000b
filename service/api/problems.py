"""Errors as RFC 9457 problem documents, whatever raised them."""

import logging
from http import HTTPStatus

from flask import Flask, Response, current_app, request
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from service import errors
from service.api.middleware import RECORD
from service.api.responses import json_answer
from service.formats.declared import Answer, Sometimes, about
from service.json_values import Json
from service.rules.chat import clipped, plain

_log = logging.getLogger("gravline")

PROBLEM_JSON = "application/problem+json"
FAILED = 500, "internal_error", "Gravline failed. The host's log has the cause."
REFUSALS: dict[type[errors.Refusal], tuple[int, str]] = {
    errors.Unreadable: (400, "The body is not JSON, or not the file that it claims to be."),
    errors.Unauthorized: (401, "The credential is missing where one is needed, or is not valid."),
    errors.Forbidden: (403, "This is not the caller's to do."),
    errors.NotFound: (404, "There is no such thing, or it is someone else's."),
    errors.NotNow: (409, "The state of play, or a quota, does not allow it. `code` says why."),
    errors.Stale: (412, "The document has a newer revision."),
    errors.TooLarge: (413, "The body is over a limit."),
    errors.Invalid: (422, "A field or parameter is wrong. `errors` points at each."),
    errors.TooFast: (429, "The caller's points are spent. Wait `Retry-After` seconds."),
}
"""Each one's status, and its meaning in the OpenAPI document. `Unavailable` is a 503."""
# RFC 9110's names, which Python has only from 3.13.
_RENAMED = {
    413: "Content Too Large",
    414: "URI Too Long",
    416: "Range Not Satisfiable",
    422: "Unprocessable Content",
}


class FaultSchema(Answer):
    pointer: str = about("A JSON Pointer to the field, or `/name` for a query's.")
    detail: str


class ProblemSchema(Answer):
    type: str
    title: str
    status: int
    code: str = about("Stable: switch on this.", "off_map")
    detail: str = about("The cause and the fix, in words.")
    text: str = about("The same for a chat window: it quotes input safely.")
    errors: Sometimes[list[FaultSchema]]


def handle_errors(app: Flask) -> None:
    app.register_error_handler(errors.Refusal, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _failure)


def title_of(status: int) -> str:
    return _RENAMED.get(status) or HTTPStatus(status).phrase


def problem(status: int, code: str, detail: str) -> Json:
    title = title_of(status)
    said = {"detail": detail, "text": _for_chat(detail)}
    return {"type": "about:blank", "title": title, "status": status, "code": code} | said


def _for_chat(detail: str) -> str:
    return clipped(plain(detail.replace("`", "'")))


def _answer(body: Json) -> Response:
    if record := request.environ.get(RECORD):
        record.code = body["code"]
    # Werkzeug would not match `application/json; charset=utf-8`.
    accepted = MIMEAccept([(kind.partition(";")[0], q) for kind, q in request.accept_mimetypes])
    only_json = accepted["application/json"] and not accepted[PROBLEM_JSON]
    return json_answer(body, body["status"], "application/json" if only_json else PROBLEM_JSON)


def _refusal(refusal: errors.Refusal) -> Response:
    status = next((s for kind, (s, _) in REFUSALS.items() if isinstance(refusal, kind)), 503)
    if status == 404 and request.view_args and (methods := _methods_of_fixed_route()):
        return _http_error(MethodNotAllowed(methods))
    body = problem(status, refusal.code, refusal.detail)
    if refusal.faults:
        body["errors"] = [fault._asdict() for fault in refusal.faults]
        # Many clients show only `detail`, so it names the field. Not in a 409, which players read.
        first = refusal.faults[0]
        if status != 409 and first.pointer and first.detail == refusal.detail:
            body["detail"] = f"{first.pointer}: {first.detail}"
            if refusal.code == errors.Invalid.code:  # other codes' messages name their subject
                body["text"] = _for_chat(body["detail"].removeprefix("/"))
    response = _answer(body)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after_s is not None:
        response.headers["Retry-After"] = str(refusal.retry_after_s)
    if refusal.__cause__ and status == 503:
        cause = getattr(refusal.__cause__, "orig", refusal.__cause__)  # the driver's, without SQL
        _log.warning("unavailable: %s", cause, extra=_request_id())
    return response


def _methods_of_fixed_route() -> set[str]:
    """`GET /v1/planets/roll` is routed as a request for a planet with the id `roll`."""
    rules = (rule for rule in current_app.url_map.iter_rules() if not rule.arguments)
    return {method for rule in rules if rule.rule == request.path for method in rule.methods or ()}


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _answer(problem(405, "method_not_allowed", f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        return _refusal(errors.NotFound("There is no such route. /docs lists them all."))
    status = error.code or 400
    code = errors.Unreadable.code if status == 400 else error.name.lower().replace(" ", "_")
    return _answer(problem(status, code, error.description or error.name))


def _failure(error: Exception) -> Response:
    _log.error("request failed", exc_info=error, extra=_request_id())
    return _answer(problem(*FAILED))


def _request_id() -> Json:
    return {"request_id": getattr(request.environ.get(RECORD), "id", None)}
