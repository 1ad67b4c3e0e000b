"""Asking for a simulation, and its results."""

from typing import ClassVar, get_args

from service import limits
from service.formats.documents.charts import ChartSchema
from service.formats.fields import Choice, Dict, Int, List, Nested, Number, Reference, Seed, Text
from service.formats.games.requests import GameSetupSchema
from service.formats.reports import HexSchema
from service.formats.schema import Schema
from service.rules.game.pieces import Level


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


class WinRateSchema(Schema):
    """Of all games, with its 95% interval."""

    percent = Number(required=True)
    low = Number(required=True)
    high = Number(required=True)


class GameLengthsSchema(Schema):
    mean = Number(required=True)
    median = Number(required=True)
    shortest = Int(required=True)
    longest = Int(required=True)


class ShotsSchema(Schema):
    """Of all games and sides, reactions included."""

    fired = Int(required=True)
    hits = Int(required=True)
    mean_distance = Number(description="In hexes.", required=True)
    mean_hit_percent = Number(description="The odds that they were fired at.", required=True)


class DeathsSchema(Schema):
    hex = Nested(HexSchema, required=True)
    units = Int(required=True)


class SimulationResultSchema(Schema):
    """The games played so far on one chart."""

    chart = Text(description="Its id, unless it was sent inline.", required=True, allow_none=True)
    chart_name = Text(required=True)
    player_version = Int(description="Another version may play otherwise.", required=True)
    games = Int(required=True)
    wins = Dict(Int(), description="By side. Allies win together.", required=True)
    draws = Int(required=True)
    win_rates = Dict(Nested(WinRateSchema), description="By side.", required=True)
    team_wins = Dict(Int(), description="By team, if any side has one.", required=True)
    turns = Nested(GameLengthsSchema, required=True, allow_none=True)
    losses = Dict(Number(), description="Units lost in an average game, by side.", required=True)
    unit_losses = Dict(
        Int(), description="In how many games each unit of the set-up was lost.", required=True
    )
    shots = Nested(ShotsSchema, required=True, allow_none=True)
    deaths = List(Nested(DeathsSchema), description="The deadliest hex first.", required=True)
    text = Text(required=True)


class SimulationSummarySchema(Schema):
    id = Text(required=True)
    name = Text(description="The scenario's.", required=True)
    status = Choice(["queued", "running", "finished", "failed"], required=True)
    played = Int(required=True)
    total = Int(description="Games, on all charts.", required=True)
    created_at = Text(required=True)


class SimulationSchema(SimulationSummarySchema):
    seed = Text(required=True)
    players = Dict(Text(), description="Levels, by side.", required=True)
    results = List(Nested(SimulationResultSchema), description="By chart.", required=True)
    text = Text(description="What the results mean, or why it failed.", required=True)
    retry_after_s = Int(description="The wait could not be held: ask again after this long.")
