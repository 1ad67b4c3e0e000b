"""One decorator that routes a use case, validates its input and documents it."""

from collections.abc import Callable, Mapping
from functools import wraps
from http import HTTPStatus
from typing import Any, Literal, TypeVar

import flask_smorest
from flask import Response

from service.api.calls import Call
from service.api.problems import REFUSALS
from service.api.responses import json_answer
from service.formats.schema import Schema, Tagged
from service.json_values import Json
from service.operations.documents.library import Library

Calculation = Callable[[Library, Json], Json]
Shape = type[Schema] | Tagged
View = TypeVar("View", bound=Callable[..., Any])

_PROBLEM = {"$ref": "#/components/responses/Problem"}


def header(name: str, description: str) -> dict[str, Any]:
    return {"in": "header", "name": name, "description": description, "schema": {"type": "string"}}


_IDEMPOTENCY_KEY = header("Idempotency-Key", "Makes the request safe to send again, for 7 days.")


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix="/v1", description=description)
        self.unions: list[Tagged] = []
        self.deliveries: dict[str, dict[str, Any]] = {}  # the POSTs that the service sends

    def operation(
        self,
        method: str,
        rule: str,
        *,
        access: Literal["open", "credential", "key"] = "open",
        body: Shape | None = None,
        query: type[Schema] | None = None,
        answer: type[Schema] | None = None,
        status: int = 200,
        example: Any = None,
        idempotent: bool = False,
        cost: int | Literal["poll"] = 1,
        name: str | None = None,
        refuses: int = 0,
        doc: Mapping[str, Any] | None = None,
    ) -> Callable[[View], View]:
        """The view takes a `Call` and the path's parts, and returns JSON, None or a Response.

        `answer` only documents: dumping through a schema is slow, so the tests check every
        answer against it instead. `name` (default: the view's) is the operation id,
        `cost` what the rate limit counts, `refuses` a status beyond the usual ones, and `doc`
        is merged into the operation. A 201 for a credential is always `idempotent`.
        """
        body_shape = body() if isinstance(body, type) else body
        query_shape = (query or Schema)()

        def register(view: View) -> View:
            operation_id = name or view.__name__

            @wraps(view)
            def run(**path: str) -> Response:
                call = Call(operation_id, body_shape, query_shape, cost)
                call.admit(access, path)
                result = view(call, **path)
                return result if isinstance(result, Response) else json_answer(result, status)

            responses: dict[str, Any] = {str(status): {"description": HTTPStatus(status).phrase}}
            if answer:
                responses[str(status)]["content"] = {"application/json": {"schema": answer}}
            if method == "GET":
                responses["304"] = {"description": "If-None-Match holds the current ETag."}
            extra = dict(doc or {})
            parameters: list[Any] = [{"in": "query", "schema": query}] if query else []
            if idempotent or (status == 201 and access != "open"):
                parameters.append(_IDEMPOTENCY_KEY)
            parameters += extra.pop("parameters", [])
            responses |= _refusals(method, rule, access, parameters, refuses)
            operation: dict[str, Any] = {"parameters": parameters, "responses": responses}
            if body:
                operation["requestBody"] = self._request_body(body, example)
            # An open route takes a credential too, for stored documents.
            security: Any = [{}, {"bearer": []}] if access == "open" else [{"bearer": []}]
            operation |= {"operationId": operation_id, "security": security}
            documented = self.doc(**extra)(self.doc(**operation)(run))
            run.__dict__["_apidoc"] = documented._apidoc  # keep the docs, skip the slow wrappers
            self.add_url_rule(rule, operation_id, run, methods=[method])
            return view

        return register

    def calculation(
        self, rule: str, work: Calculation, body: type[Schema], answer: type[Schema], cost: int = 1
    ) -> None:
        """An open POST that stores nothing. It has `work`'s name and `body`'s docstring."""

        def view(call: Call) -> Json:
            return work(call.library, call.body)

        view.__name__, view.__doc__ = work.__name__, body.__doc__
        self.operation("POST", rule, body=body, answer=answer, cost=cost)(view)

    def _request_body(self, body: Shape, example: Any) -> dict[str, Any]:
        media: dict[str, Any] = {"schema": body}
        if example := example or getattr(body, "example", None):
            media["example"] = example
        if isinstance(body, Tagged):
            self.unions.append(body)
            media["schema"] = body.union_name
        return {"required": True, "content": {"application/json": media}}

    def shared(self, noun: str, **defaults: Any) -> Callable[..., Callable[[View], View]]:
        """`operation` under one resource's URL. `{}` in the name and the docstring is its noun."""

        def route(name: str, method: str, rule: str = "", **options: Any) -> Callable[[View], View]:
            name, url = name.format(noun).replace(" ", "_"), f"/{noun}s{rule}".replace(" ", "-")

            def register(view: View) -> View:
                view.__doc__ = str(view.__doc__).format(noun)
                return self.operation(method, url, name=name, **defaults | options)(view)

            return register

        return route


def _refusals(method: str, rule: str, access: str, parameters: list[Any], also: int) -> Json:
    sends = method in ("POST", "PUT")
    possible = {
        400: sends,
        403: access != "open",
        404: "<" in rule,
        409: sends and access != "open",
        412: any(each.get("name") == "If-Match" for each in parameters),
        413: sends,
        also: True,
    }
    named = {
        str(status): {"$ref": f"#/components/responses/{kind.__name__}"}
        for kind, (status, _) in REFUSALS.items()
        if possible.get(status, True)
    }
    return named | {"4XX": _PROBLEM, "503": _PROBLEM}
