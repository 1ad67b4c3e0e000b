"""What ties a game or battle to its campaign. The campaign knows factions, and the fight sides."""

from collections.abc import Sequence
from typing import Any

import msgspec

from service.errors import NotNow
from service.formats.exports import Entry
from service.json_values import Json, as_json
from service.operations.logs import progress
from service.operations.logs.seats import Seat
from service.operations.runtime import costs, prices
from service.operations.service import Service
from service.rules.battle.state import CALLED_OFF
from service.rules.campaign.fights import CallOff, CorrectFight, EndFight, FightCommand, StartFight
from service.rules.campaign.state import Campaign, Stakes
from service.rules.editions import FIRST
from service.rules.game.commands import EndGame
from service.rules.log import FINISHED, REFEREE, Rules, State, fold
from service.storage import logs

_CALLING_OFF: dict[str, Json] = {
    "game": {"type": "end_game", "called_off": True},
    "battle": {"type": "end_battle", "winners": [], "reason": CALLED_OFF},
}


def enlist(
    log: logs.Log, setup: Json, stakes: Stakes, rules: Rules[State], state: State
) -> Sequence[FightCommand]:
    """Make a new log a fight. Returns the commands for its campaign."""
    log.campaign_id, log.outline.stakes = setup["campaign"], as_json(stakes)
    log.outline.factions = {x["id"]: x["faction_id"] for x in setup["sides"] if "faction_id" in x}
    faction_of = log.outline.faction_of
    factions = tuple(map(faction_of, rules.sides(state)))
    teams = tuple(tuple(map(faction_of, team)) for team in rules.teams(state) if len(team) > 1)
    start = StartFight(log.kind, log.id, setup["planet"].lower(), factions, stakes, teams)
    if rules.status(state) == FINISHED:  # as when only one side has units
        return [start, ending(log, rules, state)]
    return [start]


def ending(log: logs.Log, rules: Rules[State], state: State) -> EndFight:
    if rules.called_off(state):
        return EndFight(log.id, "called_off")
    return EndFight(log.id, "finished", tuple(map(log.outline.faction_of, rules.winners(state))))


def prepare(service: Service, seat: Seat[Any], command: object) -> None:
    """Before a command is decided: what the rules cannot do, as they see only one snapshot."""
    if seat.actor != REFEREE or seat.log.status == FINISHED:
        return
    if isinstance(command, EndGame) and command.winners is None and not command.called_off:
        _refuse_early_scoring(service, seat)
    if isinstance(command, CorrectFight) and seat.state.edition == FIRST:
        seat.state = _replayed(service, seat)


def with_allies(service: Service, seat: Seat[Any], command: Any, sent: Json) -> tuple[Any, Json]:
    """A correction that names a winner names its team, but for those who conceded the fight."""
    fight = seat.state.fights.get(command.fight) if isinstance(command, CorrectFight) else None
    if not (fight and fight.teams):
        return command, sent
    allies = [id for team in fight.teams if set(team) & set(command.winners) for id in team]
    conceded = _conceded(service, seat, fight.id)
    winners = [*command.winners, *(x for x in allies if x not in (*command.winners, *conceded))]
    return CorrectFight(fight.id, tuple(winners)), sent | {"winners": winners}


def _conceded(service: Service, campaign: Seat[Any], fight: str) -> list[str]:
    log = logs.find(service.database, fight)
    if log is None or log.campaign_id != campaign.log.id:
        return []
    seat = Seat(service.database, campaign.kind.fights[log.kind], log, REFEREE)
    sides = seat.rules.view(seat.state, REFEREE)["sides"]
    return [log.outline.faction_of(x["id"]) for x in sides if x.get("out") == "conceded"]


def called_off(service: Service, seat: Seat[Any], command: object) -> tuple[Seat[Any], Json] | None:
    """The fight that a campaign's command calls off, and the command that ends it.

    If it has just ended or been deleted, so has the campaign changed, and the caller starts again.
    """
    log = logs.find(service.database, command.fight) if isinstance(command, CallOff) else None
    if log is None or log.campaign_id != seat.log.id or log.status == FINISHED:
        return None
    return Seat(service.database, seat.kind.fights[log.kind], log, REFEREE), _CALLING_OFF[log.kind]


def rerated(service: Service, seat: Seat[Any], command: object) -> logs.Log | None:
    """The fight that a campaign's command corrects, with its new result, if it is on a ladder."""
    if not isinstance(command, CorrectFight):
        return None
    log = logs.find(service.database, command.fight)
    if log is None or log.campaign_id != seat.log.id or not log.ladder:
        return None
    noted, winners = progress.read(log.progress), command.winners
    others: progress.Outcome = "loss" if winners else "draw"
    for side in noted.outcomes:
        noted.outcomes[side] = "win" if log.outline.faction_of(side) in winners else others
    log.progress = msgspec.json.encode(noted)
    return log


def _refuse_early_scoring(service: Service, seat: Seat[Any]) -> None:
    log, game = seat.log, seat.state.game
    for_stakes = any((log.outline.stakes or {}).values())
    if not (log.campaign_id and for_stakes) or game.settings.edition == FIRST:
        return
    if game.status == "playing" and game.turn == game.settings.turn_limit:
        return
    campaign = logs.find(service.database, log.campaign_id)
    if campaign and campaign.status != FINISHED:  # or else nothing is at stake any more
        raise NotNow(
            "This fight is for stakes, and its last turn has not come, so it cannot be scored."
            " Name the winners, or call it off in its campaign (`call_off`).",
            code="winners_needed",
        )


def _replayed(service: Service, seat: Seat[Campaign]) -> Campaign:
    """Older releases' snapshots do not say who held a planet before a fight. Their events do."""
    costs.charge(prices.importing(seat.log.events))
    with service.database.read() as connection:
        entries = list(logs.entries(connection, seat.log))
    state = None
    for entry in entries:
        events = msgspec.json.decode(entry, type=Entry).events
        state = fold(seat.rules, state, (event.event() for event in events))
    return state or seat.state
