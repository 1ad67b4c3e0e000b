"""Rolling planets, and making whole documents of written ones."""

from contextlib import suppress
from typing import Any

import msgspec

from service.errors import Invalid, NotFound
from service.formats.documents.document import Document
from service.formats.documents.planet_edits import with_edits_applied
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET, PLANET_REQUEST, complete_planet
from service.formats.schema import load
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.dice import derived_seed
from service.rules.planet import rolling
from service.rules.planet.table import PlanetTable

STANDARD_TABLE = "standard"
_MOST_ROLL_BYTES = 4 * 2**20


def roll_planets(library: Library, request: Json) -> Json:
    table = library.find(PLANET_TABLE, request["table"], "/table")
    seed = request.get("seed") or new_seed()
    costs.charge(prices.planets(request["count"]))
    reports: list[Json] = []
    size = 0
    for planet in rolling.roll_planets(table.value, seed, request["count"], request.get("type")):
        report = rolling.planet_report(planet) | _naming(library, table)
        size += len(msgspec.json.encode(report))
        if size > _MOST_ROLL_BYTES:
            detail = f"This table's planets are wordy: ask for at most {len(reports)} at a time."
            raise Invalid(detail, pointer="/count")
        reports.append(report)
    return {"planets": reports}


def whole_planet(library: Library, request: Any, fresh_seed: str | None = None) -> Json:
    """A rolled, written or bare planet as it is stored, with the table that it plays by."""
    given = load(PLANET_REQUEST, request)
    table = table_for(library, given)
    planet = completed(library, given, table, fresh_seed or new_seed())
    return planet if table.id else planet | {"table": table.json()}


def revised_planet(library: Library, id: str, request: Any) -> Json:
    """The stored planet's `text` stands in for a missing one, to show which traits were edited."""
    with suppress(NotFound):  # refused when it is stored
        request = {"text": library.get(PLANET, id).json()["text"]} | load(PLANET_REQUEST, request)
    return whole_planet(library, request)


def planet_seed(setup: Json) -> str:
    """A planet shows its seed, so it must not be the game's or battle's own, which is secret."""
    return derived_seed(setup["seed"], "planet") if "seed" in setup else new_seed()


def table_for(library: Library, planet: Json) -> Document[PlanetTable]:
    reference = load(PLANET_REQUEST, planet).get("table", STANDARD_TABLE)
    return library.find(PLANET_TABLE, reference, "/table")


def completed(
    library: Library, request: Json, table: Document[PlanetTable], fresh_seed: str
) -> Json:
    given = with_edits_applied(table.value, request) | {"table": None} | _naming(library, table)
    return complete_planet(table.value, given, fresh_seed)


def _naming(library: Library, table: Document[PlanetTable]) -> Json:
    """A planet names the revision of a stored table, so that later edits do not alter it."""
    if table.id is None or table is library.get(PLANET_TABLE, STANDARD_TABLE):
        return {}
    return {"table": f"{table.id}@{table.revision}"}
