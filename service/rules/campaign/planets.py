"""What happens to a campaign's planets, as events."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from service.errors import NotNow, require_known
from service.json_values import Json
from service.rules.campaign import events
from service.rules.campaign.events import recorded
from service.rules.campaign.state import MOST_PLANETS, Campaign, Faction, Holding
from service.rules.chat import plain
from service.rules.dice import Streams
from service.rules.log import Event
from service.rules.planet.rolling import (
    Planet,
    planet_report,
    planet_text,
    planet_title,
    roll_planet,
)
from service.rules.planet.table import PlanetTable

ReadPlanet = Callable[[PlanetTable, Json, Json | str | None, str], tuple[Planet, str | None]]
"""Takes the campaign's table, a written planet, its own table and a seed for what it leaves out."""


@dataclass(frozen=True)
class NextPlanet:
    """Makes the campaign's next planet. What is not given is rolled."""

    table: PlanetTable
    read: ReadPlanet
    dice: Streams
    number: int

    def rolled(self, type: str | None, name: str | None) -> Planet:
        if type is not None:
            require_known("planet type", type, self.table.types, "/planet_type")
        planet = roll_planet(self.table, self._seed("planet"), type)
        return replace(planet, name=name or planet.name)

    def written(self, request: Json, table: Json | str | None) -> tuple[Planet, str | None]:
        """The planet, and the text of its table if that is not the campaign's."""
        return self.read(self.table, request, table, self._seed("added"))

    def _seed(self, purpose: str) -> str:
        """A seed that the planet can show without revealing the campaign's secret one."""
        stream = self.dice(f"campaign/{purpose}/{self.number}")
        return "".join(f"{stream.die(2**16) - 1:04x}" for _ in range(4))


def next_id(campaign: Campaign) -> str:
    if len(campaign.planets) >= MOST_PLANETS:
        raise NotNow(f"A campaign holds at most {MOST_PLANETS} planets.", code="too_many_planets")
    return f"p{len(campaign.planets) + 1}"


def explored(id: str, planet: Planet, explorer: Faction | None) -> Event:
    dice = [*([planet.type_roll] if planet.type_roll else []), *planet.endowment.dice]
    who, faction = (plain(explorer.name), explorer.id) if explorer else ("A survey", None)
    return recorded(
        events.PlanetExplored(id, faction, planet, dice),
        f"{who} finds planet {id}: {planet_text(planet)}",
        planet=report(id, Holding(planet, faction)),
    )


def added(id: str, planet: Planet, notes: str, table: str | None) -> Event:
    return recorded(
        events.PlanetAdded(id, planet, notes, table),
        f"The referee adds planet {id}: {planet_text(planet)}",
        planet=report(id, Holding(planet, notes=notes)),
    )


def edited(
    id: str, before: Holding, name: str | None, notes: str | None, stargate: bool | None
) -> list[Event]:
    held = replace(
        before,
        planet=replace(before.planet, name=name or before.planet.name),
        notes=before.notes if notes is None else notes,
        stargate=before.stargate if stargate is None else stargate,
    )
    called, lines = plain(held.planet.name), []
    if held.planet != before.planet:
        lines.append(f"Planet {id}, {plain(before.planet.name)}, is now called {called}.")
    if held.stargate != before.stargate:
        lines.append(f"There is {'a' if held.stargate else 'no'} Stargate on {called}.")
    if held.notes != before.notes:
        lines.append(f"Notes on {called}: {plain(held.notes) or 'none.'}")
    edit = events.PlanetEdited(id, held.planet.name, held.notes, held.stargate)
    return [recorded(edit, "\n".join(lines), planet=report(id, held))] if lines else []


def colonized(id: str, held: Holding, faction: Faction) -> Event:
    tons = held.planet.endowment.tons_per_turn
    verb = "takes over" if held.planet.colonized else "colonizes"
    text = f"{plain(faction.name)} {verb} {plain(planet_title(held.planet))}: {tons} GU a turn."
    return recorded(events.PlanetColonized(id, faction.id), text, planet=id, faction=faction.id)


def transferred(id: str, held: Holding, loser: Faction, winner: Faction | None) -> Event:
    to = winner.id if winner else None
    text = f"{plain(loser.name)} loses {plain(held.planet.name)}"
    text += f" to {plain(winner.name)}." if winner else ", which now pays no one."
    return recorded(events.PlanetTransferred(id, to), text, planet=id, faction=loser.id, to=to)


def report(id: str, held: Holding) -> Json:
    """`notes` and `stargate` are there only once the referee has set them."""
    status = {"colonized": held.planet.colonized, "owner": held.owner}
    edits = {name: x for name, x in (("notes", held.notes), ("stargate", held.stargate)) if x}
    return {
        "id": id,
        **planet_report(held.planet),
        **status,
        "explored_by": held.explored_by,
        **edits,
    }
