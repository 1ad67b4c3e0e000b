"""Campaigns, as the log runs them."""

from collections.abc import Sequence
from dataclasses import dataclass

from service import limits
from service.errors import Invalid
from service.json_values import Json, as_json
from service.rules.campaign import commands, events, fights, planets
from service.rules.campaign.state import MOST_FACTIONS, MOST_FIGHTS, MOST_PLANETS, Campaign
from service.rules.chat import clipped, counted, plain
from service.rules.dice import Streams
from service.rules.log import FINISHED, REFEREE, Actor, Event, Order, Rules, Timeout
from service.rules.planet.table import PlanetTable


@dataclass(frozen=True)
class CampaignRules(Rules[Campaign]):
    table: PlanetTable
    read_planet: planets.ReadPlanet
    state_type = Campaign

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        return commands.begin(setup)

    def decide(
        self, state: Campaign, order: Order[commands.RecordedCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        new = planets.NextPlanet(self.table, self.read_planet, dice, len(state.planets) + 1)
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
        """Call off the open fights: their results go to the original campaign, never to a copy."""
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
    if any(held.table not in (None, *range(len(state.tables))) for held in state.planets.values()):
        raise Invalid("a planet's table is missing.")
    if min(orders.explore or 0, orders.colonize or 0) < 0:
        raise Invalid("an order costs less than nothing.")
    if len(state.fights) > MOST_FIGHTS:
        raise Invalid("it has too many fights.")
    for fight in state.fights.values():
        known = fight.planet in state.planets and factions.keys() >= {*fight.sides, *fight.winners}
        if not known or fight.stakes.gu < 0 or len(fight.sides) > limits.SIDES:
            raise Invalid("a fight's planet, sides or stakes are impossible.")
