"""Hex games: what they give the shared log, and what only they have."""

from functools import cache
from importlib.resources import files

from service.errors import Invalid, NotFound, under, unknown
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP, map_json
from service.formats.documents.planets import PLANET
from service.formats.documents.rulesets import RULESET
from service.formats.games.requests import COMMAND, GameSetupSchema
from service.formats.pictures.game import view_svg
from service.formats.schema import read_json
from service.json_values import Json
from service.operations.campaigns import campaign_planet
from service.operations.library import Library
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.reading import look
from service.operations.logs.seats import Ticket
from service.operations.planets import planet_seed, whole_planet
from service.operations.runtime.caches import board_of, inline_document
from service.operations.service import Service
from service.rules.chat import plain
from service.rules.game.rules import HexGame
from service.rules.game.sight import watched
from service.rules.game.state import State
from service.rules.game.views import view_of
from service.rules.hexes import Layout
from service.rules.planet.rolling import Planet

PLANET_MAP_SIZE = 24, 16
"""A planet must give the same map in every release, so this never changes."""


def _pin(library: Library, setup: Json) -> Documents:
    ruleset = library.find(RULESET, setup["ruleset"], "/ruleset")
    if "planet" in setup:
        return {**_ground_of(library, _planet(library, setup)), "ruleset": ruleset}
    map = library.find(MAP, setup["map"], "/map")
    return {"map": map, "chart": library.find(CHART, setup["chart"], "/chart"), "ruleset": ruleset}


def _planet(library: Library, setup: Json) -> Document[Planet]:
    if "campaign" in setup:
        return campaign_planet(library, setup)[0]
    reference = setup["planet"]
    if isinstance(reference, str):
        return library.find(PLANET, reference, "/planet")
    with under("/planet"):
        return inline_document(PLANET, whole_planet(library, reference, planet_seed(setup)))


def _ground_of(library: Library, document: Document[Planet]) -> Documents:
    planet = document.value
    grown = generate_map(planet.seed, *PLANET_MAP_SIZE, Layout.ODD_R, planet.type)
    map = inline_document(MAP, map_json(grown) | {"name": planet.name})
    chart = library.find(CHART, planet.chart, "/planet/chart")
    try:
        board_of(map, chart)
    except Invalid as strange:
        detail = f"This planet's chart cannot read a generated map. {strange.detail}"
        raise Invalid(detail, code=strange.code, pointer="/planet/chart") from None
    return {"map": map, "chart": chart, "planet": document}


def rules_for(documents: Documents) -> HexGame:
    note = None
    if planet := documents.get("planet"):
        note = f"The tabletop hazards of {plain(planet.value.name)} do not apply in a hex game."
    return HexGame(board_of(documents["map"], documents["chart"]), documents["ruleset"].value, note)


GAME = Kind[State](
    name="game",
    setup=GameSetupSchema(),
    command=COMMAND,
    slots={"map": MAP, "chart": CHART, "ruleset": RULESET, "planet": PLANET},
    document_fields=("map", "chart", "ruleset", "planet", "campaign"),
    pin=_pin,
    rules=rules_for,
)


def unit_options(service: Service, ticket: Ticket[State], unit: str) -> Json:
    seat = look(service, ticket)
    return {"version": seat.version} | rules_for(seat.documents).options(
        seat.state, seat.actor, unit
    )


def visibility(service: Service, ticket: Ticket[State]) -> Json:
    seat = look(service, ticket)
    seen = watched(rules_for(seat.documents).board, view_of(seat.state, seat.actor))
    return {"version": seat.version, "seen": None if seen is None else seen.astype(int).tolist()}


def picture(service: Service, ticket: Ticket[State], width: int | None) -> str:
    seat = look(service, ticket)
    return view_svg(rules_for(seat.documents).board, view_of(seat.state, seat.actor), width)


@cache
def scenarios() -> dict[str, Json]:
    paths = (files("service") / "data" / "scenarios").iterdir()
    found = {path.name.removesuffix(".json"): read_json(path.read_bytes()) for path in paths}
    return {id: {"id": id} | found[id] for id in sorted(found)}


def scenario(id: str) -> Json:
    if id not in scenarios():
        raise NotFound(unknown("scenario", id, scenarios()))
    return scenarios()[id]
