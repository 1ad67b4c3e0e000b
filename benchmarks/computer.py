"""How well the computer plays, and how fast."""

import gc
import time
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from msgspec.structs import replace

from benchmarks.duels import CHARTS, OPPONENTS, Duel
from benchmarks.family import PARTS, member
from benchmarks.figures import FULL, Effort, Figure, Target, interleaved, ms, rounded
from benchmarks.mirrored import mirrored
from benchmarks.whole_games import CATAN_GAMES, catan_games
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import BuiltIns, LocalGame, computer_player
from service.operations.simulations.plans import Simulator, planned
from service.rules.computer.player import Computer
from service.rules.game.commands import EndTurn
from service.rules.game.pieces import Level
from service.rules.log import Actor
from service.rules.movement import ANY_COST, reachable, search
from tests.support.crowds import COSTLIEST

_TARGETS = {"random play": 90, "a waiter": 80, "`recruit`": 65, "a rush": 65}
_GAMES = 10  # in a round


def strength(effort: Effort) -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        duels = list(pool.map(_scores, range(effort.duels * len(CHARTS))))
    for name, target in _TARGETS.items():
        scores = [each[name] for each in duels]
        yield Figure(
            f"The veteran's score against {name}",
            Target(target, "%", at_least=True),
            100 * mean(scores),
            f"{2 * len(duels):,} games",
            "a draw is half",
        )
        yield _worst("The same, on its worst chart", 50, scores, CHARTS)


def family(effort: Effort) -> Iterator[Figure]:
    """Each level against the one below it."""
    maps = effort.duels * len(CHARTS) if effort is FULL else len(PARTS)
    with ProcessPoolExecutor() as pool:
        duels = list(pool.map(_ladder, range(maps)))
    games = f"{2 * maps:,} games"
    veteran, commander = (list(scores) for scores in zip(*duels, strict=True))
    yield _worst("The veteran against `recruit`, in the family's worst part", 50, veteran, PARTS)
    title = "The commander's score against the veteran, in the family"
    yield Figure(title, Target(65, "%", at_least=True), 100 * mean(commander), games, "")
    yield _worst("The same, on its worst chart", 55, commander, CHARTS)


def commander(effort: Effort) -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        duels = list(pool.map(_commanders_scores, range(effort.duels * len(CHARTS))))
    games = f"{2 * len(duels):,} games"
    veteran, rush = (list(scores) for scores in zip(*duels, strict=True))
    for name, target, scores in ("a rush", 90, rush), ("the veteran", 65, veteran):
        title = f"The commander's score against {name}"
        yield Figure(title, Target(target, "%", at_least=True), 100 * mean(scores), games, "")
    yield _worst("The same, on its worst chart", 55, veteran, CHARTS)
    usual, large = _sizes()
    if effort is not FULL:
        large |= {"turn_limit": 1}
    turns = (usual, "veteran"), (usual, "commander"), (large, "commander")
    plain, small, big = interleaved(effort.rounds, *(partial(_slowest_turn, *x) for x in turns))
    title = "A commander's slowest turn with 4 units"
    yield Figure(title, Target(100, "x"), small / plain, ms(small), f"{ms(plain)}, a veteran's")
    yield Figure(
        "The same with 40 units", Target(10, "x"), big / small, ms(big), f"{ms(small)} with 4"
    )


def _worst(title: str, target: float, scores: Sequence[float], parts: Collection[str]) -> Figure:
    """The scores go round the parts in turn."""
    by_part = {part: 100 * mean(scores[n :: len(parts)]) for n, part in enumerate(parts)}
    each = ", ".join(f"{part} {score:.0f}" for part, score in by_part.items())
    return Figure(title, Target(target, "%", at_least=True), min(by_part.values()), each, "")


def _ladder(number: int) -> tuple[float, float]:
    duel, veteran = Duel(member("measuring", number)[1], str(number)), STYLES["veteran"]
    return duel.score(veteran, STYLES["recruit"]), duel.score(STYLES["commander"], veteran)


def _commanders_scores(number: int) -> list[float]:
    foes = STYLES["veteran"], OPPONENTS["a rush"]
    return [_duel(number).score(STYLES["commander"], foe) for foe in foes]


