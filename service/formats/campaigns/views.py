"""A campaign as it stands."""

from service.formats.declared import answer_fields
from service.formats.documents.planets import RolledPlanetSchema
from service.formats.fields import Bool, Dict, Int, List, Meta, Nested, Text
from service.formats.logs import StakesSchema, ViewSchema
from service.formats.reports import ChatText
from service.formats.schema import Schema, schema_named
from service.rules.campaign.state import Faction, FactionOrders, Fight, Stakes


class CampaignPlanetSchema(RolledPlanetSchema):
    id = Text(example="p1", required=True)
    colonized = Bool(required=True)
    owner = Text(required=True, allow_none=True)
    explored_by = Text(required=True, allow_none=True)
    notes = Text(description="The referee's, if there are any.")
    stargate = Bool("Present, and true, once one has been found.")


_POT = Int(description="The GU that it holds now: 0 once it has ended.", required=True)
_INCOME = Int(description="What its planets will pay when the turn ends.", required=True)
_NEWER = {  # events that were stored by release 0.2 lack these
    "planet_name": Text(description="Also of a planet that has been removed."),
    "teams": List(List(Text()), description="Each group of allied factions."),
    "corrected": Bool("Whether the referee has changed its `winners`."),
}
_COSTS = "What a faction pays to give each order itself. Null if it may not."
_FIGHT = answer_fields(Fight, {Stakes: StakesSchema}) | _NEWER
_FACTION = answer_fields(Faction) | {"meta": Meta(), "player": Text()}

FightSchema = schema_named("Fight", **_FIGHT, pot=_POT)
FactionSchema = schema_named("Faction", **_FACTION, income=_INCOME)
OrderCostsSchema = schema_named("OrderCosts", **answer_fields(FactionOrders))


class CampaignSchema(ViewSchema):
    name = Text(required=True)
    turn = Int(required=True)
    factions = List(Nested(FactionSchema), required=True)
    planets = List(Nested(CampaignPlanetSchema), required=True)
    fights = List(Nested(FightSchema), description="Oldest first.")
    faction_orders = Nested(OrderCostsSchema, _COSTS)
    can_undo = Bool("Whether this caller may `undo` now.")
    undoes = Text(description="What `undo` would take back, in words.", allow_none=True)
    text: ChatText


class BalancesSchema(Schema):
    balances = Dict(Int(), description="Each faction's GU after the command.", required=True)
    token = Text(description="After `add_faction`: its token, shown only now.")
