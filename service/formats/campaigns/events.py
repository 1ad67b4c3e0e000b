"""A campaign's events as everyone is shown them, which differs from their stored facts."""

from service.formats.campaigns.views import CampaignPlanetSchema, FightSchema
from service.formats.fields import Int, List, Nested, Text
from service.formats.logs import EventSchema
from service.formats.reports import TermSchema
from service.formats.schema import Tagged
from service.rules.campaign.events import LEDGER_EVENTS


class LedgerEntrySchema(EventSchema):
    """A change to one faction's GU."""

    faction = Text(required=True)
    turn = Int(required=True)
    amount = Int(description="Negative when it pays.", required=True)
    balance = Int(description="After this entry.", required=True)
    reason = Text(required=True, allow_none=True)
    terms = List(Nested(TermSchema), description="For income: each planet's yield.")
    fight = Text(description="For `staked`, `won` and `refunded`: the game's or battle's id.")


class _Plain(EventSchema):
    pass


class _OfPlanet(EventSchema):
    planet = Nested(CampaignPlanetSchema, required=True)


class _Colonized(EventSchema):
    planet = Text(required=True)
    faction = Text(required=True)


class _Transferred(_Colonized):
    """`faction` loses the planet."""

    to = Text(required=True, allow_none=True)


class _FactionAdded(EventSchema):
    faction = Text(required=True)
    name = Text(required=True)


class _OfFight(EventSchema):
    fight = Nested(FightSchema, required=True)


class _Undone(EventSchema):
    undone = Text(description="The type of the event that was taken back.", required=True)


class _TurnEnded(EventSchema):
    turn = Int(required=True)


CAMPAIGN_EVENT = Tagged(
    "CampaignEvent",
    {
        "campaign_started": _Plain,
        "faction_added": _FactionAdded,
        **dict.fromkeys(("planet_explored", "planet_added", "planet_edited"), _OfPlanet),
        "planet_colonized": _Colonized,
        "planet_transferred": _Transferred,
        **dict.fromkeys(LEDGER_EVENTS, LedgerEntrySchema),
        **dict.fromkeys(("fight_started", "fight_ended"), _OfFight),
        "undone": _Undone,
        "turn_ended": _TurnEnded,
        "campaign_ended": _Plain,
    },
    fallback=EventSchema,
)
