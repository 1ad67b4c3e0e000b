"""A simulation's results as JSON, and what they mean in words."""

from collections.abc import Callable, Sequence
from statistics import mean, median

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, plain
from service.rules.simulation.tally import Force, Lineup, Share, Tally, World

_NARROW = 0.1  # half the width of an interval, below which a game may be called even


def results_json(lineup: Lineup, tallies: Sequence[Tally]) -> list[Json]:
    return [_result(lineup, *each) for each in zip(lineup.worlds, tallies, strict=True)]


def _result(lineup: Lineup, world: World, tally: Tally) -> Json:
    forces, turns = lineup.forces, tally.turns
    return {
        "chart": world.chart,
        "chart_name": world.name,
        "player_version": lineup.player_version,
        "games": tally.games,
        "wins": {force.side: tally.wins.get(force.side, 0) for force in forces},
        "draws": tally.games - tally.decided,
        "win_rates": {force.side: _rate(tally.won_by(force)) for force in forces},
        "team_wins": {x[0].team: tally.wins_of(x) for x in lineup.teams if x[0].team},
        "turns": _lengths(turns) if turns else None,
        "losses": {force.side: round(tally.lost_by(force), 2) for force in forces},
        "unit_losses": {id: tally.losses.get(id, 0) for force in forces for id in force.units},
        "shots": _shots(tally) if tally.shots else None,
        "deaths": [{"hex": hex.json(), "units": n} for hex, n in tally.places_of_death()],
        "text": clipped(_world_text(lineup, world, tally)),
    }


def _rate(share: Share) -> Json:
    names = "percent", "low", "high"
    return {name: round(100 * x, 1) for name, x in zip(names, share, strict=True)}


def _lengths(turns: Sequence[int]) -> Json:
    middle = {"mean": round(mean(turns), 2), "median": median(turns)}
    return middle | {"shortest": turns[0], "longest": turns[-1]}


def _shots(tally: Tally) -> Json:
    return {
        "fired": tally.shots,
        "hits": tally.hits,
        "mean_distance": round(tally.distances / tally.shots, 2),
        "mean_hit_percent": round(tally.chances / tally.shots / 100, 1),
    }


def verdict(lineup: Lineup, tally: Tally) -> str:
    """Whether the leader has won more of the decided games than luck would explain."""
    if not tally.decided:
        return "No game was decided"
    leader = max(lineup.teams, key=tally.wins_of)
    share = Share.of(tally.wins_of(leader), tally.decided)
    if share.low > 1 / len(lineup.teams):
        return f"Favors {_name(leader)}"
    return "About even" if share.high - share.low < 2 * _NARROW else "Too few games to tell"


def _name(team: Sequence[Force]) -> str:
    return listed([force.name for force in team])


def _world_text(lineup: Lineup, world: World, tally: Tally) -> str:
    if not tally.games:
        return f"{plain(world.name)}: no games yet."
    shares = [(plain(_name(x)), Share.of(tally.wins_of(x), tally.games)) for x in lineup.teams]
    wins = [f"{name} {s.value:.0%} ({s.low * 100:.0f} to {s.high:.0%})" for name, s in shares]
    wins += [f"{1 - tally.decided / tally.games:.0%} drawn"] * (tally.decided < tally.games)
    losses = [
        f"{plain(f.name)} {tally.lost_by(f):.1f} of {round(tally.fielded_by(f), 1):g}"
        for f in lineup.forces
    ]
    text = f"{plain(world.name)}: {plain(verdict(lineup, tally))}. Wins: {', '.join(wins)}."
    text += f" The median game ends in turn {median(tally.turns):g} of {lineup.turn_limit}."
    text += f" Units lost: {listed(losses)}."
    if not tally.shots:
        return f"{text} Nobody fires."
    distance, chance = tally.distances / tally.shots, tally.chances / tally.shots / 100
    return f"{text} The average shot flies {distance:.1f} hexes, at {chance:.0f}% to hit."


def players_text(lineup: Lineup, shown: Callable[[str], str] = str) -> str:
    teams = (listed([f"{shown(x.name)} ({x.level})" for x in team]) for team in lineup.teams)
    return " against ".join(teams)


def simulation_text(lineup: Lineup, tallies: Sequence[Tally]) -> str:
    played, games = sum(tally.games for tally in tallies), counted(lineup.total, "game")
    games = games if played == lineup.total else f"{played} of {games} so far"
    heading = f"{plain(lineup.name)}: {games}, {players_text(lineup, plain)}."
    if not played:
        return clipped(heading)
    lines = [_world_text(lineup, *each) for each in zip(lineup.worlds, tallies, strict=True)]
    return clipped("\n".join([f"{heading} Ranges are 95% intervals.", *lines]))
