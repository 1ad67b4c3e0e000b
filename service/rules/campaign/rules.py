"""Campaigns, as the log runs them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from service.errors import Invalid, require_known
from service.json_values import Json
from service.rules.campaign import commands, events
from service.rules.campaign.state import MOST_FACTIONS, MOST_PLANETS, Campaign
from service.rules.chat import clipped, counted, plain
from service.rules.dice import Streams
from service.rules.log import FINISHED, REFEREE, Actor, Event, Order, Rules, Timeout
from service.rules.planet.rolling import Planet, roll_planet
from service.rules.planet.table import PlanetTable


@dataclass(frozen=True)
class CampaignRules(Rules[Campaign]):
    table: PlanetTable
    state_type = Campaign

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        return commands.begin(setup)

    def decide(
        self, state: Campaign, order: Order[commands.CampaignCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        def roll(number: int, type: str | None, name: str | None) -> Planet:
            if type is not None:
                require_known("planet type", type, self.table.types, "/planet_type")
            # The planet's seed is public, so it is drawn from the campaign's, which is secret.
            stream = dice(f"campaign/planet/{number}")
            seed = "".join(f"{stream.die(2**16) - 1:04x}" for _ in range(4))
            planet = roll_planet(self.table, seed, type)
            return replace(planet, name=name or planet.name)

        return commands.decide(state, order, roll)

    def evolve(self, state: Campaign | None, event: Event) -> Campaign:
        return events.evolve(state, event)

    def check(self, state: Campaign) -> None:
        if not 0 < len(state.factions) <= MOST_FACTIONS or len(state.planets) > MOST_PLANETS:
            raise Invalid("it has too many factions or planets.")
        if any(faction.balance < 0 for faction in state.factions.values()):
            raise Invalid("a balance is below zero.")
        if any(held.owner not in (None, *state.factions) for held in state.planets.values()):
            raise Invalid("a planet's owner is not a faction.")

    def sides(self, state: Campaign) -> Sequence[str]:
        return list(state.factions)

    def status(self, state: Campaign) -> str:
        return FINISHED if state.finished else "playing"

    def view(self, state: Campaign, actor: Actor) -> Json:
        factions = []
        lines = [f"{plain(state.name)}, {'over' if state.finished else f'turn {state.turn}'}."]
        for id, faction in state.factions.items():
            income, planets = state.income(id), counted(len(state.held_by(id)), "planet")
            shown = {"id": id, "name": faction.name, "balance": faction.balance, "income": income}
            private = faction.meta is not None and (actor == REFEREE or actor.side == id)
            factions.append(shown | {"meta": faction.meta} if private else shown)
            lines.append(
                f"{plain(faction.name)}: {faction.balance} GU, {income:+} a turn from {planets}."
            )
        return {
            "name": state.name,
            "turn": state.turn,
            "factions": factions,
            "planets": [commands.holding_report(id, held) for id, held in state.planets.items()],
            "text": clipped("\n".join(lines)),
        }

    def receipt(self, state: Campaign, actor: Actor) -> Json:
        return {"balances": {id: faction.balance for id, faction in state.factions.items()}}
