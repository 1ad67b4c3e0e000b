"""Checks every answer that a test receives against the OpenAPI document."""

import json
from functools import cache

import jsonschema_rs
from werkzeug.exceptions import HTTPException

from service.api.app import routed_app
from service.api.spec import openapi as spec


@cache
def routes():
    return routed_app()


@cache
def operations():
    """(method, path, operation) by operation id."""
    return {
        operation["operationId"]: (method.upper(), path, operation)
        for path, item in spec()["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }


def strict(schema):
    """The published schemas let answers grow. Here, a field or event that they omit is a fault."""
    if isinstance(schema, list):
        return [strict(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {name: strict(inner) for name, inner in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        closed.setdefault("additionalProperties", False)
    if schema.get("anyOf", [None])[-1] == {"$ref": "#/components/schemas/Event"}:
        closed["anyOf"].pop()
    return closed


@cache
def _validator(operation_id, status, content_type):
    responses = operations()[operation_id][2]["responses"]
    response = responses.get("4XX" if status == 405 else str(status))
    assert response, f"{operation_id} does not document a {status}"
    if "$ref" in response:
        response = spec()["components"]["responses"]["Problem"]
    if "content" not in response:
        return None
    assert content_type in response["content"], f"{operation_id} answered {content_type}"
    if not content_type.endswith("json"):
        return None
    return _compiled(json.dumps(strict(response["content"][content_type]["schema"])))


@cache
def _components():
    return jsonschema_rs.Registry([("urn:openapi", {"components": strict(spec()["components"])})])


@cache
def _compiled(schema_text):
    """Most answers share their schema with others, and all share the components."""
    schema = json.loads(schema_text.replace('"#/components/', '"urn:openapi#/components/'))
    return jsonschema_rs.Draft202012Validator(schema, registry=_components())


def check(response):
    method, path = response.request.method, response.request.path
    assert response.status_code != 500, response.text
    try:
        operation_id, _ = routes().url_map.bind("").match(path, method)
    except HTTPException:
        return
    if operation_id not in operations() or method in ("HEAD", "OPTIONS"):
        return
    validator = _validator(operation_id, response.status_code, response.mimetype)
    if validator and "Content-Encoding" not in response.headers:
        validator.validate(response.json)
