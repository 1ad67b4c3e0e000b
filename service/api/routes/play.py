"""Hex games with their scenarios and simulations, battles, and campaigns."""

from typing import ClassVar, get_args

from flask import Response

from service import limits
from service.api.responses import in_pieces
from service.api.routes.documents import tagged, write_routes
from service.api.routes.logs import EXPORT, SideQuerySchema, log_routes
from service.api.routes.maps import HexLabel, PictureQuerySchema
from service.api.routing import CREATES, PageQuerySchema, Resource, Section, page_of
from service.formats.battles import BATTLE_EVENT, BattleReceiptSchema, BattleSchema
from service.formats.campaigns import (
    CAMPAIGN_EVENT,
    BalancesSchema,
    CampaignSchema,
    LedgerEntrySchema,
)
from service.formats.declared import Answer, about
from service.formats.fields import Bool, Choice, Id, Int, Text
from service.formats.games.events import EVENT
from service.formats.games.requests import NewScenarioSchema
from service.formats.games.scenarios import SCENARIO, ScenarioSchema
from service.formats.games.views import GameSchema, UnitOptionsSchema
from service.formats.schema import Schema
from service.formats.simulations import (
    NewSimulationSchema,
    SimulationSchema,
    SimulationSummarySchema,
)
from service.json_values import Json
from service.operations.documents import scenarios
from service.operations.documents.library import Library
from service.operations.play import battles, campaigns, games
from service.operations.play.advice import advice
from service.operations.play.battles import BATTLE
from service.operations.play.campaigns import CAMPAIGN
from service.operations.play.games import GAME
from service.operations.play.rematches import rematch
from service.operations.simulations import serving
from service.rules.game.pieces import Level


class UnitOptionsQuerySchema(SideQuerySchema):
    """List all that a unit may do now

    Reachable hexes with costs, and targets with odds, as the unit's side knows them.
    """

    at = HexLabel(
        None,
        "Give its `targets` as if it stood in this hex, and the `threats` to it there.",
        "3,5",
        data_key="from",
    )


class OptionsQuerySchema(SideQuerySchema):
    """List the options of all your units, by id

    `next` is null unless they come to more than 20,000 hexes.
    """

    cursor = Text(limits.ID_LENGTH, "The `next` of the page before.")


class GameOptionsSchema(page_of(UnitOptionsSchema)):  # type: ignore[misc]
    version = Int(required=True)


class RematchRequestSchema(Schema):
    """Ask for a rematch, or accept it

    A game has one, which the first to ask makes. Its clock and its rating start once every person
    in it has asked, or the referee has.
    """

    example: ClassVar = {"swap": True}
    swap = Bool("Each team's players take the next team's sides. Default: if teams are of a size.")


class RematchSchema(Answer):
    id: str
    side: str | None = about("Yours in the rematch. Null for the referee.")
    token: str = about("For that seat, in place of any earlier one. Shown only now.")


class AdviceQuerySchema(SideQuerySchema):
    """Ask what the computer would do next, and why

    It knows only what your side knows. A referee is advised for the side that play waits for.
    """

    level = Choice(get_args(Level), "A `commander` adds its plan.", load_default="veteran")


class AdviceSchema(Answer):
    version: int
    side: str | None = about("Whom it is for.")
    command: Json | None = about("Post it to `/commands` as it is. Null if nothing is due.")
    text: str = about("The command and the reason for it.")


class GameVisibilityQuerySchema(SideQuerySchema):
    """See which hexes a side watches, to shade its map"""

    unit = Id("With `from`: only what this unit of yours would detect there. Never null.")
    hex = HexLabel(None, "Where that `unit` would stand.", "3,5", data_key="from")


class GameVisibilitySchema(Answer):
    version: int
    seen: list[list[int]] | None = about(
        "For each map row, 1 where the side would detect an enemy, and otherwise 0."
        " Null for a referee or spectator, before and after play, and past the limit for hills."
    )


class ScenarioQuerySchema(Schema):
    """Fetch a game that is ready to play, by `id` or `id@revision`"""

    inline = Bool("Spell out the stored documents that it names, so that it works on any host.")


class LedgerQuerySchema(PageQuerySchema, SideQuerySchema):
    """Read the ledger, oldest first

    A faction's amounts sum to its balance.
    """

    faction = Id("Only this faction's entries.")


class SimulationQuerySchema(Schema):
    """See a simulation's progress, and its results so far"""

    wait = Int(0, limits.WAIT_S, "Hold the request this many seconds for its end.", load_default=0)


