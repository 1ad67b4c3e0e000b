"""Print the OpenAPI document: `make openapi` writes it to openapi.yaml."""

import sys

from service.api.spec import openapi_yaml

sys.stdout.buffer.write(openapi_yaml().encode())
