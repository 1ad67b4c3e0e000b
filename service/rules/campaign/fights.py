"""Fights: games and battles with stakes. Here, a fight's sides are factions."""

from typing import Annotated

from msgspec.structs import replace

from service import limits
from service.errors import Invalid, NotNow, require_known, unknown
from service.json_values import Json, as_json
from service.rules.campaign import events, planets
from service.rules.campaign.draft import Draft
from service.rules.campaign.events import Entry
from service.rules.campaign.state import MOST_FIGHTS, Campaign, Fight, FightEnding, Stakes
from service.rules.chat import listed, plain
from service.rules.declarations import About, Id, Name, Typed
from service.rules.editions import SECOND

_Sides = Annotated[tuple[Id, ...], About(most=limits.SIDES)]
_FightId = Annotated[Id, About("The id of its game or battle.")]
_ENDINGS = {"finished": "is over", "deleted": "was deleted", "called_off": "is called off"}


class StartFight(Typed, frozen=True):
    kind: Name
    id: Id
    planet: Name
    sides: _Sides
    stakes: Stakes
    teams: Annotated[tuple[_Sides, ...], About(most=limits.SIDES)] = ()

    def carry_out(self, draft: Draft) -> None:
        campaign = draft.campaign
        fight = Fight(self.kind, self.id, self.planet, self.sides, self.stakes, teams=self.teams)
        self._check_sides(campaign)
        if len(campaign.fights) >= MOST_FIGHTS:
            detail = f"A campaign holds at most {MOST_FIGHTS:,} fights."
            raise NotNow(detail, code="too_many_fights")
        held = campaign.holding(fight.planet)
        if fight.stakes.planet:
            campaign.require_not_at_stake(fight.planet)
            if held.owner and held.owner not in fight.sides and campaign.edition >= SECOND:
                owner = campaign.factions[held.owner].name
                detail = f"{held.planet.name} can be staked only if {owner}, who holds it, fights."
                raise NotNow(detail, code="owner_not_in_fight")
        shown = report(campaign, fight)
        draft.tell(events.FightStarted(fight), summary(campaign, fight), fight=shown)
        _enter(draft, fight, [Entry("staked", side, -fight.stakes.gu) for side in fight.sides])

    def _check_sides(self, campaign: Campaign) -> None:
        for side in self.sides:
            if side not in campaign.factions:
                why = unknown("faction", side, campaign.factions)
                detail = f"Each side of a fight needs a faction: give its `faction_id`. {why}"
                raise Invalid(detail, code="unknown_name", pointer="/sides")
            faction = campaign.faction(side)
            if self.sides.count(side) > 1:
                detail = f"{faction.name} cannot play two sides."
                raise Invalid(detail, code="listed_twice", pointer="/sides")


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
        fight = replace(fight, status=self.status, winners=winners)
        text = f"The {plain(campaign.title(fight))} {_ENDINGS[self.status]}."
        if self.status == "finished":
            text += f" {_result(campaign, winners)}"
        ended = events.FightEnded(fight.id, self.status, winners)
        draft.tell(ended, text, fight=report(campaign, fight))
        _enter(draft, fight, _payout(fight))
        taker = next(iter(fight.takers), None)
        if taker and fight.stakes.planet and campaign.planets[fight.planet].owner != taker:
            planets.hand_over(draft, fight.planet, campaign.factions[taker])


FightCommand = StartFight | EndFight
"""Only the service gives these."""


class CallOff(Typed, frozen=True):
    """Stop a fight that is under way. Its game ends with no winner, and the stakes go back."""

    fight: _FightId

    def carry_out(self, draft: Draft) -> None:
        fight = draft.campaign.fight(self.fight)
        if not fight.is_open:
            instead = " Its result can be corrected." * (fight.status == "finished")
            detail = f"That {draft.campaign.title(fight)} has already ended.{instead}"
            raise NotNow(detail, code="fight_over")
        EndFight(fight.id, "called_off").carry_out(draft)


