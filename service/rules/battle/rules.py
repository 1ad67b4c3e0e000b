"""A battle as the shared log sees it."""

from collections.abc import Sequence

from service.json_values import Json, as_json
from service.rules.battle import changes, checks, commands, events, wording
from service.rules.battle.briefing import briefing
from service.rules.battle.commands import BattleCommand
from service.rules.battle.setup import begin
from service.rules.battle.state import CALLED_OFF, Battle, Side, Unit, deployment_zones
from service.rules.chat import plain
from service.rules.dice import Streams
from service.rules.log import FINISHED, REFEREE, Actor, Event, Order, Rules, Timeout
from service.rules.planet.hazards import MOBILE_KINDS, Storm
from service.rules.planet.rolling import Planet, planet_report
from service.rules.planet.table import PlanetTable
from service.rules.planet.weather import conditions, weathers
from service.rules.planet.world import World

_UNIT_FIELDS = [name for name in Unit.__struct_fields__ if name != "meta"]


class BattleRules(Rules[Battle]):
    state_type = Battle

    def __init__(self, planet: Planet, table: PlanetTable) -> None:
        self.world = World(planet, table)

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        started = begin(self.world, setup, dice)
        return [self._recorded(started.battle, started, REFEREE)]

    def decide(
        self, state: Battle, order: Order[BattleCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        happened = commands.decide(self.world, state, order, dice)
        return [self._recorded(state, each, order.actor) for each in happened]

    def _recorded(self, state: Battle, happened: events.BattleEvent, actor: Actor) -> Event:
        return events.recorded(happened, wording.describe(self.world, state, happened), actor)

    def evolve(self, state: Battle | None, event: Event) -> Battle:
        return changes.evolve(state, event)

    def check(self, state: Battle) -> None:
        checks.check(self.world, state)

    def sides(self, state: Battle) -> Sequence[str]:
        return [side.id for side in state.sides]

    def status(self, state: Battle) -> str:
        return FINISHED if state.result else "playing" if state.play.turn else "deploying"

    def winners(self, state: Battle) -> Sequence[str]:
        return state.result.winners if state.result else ()

    def called_off(self, state: Battle) -> bool:
        return bool(state.result and state.result.reason == CALLED_OFF and not state.result.winners)

    def turn(self, state: Battle) -> int:
        return state.play.turn

    def waiting_for(self, state: Battle, actor: Actor = REFEREE) -> Sequence[str]:
        """Only the side whose part of the turn has been started. The rest is done at the table."""
        return () if state.result else state.play.player_turns[-1:]

    def receipt(self, state: Battle, actor: Actor) -> Json:
        return {
            "turn": state.play.turn,
            "conditions": as_json(conditions(self.world, state.play)),
            "text": briefing(self.world, state),
        }

    def view(self, state: Battle, actor: Actor) -> Json:
        play, layout, planet = state.play, state.layout, self.world.planet
        result, storms = state.result, self.world.by_trait(Storm)
        can_undo = commands.may_undo(state, actor)
        return self.receipt(state, actor) | {
            "active_side": play.player_turns[-1] if play.player_turns and not result else None,
            "player_turns": list(play.player_turns),
            "can_undo": can_undo,
            "undoes": wording.last_step(state) if can_undo else None,
            "planet": planet_report(planet) | {"colonized": planet.colonized},
            "setup": {
                "table_size": as_json(layout.table_size),
                "deployment_zones": as_json(deployment_zones(layout.table_size)),
                "terrain": [{"id": piece.id} | as_json(piece) for piece in layout.terrain],
                "coverage_percent": layout.coverage_percent,
                "geysers": as_json(layout.geysers),
            },
            "sides": [
                {"id": s.id, "name": s.name, "faction": s.faction} | _meta(s, s.id, actor)
                for s in state.sides
            ],
            "units": self._units(state, actor),
            "weather": [name for name, _ in weathers(self.world, play)],
            "next_turn": [storms[trait].name for trait in play.storms_due],
            "impacts": [{"x": x, "y": y} for x, y in play.impacts],
            "predators": [
                {"id": predator.id, "side": predator.side, "placed": predator.placed}
                | dict(zip("xy", predator.at or (None, None), strict=True))
                | {"engaged": predator.id in play.engaged}
                for predator in play.predators
            ],
            "result": as_json(result),
        }

    def _units(self, state: Battle, actor: Actor) -> list[Json]:
        play, statuses = state.play, state.statuses()
        moved, stalled, immobilized = set(play.moved), set(play.stalled), set(play.immobilized)
        weather = conditions(self.world, play).move_modifier
        malfunctions: dict[str, list[str]] = {}
        for id, result in play.malfunctions:
            malfunctions.setdefault(id, []).append(result)
        return [
            {name: getattr(unit, name) for name in _UNIT_FIELDS}
            | {
                "eligible": unit.reason is None,
                "reason": unit.reason and plain(unit.reason),
                "status": statuses[unit.id],
                "total_move_modifier": unit.move_modifier + weather * (unit.kind in MOBILE_KINDS),
                "moved": unit.id in moved,
                "stalled": unit.id in stalled,
                "immobilized": unit.id in immobilized,
                "malfunctions": malfunctions.get(unit.id, []),
            }
            | _meta(unit, unit.side, actor)
            for unit in state.units
        ]


def _meta(holder: Side | Unit, side: str, actor: Actor) -> Json:
    shown = actor.role == "referee" or actor.side == side
    return {"meta": holder.meta} if shown and holder.meta is not None else {}
