"""Hex games: what they give the shared log, and what only they have."""

from typing import Any

from service.errors import Invalid, under
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document, DocumentKind
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP, map_json
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET
from service.formats.documents.rulesets import RULESET
from service.formats.games.requests import COMMAND, GameSetupSchema
from service.formats.games.scenarios import SCENARIO, merged, with_defaults
from service.formats.pictures.game import view_svg
from service.formats.schema import load
from service.json_values import Json
from service.operations.calculations.planets import planet_seed, whole_planet
from service.operations.documents.library import Library
from service.operations.logs import reading
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.seats import Seat
from service.operations.pictures import Picture
from service.operations.play.battles import BATTLE
from service.operations.play.campaigns import CAMPAIGN, campaign_planet
from service.operations.runtime import costs, prices
from service.operations.runtime.caches import board_of, computer_on, inline_document
from service.rules.chat import listed, plain
from service.rules.computer.player import Computer
from service.rules.game.dispatch import commander
from service.rules.game.planet.planet import ruleset_on, with_only_its_own_cities
from service.rules.game.rules import HexGame
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.view.watched import watched
from service.rules.hexes import Hex, Layout
from service.rules.planet.rolling import Planet
from service.rules.planet.world import World
from service.rules.sight.sight import Sight

PLANET_MAP_SIZE = 24, 16
"""A planet must give the same map in every release, so this never changes."""
MOST_CHOICES = 20_000
"""A page of options ends once it holds this many hexes. A shot counts as ten."""


def _expand(library: Library, sent: Json) -> Json:
    """A log records the whole set-up, so that it can be verified without the scenario."""
    if sent.get("scenario") is not None:
        given = load(GAME.setup, sent)
        scenario = library.find(SCENARIO, given["scenario"], "/scenario")
        readable_by_all = scenario.id in built_ins(SCENARIO) and sent.get("units") is None
        sent = merged(scenario.value, sent, [side["id"] for side in given.get("sides", ())])
        if readable_by_all:
            sent.setdefault("open_setup", True)
    return with_defaults(sent)


def _pin(library: Library, setup: Json) -> Documents:
    kinds: dict[str, DocumentKind[Any]] = {"map": MAP, "chart": CHART, "ruleset": RULESET}
    given = {
        slot: library.find(kind, setup[slot], f"/{slot}")
        for slot, kind in kinds.items()
        if slot in setup
    }
    if setup.get("hazards"):
        return _on_a_planet(library, given | dict(BATTLE.pin(library, setup)))
    return (
        _on_a_planet(library, given | {"planet": _planet(library, setup)})
        if "planet" in setup
        else given
    )


def _planet(library: Library, setup: Json) -> Document[Planet]:
    if "campaign" in setup:
        return campaign_planet(library, setup)[0]
    reference = setup["planet"]
    if isinstance(reference, str):
        return library.find(PLANET, reference, "/planet")
    with under("/planet"):
        return inline_document(PLANET, whole_planet(library, reference, planet_seed(setup)))


def _on_a_planet(library: Library, given: Documents) -> Documents:
    planet, map, chart = given["planet"].value, given.get("map"), given.get("chart")
    if map is None:
        grown = generate_map(planet.seed, *PLANET_MAP_SIZE, Layout.ODD_R, planet.type)
        if "table" in given:
            grown = with_only_its_own_cities(World(planet, given["table"].value), grown)
        map = inline_document(MAP, map_json(grown) | {"name": planet.name})
    chart = chart or library.find(CHART, planet.chart, "/planet/chart")
    try:
        board_of(map, chart)
    except Invalid as strange:
        if "map" in given:
            raise
        detail = f"This chart cannot read a generated map. {strange.detail}"
        pointer = "/chart" if "chart" in given else "/planet/chart"
        raise Invalid(detail, code=strange.code, pointer=pointer) from None
    return {"map": map, "chart": chart, **given}


