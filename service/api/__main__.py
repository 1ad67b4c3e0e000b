"""Print the OpenAPI document: `make openapi` writes it to openapi.yaml."""

import sys

from service.api.app import routed_app
from service.api.spec import as_yaml

sys.stdout.buffer.write(as_yaml(routed_app().extensions["openapi"]()).encode())
