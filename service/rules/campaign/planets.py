"""Finding, changing and winning a campaign's planets."""

from typing import Annotated

from msgspec.structs import replace

from service import limits
from service.errors import Forbidden, NotNow, require_known
from service.json_values import Json
from service.rules.campaign import events
from service.rules.campaign.draft import Draft
from service.rules.campaign.state import MOST_PLANETS, MOST_TONS, Faction, Holding
from service.rules.chat import plain
from service.rules.declarations import About, Id, Label, Name, Typed
from service.rules.planet import rolling

_PlanetId = Annotated[Name, About(example="p1")]


class Explore(Typed, frozen=True):
    """Roll a new planet."""

    faction: Annotated[Id | None, About("Who finds it. Default: the caller's own.")] = None
    planet_type: Annotated[Name | None, About("For the referee. Skips the d100.")] = None
    name: Annotated[Label | None, About("In place of the rolled name.")] = None

    def carry_out(self, draft: Draft) -> None:
        explorer = draft.acting(self.faction) if self.faction or draft.side else None
        if draft.side and self.planet_type:
            raise Forbidden("Only the referee may choose a `planet_type`.")
        draft.charge(draft.campaign.faction_orders.explore, "exploring")
        id, seed = _next(draft, "planet")
        if self.planet_type is not None:
            require_known("planet type", self.planet_type, draft.table.types, "/planet_type")
        planet = rolling.roll_planet(draft.table, seed, self.planet_type)
        planet = replace(planet, name=self.name or planet.name)
        rolled = [*([planet.type_roll] if planet.type_roll else []), *planet.endowment.dice]
        who, faction = (plain(explorer.name), explorer.id) if explorer else ("A survey", None)
        text = f"{who} finds planet {id}: {rolling.planet_text(planet)}"
        shown = report(id, Holding(planet, faction))
        draft.tell(events.PlanetExplored(id, faction, planet, rolled), text, planet=shown)


class Colonize(Typed, frozen=True):
    planet: _PlanetId
    faction: Annotated[Id | None, About("Default: the caller's own.")] = None

    def carry_out(self, draft: Draft) -> None:
        draft.charge(draft.campaign.faction_orders.colonize, "colonizing")
        held, faction = draft.campaign.holding(self.planet), draft.acting(self.faction)
        if held.owner is not None:
            owner = draft.campaign.factions[held.owner]
            detail = f"{owner.name} already holds {held.planet.name}. The referee may transfer it."
            raise NotNow(detail, code="already_colonized")
        draft.campaign.require_not_at_stake(self.planet)
        hand_over(draft, self.planet, faction)


class Transfer(Typed, frozen=True):
    """A held planet changes hands."""

    planet: _PlanetId
    to: Annotated[
        Id | None, About("The faction that wins it. Without one, it is lost and pays no one.")
    ] = None

    def carry_out(self, draft: Draft) -> None:
        campaign, id, to = draft.campaign, self.planet, self.to
        held, winner = campaign.holding(id), campaign.faction(to, "/to") if to else None
        if held.owner is None:
            detail = f"No one holds {held.planet.name}. Colonize it instead."
            raise NotNow(detail, code="not_colonized")
        if winner and winner.id == held.owner:
            detail = f"{winner.name} already holds {held.planet.name}."
            raise NotNow(detail, code="already_colonized")
        campaign.require_not_at_stake(id)
        hand_over(draft, id, winner)


class AddPlanet(Typed, frozen=True):
    planet: Json  # documents, so their schema is written in `formats`
    table: Json | str | None = None

    def carry_out(self, draft: Draft) -> None:
        id, seed = _next(draft, "added")
        planet, table = draft.read_planet(draft.table, self.planet, self.table, seed)
        notes = self.planet.get("description", "")
        text = f"The referee adds planet {id}: {rolling.planet_text(planet)}"
        shown = report(id, Holding(planet, notes=notes))
        draft.tell(events.PlanetAdded(id, planet, notes, table), text, planet=shown)


