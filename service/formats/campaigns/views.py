"""A campaign as it stands."""

from service.formats.documents.planets import RolledPlanetSchema
from service.formats.fields import Bool, Dict, Int, List, Meta, Nested, Text
from service.formats.logs import StakesSchema, ViewSchema
from service.formats.reports import chat_text
from service.formats.schema import Schema


class CampaignPlanetSchema(RolledPlanetSchema):
    id = Text(example="p1", required=True)
    colonized = Bool(required=True)
    owner = Text(required=True, allow_none=True)
    explored_by = Text(required=True, allow_none=True)
    notes = Text(description="The referee's, if there are any.")
    stargate = Bool("Present, and true, once one has been found.")


class FightSchema(Schema):
    kind = Text(description="`game` or `battle`.", required=True)
    id = Text(required=True)
    planet = Text(example="p1", required=True)
    sides = List(Text(), required=True)
    stakes = Nested(StakesSchema, required=True)
    pot = Int(description="The GU that it holds now: 0 once it has ended.", required=True)
    status = Text(description="`playing`, `finished`, `deleted` or `called_off`.", required=True)
    winners = List(Text(), required=True)


class OrderCostsSchema(Schema):
    """What a faction pays to give each order itself. Null if it may not."""

    explore = Int(required=True, allow_none=True)
    colonize = Int(required=True, allow_none=True)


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
    fights = List(Nested(FightSchema), description="Oldest first.")
    faction_orders = Nested(OrderCostsSchema)
    can_undo = Bool("Whether this caller may `undo` now.")
    undoes = Text(description="What `undo` would take back, in words.", allow_none=True)
    text = chat_text()


class BalancesSchema(Schema):
    balances = Dict(Int(), description="Each faction's GU after the command.", required=True)
    token = Text(description="After `add_faction`: its token, shown only now.")
