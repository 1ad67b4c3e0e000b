"""Fights: games and battles with stakes. Only the service gives these commands."""

from dataclasses import replace
from typing import Annotated

from service import limits
from service.errors import Invalid, NotNow, unknown
from service.json_values import Json, as_json
from service.rules.campaign import events, ledger, planets
from service.rules.campaign.events import recorded
from service.rules.campaign.state import MOST_FIGHTS, Campaign, Fight, FightEnding, Stakes
from service.rules.chat import listed, plain
from service.rules.declarations import About, Id, Name, Typed
from service.rules.log import Event

_Sides = Annotated[tuple[Id, ...], About(most=limits.SIDES)]
_ENDINGS = {"finished": "is over", "deleted": "was deleted", "called_off": "is called off"}


class StartFight(Typed, frozen=True):
    kind: Name
    id: Id
    planet: Name
    sides: _Sides
    stakes: Stakes


class EndFight(Typed, frozen=True):
    id: Id
    status: FightEnding
    winners: _Sides = ()


FightCommand = StartFight | EndFight


def start(campaign: Campaign, command: StartFight) -> list[Event]:
    fight = Fight(command.kind, command.id, command.planet, command.sides, command.stakes)
    for side in fight.sides:
        if side not in campaign.factions:
            detail = (
                f"Each side of a fight is a faction. {unknown('faction', side, campaign.factions)}"
            )
            raise Invalid(detail, code="unknown_name", pointer="/sides")
    if len(campaign.fights) >= MOST_FIGHTS:
        raise NotNow(f"A campaign holds at most {MOST_FIGHTS:,} fights.", code="too_many_fights")
    if fight.stakes.planet:
        campaign.require_not_at_stake(fight.planet)
    return [
        recorded(events.FightStarted(fight), summary(campaign, fight), fight=report(fight)),
        *_paid(campaign, fight, events.Staked, fight.sides, -fight.stakes.gu),
    ]


def end(campaign: Campaign, command: EndFight) -> list[Event]:
    """Settle the stakes. A fight that was already settled or called off gives no events."""
    fight, winners = campaign.fights.get(command.id), tuple(dict.fromkeys(command.winners))
    if fight is None or not fight.is_open:
        return []
    text = f"The {plain(_title(campaign, fight))} {_ENDINGS[command.status]}."
    if command.status == "finished":
        text += f" Won by {_names(campaign, winners)}." if winners else " It is a draw."
    ended = replace(fight, status=command.status, winners=winners)
    told = [
        recorded(events.FightEnded(fight.id, command.status, winners), text, fight=report(ended))
    ]
    if len(winners) != 1:
        return told + _paid(campaign, fight, events.Refunded, fight.sides, fight.stakes.gu)
    told += _paid(campaign, fight, events.Won, winners, fight.pot)
    held, winner = campaign.planets[fight.planet], campaign.factions[winners[0]]
    if not fight.stakes.planet or held.owner == winner.id:
        return told
    if held.owner is None:
        return [*told, planets.colonized(fight.planet, held, winner)]
    return [*told, planets.transferred(fight.planet, held, campaign.factions[held.owner], winner)]


def calling_off(campaign: Campaign) -> list[EndFight]:
    return [EndFight(fight.id, "called_off") for fight in campaign.open_fights()]


def events_to_come(campaign: Campaign) -> int:
    """The most events needed to settle the open fights: an end, a payment a side and a planet."""
    return sum(len(fight.sides) + 2 for fight in campaign.open_fights())


def summary(campaign: Campaign, fight: Fight) -> str:
    prizes = ["the planet"] * fight.stakes.planet + [f"a pot of {fight.pot} GU"] * (fight.pot > 0)
    what = f"A {plain(_title(campaign, fight))} is under way for {_names(campaign, fight.sides)}."
    return f"{what} At stake: {listed(prizes) or 'nothing'}."


def report(fight: Fight) -> Json:
    shown: Json = as_json(fight)
    return shown | {"pot": fight.pot}


def _paid(
    campaign: Campaign,
    fight: Fight,
    kind: type[events.LedgerEntry],
    sides: tuple[str, ...],
    gu: int,
) -> list[Event]:
    why, factions = _title(campaign, fight), [campaign.factions[side] for side in sides if gu]
    return [ledger.entry(kind, campaign.turn, each, gu, why, fight=fight.id) for each in factions]


def _title(campaign: Campaign, fight: Fight) -> str:
    return f"{fight.kind} on {campaign.holding(fight.planet).planet.name}"


def _names(campaign: Campaign, sides: tuple[str, ...]) -> str:
    return listed([plain(campaign.factions[side].name) for side in sides])
