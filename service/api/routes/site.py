"""What is served outside /v1: the health check, the OpenAPI document and its Swagger UI."""

from importlib.resources import files

from flask import Blueprint, Response, current_app, send_from_directory

from service.api.responses import json_answer
from service.api.spec import as_yaml

blueprint = Blueprint("site", __name__)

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


@blueprint.get("/healthz")
def health() -> Response:
    return json_answer({"status": "ok"})


@blueprint.get("/openapi.json")
def openapi_json() -> Response:
    return json_answer(current_app.extensions["openapi"]())


@blueprint.get("/openapi.yaml")
def openapi_yaml() -> Response:
    if "openapi_yaml" not in current_app.extensions:  # writing it takes a good part of a second
        current_app.extensions["openapi_yaml"] = as_yaml(current_app.extensions["openapi"]())
    return Response(current_app.extensions["openapi_yaml"], mimetype="text/yaml")


@blueprint.get("/docs")
def swagger_page() -> Response:
    """Swagger UI would put a padlock on every route that takes a credential, needed or not."""
    paths = current_app.extensions["openapi"]()["paths"].values()
    operations = (each for item in paths for name, each in item.items() if name != "parameters")
    padlocks = ",\n".join(
        f'[id$="-{each["operationId"]}"] .authorization__btn'
        for each in operations
        if {} in each["security"]
    )
    return Response(_SWAGGER_PAGE % padlocks, mimetype="text/html")


@blueprint.get("/docs/")
def swagger_page_with_slash() -> Response:
    return Response(status=308, headers={"Location": "../docs"})


@blueprint.get("/docs/<name>")
def swagger_file(name: str) -> Response:
    return send_from_directory(_SWAGGER_FILES, name, max_age=3600)
