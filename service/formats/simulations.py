"""Asking for a simulation, and its results."""

from typing import ClassVar, Literal, get_args

from service import limits
from service.formats.declared import Answer, Sometimes, about
from service.formats.documents.charts import ChartSchema
from service.formats.fields import Choice, Dict, Int, List, Reference, Seed
from service.formats.games.requests import GameSetupSchema
from service.formats.schema import Schema
from service.rules.game.pieces import Level
from service.rules.hexes import Hex


class NewSimulationSchema(Schema):
    """Start a simulation

    Workers play it in the background. Ask for it again to see its progress and results.
    """

    example: ClassVar = {"scenario": "first-contact", "games": 20, "charts": ["F", "H"]}
    scenario = Reference(
        GameSetupSchema, "A scenario's id, or whatever would start a strict game.", required=True
    )
    games = Int(1, limits.SIMULATED_GAMES, "On each chart.", load_default=100)
    charts = List(
        Reference(ChartSchema, "An id or a chart."),
        limits.SIMULATED_CHARTS,
        "Default: the scenario's own.",
    )
    players = Dict(
        Choice(get_args(Level)),
        limits.SIDES,
        "Levels, by side. Default: the side's `computer`, or else `veteran`.",
    )
    seed = Seed("With the same `player_version`, the same seed gives the same results.")


class WinRateSchema(Answer):
    """Of all games, with its 95% interval."""

    percent: float
    low: float
    high: float


class GameLengthsSchema(Answer):
    mean: float
    median: float
    shortest: int
    longest: int


class ShotsSchema(Answer):
    """Of all games and sides, reactions included."""

    fired: int
    hits: int
    mean_distance: float = about("In hexes.")
    mean_hit_percent: float = about("The odds that they were fired at.")


class DeathsSchema(Answer):
    hex: Hex
    units: int


class SimulationResultSchema(Answer):
    """The games played so far on one chart."""

    chart: str | None = about("Its id, unless it was sent inline.")
    chart_name: str
    player_version: int = about("Another version may play otherwise.")
    games: int
    wins: dict[str, int] = about("By side. Allies win together.")
    draws: int
    win_rates: dict[str, WinRateSchema] = about("By side.")
    team_wins: dict[str, int] = about("By team, if any side has one.")
    turns: GameLengthsSchema | None
    losses: dict[str, float] = about("Units lost in an average game, by side.")
    unit_losses: dict[str, int] = about("In how many games each unit of the set-up was lost.")
    shots: ShotsSchema | None
    deaths: list[DeathsSchema] = about("The deadliest hex first.")
    text: str


class SimulationSummarySchema(Answer):
    id: str
    name: str = about("The scenario's.")
    status: Literal["queued", "running", "finished", "failed"]
    played: int
    total: int = about("Games, on all charts.")
    created_at: str


class SimulationSchema(SimulationSummarySchema):
    seed: str
    players: dict[str, str] = about("Levels, by side.")
    results: list[SimulationResultSchema] = about("By chart.")
    text: str = about("What the results mean, or why it failed.")
    retry_after_s: Sometimes[int] = about("The wait could not be held: ask again after this long.")
