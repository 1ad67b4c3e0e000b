"""What ties a game or battle to its campaign. The campaign knows factions, and the fight sides."""

from collections.abc import Sequence
from typing import Any

import msgspec

from service.errors import NotNow
from service.json_values import Json, as_json
from service.operations.logs import progress, replays
from service.operations.logs.recording import Recording, decide
from service.operations.logs.seats import Seat
from service.operations.runtime import costs, prices
from service.rules.battle.state import CALLED_OFF
from service.rules.campaign.commands import EndCampaign
from service.rules.campaign.fights import CallOff, CorrectFight, EndFight, FightCommand, StartFight
from service.rules.campaign.state import Stakes
from service.rules.editions import FIRST
from service.rules.game.commands import EndGame
from service.rules.log import FINISHED, REFEREE
from service.storage import logs

_CALLING_OFF: dict[str, Json] = {
    "game": {"type": "end_game", "called_off": True},
    "battle": {"type": "end_battle", "winners": [], "reason": CALLED_OFF},
}


def enlist(seat: Seat[Any], setup: Json, stakes: Stakes) -> Sequence[FightCommand]:
    """Make a new log a fight. Returns the commands for its campaign."""
    log, standing = seat.log, seat.rules.standing(seat.state)
    log.campaign_id, log.outline.stakes = setup["campaign"], as_json(stakes)
    log.outline.factions = {x["id"]: x["faction_id"] for x in setup["sides"] if "faction_id" in x}
    faction_of = log.outline.faction_of
    factions = tuple(map(faction_of, standing.sides))
    teams = tuple(tuple(map(faction_of, team)) for team in standing.teams if len(team) > 1)
    start = StartFight(log.kind, log.id, setup["planet"].lower(), factions, stakes, teams)
    # It may be over at once, as when only one side has units.
    return [start, ending(seat)] if standing.status == FINISHED else [start]


def ending(fight: Seat[Any]) -> EndFight:
    if (standing := fight.rules.standing(fight.state)).called_off:
        return EndFight(fight.log.id, "called_off")
    winners = map(fight.log.outline.faction_of, standing.winners)
    return EndFight(fight.log.id, "finished", tuple(winners))


def prepare(seat: Seat[Any], command: object) -> None:
    """Before a command is decided: what the rules cannot do, as they see only one snapshot."""
    if seat.actor != REFEREE or seat.log.status == FINISHED:
        return
    if isinstance(command, EndGame) and command.winners is None and not command.called_off:
        _refuse_early_scoring(seat)
    if isinstance(command, CorrectFight) and seat.state.edition == FIRST:
        # Older releases' snapshots do not say who held a planet before a fight. Their events do.
        costs.charge(prices.importing(seat.log.events))
        replays.from_the_start(seat)


def with_allies(seat: Seat[Any], command: Any, sent: Json) -> tuple[Any, Json]:
    """A correction that names a winner names its team, but for those who conceded the fight."""
    fight = seat.state.fights.get(command.fight) if isinstance(command, CorrectFight) else None
    if not (fight and fight.teams):
        return command, sent
    allies = [id for team in fight.teams if set(team) & set(command.winners) for id in team]
    conceded = _conceded(seat, fight.id)
    winners = [*command.winners, *(x for x in allies if x not in (*command.winners, *conceded))]
    return CorrectFight(fight.id, tuple(winners)), sent | {"winners": winners}


def _conceded(campaign: Seat[Any], id: str) -> list[str]:
    if not (fight := _fight(campaign, id)):
        return []
    sides = fight.rules.view(fight.state, REFEREE)["sides"]
    return [fight.log.outline.faction_of(x["id"]) for x in sides if x.get("out") == "conceded"]


def affected(campaign: Seat[Any], before: Any, command: object) -> list[Recording]:
    """What a campaign's command does to its fights' own logs. `before` is the state that it met.

    If one has just ended or been deleted, so has the campaign changed, and the caller starts again.
    """
    if isinstance(command, CorrectFight):
        fight = _fight(campaign, command.fight)
        return [_rerated(fight, command.winners)] if fight and fight.log.ladder else []
    if not isinstance(command, CallOff | EndCampaign):
        return []
    ended = {x.id for x in before.open_fights()} - {x.id for x in campaign.state.open_fights()}
    costs.charge(prices.calling_off(len(ended)))
    found = (_fight(campaign, id) for id in sorted(ended))  # in one order, against deadlock
    return [_stopped(fight) for fight in found if fight and fight.log.status != FINISHED]


def _fight(campaign: Seat[Any], id: str) -> Seat[Any] | None:
    """None if it is deleted, or belongs to the campaign of which this one is a copy."""
    log = logs.find(campaign.service.database, id)
    if log is None or log.campaign_id != campaign.log.id:
        return None
    return Seat(campaign.service, campaign.kind.fights[log.kind], log)


def _stopped(fight: Seat[Any]) -> Recording:
    sent = _CALLING_OFF[fight.kind.name]
    return decide(fight, fight.kind.read_command(sent), sent)


def _rerated(fight: Seat[Any], winners: Sequence[str]) -> Recording:
    """Only its result on the ladder changes."""
    log, noted = fight.log, progress.read(fight.log.progress)
    others: progress.Outcome = "loss" if winners else "draw"
    for side in noted.outcomes:
        noted.outcomes[side] = "win" if log.outline.faction_of(side) in winners else others
    log.progress = msgspec.json.encode(noted)
    return Recording(fight)


def _refuse_early_scoring(seat: Seat[Any]) -> None:
    log, game = seat.log, seat.state.game
    for_stakes = any((log.outline.stakes or {}).values())
    if not (log.campaign_id and for_stakes) or game.settings.edition == FIRST:
        return
    if game.status == "playing" and game.turn == game.settings.turn_limit:
        return
    campaign = logs.find(seat.service.database, log.campaign_id)
    if campaign and campaign.status != FINISHED:  # or else nothing is at stake any more
        raise NotNow(
            "This fight is for stakes, and its last turn has not come, so it cannot be scored."
            " Name the winners, or call it off in its campaign (`call_off`).",
            code="winners_needed",
        )
