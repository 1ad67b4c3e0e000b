"""A campaign's set-up, commands, events and view."""

from service import limits
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import RolledPlanetSchema
from service.formats.fields import Bool, Dict, Id, Int, List, Meta, Name, Nested, Reference, Text
from service.formats.logs import CommandSchema, EventSchema, SetupSchema, SideSchema, ViewSchema
from service.formats.reports import TermSchema, chat_text
from service.formats.schema import Schema, Tagged
from service.rules.campaign.state import MOST_FACTIONS, MOST_GU


class FactionSetupSchema(SideSchema):
    balance = Int(0, MOST_GU, "The GU that it starts with.", load_default=0)


class CampaignSetupSchema(SetupSchema):
    name = Text(limits.NAME_LENGTH, load_default="The campaign")
    table = Reference(PlanetTableSchema, "An id or a planet table.", load_default="standard")
    factions = List(Nested(FactionSetupSchema), MOST_FACTIONS, fewest=1, required=True)


class _Explore(CommandSchema):
    """Roll a new planet."""

    faction = Id("Who finds it.")
    planet_type = Name("Skips the d100.")
    name = Text(limits.NAME_LENGTH, "In place of the rolled name.")


class _Colonize(CommandSchema):
    planet = Name(example="p1", required=True)
    faction = Id(required=True)


class _Transfer(CommandSchema):
    """A held planet changes hands."""

    planet = Name(example="p1", required=True)
    to = Id("The faction that wins it. Without one, it is lost and pays no one.")


class _Grant(CommandSchema):
    """The referee adds GU: a prize, or a spend taken back."""

    faction = Id(required=True)
    amount = Int(1, MOST_GU, required=True)
    reason = Text(limits.NAME_LENGTH)


class _Spend(_Grant):
    faction = Id("Default: the caller's own.")


COMMAND = Tagged(
    "CampaignCommand",
    {
        "explore": _Explore,
        "colonize": _Colonize,
        "transfer": _Transfer,
        "spend": _Spend,
        "grant": _Grant,
        "end_turn": CommandSchema,
        "end_campaign": CommandSchema,
    },
)


class CampaignPlanetSchema(RolledPlanetSchema):
    id = Text(example="p1", required=True)
    colonized = Bool(required=True)
    owner = Text(required=True, allow_none=True)
    explored_by = Text(required=True, allow_none=True)


class LedgerEntrySchema(EventSchema):
    """A change to one faction's GU."""

    faction = Text(required=True)
    turn = Int(required=True)
    amount = Int(description="Negative when spent.", required=True)
    balance = Int(description="After this entry.", required=True)
    reason = Text(required=True, allow_none=True)
    terms = List(Nested(TermSchema), description="For income: each planet's yield.")


class _Plain(EventSchema):
    pass


class _Explored(EventSchema):
    planet = Nested(CampaignPlanetSchema, required=True)


class _Colonized(EventSchema):
    planet = Text(required=True)
    faction = Text(required=True)


class _Transferred(_Colonized):
    """`faction` loses the planet."""

    to = Text(required=True, allow_none=True)


class _TurnEnded(EventSchema):
    turn = Int(required=True)


LEDGER_EVENTS = ("income", "spent", "granted")
EVENT = Tagged(
    "CampaignEvent",
    {
        "campaign_started": _Plain,
        "planet_explored": _Explored,
        "planet_colonized": _Colonized,
        "planet_transferred": _Transferred,
        **dict.fromkeys(LEDGER_EVENTS, LedgerEntrySchema),
        "turn_ended": _TurnEnded,
        "campaign_ended": _Plain,
    },
    fallback=EventSchema,
)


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
