"""The routes under /v1, with the schemas that only they use."""

from service.api.routes import accounts, calculations, documents, map_import, maps, play, webhooks
from service.api.routing import Section

_MODULES = calculations, documents, map_import, maps, play, webhooks, accounts
SECTIONS = [x for module in _MODULES for x in vars(module).values() if isinstance(x, Section)]
"""In the order of the OpenAPI document."""
