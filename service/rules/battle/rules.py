"""A battle as the shared log sees it."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict, replace

from service.errors import Invalid, NotNow
from service.json_values import Json, as_json
from service.rules.battle import checks, commands, events, roster, wording
from service.rules.battle.draft import Draft
from service.rules.battle.layout import TableSetter
from service.rules.battle.state import CALLED_OFF, Battle, BattleUnit, Side, deployment_zones
from service.rules.chat import plain
from service.rules.dice import Streams
from service.rules.editions import SECOND
from service.rules.log import (
    FINISHED,
    REFEREE,
    Actor,
    Event,
    Order,
    Rules,
    Standing,
    Timeout,
    with_own_meta,
)
from service.rules.planet.hazards import MOBILE_KINDS, Storm
from service.rules.planet.rolling import Planet, planet_report
from service.rules.planet.strikes import geyser_count
from service.rules.planet.table import PlanetTable, TableSize
from service.rules.planet.world import World


class BattleRules(Rules[Battle]):
    state_type = Battle

    def __init__(self, planet: Planet, table: PlanetTable) -> None:
        self.world = World(planet, table)

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        world, sides = self.world, msgspec.convert(setup["sides"], tuple[Side, ...])
        size = _table_size(world.table.table_size, setup.get("table_size", {}))
        geysers, faces = geyser_count(world, dice)
        layout = TableSetter(world, size, dice("setup/layout")).set(geysers)
        battle = Battle(sides, (), layout, edition=setup["edition"])
        units = [BattleUnit(**unit) for unit in setup["units"]]
        if battle.edition >= SECOND:  # older set-ups are judged with the flags that they recorded
            units = [roster.unsealed(unit) for unit in units]
        battle = replace(battle, units=tuple(roster.enrolled(world, battle, x) for x in units))
        roster.check_roster(world, battle)
        draft = Draft(world, battle, REFEREE, dice)
        draft.tell(events.BattleStarted(battle, dice=faces), wording.opening(world, battle, faces))
        return draft.told

    def decide(
        self, state: Battle, order: Order[commands.BattleCommand | Timeout], dice: Streams
    ) -> Sequence[Event]:
        if state.result:
            raise NotNow("The battle is over.", code="finished")
        if isinstance(order.command, Timeout):  # a file being verified may claim one
            raise Invalid("A battle has no command 'timeout'.", pointer="/type")
        order.command.carry_out(draft := Draft(self.world, state, order.actor, dice))
        return draft.told

    def evolve(self, state: Battle | None, event: Event) -> Battle:
        happened = msgspec.convert(event.facts | {"type": event.type}, events.BattleEvent)
        if state is None and isinstance(happened, events.BattleStarted):
            return happened.battle
        if state is None or isinstance(happened, events.BattleStarted):
            raise ValueError("`battle_started` comes first, and only once")
        return events.evolve(state, happened)

    def check(self, state: Battle) -> None:
        checks.check(self.world, state)

    def standing(self, state: Battle, actor: Actor = REFEREE) -> Standing:
        """It waits only for a side whose part of the turn was started: the rest is at the table."""
        sides, play = tuple(side.id for side in state.sides), state.play
        teams = [[side] for side in sides]
        if result := state.result:
            called_off = result.reason == CALLED_OFF and not result.winners
            return Standing(sides, FINISHED, play.turn, result.winners, called_off, teams)
        status = "playing" if play.turn else "deploying"
        return Standing(sides, status, play.turn, teams=teams, waiting_for=play.player_turns[-1:])

    def receipt(self, state: Battle, actor: Actor) -> Json:
        return {
            "turn": state.play.turn,
            "conditions": as_json(self.world.conditions(state.play)),
            "text": wording.briefing(self.world, state),
        }

    def view(self, state: Battle, actor: Actor) -> Json:
        play, layout, planet = state.play, state.layout, self.world.planet
        result, storms = state.result, self.world.by_trait(Storm)
        can_undo = commands.may_undo(state, actor)
        return self.receipt(state, actor) | {
            "active_side": play.player_turns[-1] if play.player_turns and not result else None,
            "player_turns": list(play.player_turns),
            "can_undo": can_undo,
            "undoes": commands.last_step(state) if can_undo else None,
            "planet": planet_report(planet) | {"colonized": planet.colonized},
            "setup": {
                "table_size": as_json(layout.table_size),
                "deployment_zones": as_json(deployment_zones(layout.table_size)),
                "terrain": [{"id": piece.id} | as_json(piece) for piece in layout.terrain],
                "coverage_percent": layout.coverage_percent,
                "geysers": as_json(layout.geysers),
            },
            "sides": [with_own_meta(asdict(side), side.id, actor) for side in state.sides],
            "units": self._units(state, actor),
            "weather": [name for name, _ in self.world.weathers(play)],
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
        weather = self.world.conditions(play).move_modifier
        malfunctions: dict[str, list[str]] = {}
        for id, result in play.malfunctions:
            malfunctions.setdefault(id, []).append(result)
        return [
            with_own_meta(asdict(unit), unit.side, actor)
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
            for unit in state.units
        ]


def _table_size(usual: TableSize, given: Json) -> TableSize:
    size = replace(usual, **given)
    if "deployment_depth" not in given:
        size = replace(size, deployment_depth=min(size.deployment_depth, size.deepest_zones))
    size.require_open_ground("/table_size/deployment_depth")
    return size
