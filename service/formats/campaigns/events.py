"""A campaign's events as everyone is shown them, which differs from their stored facts."""

from typing import get_args

from service.formats.campaigns.views import CampaignPlanetSchema
from service.formats.fields import Int, List, Nested, Text
from service.formats.logs import EventSchema
from service.formats.reports import TermSchema
from service.formats.schema import Tagged
from service.rules.campaign.events import LedgerEntry
from service.rules.declarations import type_of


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


LEDGER_EVENTS = tuple(map(type_of, get_args(LedgerEntry)))
CAMPAIGN_EVENT = Tagged(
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
