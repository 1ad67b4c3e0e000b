"""Tabletop battles on the shared log."""

from service.errors import under
from service.formats.battles import BATTLE_COMMAND, BattleSetupSchema
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET
from service.formats.pictures.table import table_svg
from service.json_values import Json
from service.operations.calculations.planets import completed, planet_seed, table_for
from service.operations.documents.library import Library
from service.operations.logs import reading
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.seats import Seat
from service.operations.pictures import Picture
from service.operations.play.campaigns import CAMPAIGN, campaign_planet
from service.rules.battle import Battle, BattleRules


def _pin(library: Library, setup: Json) -> Documents:
    """The set-up's own `table` comes before that of the campaign or the planet."""
    own = library.find(PLANET_TABLE, setup["table"], "/table") if "table" in setup else None
    if "campaign" in setup:
        planet, usual = campaign_planet(library, setup)
        return {"planet": planet, "table": own or usual}
    given = setup["planet"]
    stored = library.find(PLANET, given, "/planet") if isinstance(given, str) else None
    with under("/planet"):
        table = own or table_for(library, stored.json() if stored else given)
        planet = stored or PLANET.read(completed(library, given, table, planet_seed(setup)))
    return {"planet": planet, "table": table}


BATTLE: Kind[Battle] = Kind(
    name="battle",
    setup=BattleSetupSchema(),
    command=BATTLE_COMMAND,
    slots={"planet": PLANET, "table": PLANET_TABLE},
    document_fields=("planet", "table", "campaign"),
    pin=_pin,
    rules=lambda documents: BattleRules(documents["planet"].value, documents["table"].value),
    meta_holders=(
        "command/sides/*",
        "command/units/*",
        "command",
        "command/unit",
        "events/*/facts/entry",
        "events/*/facts/battle/steps/*/unit",
        "events/*/facts/battle/sides/*",
        "events/*/facts/battle/units/*",
    ),
    fought_in=CAMPAIGN,
)


def picture(seat: Seat[Battle], width: int | None) -> Picture:
    view = reading.view(seat)
    return Picture.of([view, width], lambda: table_svg(view, width))
