"""Adding, renaming and retiring a campaign's factions."""

from typing import Annotated

from msgspec import Struct

from service.errors import Invalid, NotNow, quoted, require_known
from service.rules.campaign import events
from service.rules.campaign.draft import Draft
from service.rules.campaign.events import Entry
from service.rules.campaign.planets import hand_over
from service.rules.campaign.state import MOST_FACTIONS, MOST_GU, Faction
from service.rules.chat import plain
from service.rules.declarations import About, Id, Label, Meta, Typed
from service.rules.editions import SECOND


class LateFaction(Struct, frozen=True):
    id: Annotated[Id, About(example="green")]
    name: Label | None = None
    player: Annotated[Id | None, About("The player who leads it.")] = None
    meta: Meta | None = None
    balance: Annotated[int, About("The GU that it starts with.", 0, MOST_GU)] = 0


class AddFaction(Typed, frozen=True):
    """Add a faction. The answer has its token."""

    faction: LateFaction

    def carry_out(self, draft: Draft) -> None:
        given, campaign = self.faction, draft.campaign
        id, name = given.id, given.name or given.id
        if id in campaign.factions:
            detail = f"The campaign already has a faction {quoted(id)}."
            raise Invalid(detail, code="listed_twice", pointer="/faction/id")
        if campaign.edition >= SECOND:
            Faction(id, name).require_own_name(campaign.factions.values(), "/faction/name")
        if len(campaign.factions) >= MOST_FACTIONS:
            detail = f"A campaign has at most {MOST_FACTIONS} factions, retired ones included."
            raise NotNow(detail, code="too_many_factions")
        text = f"{plain(name)} joins the campaign."
        draft.tell(events.FactionAdded(id, name, given.meta), text, faction=id, name=name)
        if given.balance:
            draft.enter(Entry("granted", id, given.balance), "starting funds")


class EditFaction(Typed, frozen=True):
    """Rename a faction. Its id and its token stay."""

    faction: Id
    name: Label

    def carry_out(self, draft: Draft) -> None:
        id, name, factions = self.faction, self.name, draft.campaign.factions
        require_known("faction", id, factions, "/faction")
        if name != (before := factions[id].name):
            draft.campaign.require_at_peace(faction=id)
            Faction(id, name).require_own_name(factions.values(), "/name")
            text = f"{plain(before)} is now called {plain(name)}."
            draft.tell(events.FactionEdited(id, name), text, faction=id, name=name)


class RetireFaction(Typed, frozen=True):
    """Take a faction out of play. It loses its planets, and its ledger stays."""

    faction: Id

    def carry_out(self, draft: Draft) -> None:
        faction = draft.campaign.faction(self.faction)
        draft.campaign.require_at_peace(faction=faction.id)
        text = f"{plain(faction.name)} retires from the campaign."
        draft.tell(events.FactionRetired(faction.id), text, faction=faction.id)
        for id, held in draft.campaign.planets.items():
            if held.owner == faction.id:
                hand_over(draft, id, None)
