"""The start of a game turn: every roll that the planet calls for."""

from collections.abc import Iterator
from dataclasses import asdict

from service.errors import require_known
from service.json_values import Json
from service.rules.battle import predators
from service.rules.battle.events import event, for_the_briefing
from service.rules.battle.state import Battle, Unit
from service.rules.battle.wording import attack_text, names, spot, weather_text
from service.rules.chat import counted, listed, plain
from service.rules.dice import Dice, Streams
from service.rules.log import Event
from service.rules.planet.hazards import (
    Cold,
    Hazard,
    Meteors,
    Predators,
    Radiation,
    Rain,
    Storm,
    Tectonics,
    result_for,
)
from service.rules.planet.table import Trait
from service.rules.planet.world import World


def start_turn(world: World, battle: Battle, moved: list[str], streams: Streams) -> list[Event]:
    known = {unit.id for unit in battle.units}
    for i, unit in enumerate(moved):
        require_known("unit", unit, known, f"/moved/{i}")
    turn = _Turn(world, battle, set(moved), streams)
    events = [e for trait, hazard in world.all_hazards for e in turn.events(trait, hazard)]
    return [turn.opening(), *events]


class _Turn:
    """Each hazard, and each vehicle under it, has a stream of its own."""

    def __init__(self, world: World, battle: Battle, moved: set[str], streams: Streams) -> None:
        self.world, self.battle, self.play, self.streams = world, battle, battle.play, streams
        self.number = battle.play.turn + 1
        self.vehicles = [unit for unit in battle.active_units() if unit.kind == "vehicle"]
        self.moved = moved.difference(self.play.stalled, self.play.immobilized)
        self.predators_seen = self.play.predators_seen
        self.rolls: list[Json] = []
        self.roll_texts: dict[str, list[str]] = {}

    def opening(self) -> Event:
        lines = [f"{heading}: {listed(faces)}." for heading, faces in self.roll_texts.items()]
        if lapsed := [predator.id for predator in self.play.predators if not predator.placed]:
            lines.append(f"Not placed in time, and gone: {names(lapsed)}.")
        text = "\n".join([f"Turn {self.number} begins.", *lines])
        dice = [roll["roll"] for roll in self.rolls]
        return event("turn_started", text, dice, turn=self.number, rolls=self.rolls)

    def events(self, trait: Trait, hazard: Hazard) -> Iterator[Event]:
        match hazard:
            case Tectonics():
                yield from self._tectonics(trait, hazard)
            case Meteors():
                yield from self._meteors(trait, hazard)
            case Rain():
                yield from self._rain(trait, hazard)
            case Storm():
                yield from self._storm(trait, hazard)
            case Radiation():
                yield from self._radiation(trait, hazard)
            case Cold():
                yield from self._cold(trait, hazard)
            case Predators():
                yield from self._predators(trait, hazard)

    def _strikes(
        self, trait: Trait, kind: str, die: int, up_to: int, unit: Unit | None = None
    ) -> Dice | None:
        """Roll for a hazard. If it strikes, its stream goes on to decide how."""
        label = f"turn/{self.number}/{trait.id}/{kind}"
        dice = self.streams(label if unit is None else f"{label}/{unit.id}")
        face = dice.die(die)
        self.rolls.append(
            {
                "trait": trait.id,
                "hazard": kind,
                "unit": unit and unit.id,
                "die": die,
                "roll": face,
                "up_to": up_to,
                "struck": face <= up_to,
            }
        )
        odds = f"1-{up_to}" if up_to > 1 else "1" if up_to else "no face"
        which = f", {kind}" if len(trait.hazards) > 1 else ""
        heading = f"{plain(trait.name)}{which} ({odds} on a d{die})"
        rolled = f"{plain(unit.label)} rolled {face}" if unit else f"rolled {face}"
        self.roll_texts.setdefault(heading, []).append(rolled)
        return dice if face <= up_to else None

    def _tectonics(self, trait: Trait, hazard: Tectonics) -> Iterator[Event]:
        if not (dice := self._strikes(trait, "tectonics", hazard.die, hazard.up_to)):
            return
        face, quiet = dice.die(hazard.result_die), list(self.battle.layout.geysers)
        result, erupting = result_for(face, hazard.results), []
        attack, rolled = result.attack if quiet else None, f"rolled {face}"
        if attack is None:
            why = "with no geysers to erupt, " if result.attack else ""
            summary = f"{why}tremors make all terrain difficult this turn.".capitalize()
        else:
            count = sum(dice.roll(result.geyser_dice)) if result.geyser_dice else 1
            erupting = [quiet.pop(dice.die(len(quiet)) - 1) for _ in range(min(count, len(quiet)))]
            where = listed([f"{geyser.id} {spot(geyser.x, geyser.y)}" for geyser in erupting])
            verb = "erupt, each" if len(erupting) > 1 else "erupts"
            summary = f"Geyser{'s' * (len(erupting) > 1)} {where} {verb}: {attack_text(attack)}."
            if result.geyser_dice:
                rolled += f", then {count} on {result.geyser_dice}"
        strike = event(
            "seismic_event",
            f"A seismic event ({rolled}). {summary}",
            dice.used,
            trait=trait.id,
            result="eruption" if attack else "tremors",
            geysers=erupting,
            attack=attack and asdict(attack),
        )
        yield for_the_briefing(strike)

    def _meteors(self, trait: Trait, hazard: Meteors) -> Iterator[Event]:
        if self.play.showers.count(trait.id) >= hazard.most_showers:
            return
        if not (dice := self._strikes(trait, "meteors", hazard.die, hazard.up_to)):
            return
        size, count = self.battle.layout.table_size, sum(dice.roll(hazard.meteor_dice))
        impacts = [
            {"x": dice.die(size.width - 1), "y": dice.die(size.depth - 1)} for _ in range(count)
        ]
        where = listed([spot(**impact) for impact in impacts])
        summary = f"{counted(count, 'meteor lands', 'meteors land')} at {where}"
        summary += f"{', each' * (count > 1)}: {attack_text(hazard.attack)}."
        strike = event(
            "meteor_shower",
            f"A meteor shower (rolled {count} on {hazard.meteor_dice}). {summary}",
            dice.used,
            trait=trait.id,
            impacts=impacts,
            attack=asdict(hazard.attack),
        )
        yield for_the_briefing(strike)

    def _rain(self, trait: Trait, hazard: Rain) -> Iterator[Event]:
        raining = trait.id in self.play.raining
        up_to = hazard.stops_up_to if raining else hazard.up_to
        if not (dice := self._strikes(trait, "rain", hazard.die, up_to)):
            return
        if raining:
            yield event("rain_stopped", "The rain stops.", dice.used, trait=trait.id)
        else:
            text = f"The rain starts. Until it stops, {weather_text(hazard.conditions)}."
            yield event("rain_started", text, dice.used, trait=trait.id)

    def _storm(self, trait: Trait, hazard: Storm) -> Iterator[Event]:
        name, effects = plain(hazard.name), weather_text(hazard.conditions)
        if trait.id in self.play.storms_due:
            text = f"The {name} is here. For this turn, {effects}."
            yield event("storm", text, trait=trait.id, name=hazard.name)
        if dice := self._strikes(trait, "storm", hazard.die, hazard.up_to):
            text = f"Coming next turn: {name}. In it, {effects}."
            yield event("storm_warning", text, dice.used, trait=trait.id, name=hazard.name)

    def _radiation(self, trait: Trait, hazard: Radiation) -> Iterator[Event]:
        for unit in [vehicle for vehicle in self.vehicles if not vehicle.organic]:
            if not (dice := self._strikes(trait, "radiation", hazard.die, hazard.up_to, unit)):
                continue
            rolled = sum(dice.roll(hazard.damage_dice))
            terms = [("glancing hit", hazard.damage_modifier)]
            terms += [("open-topped", hazard.open_topped_modifier)] * unit.open_topped
            score = rolled + sum(value for _, value in terms)
            damage = result_for(score, hazard.results)
            if damage.destroys:
                self.vehicles.remove(unit)
            sum_text = "".join(f", {value:+} {reason}" for reason, value in terms if value)
            yield event(
                "malfunction",
                f"Malfunction in {plain(unit.label)}: {plain(damage.result.replace('-', ' '))}"
                f" (rolled {rolled}{sum_text}, giving {score}).",
                dice.used,
                trait=trait.id,
                unit=unit.id,
                modifiers=[{"reason": reason, "value": value} for reason, value in terms if value],
                score=score,
                result=damage.result,
                immobilized=damage.immobilizes,
                wrecked=damage.destroys,
            )

    def _cold(self, trait: Trait, hazard: Cold) -> Iterator[Event]:
        for unit in self.vehicles:
            if self.number == 1 or unit.id in self.moved:
                continue
            if dice := self._strikes(trait, "cold", hazard.die, hazard.up_to, unit):
                text = f"Stalled, and cannot move this turn: {plain(unit.label)}."
                yield event("vehicle_stalled", text, dice.used, trait=trait.id, unit=unit.id)

    def _predators(self, trait: Trait, hazard: Predators) -> Iterator[Event]:
        if dice := self._strikes(trait, "predators", hazard.die, hazard.up_to):
            self.predators_seen += 1
            id = f"predator-{self.predators_seen}"
            yield predators.appearance(self.world, self.battle, id, trait.id, dice)