class CorrectFight(Typed, frozen=True):
    """Change who won a finished fight. Its payout is reversed, and made again."""

    fight: _FightId
    winners: Annotated[tuple[Id, ...], About("Factions. Empty for a draw.", most=limits.SIDES)]

    def carry_out(self, draft: Draft) -> None:
        campaign, wrong = draft.campaign, draft.campaign.fight(self.fight)
        self._check(campaign, wrong)
        if set(self.winners) == set(wrong.winners):
            return
        winners = tuple(side for side in wrong.sides if side in self.winners)
        right = replace(wrong, winners=winners, corrected=True)
        text = f"The result of the {plain(campaign.title(right))} is corrected."
        text += f" {_result(campaign, winners)}"
        held, claim = campaign.planets[right.planet], campaign.claims.get(right.id)
        heir, colonized = held.owner, True
        if claim and claim.handovers == held.handovers:
            heir = next(iter(right.takers), claim.owner)
            colonized = claim.colonized or bool(heir)
            heir = None if heir and campaign.factions[heir].retired else heir
        elif claim and not held.removed:
            text += " The planet has changed hands since, so it stays where it is."
        if moves := heir != held.owner:
            campaign.require_not_at_stake(right.planet)
        corrected = events.FightCorrected(right.id, winners, moves)
        draft.tell(corrected, text, fight=report(campaign, right))
        _enter(draft, right, [Entry("reversed", x.faction, -x.amount) for x in _payout(wrong)])
        _enter(draft, right, _payout(right))
        if moves:
            owner = campaign.factions[heir] if heir else None
            planets.hand_over(draft, right.planet, owner, colonized=colonized)

    def _check(self, campaign: Campaign, fight: Fight) -> None:
        title = campaign.title(fight)
        if fight.status != "finished":
            why = "is still under way" if fight.is_open else _ENDINGS[fight.status]
            raise NotNow(f"That {title} {why}, so it has no result to correct.", code="no_result")
        for i, id in enumerate(self.winners):
            require_known("faction", id, campaign.factions, f"/winners/{i}")
            if id not in fight.sides:
                detail = f"{campaign.factions[id].name} was not in that {title}."
                raise Invalid(detail, code="unknown_name", pointer=f"/winners/{i}")


def summary(campaign: Campaign, fight: Fight) -> str:
    prizes = ["the planet"] * fight.stakes.planet + [f"a pot of {fight.pot} GU"] * (fight.pot > 0)
    what = f"A {plain(campaign.title(fight))} is under way for {_names(campaign, fight.sides)}."
    return f"{what} At stake: {listed(prizes) or 'nothing'}."


def report(campaign: Campaign, fight: Fight) -> Json:
    name = campaign.planets[fight.planet].planet.name
    return {**as_json(fight), "pot": fight.pot, "planet_name": name}


def _payout(fight: Fight) -> list[Entry]:
    """The takers split the pot, and the first has the remainder. With none, the stakes go back."""
    if not fight.takers:
        return [Entry("refunded", side, fight.stakes.gu) for side in fight.sides]
    first, *allies = fight.takers
    share, remainder = divmod(fight.stakes.gu * len(fight.sides), len(fight.takers))
    return [Entry("won", first, share + remainder), *(Entry("won", ally, share) for ally in allies)]


def _enter(draft: Draft, fight: Fight, entries: list[Entry]) -> None:
    for entry in entries if fight.stakes.gu else ():
        draft.enter(entry, draft.campaign.title(fight), fight=fight.id)


def _result(campaign: Campaign, winners: tuple[str, ...]) -> str:
    return f"Won by {_names(campaign, winners)}." if winners else "It is a draw."


def _names(campaign: Campaign, sides: tuple[str, ...]) -> str:
    return listed([plain(campaign.factions[side].name) for side in sides])
