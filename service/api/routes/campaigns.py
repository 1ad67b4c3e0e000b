"""Campaigns."""

from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.routes.logs import SideQuerySchema, log_routes, ticket
from service.api.shapes import page_of
from service.formats.campaigns.events import CAMPAIGN_EVENT, LedgerEntrySchema
from service.formats.campaigns.views import BalancesSchema, CampaignSchema
from service.formats.fields import Id
from service.json_values import Json
from service.operations.play import campaigns
from service.operations.play.campaigns import CAMPAIGN

blueprint = Blueprint("campaigns", "Factions, their planets and their books.")

read = log_routes(
    blueprint,
    CAMPAIGN,
    view=CampaignSchema,
    event=CAMPAIGN_EVENT,
    receipt=BalancesSchema,
    setup_example={"name": "The Rim", "factions": [{"id": "red"}, {"id": "blue", "balance": 10}]},
    command_example={"type": "explore", "faction": "red"},
    draw=campaigns.picture,
    picture_shows="Its planets by owner with their yields, and each faction's GU over the turns.",
)


class LedgerQuerySchema(PageQuerySchema, SideQuerySchema):
    faction = Id("Only this faction's entries.")


@read("/campaigns/<id>/ledger", query=LedgerQuerySchema, answer=page_of(LedgerEntrySchema), cost=5)
def get_campaign_ledger(call: Call, id: str) -> Json:
    """Read the ledger, oldest first

    A faction's amounts sum to its balance.
    """
    return campaigns.ledger(call.service, ticket(call, CAMPAIGN, id), call.query)
