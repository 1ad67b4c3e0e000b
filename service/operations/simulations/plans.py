"""All that it takes to play a simulation's games, in any process and with no database."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import median_low

import msgspec
from msgspec import Struct

from service import limits
from service.errors import Invalid, require_known, under
from service.formats.documents.charts import CHART
from service.formats.games.styles import STYLES
from service.formats.pictures.simulation import simulation_svg
from service.formats.schema import load
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.logs.kind import Documents
from service.operations.play.games import GAME, computer_for, rules_for
from service.operations.play.local_games import LocalGame, Player, computer_player
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.computer.player import VERSION
from service.rules.dice import derived_seed, streams
from service.rules.game.state.state import Game, State
from service.rules.simulation.tally import Force, Lineup, Tally, World
from service.rules.simulation.wording import results_json, simulation_text
from service.rules.terrain import HexMap

WORK_A_SECOND = 750
"""The points of a simulation's work that one CPU second counts as."""
_PLANNING = 5  # how many times the work a game is with a commander in it
_BATCH_WORK, _BATCH_GAMES = 600, 20


class Plan(Struct, frozen=True):
    """It is stored: only add fields."""

    setup: Json  # as a game's log records it
    documents: dict[str, Json]  # by slot, as a game pins them, but for the chart
    charts: list[Json]


class Progress(Struct):
    """How far a batch has come. Any process can go on from here."""

    tallies: list[Tally]  # by chart
    games: int = 0  # that have ended
    state: State | None = None  # of the game under way
    cpu_s: float = 0


class Planned(Struct, frozen=True):
    lineup: Lineup
    plan: bytes
    game_work: int


def planned(library: Library, request: Json) -> Planned:
    """From a loaded request. A game is begun on each chart, so a fault is found now."""
    sent = request["scenario"]
    sent = {"scenario": sent} if isinstance(sent, str) else sent
    with under("" if isinstance(request["scenario"], str) else "/scenario"):
        if sent.get("campaign"):
            raise Invalid("A simulation is no part of a campaign.", pointer="/campaign")
        seed = request.get("seed") or load(GAME.setup, sent).get("seed") or new_seed()
        recorded, setup, documents = GAME.prepare(library, sent | {"seed": seed})
        if setup.get("mode") == "free":
            raise Invalid("The computer plays only strict games, which have turns.")
        game = _begun(documents, setup)
    players = request.get("players", {})
    for side in players:
        require_known("side", side, game.sides, "/players")
    levels = {
        id: players.get(id, game.sides[id].computer or "veteran") for id in game.settings.order
    }
    recorded["sides"] = [
        side | {"computer": level}
        for side, level in zip(recorded["sides"], levels.values(), strict=True)
    ]
    charts = []
    for index, reference in enumerate(request.get("charts", ())):
        charts.append(library.find(CHART, reference, f"/charts/{index}"))
        try:
            _begun({**documents, "chart": charts[-1]}, setup)
        except Invalid as misfit:
            detail = f"The scenario cannot be played on this chart. {misfit.detail}"
            raise Invalid(detail, code=misfit.code, pointer=f"/charts/{index}") from None
    charts = charts or [documents["chart"]]
    map, teams = documents["map"].value, {x["id"]: x.get("team") for x in recorded["sides"]}
    lineup = Lineup(
        name=game.settings.name or map.name,
        forces=tuple(
            Force(id, game.sides[id].name or id, level, _names(game, id), teams[id])
            for id, level in levels.items()
        ),
        worlds=tuple(World(chart.id, chart.value.name) for chart in charts),
        games=request["games"],
        turn_limit=game.settings.turn_limit or 0,
        objectives=tuple(objective.hex for objective in game.settings.objectives),
        seed=seed,
        player_version=VERSION,
    )
    others = {slot: document.json() for slot, document in documents.items() if slot != "chart"}
    plan = Plan(recorded, others, [chart.json() for chart in charts])
    work = _work(_units(game), lineup.turn_limit, map.width * map.height)
    work *= _PLANNING if any(STYLES[level].foresight for level in levels.values()) else 1
    return Planned(lineup, msgspec.json.encode(plan), work)