def rules_for(documents: Documents) -> HexGame:
    board, ruleset = board_of(documents["map"], documents["chart"]), documents["ruleset"].value
    if "planet" not in documents:
        return HexGame(board, ruleset)
    planet = documents["planet"].value
    if "table" not in documents:
        note = f"The hazards of {plain(planet.name)} do not act in this game."
        return HexGame(board, ruleset, note)
    world = World(planet, documents["table"].value)
    acting = listed([plain(trait.name) for trait in world.traits if trait.hazards]) or "none"
    note = f"The hazards of {plain(planet.name)} act: {acting}."
    return HexGame(board, ruleset_on(world, ruleset), note, world)


def computer_for(documents: Documents) -> Computer:
    rules = rules_for(documents)
    return computer_on(rules.board, rules.ruleset, frozenset(d.hash for d in documents.values()))


GAME = Kind[State](
    name="game",
    setup=GameSetupSchema(),
    command=COMMAND,
    slots={"map": MAP, "chart": CHART, "ruleset": RULESET, "planet": PLANET, "table": PLANET_TABLE},
    document_fields=("map", "chart", "ruleset", "planet", "campaign"),
    pin=_pin,
    rules=rules_for,
    expand=_expand,
    fought_in=CAMPAIGN,
    meta_holders=(
        "command",
        "command/unit",
        "command/sides/*",
        "command/units/*",
        "command/scenario/sides/*",
        "command/scenario/units/*",
        "events/*/facts/game/sides/*",
        "events/*/facts/game/units/*",
        "events/*/facts/changes/sides/*",
        "events/*/facts/changes/units/*",
        "events/*/shown/*/event/unit",
        "events/*/shown/*/event/units/*",
    ),
)


def unit_options(seat: Seat[State], unit: str, at: Hex | None) -> Json:
    map, view = seat.documents["map"].value, view_of(seat.state, seat.actor)
    asked = [view.own[unit]] if unit in view.own else []
    combined = seat.documents["ruleset"].value.combined_fire
    costs.charge(prices.options(map, view, asked, threats=at is not None, combined=combined))
    found = rules_for(seat.documents).options(seat.state, seat.actor, unit, at)
    return {"version": seat.version} | found


def all_options(seat: Seat[State], cursor: str | None) -> Json:
    items, choices, cursor = list[Json](), 0, cursor or ""
    map, view = seat.documents["map"].value, view_of(seat.state, seat.actor)
    later = [unit for id, unit in view.own.items() if id > cursor]
    combined = seat.documents["ruleset"].value.combined_fire
    costs.charge(min(prices.options(map, view, later, combined=combined), prices.PAGE_OF_OPTIONS))
    page = {"version": seat.version, "items": items, "next": None}
    for found in rules_for(seat.documents).all_options(seat.state, seat.actor, cursor):
        if choices >= MOST_CHOICES:
            return page | {"next": items[-1]["unit"]}
        items.append({"version": seat.version} | found)
        shots = sum(1 + len(target["shared"]) for target in found["targets"])
        shots += len(found["combined"])
        choices += len(found["reachable"]) + len(found["deployment"]) + 10 * shots
    return page


def visibility(seat: Seat[State], unit: str | None, hex: Hex | None) -> Json:
    """What the caller's side detects, or one unit would from a hex, in this turn's weather."""
    if (unit is None) != (hex is None):
        raise Invalid("Give both `unit` and `from`.", pointer="/from" if unit else "/unit")
    board = rules_for(seat.documents).board_in(seat.state)
    if unit and hex:
        view, viewer = commander(seat.state, seat.actor, unit)
        board.map.require(hex, "/from")
        height = viewer.profile.height
        costs.charge(prices.looking(board, board.map.width * board.map.height, height))
        totals = Sight(board, view.settings.hexside).totals_from(hex, height)
        seen: Any = (totals >= 0) & (totals <= viewer.ew)
    else:
        view = view_of(seat.state, seat.actor)
        costs.charge(prices.viewsheds(board, view))
        seen = watched(board, view)
    return {"version": seat.version, "seen": None if seen is None else seen.astype(int).tolist()}


def picture(seat: Seat[State], width: int | None) -> Picture:
    rules = rules_for(seat.documents)
    board, view = rules.board_in(seat.state), view_of(seat.state, seat.actor)
    return Picture.of(
        [reading.view(seat), seat.actor, width],
        lambda: view_svg(board, rules.ruleset, view, width),
        prices.drawing(board.map) + prices.viewsheds(board, view),
    )
