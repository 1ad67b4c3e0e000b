"""The shapes of a campaign: its set-up, commands, events and view."""

from functools import partial
from typing import Any

from service import limits
from service.formats import logs
from service.formats.declared import TypedUnion, answer_fields, schema_of
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PlanetRequestSchema, RolledPlanetSchema
from service.formats.fields import Bool, Dict, Int, List, Meta, Nested, Reference, Text
from service.formats.reports import ChatText, TermSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.rules.campaign import state
from service.rules.campaign.commands import CampaignCommand, RecordedCommand
from service.rules.campaign.events import LEDGER_EVENTS


class FactionSetupSchema(logs.SideSchema):
    balance = Int(0, state.MOST_GU, "The GU that it starts with.", load_default=0)


class CampaignSetupSchema(logs.SetupSchema):
    name = Text(limits.NAME_LENGTH, load_default="The campaign")
    table = Reference(PlanetTableSchema, "An id or a planet table.", load_default="standard")
    factions = List(Nested(FactionSetupSchema), state.MOST_FACTIONS, fewest=1, required=True)
    faction_orders = Nested(schema_of(state.FactionOrders))


class PlanetOrId(Reference):
    _schema = PlanetRequestSchema()

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        given = super()._deserialize(value, attr, data)
        return given if isinstance(given, str) else self._schema.load(given)


class AddPlanetSchema(logs.CommandSchema):
    """Add a planet made by hand. What it leaves out is rolled on its table."""

    planet = PlanetOrId(PlanetRequestSchema, "A stored planet's id, or the planet.", required=True)
    table = Reference(PlanetTableSchema, "Default: the planet's own, or else the campaign's.")


class RecordedAddPlanetSchema(AddPlanetSchema):
    planet = Nested(PlanetRequestSchema, required=True)  # type: ignore[assignment]


CAMPAIGN_COMMAND = TypedUnion(
    "CampaignCommand", CampaignCommand, logs.CommandSchema, add_planet=AddPlanetSchema
)
RECORDED_COMMAND = TypedUnion(
    "Recorded", RecordedCommand, logs.CommandSchema, add_planet=RecordedAddPlanetSchema
)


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
_FIGHT = answer_fields(state.Fight, {state.Stakes: logs.StakesSchema}) | _NEWER
_FACTION = answer_fields(state.Faction) | {"meta": Meta(), "player": Text()}

FightSchema = schema_named("Fight", **_FIGHT, pot=_POT)
FactionSchema = schema_named("Faction", **_FACTION, income=_INCOME)
OrderCostsSchema = schema_named("OrderCosts", **answer_fields(state.FactionOrders))


class CampaignSchema(logs.ViewSchema):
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


class LedgerEntrySchema(logs.EventSchema):
    """A change to one faction's GU."""

    faction = Text(required=True)
    turn = Int(required=True)
    amount = Int(description="Negative when it pays.", required=True)
    balance = Int(description="After this entry.", required=True)
    reason = Text(required=True, allow_none=True)
    terms = List(Nested(TermSchema), description="For income: each planet's yield.")
    fight = Text(description="For a stake, its payout and its correction: the fight's id.")


_shown = partial(schema_named, "Shown", logs.EventSchema)
_ID = Text(required=True)
_NAMED = _shown(faction=_ID, name=Text(required=True))
_OF_PLANET = _shown(planet=Nested(CampaignPlanetSchema, required=True))
_OF_FIGHT = _shown(fight=Nested(FightSchema, required=True))
_UNDONE = Text(description="The type of the event that was taken back.", required=True)
_WINNER = Text(description="It wins the planet from `faction`.", required=True, allow_none=True)

CAMPAIGN_EVENT = Tagged(
    "CampaignEvent",
    {
        "campaign_started": _shown(),
        **dict.fromkeys(("faction_added", "faction_edited"), _NAMED),
        "faction_retired": _shown(faction=_ID),
        **dict.fromkeys(("planet_explored", "planet_added", "planet_edited"), _OF_PLANET),
        "planet_removed": _shown(planet=_ID),
        "planet_colonized": _shown(planet=_ID, faction=_ID),
        "planet_transferred": _shown(planet=_ID, faction=_ID, to=_WINNER),
        **dict.fromkeys(LEDGER_EVENTS, LedgerEntrySchema),
        **dict.fromkeys(("fight_started", "fight_ended", "fight_corrected"), _OF_FIGHT),
        "undone": _shown(undone=_UNDONE),
        "turn_ended": _shown(turn=Int(required=True)),
        "campaign_ended": _shown(),
    },
    fallback=logs.EventSchema,
)
