"""Campaigns, as the log runs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from service import limits
from service.errors import Invalid, require_known, under
from service.json_values import Json, as_json
from service.rules.campaign import commands, events, fights, planets
from service.rules.campaign.state import MOST_FACTIONS, MOST_FIGHTS, MOST_PLANETS, Campaign
from service.rules.chat import clipped, counted, plain
from service.rules.dice import Streams
from service.rules.log import FINISHED, REFEREE, Actor, Event, Order, Rules, Timeout
from service.rules.planet.rolling import Planet, roll_planet
from service.rules.planet.table import PlanetTable

CompletePlanet = Callable[[PlanetTable, Json, str], Planet]
"""Reads a written planet, and rolls what it leaves out from a seed."""


@dataclass(frozen=True)
class _NextPlanet:
    table: PlanetTable
    complete: CompletePlanet
    dice: Streams
    number: int

    def rolled(self, type: str | None, name: str | None) -> Planet:
        if type is not None:
            require_known("planet type", type, self.table.types, "/planet_type")
        planet = roll_planet(self.table, self._seed("planet"), type)
        return replace(planet, name=name or planet.name)

    def written(self, request: Json) -> Planet:
        with under("/planet"):
            planet = self.complete(self.table, request, self._seed("added"))
            for i, trait in enumerate(planet.traits):  # or no battle could be fought on it
                require_known("trait", trait.id, self.table.traits, f"/traits/{i}")
        return planet

    def _seed(self, purpose: str) -> str:
        """The planet's seed is public, so it is drawn from the campaign's, which is secret."""
        stream = self.dice(f"campaign/{purpose}/{self.number}")
        return "".join(f"{stream.die(2**16) - 1:04x}" for _ in range(4))


@dataclass(frozen=True)
class CampaignRules(Rules[Campaign]):
    table: PlanetTable
    complete_planet: CompletePlanet
    state_type = Campaign

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        return commands.begin(setup)

    def decide(
        self, state: Campaign, order: Order[commands.RecordedCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        new = _NextPlanet(self.table, self.complete_planet, dice, len(state.planets) + 1)
        return commands.decide(state, order, new)

    def evolve(self, state: Campaign | None, event: Event) -> Campaign:
        return events.evolve(state, event)

    def conclude(self, before: Campaign, after: Campaign, happened: Sequence[Event]) -> Campaign:
        return events.with_undo_point(before, after, happened)

    def check(self, state: Campaign) -> None:
        _check(state)
        while state.steps:
            step = state.steps[-1]
            if step.event not in commands.TAKEN_BACK or step.amounts.keys() - state.factions:
                raise Invalid("one of its last commands could not be undone.")
            _check(state := state.undone())

    def events_to_come(self, state: Campaign) -> int:
        return fights.events_to_come(state)

    def on_import(self, state: Campaign) -> Sequence[fights.EndFight]:
        """Its fights report to the original, so the copy would wait for them for ever."""
        return fights.calling_off(state)

    def sides(self, state: Campaign) -> Sequence[str]:
        return list(state.factions)

    def status(self, state: Campaign) -> str:
        return FINISHED if state.finished else "playing"

    def view(self, state: Campaign, actor: Actor) -> Json:
        factions = []
        lines = [f"{plain(state.name)}, {'over' if state.finished else f'turn {state.turn}'}."]
        for id, faction in state.factions.items():
            income, held = state.income(id), counted(len(state.held_by(id)), "planet")
            shown = {"id": id, "name": faction.name, "balance": faction.balance, "income": income}
            private = faction.meta is not None and (actor == REFEREE or actor.side == id)
            factions.append(shown | {"meta": faction.meta} if private else shown)
            lines.append(
                f"{plain(faction.name)}: {faction.balance} GU, {income:+} a turn from {held}."
            )
        lines += [fights.summary(state, fight) for fight in state.open_fights()]
        can_undo = actor == REFEREE and bool(state.steps)
        return {
            "name": state.name,
            "turn": state.turn,
            "faction_orders": as_json(state.faction_orders),
            "can_undo": can_undo,
            "undoes": commands.last_step(state) if can_undo else None,
            "factions": factions,
            "planets": [planets.report(id, held) for id, held in state.planets.items()],
            "fights": [fights.report(fight) for fight in state.fights.values()],
            "text": clipped("\n".join(lines)),
        }

    def receipt(self, state: Campaign, actor: Actor) -> Json:
        return {"balances": {id: faction.balance for id, faction in state.factions.items()}}


def _check(state: Campaign) -> None:
    factions, orders = state.factions, state.faction_orders
    if not 0 < len(factions) <= MOST_FACTIONS or len(state.planets) > MOST_PLANETS:
        raise Invalid("it has too many factions or planets.")
    if any(faction.balance < 0 for faction in factions.values()):
        raise Invalid("a balance is below zero.")
    if any(held.owner not in (None, *factions) for held in state.planets.values()):
        raise Invalid("a planet's owner is not a faction.")
    if min(orders.explore or 0, orders.colonize or 0) < 0:
        raise Invalid("an order costs less than nothing.")
    if len(state.fights) > MOST_FIGHTS:
        raise Invalid("it has too many fights.")
    for fight in state.fights.values():
        known = fight.planet in state.planets and factions.keys() >= {*fight.sides, *fight.winners}
        if not known or fight.stakes.gu < 0 or len(fight.sides) > limits.SIDES:
            raise Invalid("a fight's planet, sides or stakes are impossible.")