def _scenario(library: Library, id: str, inline: bool | None) -> Json | Response:
    scenario = library.get(SCENARIO, id).json()
    return scenarios.spelled_out(library, scenario) if inline else tagged(scenario, 200)


GAMES = Section("games", "Hex games with fog of war.")
game = log_routes(
    GAMES,
    GAME,
    view=GameSchema,
    event=EVENT,
    setup_example={
        "map": "demo",
        "chart": "F",
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "r1", "side": "red", "type": "zeta5", "hex": "2,8"},
            {"id": "b1", "side": "blue", "type": "nu3", "hex": "33,8"},
        ],
    },
    command_example={"type": "move", "unit": "r1", "to": "3,8"},
    draw=games.picture,
    picture_shows="This caller's view. A side's picture darkens what none of its units detects.",
)
game.read(
    "options", games.all_options, OptionsQuerySchema, GameOptionsSchema, respond=in_pieces, cost=2
)
game.add(
    "get_unit_options",
    "GET /<id>/units/<path:unit>/options",
    games.unit_options,
    query=UnitOptionsQuerySchema,
    answer=UnitOptionsSchema,
    respond=in_pieces,
)
game.act("rematch", rematch, body=RematchRequestSchema, answer=RematchSchema, cost=10, **CREATES)
game.read("advice", advice, AdviceQuerySchema, AdviceSchema, cost=10)
game.read("visibility", games.visibility, GameVisibilityQuerySchema, GameVisibilitySchema, cost=5)

scenario = Resource(GAMES, "scenario")
scenario.list(scenarios.listed, ScenarioSchema)
scenario.get(_scenario, query=ScenarioQuerySchema, answer=ScenarioSchema, refuses=403)
write_routes(
    GAMES,
    SCENARIO,
    body=NewScenarioSchema,
    answer=ScenarioSchema,
    prepare=lambda call: scenarios.checked(call.library, call.sent),
    example={
        "name": "Crossroads",
        "description": "Hold the town until help comes.",
        "map": "demo",
        "chart": "T",
        "turn_limit": 8,
        "holding": "occupy",
        "objectives": [{"hex": "18,7", "name": "Town"}],
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "r1", "side": "red", "type": "zeta5", "hex": "2,8"},
            {"id": "b1", "side": "blue", "type": "m-mil", "hex": "18,7"},
            {"id": "b2", "side": "blue", "type": "nu3", "hex": "33,8", "arrives": 3},
        ],
    },
)

SIMULATIONS = Section("simulations", "A scenario played many times by the computer.")
simulation = Resource(SIMULATIONS, "simulation", access="key")
simulation.create(
    serving.create, body=NewSimulationSchema, answer=SimulationSchema, status=202, cost=20
)
simulation.list(serving.listed, SimulationSummarySchema, "List this key's {}s, newest first")
simulation.get(serving.get, query=SimulationQuerySchema, answer=SimulationSchema, cost="poll")
simulation.delete(serving.delete, "Delete a {}, and cancel what is left of it")
simulation.add(
    "export_simulated_game", "GET /<id>/games/<n>/export", serving.export, refuses=409, **EXPORT
)
simulation.pictures(
    serving.picture, PictureQuerySchema, "The worlds side by side, and where units died on each."
)

BATTLES = Section("battles", "Tabletop battles on a planet.")
log_routes(
    BATTLES,
    BATTLE,
    view=BattleSchema,
    event=BATTLE_EVENT,
    receipt=BattleReceiptSchema,
    setup_example={
        "planet": {"type": "ice", "traits": ["blizzards", "really-cold"]},
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "rhino", "side": "red", "kind": "vehicle", "enclosed": True},
            {"id": "boyz", "side": "blue", "kind": "infantry", "faction": "orks"},
        ],
    },
    command_example={"type": "start_turn", "moved": ["rhino"]},
    draw=battles.picture,
    picture_shows="The table to scale. Its key gives each piece's size and position in inches.",
)

CAMPAIGNS = Section("campaigns", "Factions, their planets and their books.")
campaign = log_routes(
    CAMPAIGNS,
    CAMPAIGN,
    view=CampaignSchema,
    event=CAMPAIGN_EVENT,
    receipt=BalancesSchema,
    setup_example={"name": "The Rim", "factions": [{"id": "red"}, {"id": "blue", "balance": 10}]},
    command_example={"type": "explore", "faction": "red"},
    draw=campaigns.picture,
    picture_shows="Its planets by owner with their yields, and each faction's GU over the turns.",
)
campaign.read("ledger", campaigns.ledger, LedgerQuerySchema, page_of(LedgerEntrySchema), cost=5)
