"""A campaign's events as everyone is shown them, which differs from their stored facts."""

from functools import partial

from service.formats.campaigns.views import CampaignPlanetSchema, FightSchema
from service.formats.fields import Int, List, Nested, Text
from service.formats.logs import EventSchema
from service.formats.reports import TermSchema
from service.formats.schema import Tagged, schema_named
from service.rules.campaign.events import LEDGER_EVENTS


class LedgerEntrySchema(EventSchema):
    """A change to one faction's GU."""

    faction = Text(required=True)
    turn = Int(required=True)
    amount = Int(description="Negative when it pays.", required=True)
    balance = Int(description="After this entry.", required=True)
    reason = Text(required=True, allow_none=True)
    terms = List(Nested(TermSchema), description="For income: each planet's yield.")
    fight = Text(description="For a stake, its payout and its correction: the fight's id.")


_shown = partial(schema_named, "Shown", EventSchema)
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
    fallback=EventSchema,
)
