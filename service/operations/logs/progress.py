"""What lists tell of a log. It is noted with each snapshot, so that a list reads no state."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.logs.seats import Seat
from service.rules.campaign.state import Campaign
from service.rules.log import EVERYONE, FINISHED, REFEREE, SPECTATOR, Actor, Standing
from service.storage import logs
from service.storage.rows import Record

Outcome = Literal["win", "draw", "loss"]


class Wait(Struct, frozen=True, gc=False, omit_defaults=True):
    """Whom play waits for, and until which second, as far as one audience knows."""

    sides: tuple[str, ...] = ()
    deadline: int | None = None

    @classmethod
    def of(cls, seat: Seat[Any], actor: Actor) -> "Wait":
        standing = seat.rules.standing(seat.state, actor)
        return cls(tuple(standing.waiting_for), standing.deadline)

    def json(self) -> Json:
        deadline = None if self.deadline is None else iso(self.deadline * SECOND)
        return {"waiting_for": list(self.sides), "deadline": deadline}


class Progress(Struct, omit_defaults=True):
    """It is stored: add fields, and never change one."""

    turn: int = 0
    winners: tuple[str, ...] = ()
    waits: dict[str, Wait] = {}  # by actor. A side that is left out knows what a spectator does
    allowed_s: int | None = None  # the whole of the time that the deadline ends
    outcomes: dict[str, Outcome] = {}  # by side, if it counts on a ladder
    retired: tuple[str, ...] = ()  # a campaign's factions

    def wait(self, actor: Actor) -> Wait:
        return self.waits.get(str(actor)) or self.waits.get(str(SPECTATOR), Wait())


_decode = msgspec.json.Decoder(Progress).decode


def read(stored: bytes | None) -> Progress:
    return _decode(stored) if stored else Progress()


def noted(seat: Seat[Any]) -> bytes:
    log, state, standing = seat.log, seat.state, seat.rules.standing(seat.state)
    waits: dict[str, Wait] = {REFEREE.role: Wait.of(seat, REFEREE)}
    progress = Progress(standing.turn, tuple(standing.winners), waits)
    if log.outline.players or log.campaign_id:  # nobody but its key lists any other
        public = progress.waits[SPECTATOR.role] = Wait.of(seat, SPECTATOR)
        for actor in (Actor("side", side) for side in standing.sides):
            if (wait := Wait.of(seat, actor)) != public:
                progress.waits[str(actor)] = wait
        progress.allowed_s = standing.time_allowed
        if isinstance(state, Campaign):
            progress.retired = tuple(id for id, each in state.factions.items() if each.retired)
    agreed = not (log.outline.imported or log.outline.invited)
    if log.ladder and log.status == FINISHED and agreed and not standing.called_off:
        progress.outcomes = _outcomes(seat, standing)
    return msgspec.json.encode(progress)


def _outcomes(seat: Seat[Any], standing: Standing) -> dict[str, Outcome]:
    """With no winner, a side draws unless it conceded or its whole team is out."""
    winners, outcomes = standing.winners, dict[str, Outcome]()
    out = {side["id"]: side.get("out") for side in seat.rules.view(seat.state, REFEREE)["sides"]}
    for team in standing.teams:
        lost = winners or all(out[side] for side in team)
        for side in team:
            beaten = lost or out[side] == "conceded"
            outcomes[side] = "win" if side in winners else "loss" if beaten else "draw"
    return outcomes


def version_of(versions: dict[str, int], actor: Actor) -> int:
    return versions.get(str(actor), versions.get(EVERYONE, 0))


def origins(outline: logs.Outline, ladder: str | None) -> Json:
    """What views and lists alike say of where a log comes from."""
    told: Json = {"scenario": outline.scenario, "imported": outline.imported}
    if ladder:
        told["ladder"] = ladder
    if outline.rematch:
        told["rematch"] = outline.rematch
    if outline.rematch_of:
        told |= {"rematch_of": outline.rematch_of, "yet_to_accept": list(outline.invited)}
    return told


def summary_of(
    row: Record, actor: Actor = REFEREE, *, player: str | None = None, for_key: bool = False
) -> Json:
    """Anyone but the referee gets its own version, and no time that could betray a hidden move.

    A `player` takes the place of `actor`. A side that lists its campaign's fights is a faction.
    The key, asking as a player, still gets its own `external_id` and `meta`.
    """
    outline, progress = logs.read_outline(row.outline), read(row.progress)
    if player:
        actor = Actor("side", outline.side_played_by(player))
    elif actor.side:
        actor = Actor("side", outline.side_of(actor.side))
    referee = actor == REFEREE
    summary = {
        "id": row.id,
        "kind": row.kind,
        "external_id": row.external_id if referee or for_key else None,
        "status": row.status,
        "version": version_of(logs.read_versions(row.versions), actor),
        "created_at": iso(row.created_at),
        "updated_at": iso(row.updated_at if referee else row.created_at),
        "turn": progress.turn,
        **progress.wait(actor).json(),
        "winners": list(progress.winners),
        "sides": [
            {"id": id, "player": outline.players.get(id), "team": outline.teams.get(id)}
            for id in outline.sides
        ],
        **origins(outline, row.ladder),
    }
    labels = {"name": outline.name, "campaign": row.campaign_id, "side": actor.side}
    labels_of_referee = {"meta": outline.meta} if referee or for_key else {}
    return summary | {k: v for k, v in (labels | labels_of_referee).items() if v is not None}