def _duel(number: int) -> Duel:
    return Duel(mirrored(f"measuring {number}", CHARTS[number % len(CHARTS)]), str(number))


def _scores(number: int) -> dict[str, float]:
    duel = _duel(number)
    return {name: duel.score(STYLES["veteran"], foe) for name, foe in OPPONENTS.items()}


def speed(effort: Effort) -> Iterator[Figure]:
    plan = planned(BuiltIns(), {"scenario": "shelf-ice", "games": 1}).plan
    simulator, places = Simulator(plan, "speed"), iter(range(0, 10**6, _GAMES))

    def veterans() -> float:
        first, began = next(places), time.process_time()
        simulator.batch(range(first, first + _GAMES))
        return _GAMES / (time.process_time() - began)

    def catan() -> float:
        began = time.process_time()
        catan_games()
        return CATAN_GAMES / (time.process_time() - began)

    gc.freeze()
    theirs, ours = interleaved(effort.rounds, catan, veterans)
    yield Figure(
        "Veterans' games of shelf-ice, on one core",
        Target(0.98, "x", at_least=True),  # 1.5 times what release 0.2 did
        ours / theirs,
        f"{rounded(ours)} games/s",
        f"{rounded(theirs)} games/s, Catanatron's random play",
    )
    small, big = interleaved(effort.rounds, *(partial(_slowest_turn, x) for x in _sizes()))
    yield Figure(
        "A game's slowest turn, with ten times the units and the area",
        Target(100, "x"),
        big / small,
        f"{ms(big)}, 40 a side",
        f"{ms(small)}, 4 a side",
    )
    yield _over_hills(effort)
    yield _costliest(effort)


def _sizes() -> tuple[Json, Json]:
    """The large map is three times as far across, so its game gets the turns to come to blows."""
    return mirrored("size", "D"), mirrored("size", "D", 58, 38, 40) | {"turn_limit": 12}


def _over_hills(effort: Effort) -> Figure:
    """On each chart, by a new computer."""

    def games(relief: int) -> float:
        setups, began = [mirrored("hills", x, relief=relief) for x in CHARTS], time.process_time()
        for setup in setups:
            Duel(setup, "hills").score(STYLES["veteran"], STYLES["veteran"])
        return (time.process_time() - began) / len(setups) / 2

    flat, hilly = interleaved(effort.rounds, partial(games, 0), partial(games, 3))
    title = "A game between veterans over hills"
    return Figure(title, Target(2, "x"), hilly / flat, ms(hilly), f"{ms(flat)}, on flat ground")


def _costliest(effort: Effort) -> Figure:
    """Against one search of the largest map, as a unit's `journey` may need."""
    games = {name: LocalGame.start(make()) for name, make in COSTLIEST.items()}
    board = games["499 against 1"].rules.board

    def one_search() -> float:
        began = time.process_time()
        search(board, board.map.origin, "grav", ANY_COST, ())
        return time.process_time() - began

    decisions = (partial(_first_decision, game) for game in games.values())
    baseline, *taken = interleaved(effort.rounds, one_search, *decisions)
    slowest, name = max(zip(taken, games, strict=True))
    return Figure(
        "The costliest decision at the limits of size, by a new computer",
        Target(10, "x"),
        slowest / baseline,
        f"{ms(slowest)}, {name}",
        f"{ms(baseline)}, one search of 200 x 200",
    )


def _first_decision(game: LocalGame) -> float:
    # No shot is good enough to take at once, so it weighs moves as well as shots.
    style, view = replace(STYLES["veteran"], fire_at_once=99), game.view(Actor("side", "red"))
    reachable.cache_clear()
    began = time.process_time()
    Computer(game.rules.board, game.rules.ruleset).decide(view, style, "")
    return time.process_time() - began


def _slowest_turn(setup: Json, level: Level = "veteran") -> float:
    game = LocalGame.start(setup | {"seed": "size"})
    player = computer_player(Computer(game.rules.board, game.rules.ruleset), STYLES[level], "")
    slowest, began = 0.0, time.process_time()
    for played in game.play({"red": player, "blue": player}):
        slowest = max(slowest, time.process_time() - began)
        if isinstance(played.command, EndTurn):
            began = time.process_time()
    return slowest
