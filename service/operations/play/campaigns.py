"""Campaigns on the shared log, their ledger, and their planets as others use them."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from service.errors import Invalid, NotFound, require_known, under
from service.formats import campaigns as shapes
from service.formats.documents.document import Document
from service.formats.documents.planet_edits import with_edits_applied
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET, complete_planet
from service.formats.pictures.campaign import campaign_svg
from service.formats.schema import load, read_json
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.logs.kind import Kind
from service.operations.logs.reading import look, view
from service.operations.logs.seats import Seat, Ticket
from service.operations.pictures import Picture
from service.operations.runtime import costs, prices
from service.operations.runtime.caches import inline_document
from service.rules.campaign.events import LEDGER_EVENTS
from service.rules.campaign.rules import CampaignRules
from service.rules.campaign.state import Campaign
from service.rules.log import SPECTATOR
from service.rules.planet.rolling import Planet, planet_report
from service.rules.planet.table import PlanetTable
from service.storage import logs
from service.storage.rows import number_cursor

_BATCH = 500
_CAMPAIGNS_OWN: Json | str = "pinned"  # as a recorded set-up names its documents


def _with_its_documents(library: Library, sent: Json) -> Json:
    """The log records a new planet and its table whole, so that it verifies without them."""
    given = {} if sent.get("planet") is None else load(shapes.CAMPAIGN_COMMAND, sent)
    if given.get("type") != "add_planet":
        return sent
    planet, table = sent["planet"], _CAMPAIGNS_OWN
    if isinstance(planet, str):
        planet = library.find(PLANET, planet, "/planet").named(None, None).json()
    planet = dict(planet)
    references = {"/table": given.get("table"), "/planet/table": planet.pop("table", None)}
    if pointer := next((at for at, each in references.items() if each is not None), None):
        table = library.find(PLANET_TABLE, references[pointer], pointer).named(None, None).json()
    return sent | {"planet": planet, "table": table}


def _written_planet(
    usual: PlanetTable, request: Json, brought: Json | str | None, seed: str
) -> tuple[Planet, str | None]:
    table, text = usual, None
    if isinstance(brought, dict):
        with under("/table"):
            own = inline_document(PLANET_TABLE, brought)
        if own.value != usual:
            table, text = own.value, own.body.decode()
    with under("/planet"):
        if brought is not None:  # older logs record no `table`, and took each planet as sent
            request = with_edits_applied(table, request)
        planet = PLANET.read(complete_planet(table, request, seed)).value
        for i, trait in enumerate(planet.traits):  # or no battle could be fought on it
            require_known("trait", trait.id, table.traits, f"/traits/{i}")
    return planet, text


CAMPAIGN: Kind[Campaign] = Kind(
    name="campaign",
    setup=shapes.CampaignSetupSchema(),
    command=shapes.CAMPAIGN_COMMAND,
    slots={"table": PLANET_TABLE},
    document_fields=("table",),
    pin=lambda library, setup: {"table": library.find(PLANET_TABLE, setup["table"], "/table")},
    rules=lambda documents: CampaignRules(documents["table"].value, _written_planet),
    expand_command=_with_its_documents,
    recorded=shapes.RECORDED_COMMAND,
    meta_holders=(
        "command/factions/*",
        "command/faction",
        "events/*/facts",
        "events/*/facts/factions/*",
    ),
)


def ledger(seat: Seat[Campaign], query: Json) -> Json:
    """The events that changed a balance, oldest first."""
    if (faction := query.get("faction")) is not None:
        require_known("faction", faction, seat.log.outline.sides, "/faction")
    entries = _entries(seat, number_cursor(query.get("cursor")))
    wanted = (entry for entry in entries if faction in (None, entry.get("faction")))
    found = list(islice(wanted, query["limit"] + 1))
    items = found[: query["limit"]]
    return {"items": items, "next": str(items[-1]["seq"]) if len(found) > len(items) else None}


def _entries(seat: Seat[Campaign], start: int = 0) -> Iterator[Json]:
    costs.charge(prices.ledger(seat.version))
    for after in range(start, seat.version, _BATCH):
        last = min(after + _BATCH, seat.version)
        bodies = seat.service.read(logs.shown, seat.log.id, seat.audience, after, last)
        events = map(msgspec.json.decode, bodies)
        yield from (event for event in events if event["type"] in LEDGER_EVENTS)


def picture(seat: Seat[Campaign], width: int | None) -> Picture:
    def draw() -> str:
        return campaign_svg(view(seat.fork(SPECTATOR)), _entries(seat), width)

    return Picture.of([seat.log.id, seat.version, width], draw)


def campaign_planet(
    library: Library, setup: Json
) -> tuple[Document[Planet], Document[PlanetTable]]:
    """The set-up's `planet` as it stands now in its `campaign`, and the table that it plays by."""
    try:
        seat = look(library.service, Ticket(CAMPAIGN, setup["campaign"], library.caller))
    except NotFound as missing:
        raise Invalid(missing.detail, code="unknown_name", pointer="/campaign") from None
    id = setup.get("planet")
    if not isinstance(id, str):
        raise Invalid(
            "With `campaign`, give one of its planets' ids, such as `p1`.", pointer="/planet"
        )
    held = seat.state.holding(id.lower())
    planet = PLANET.read(planet_report(held.planet) | {"colonized": held.planet.colonized})
    if held.table is None:
        return planet, seat.documents["table"]
    table = read_json(seat.state.tables[held.table].encode())
    return planet, library.find(PLANET_TABLE, table, "/planet")