def _begun(documents: Documents, setup: Json) -> Game:
    costs.charge(prices.starting(len(setup["units"])))
    rules, dice = rules_for(documents), streams("trial")
    return LocalGame(rules, dice, rules.begin(GAME.for_rules(setup), dice)).state.game


def _names(game: Game, side: str) -> dict[str, str]:
    return {id: unit.name or id for id, unit in sorted(game.units.items()) if unit.side == side}


def _units(game: Game) -> int:
    """With about as many as the sides will buy."""
    buyers = [side for side in game.sides.values() if side.budget and side.prices]
    bought = sum((x.budget or 0) // max(1, median_low(x.prices.values())) for x in buyers)
    return min(max(len(game.units) + bought, len(game.sides)), limits.UNITS)


def _work(units: int, turns: int, hexes: int) -> int:
    """An estimate, until some games have been timed. Each unit weighs each enemy and the map."""
    return units * turns * (1 + units // 20 + hexes // 4000)


def batch_size(game_work: int) -> int:
    """How many games are played at a time."""
    return max(1, min(_BATCH_GAMES, _BATCH_WORK // game_work))


def report(lineup: Lineup, tallies: Sequence[Tally]) -> Json:
    return {
        "name": lineup.name,
        "played": sum(tally.games for tally in tallies),
        "total": lineup.total,
        "seed": lineup.seed,
        "players": {force.side: force.level for force in lineup.forces},
        "results": results_json(lineup, tallies),
        "text": simulation_text(lineup, tallies),
    }


class Simulator:
    """Games are numbered from 0 on each chart. A number has the same seed on all of them."""

    def __init__(self, plan: bytes, seed: str) -> None:
        self.plan, self.seed = msgspec.json.decode(plan, type=Plan), seed
        self._setup = GAME.read_setup(self.plan.setup)
        bodies = (self.plan.documents | {"chart": chart} for chart in self.plan.charts)
        self.documents = [GAME.read_documents(each.items()) for each in bodies]  # for each chart
        self.map: HexMap = self.documents[0]["map"].value

    def seed_of(self, number: int) -> str:
        return derived_seed(self.seed, f"game/{number}")

    def game(
        self, chart: int, number: int, state: State | None = None
    ) -> tuple[LocalGame, dict[str, Player]]:
        """The game as it begins or was left, and who plays each side."""
        documents, seed = self.documents[chart], self.seed_of(number)
        rules, dice, computer = rules_for(documents), streams(seed), computer_for(documents)
        game = LocalGame(rules, dice, () if state else rules.begin(self._setup, dice), state)
        players = {
            side["id"]: computer_player(computer, STYLES[side["computer"]], seed)
            for side in self._setup["sides"]
        }
        return game, players

    def play(self, places: range, progress: Progress) -> Iterator[None]:
        """Advance `progress` to the batch's end. It can be stored and left at any yield.

        The charts alternate in the queue of games, so that all show results early.
        """
        for place in places[progress.games :]:
            number, chart = divmod(place, len(progress.tallies))
            game, players = self.game(chart, number, progress.state)
            for played in game.play(players):
                progress.tallies[chart].count_shots(played.story)
                progress.state = game.state
                yield
            progress.tallies[chart] += Tally.of_result(game.state.game)
            progress.games, progress.state = progress.games + 1, None

    def batch(self, places: range) -> list[Tally]:
        for _ in self.play(places, progress := self.start()):
            pass
        return progress.tallies

    def start(self) -> Progress:
        return Progress([Tally() for _ in self.plan.charts])

    def picture(self, lineup: Lineup, tallies: Sequence[Tally], width: int | None = None) -> str:
        charts = [documents["chart"].value for documents in self.documents]
        return simulation_svg(self.map, lineup, tallies, width, charts)


@lru_cache(1)
def kept_simulator(plan: bytes, seed: str) -> Simulator:
    """For a process that plays batch after batch, and need not read the plan again."""
    return Simulator(plan, seed)


def added(ours: Sequence[Tally], theirs: Sequence[Tally]) -> list[Tally]:
    return [a + b for a, b in zip(ours, theirs, strict=True)]
