"""The start of a game turn: every roll that the planet calls for."""

from collections.abc import Sequence
from typing import Final, assert_never

from service.errors import require_known
from service.rules.battle import events, predators
from service.rules.battle.events import BattleEvent, HazardEvent
from service.rules.battle.state import Battle, Point
from service.rules.dice import Streams, result_for
from service.rules.planet import hazards
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import Strike, TurnRolls, eruption
from service.rules.planet.world import World


def start_turn(
    world: World, battle: Battle, moved: Sequence[str], streams: Streams
) -> list[BattleEvent]:
    known = {unit.id for unit in battle.units}
    for i, unit in enumerate(moved):
        require_known("unit", unit, known, f"/moved/{i}")
    turn = _Turn(world, battle, {*moved, *battle.play.moved})
    rolls = TurnRolls(battle.play.turn + 1, streams)
    struck = [turn.event(strike) for strike in rolls.strikes(world, battle.play, turn)]
    faces = [each.roll for each in rolls.made]
    return [events.TurnStarted(battle.play.turn + 1, rolls.made, dice=faces), *struck]


class _Turn:
    def __init__(self, world: World, battle: Battle, moved: set[str]) -> None:
        self.world, self.battle, self.play = world, battle, battle.play
        self.vehicles = {u.id: u for u in battle.active_units() if u.kind == "vehicle"}
        self.moved = moved.difference(self.play.stalled, self.play.immobilized)
        self.predators_seen = self.play.predators_seen

    def exposed_to_radiation(self) -> list[str]:
        return [id for id, vehicle in self.vehicles.items() if not vehicle.organic]

    def standing_still(self) -> list[str]:
        return [id for id in self.vehicles if id not in self.moved]

    def event(self, strike: Strike) -> HazardEvent:
        trait, hazard, dice, unit = strike
        match hazard:
            case hazards.Tectonics():
                attack, geysers = eruption(hazard, dice, self.battle.layout.geysers) or (None, [])
                result: Final = "eruption" if attack else "tremors"
                return events.SeismicEvent(trait, result, geysers, attack, dice=dice.used)
            case hazards.Meteors():
                size, count = self.battle.layout.table_size, sum(dice.roll(hazard.meteor_dice))
                spots = [
                    Point(dice.die(size.width - 1), dice.die(size.depth - 1)) for _ in range(count)
                ]
                return events.MeteorShower(trait, spots, hazard.attack, dice=dice.used)
            case hazards.Rain():
                change = events.RainStopped if trait in self.play.raining else events.RainStarted
                return change(trait, dice=dice.used)
            case hazards.Storm():
                storm = events.StormWarning if dice.used else events.StormArrived
                return storm(trait, hazard.name, dice=dice.used)
            case hazards.Radiation():
                return self._malfunction(strike, hazard)
            case hazards.Cold():
                return events.VehicleStalled(trait, unit, dice=dice.used)
            case hazards.Predators():
                self.predators_seen += 1
                id = f"predator-{self.predators_seen}"
                return predators.appearance(self.world, self.battle, id, trait, dice)
        assert_never(hazard)

    def _malfunction(self, strike: Strike, hazard: hazards.Radiation) -> HazardEvent:
        unit, dice = self.vehicles[strike.unit], strike.dice
        terms = [Modifier("glancing hit", hazard.damage_modifier)]
        terms += [Modifier("open-topped", hazard.open_topped_modifier)] * unit.open_topped
        score = sum(dice.roll(hazard.damage_dice)) + sum(term.value for term in terms)
        damage = result_for(score, hazard.results)
        if damage.destroys:
            del self.vehicles[unit.id]
        return events.Malfunction(
            strike.trait,
            unit.id,
            modifiers=[term for term in terms if term.value],
            score=score,
            result=damage.result,
            immobilized=damage.immobilizes,
            wrecked=damage.destroys,
            dice=dice.used,
        )
