"""A campaign's commands, and what each does. Docstrings go into OpenAPI."""

from typing import Annotated

from service.errors import NotNow
from service.rules.campaign import events, factions, fights, planets
from service.rules.campaign.draft import Draft
from service.rules.campaign.events import Entry
from service.rules.campaign.state import MOST_GU, MOST_UNDO, Campaign
from service.rules.chat import clipped, counted, plain
from service.rules.declarations import About, Id, Label, Typed

_Amount = Annotated[int, About(least=1, most=MOST_GU)]
TAKEN_BACK = {
    "planet_explored": "the finding of {planet}",
    "planet_added": "the adding of {planet}",
    "planet_edited": "the change to {planet}",
    "planet_colonized": "the colonizing of {planet}",
    "planet_transferred": "the transfer of {planet}",
    "planet_removed": "the removal of {planet}",
    "faction_added": "the arrival of {faction}",
    "faction_edited": "the renaming of {faction}",
    "faction_retired": "the retirement of {faction}",
    "spent": "the spending by {faction}",
    "granted": "the grant to {faction}",
    "turn_ended": "the end of turn {turn}",
}


class Spend(Typed, frozen=True, kw_only=True):
    faction: Annotated[Id | None, About("Default: the caller's own.")] = None
    amount: _Amount
    reason: Label | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.enter(Entry("spent", draft.acting(self.faction).id, -self.amount), self.reason)


class Grant(Typed, frozen=True):
    """The referee adds GU, such as a prize."""

    faction: Id
    amount: _Amount
    reason: Label | None = None

    def carry_out(self, draft: Draft) -> None:
        if draft.campaign.faction(self.faction).balance + self.amount > MOST_GU:
            raise NotNow(f"A grant cannot take a balance past {MOST_GU:,} GU.", code="too_much_gu")
        draft.enter(Entry("granted", self.faction, self.amount), self.reason)


class EndTurn(Typed, frozen=True):
    def carry_out(self, draft: Draft) -> None:
        campaign = draft.campaign
        for id in campaign.factions:
            if held := campaign.held_by(id):
                terms = [{"reason": p.name, "value": p.endowment.tons_per_turn} for p in held]
                why = clipped(", ".join(f"{p.endowment.tons_per_turn} from {p.name}" for p in held))
                draft.enter(Entry("income", id, campaign.income(id)), why, terms=terms)
        draft.tell(events.TurnEnded(), f"Campaign turn {campaign.turn} ends.", turn=campaign.turn)


class Undo(Typed, frozen=True):
    """Take back the last command, unless a fight has started, ended or been corrected since."""

    def carry_out(self, draft: Draft) -> None:
        """The ledger is never rewritten: it gains the opposite entries."""
        if not draft.campaign.steps:
            raise NotNow(
                f"There is nothing to take back. An undo goes back at most {MOST_UNDO} commands,"
                " and never past the start, end or correction of a fight.",
                code="nothing_to_undo",
            )
        step = draft.campaign.steps[-1]
        for id, amount in step.amounts.items():
            draft.enter(Entry("reversed", id, -amount), "an undo", turn=step.turn)
        draft.tell(events.Undone(), f"Taken back: {last_step(draft.campaign)}.", undone=step.event)


class EndCampaign(Typed, frozen=True):
    """End it for good. Fights that are under way are called off."""

    def carry_out(self, draft: Draft) -> None:
        for fight in draft.campaign.open_fights():
            fights.EndFight(fight.id, "called_off").carry_out(draft)
        lines = ["The campaign is over."]
        for faction in draft.campaign.factions.values():
            if not faction.retired:
                held = counted(len(draft.campaign.held_by(faction.id)), "planet")
                lines.append(f"{plain(faction.name)}: {held}, {faction.balance} GU.")
        draft.tell(events.CampaignEnded(), "\n".join(lines))


FactionCommand = planets.Explore | planets.Colonize | Spend
_OfPlanet = planets.Transfer | planets.AddPlanet | planets.EditPlanet | planets.RemovePlanet
_OfFaction = factions.AddFaction | factions.EditFaction | factions.RetireFaction | Grant
_OfFight = fights.CallOff | fights.CorrectFight
CampaignCommand = FactionCommand | _OfPlanet | _OfFaction | _OfFight | EndTurn | Undo | EndCampaign
RecordedCommand = CampaignCommand | fights.FightCommand


def last_step(campaign: Campaign) -> str:
    """What an undo would take back."""
    step = campaign.steps[-1]
    held, faction = campaign.planets.get(step.subject), campaign.factions.get(step.subject)
    names = {"planet": held and held.planet.name, "faction": faction and faction.name}
    return plain(TAKEN_BACK[step.event].format(**names, turn=step.turn))
