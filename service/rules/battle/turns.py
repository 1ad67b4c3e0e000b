"""The start of a game turn: every roll that the planet calls for."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from service.errors import require_known
from service.rules.battle import events, predators
from service.rules.battle.events import BattleEvent, HazardEvent, StrikeAttack
from service.rules.battle.state import Battle, Point
from service.rules.dice import Streams, result_for
from service.rules.planet import hazards
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import TurnRolls
from service.rules.planet.world import World


def start_turn(
    world: World, battle: Battle, moved: Sequence[str], streams: Streams
) -> list[BattleEvent]:
    known = {unit.id for unit in battle.units}
    for i, unit in enumerate(moved):
        require_known("unit", unit, known, f"/moved/{i}")
    turn = _Turn(world, battle, set(moved), streams)
    struck = [e for trait, hazard in world.all_hazards for e in turn.roll(trait.id, hazard)]
    rolls = turn.rolls.made
    return [events.TurnStarted(turn.number, rolls, dice=[each.roll for each in rolls]), *struck]


class _Turn:
    def __init__(self, world: World, battle: Battle, moved: set[str], streams: Streams) -> None:
        self.world, self.battle, self.play = world, battle, battle.play
        self.number = battle.play.turn + 1
        self.rolls = TurnRolls(self.number, streams)
        self.vehicles = [unit for unit in battle.active_units() if unit.kind == "vehicle"]
        self.moved = moved.difference(self.play.stalled, self.play.immobilized)
        self.predators_seen = self.play.predators_seen

    def roll(self, trait: str, hazard: hazards.Hazard) -> Iterator[HazardEvent]:
        match hazard:
            case hazards.Tectonics():
                yield from self._tectonics(trait, hazard)
            case hazards.Meteors():
                yield from self._meteors(trait, hazard)
            case hazards.Rain():
                yield from self._rain(trait, hazard)
            case hazards.Storm():
                yield from self._storm(trait, hazard)
            case hazards.Radiation():
                yield from self._radiation(trait, hazard)
            case hazards.Cold():
                yield from self._cold(trait, hazard)
            case hazards.Predators():
                yield from self._predators(trait, hazard)
            case hazards.Exposure() | hazards.Gravity() | hazards.Mist():
                pass  # these hold for the whole battle
            case _:
                assert_never(hazard)

    def _tectonics(self, trait: str, hazard: hazards.Tectonics) -> Iterator[HazardEvent]:
        if not (dice := self.rolls.strikes(trait, hazard)):
            return
        result = result_for(dice.die(hazard.result_die), hazard.results)
        quiet = list(self.battle.layout.geysers)
        if result.attack is None or not quiet:
            yield events.SeismicEvent(trait, "tremors", [], None, dice=dice.used)
            return
        count = sum(dice.roll(result.geyser_dice)) if result.geyser_dice else 1
        erupting = [quiet.pop(dice.die(len(quiet)) - 1) for _ in range(min(count, len(quiet)))]
        attack = _as_shown(result.attack)
        yield events.SeismicEvent(trait, "eruption", erupting, attack, dice=dice.used)

    def _meteors(self, trait: str, hazard: hazards.Meteors) -> Iterator[HazardEvent]:
        if self.play.showers.count(trait) >= hazard.most_showers:
            return
        if dice := self.rolls.strikes(trait, hazard):
            size, count = self.battle.layout.table_size, sum(dice.roll(hazard.meteor_dice))
            spots = [
                Point(dice.die(size.width - 1), dice.die(size.depth - 1)) for _ in range(count)
            ]
            yield events.MeteorShower(trait, spots, _as_shown(hazard.attack), dice=dice.used)

    def _rain(self, trait: str, hazard: hazards.Rain) -> Iterator[HazardEvent]:
        if trait in self.play.raining:
            if dice := self.rolls.strikes(trait, hazard, up_to=hazard.stops_up_to):
                yield events.RainStopped(trait, dice=dice.used)
        elif dice := self.rolls.strikes(trait, hazard):
            yield events.RainStarted(trait, dice=dice.used)

    def _storm(self, trait: str, hazard: hazards.Storm) -> Iterator[HazardEvent]:
        if trait in self.play.storms_due:
            yield events.StormArrived(trait, hazard.name, dice=[])
        if dice := self.rolls.strikes(trait, hazard):
            yield events.StormWarning(trait, hazard.name, dice=dice.used)

    def _radiation(self, trait: str, hazard: hazards.Radiation) -> Iterator[HazardEvent]:
        for unit in [vehicle for vehicle in self.vehicles if not vehicle.organic]:
            if not (dice := self.rolls.strikes(trait, hazard, unit.id)):
                continue
            terms = [Modifier("glancing hit", hazard.damage_modifier)]
            terms += [Modifier("open-topped", hazard.open_topped_modifier)] * unit.open_topped
            score = sum(dice.roll(hazard.damage_dice)) + sum(term.value for term in terms)
            damage = result_for(score, hazard.results)
            if damage.destroys:
                self.vehicles.remove(unit)
            yield events.Malfunction(
                trait,
                unit.id,
                modifiers=[term for term in terms if term.value],
                score=score,
                result=damage.result,
                immobilized=damage.immobilizes,
                wrecked=damage.destroys,
                dice=dice.used,
            )

    def _cold(self, trait: str, hazard: hazards.Cold) -> Iterator[HazardEvent]:
        for unit in self.vehicles:
            if self.number == 1 or unit.id in self.moved:
                continue
            if dice := self.rolls.strikes(trait, hazard, unit.id):
                yield events.VehicleStalled(trait, unit.id, dice=dice.used)

    def _predators(self, trait: str, hazard: hazards.Predators) -> Iterator[HazardEvent]:
        if dice := self.rolls.strikes(trait, hazard):
            self.predators_seen += 1
            id = f"predator-{self.predators_seen}"
            yield predators.appearance(self.world, self.battle, id, trait, dice)


def _as_shown(attack: hazards.HazardAttack) -> StrikeAttack:
    """Events and planet tables are stored with these fields in different orders."""
    return StrikeAttack(attack.strength, attack.template, attack.ap, attack.ignores_cover)
