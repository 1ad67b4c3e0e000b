"""The routes under /v1, with the schemas that only they use."""

from service.api.routes.accounts import ACCESS, CHANGES, PLAYERS
from service.api.routes.calculations import CALCULATIONS, VISIBILITY
from service.api.routes.documents import DOCUMENTS, PLANETS
from service.api.routes.map_import import MAP_IMPORT
from service.api.routes.maps import MAP_GENERATION, PICTURES
from service.api.routes.play import BATTLES, CAMPAIGNS, GAMES, SIMULATIONS
from service.api.routes.webhooks import WEBHOOKS

SECTIONS = (
    CALCULATIONS,
    VISIBILITY,
    PLANETS,
    DOCUMENTS,
    MAP_IMPORT,
    MAP_GENERATION,
    PICTURES,
    GAMES,
    SIMULATIONS,
    BATTLES,
    CAMPAIGNS,
    PLAYERS,
    CHANGES,
    WEBHOOKS,
    ACCESS,
)
"""In the order of the OpenAPI document."""