class EditPlanet(Typed, frozen=True):
    """Change the given fields of a planet, and keep the rest."""

    planet: _PlanetId
    name: Label | None = None
    notes: Annotated[
        str | None, About("Everyone reads them. An empty text clears them.", 0, limits.TEXT_LENGTH)
    ] = None
    stargate: Annotated[bool | None, About("Whether one has been found there.")] = None
    tons_per_turn: Annotated[
        int | None, About("Its yield in GU from now on. Past income stands.", 0, MOST_TONS)
    ] = None

    def carry_out(self, draft: Draft) -> None:
        id, before = self.planet, draft.campaign.holding(self.planet)
        paid = before.planet.endowment.tons_per_turn
        edited = events.PlanetEdited(
            id,
            self.name or before.planet.name,
            before.notes if self.notes is None else self.notes,
            before.stargate if self.stargate is None else self.stargate,
            None if self.tons_per_turn == paid else self.tons_per_turn,
        )
        called, lines = plain(edited.name), []
        if edited.name != before.planet.name:
            lines.append(f"Planet {id}, {plain(before.planet.name)}, is now called {called}.")
        if edited.tons_per_turn is not None:
            draft.campaign.require_at_peace(planet=id)
            lines.append(f"{called} now yields {edited.tons_per_turn} GU a turn, not {paid}.")
        if edited.stargate != before.stargate:
            lines.append(f"There is {'a' if edited.stargate else 'no'} Stargate on {called}.")
        if edited.notes != before.notes:
            lines.append(f"Notes on {called}: {plain(edited.notes) or 'none.'}")
        if lines:
            held = events.evolve(draft.campaign, edited).planets[id]
            draft.tell(edited, "\n".join(lines), planet=report(id, held))


class RemovePlanet(Typed, frozen=True):
    """Take a planet out of the campaign. What it has paid stands, and its id is not used again."""

    planet: _PlanetId

    def carry_out(self, draft: Draft) -> None:
        id, held = self.planet, draft.campaign.holding(self.planet)
        draft.campaign.require_at_peace(planet=id)
        text = f"{plain(held.planet.name)} is removed from the campaign."
        draft.tell(events.PlanetRemoved(id), text, planet=id)


def _next(draft: Draft, purpose: str) -> tuple[str, str]:
    """The next planet's id, and a seed that it can show without revealing the campaign's."""
    number = len(draft.campaign.planets) + 1
    if number > MOST_PLANETS:
        raise NotNow(f"A campaign holds at most {MOST_PLANETS} planets.", code="too_many_planets")
    stream = draft.dice(f"campaign/{purpose}/{number}")
    return f"p{number}", "".join(f"{stream.die(2**16) - 1:04x}" for _ in range(4))


def hand_over(draft: Draft, id: str, winner: Faction | None, *, colonized: bool = True) -> None:
    held, to = draft.campaign.planets[id], winner.id if winner else None
    if held.owner is not None:
        text = f"{plain(draft.campaign.factions[held.owner].name)} loses {plain(held.planet.name)}"
        text += f" to {plain(winner.name)}." if winner else ", which now pays no one."
        moved = events.PlanetTransferred(id, to, colonized)
        draft.tell(moved, text, planet=id, faction=held.owner, to=to)
    elif winner:
        title, tons = rolling.planet_title(held.planet), held.planet.endowment.tons_per_turn
        verb = "takes over" if held.planet.colonized else "colonizes"
        text = f"{plain(winner.name)} {verb} {plain(title)}: {tons} GU a turn."
        draft.tell(events.PlanetColonized(id, winner.id), text, planet=id, faction=to)


def report(id: str, held: Holding) -> Json:
    """`notes` and `stargate` are there only once the referee has set them."""
    status = {"colonized": held.planet.colonized, "owner": held.owner}
    edits = {name: x for name, x in (("notes", held.notes), ("stargate", held.stargate)) if x}
    rolled = rolling.planet_report(held.planet)
    return {"id": id, **rolled, **status, "explored_by": held.explored_by, **edits}
