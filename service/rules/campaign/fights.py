"""Fights: games and battles with stakes. Only the service gives these commands."""

from dataclasses import replace
from typing import Annotated

from service import limits
from service.errors import Invalid, NotNow, unknown
from service.json_values import Json, as_json
from service.rules.campaign import events, planets
from service.rules.campaign.draft import Draft
from service.rules.campaign.state import MOST_FIGHTS, Campaign, Fight, FightEnding, Stakes
from service.rules.chat import listed, plain
from service.rules.declarations import About, Id, Name, Typed

_Sides = Annotated[tuple[Id, ...], About(most=limits.SIDES)]
_ENDINGS = {"finished": "is over", "deleted": "was deleted", "called_off": "is called off"}


class StartFight(Typed, frozen=True):
    kind: Name
    id: Id
    planet: Name
    sides: _Sides
    stakes: Stakes

    def carry_out(self, draft: Draft) -> None:
        campaign = draft.campaign
        fight = Fight(self.kind, self.id, self.planet, self.sides, self.stakes)
        for side in fight.sides:
            if side not in campaign.factions:
                why = unknown("faction", side, campaign.factions)
                detail = f"Each side of a fight is a faction. {why}"
                raise Invalid(detail, code="unknown_name", pointer="/sides")
        if len(campaign.fights) >= MOST_FIGHTS:
            detail = f"A campaign holds at most {MOST_FIGHTS:,} fights."
            raise NotNow(detail, code="too_many_fights")
        if fight.stakes.planet:
            campaign.require_not_at_stake(fight.planet)
        draft.tell(events.FightStarted(fight), summary(campaign, fight), fight=report(fight))
        _pay(draft, fight, [events.Staked(side, -fight.stakes.gu) for side in fight.sides])


class EndFight(Typed, frozen=True):
    id: Id
    status: FightEnding
    winners: _Sides = ()

    def carry_out(self, draft: Draft) -> None:
        """Settle the stakes. A fight that was already settled or called off gives no events."""
        campaign = draft.campaign
        fight, winners = campaign.fights.get(self.id), tuple(dict.fromkeys(self.winners))
        if fight is None or not fight.is_open:
            return
        text = f"The {plain(_title(campaign, fight))} {_ENDINGS[self.status]}."
        if self.status == "finished":
            text += f" Won by {_names(campaign, winners)}." if winners else " It is a draw."
        ended = replace(fight, status=self.status, winners=winners)
        draft.tell(events.FightEnded(fight.id, self.status, winners), text, fight=report(ended))
        if len(winners) == 1:
            winner = campaign.factions[winners[0]]
            _pay(draft, fight, [events.Won(winner.id, fight.pot)])
            if fight.stakes.planet and campaign.planets[fight.planet].owner != winner.id:
                planets.hand_over(draft, fight.planet, winner)
        else:
            _pay(draft, fight, [events.Refunded(side, fight.stakes.gu) for side in fight.sides])


FightCommand = StartFight | EndFight


def summary(campaign: Campaign, fight: Fight) -> str:
    prizes = ["the planet"] * fight.stakes.planet + [f"a pot of {fight.pot} GU"] * (fight.pot > 0)
    what = f"A {plain(_title(campaign, fight))} is under way for {_names(campaign, fight.sides)}."
    return f"{what} At stake: {listed(prizes) or 'nothing'}."


def report(fight: Fight) -> Json:
    return {**as_json(fight), "pot": fight.pot}


def _pay(draft: Draft, fight: Fight, entries: list[events.LedgerEntry]) -> None:
    for entry in entries if fight.stakes.gu else ():
        draft.enter(entry, _title(draft.campaign, fight), fight=fight.id)


def _title(campaign: Campaign, fight: Fight) -> str:
    return f"{fight.kind} on {campaign.holding(fight.planet).planet.name}"


def _names(campaign: Campaign, sides: tuple[str, ...]) -> str:
    return listed([plain(campaign.factions[side].name) for side in sides])
