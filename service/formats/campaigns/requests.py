"""Setting a campaign up, and its commands."""

from typing import Any

from service import limits
from service.formats.declared import TypedUnion, schema_of
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PlanetRequestSchema
from service.formats.fields import Int, List, Nested, Reference, Text
from service.formats.logs import CommandSchema, SetupSchema, SideSchema
from service.rules.campaign.commands import CampaignCommand, RecordedCommand
from service.rules.campaign.state import MOST_FACTIONS, MOST_GU, FactionOrders


class FactionSetupSchema(SideSchema):
    balance = Int(0, MOST_GU, "The GU that it starts with.", load_default=0)


class CampaignSetupSchema(SetupSchema):
    name = Text(limits.NAME_LENGTH, load_default="The campaign")
    table = Reference(PlanetTableSchema, "An id or a planet table.", load_default="standard")
    factions = List(Nested(FactionSetupSchema), MOST_FACTIONS, fewest=1, required=True)
    faction_orders = Nested(schema_of(FactionOrders))


class PlanetOrId(Reference):
    _schema = PlanetRequestSchema()

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        given = super()._deserialize(value, attr, data)
        return given if isinstance(given, str) else self._schema.load(given)


class AddPlanetSchema(CommandSchema):
    """Add a planet made by hand. What it leaves out is rolled on its table."""

    planet = PlanetOrId(PlanetRequestSchema, "A stored planet's id, or the planet.", required=True)
    table = Reference(PlanetTableSchema, "Default: the planet's own, or else the campaign's.")


class RecordedAddPlanetSchema(AddPlanetSchema):
    planet = Nested(PlanetRequestSchema, required=True)  # type: ignore[assignment]


CAMPAIGN_COMMAND = TypedUnion(
    "CampaignCommand", CampaignCommand, CommandSchema, add_planet=AddPlanetSchema
)
RECORDED_COMMAND = TypedUnion(
    "Recorded", RecordedCommand, CommandSchema, add_planet=RecordedAddPlanetSchema
)
