"""Planets, rolled and stored."""

from typing import ClassVar

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.routes.documents import document_routes
from service.formats.declared import Answer
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PLANET, PlanetRequestSchema, RolledPlanetSchema
from service.formats.fields import Int, Name, Reference, Seed
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.calculations import planets

blueprint = Blueprint("planets", "Planets, rolled and stored.")


class PlanetRollRequestSchema(Schema):
    """Roll planets

    Nothing is stored. A planet's own `seed` rolls it again, given the same `type` and `table`.
    """

    example: ClassVar = {"seed": "ganymede", "count": 2}
    seed = Seed("The first planet's seed. The others get seeds of their own from it.")
    count = Int(1, limits.PLANETS_PER_ROLL, load_default=1)
    type = Name("Skips the d100.", "jungle")
    table = Reference(PlanetTableSchema, "An id or a planet table.", load_default="standard")


class PlanetRollSchema(Answer):
    planets: list[RolledPlanetSchema]


blueprint.calculation(
    "/planets/roll", planets.roll_planets, PlanetRollRequestSchema, PlanetRollSchema
)


def _whole_planet(call: Call) -> Json:
    if id := (call.request.view_args or {}).get("id"):
        return planets.revised_planet(call.library, id, call.json)
    return planets.whole_planet(call.library, call.json)


document_routes(
    blueprint,
    PLANET,
    example={"name": "Mire", "type": "swamp", "traits": ["misty", "predators"]},
    body=PlanetRequestSchema,
    prepare=_whole_planet,
)
