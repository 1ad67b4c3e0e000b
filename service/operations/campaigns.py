"""Campaigns on the shared log, their ledger, and their planets as others use them."""

import msgspec

from service.errors import Invalid, NotFound, require_known
from service.formats.campaigns.events import LEDGER_EVENTS
from service.formats.campaigns.requests import CAMPAIGN_COMMAND, CampaignSetupSchema
from service.formats.documents.document import Document
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET
from service.json_values import Json
from service.operations import prices
from service.operations.library import Library
from service.operations.logs.kind import Kind
from service.operations.logs.reading import look
from service.operations.logs.seats import Ticket
from service.operations.runtime import costs
from service.operations.service import Service
from service.rules.campaign.rules import CampaignRules
from service.rules.campaign.state import Campaign
from service.rules.planet.rolling import Planet, planet_report
from service.rules.planet.table import PlanetTable
from service.storage import logs
from service.storage.pages import number_cursor

_BATCH = 500

CAMPAIGN: Kind[Campaign] = Kind(
    name="campaign",
    setup=CampaignSetupSchema(),
    command=CAMPAIGN_COMMAND,
    slots={"table": PLANET_TABLE},
    document_fields=("table",),
    pin=lambda library, setup: {"table": library.find(PLANET_TABLE, setup["table"], "/table")},
    rules=lambda documents: CampaignRules(documents["table"].value),
    meta_holders=("command/factions/*", "events/*/facts/factions/*"),
)


def ledger(service: Service, ticket: Ticket[Campaign], query: Json) -> Json:
    """The events that changed a balance, oldest first."""
    seat, faction = look(service, ticket), query.get("faction")
    if faction is not None:
        require_known("faction", faction, seat.log.outline.sides, "/faction")
    items: list[Json] = []
    costs.charge(prices.ledger(seat.version))
    with service.database.read() as connection:
        for after in range(number_cursor(query.get("cursor")), seat.version, _BATCH):
            last = min(after + _BATCH, seat.version)
            for body in logs.shown(connection, ticket.id, seat.audience, after, last):
                event = msgspec.json.decode(body)
                if event["type"] in LEDGER_EVENTS and faction in (None, event.get("faction")):
                    if len(items) == query["limit"]:
                        return {"items": items, "next": str(items[-1]["seq"])}
                    items.append(event)
    return {"items": items, "next": None}


def campaign_planet(
    library: Library, setup: Json
) -> tuple[Document[Planet], Document[PlanetTable]]:
    """The set-up's `planet` as it stands now in its `campaign`, and that campaign's table."""
    try:
        seat = look(library.service, Ticket(CAMPAIGN, setup["campaign"], library.caller))
    except NotFound as missing:
        raise Invalid(missing.detail, code="unknown_name", pointer="/campaign") from None
    id = setup.get("planet")
    if not isinstance(id, str):
        raise Invalid(
            "With `campaign`, give one of its planets' ids, such as `p1`.", pointer="/planet"
        )
    planet = seat.state.holding(id.lower()).planet
    document = PLANET.read(planet_report(planet) | {"colonized": planet.colonized})
    return document, seat.documents["table"]
