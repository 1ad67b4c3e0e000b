"""A campaign as it stands."""

from service.formats.documents.planets import RolledPlanetSchema
from service.formats.fields import Bool, Dict, Int, List, Meta, Nested, Text
from service.formats.logs import ViewSchema
from service.formats.reports import chat_text
from service.formats.schema import Schema


class CampaignPlanetSchema(RolledPlanetSchema):
    id = Text(example="p1", required=True)
    colonized = Bool(required=True)
    owner = Text(required=True, allow_none=True)
    explored_by = Text(required=True, allow_none=True)


class FactionSchema(Schema):
    id = Text(required=True)
    name = Text(required=True)
    balance = Int(description="In GU; never below 0.", required=True)
    income = Int(description="What its planets will pay when the turn ends.", required=True)
    meta = Meta()


class CampaignSchema(ViewSchema):
    name = Text(required=True)
    turn = Int(required=True)
    factions = List(Nested(FactionSchema), required=True)
    planets = List(Nested(CampaignPlanetSchema), required=True)
    text = chat_text()


class BalancesSchema(Schema):
    balances = Dict(Int(), description="Each faction's GU after the command.", required=True)
