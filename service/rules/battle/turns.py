"""The start of a game turn: every roll that the planet calls for."""

from collections import defaultdict
from typing import Annotated, Final, assert_never

from service import limits
from service.errors import NotNow, require_known
from service.rules.battle import events, predators
from service.rules.battle.draft import Draft
from service.rules.battle.state import Point
from service.rules.battle.wording import geysers_text, names, spot, weather_text
from service.rules.chat import listed, plain
from service.rules.declarations import About, Id, Typed
from service.rules.dice import Dice, result_for
from service.rules.planet import hazards
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import HazardRoll, Strike, TurnRolls, eruption

_Told = tuple[events.HazardEvent, str]


class StartTurn(Typed, frozen=True):
    """Begin the next game turn, and roll for all that the planet calls for."""

    moved: Annotated[
        tuple[Id, ...],
        About(
            "Vehicles that moved last turn, besides those marked. The others may stall.",
            most=limits.UNITS,
        ),
    ] = ()
    turn: Annotated[
        int | None,
        About("The turn that you mean. Any but the next is refused.", 1, 2**31 - 1),
    ] = None

    def carry_out(self, draft: Draft) -> None:
        play, known = draft.battle.play, {unit.id for unit in draft.battle.units}
        due = play.turn + 1
        if self.turn is not None and self.turn != due:
            why = "has already been rolled" if self.turn < due else f"must wait for turn {due}"
            raise NotNow(f"Turn {self.turn} {why}.", code="wrong_turn")
        for i, unit in enumerate(self.moved):
            require_known("unit", unit, known, f"/moved/{i}")
        turn, rolls = _Turn(draft, {*self.moved, *play.moved}), TurnRolls(due, draft.dice)
        struck = [turn.outcome(strike) for strike in rolls.strikes(draft.world, play, turn)]
        started = events.TurnStarted(due, rolls.made, dice=[each.roll for each in rolls.made])
        draft.tell(started, "\n".join([f"Turn {due} begins.", *_roll_lines(draft, rolls.made)]))
        for event, text in struck:
            draft.tell(event, text)


class _Turn:
    def __init__(self, draft: Draft, moved: set[str]) -> None:
        self.draft, self.layout, self.play = draft, draft.battle.layout, draft.battle.play
        self.vehicles = {u.id: u for u in draft.battle.active_units() if u.kind == "vehicle"}
        self.moved = moved.difference(self.play.stalled, self.play.immobilized)
        self.predators_seen = self.play.predators_seen

    def exposed_to_radiation(self) -> list[str]:
        return [id for id, vehicle in self.vehicles.items() if not vehicle.organic]

    def standing_still(self) -> list[str]:
        return [id for id in self.vehicles if id not in self.moved]

    def outcome(self, strike: Strike) -> _Told:
        trait, hazard, dice, unit = strike
        match hazard:
            case hazards.Tectonics():
                return self._seismic_event(trait, hazard, dice)
            case hazards.Meteors():
                return self._shower(trait, hazard, dice)
            case hazards.Rain() if trait in self.play.raining:
                return events.RainStopped(trait, dice=dice.used), "The rain stops."
            case hazards.Rain(weather):
                text = f"The rain starts. Until it stops, {weather_text(weather)}."
                return events.RainStarted(trait, dice=dice.used), text
            case hazards.Storm(weather, name=name) if dice.used:
                text = f"Coming next turn: {plain(name)}. In it, {weather_text(weather)}."
                return events.StormWarning(trait, name, dice=dice.used), text
            case hazards.Storm(weather, name=name):
                text = f"The {plain(name)} is here. For this turn, {weather_text(weather)}."
                return events.StormArrived(trait, name, dice=[]), text
            case hazards.Radiation():
                return self._malfunction(trait, hazard, dice, unit)
            case hazards.Cold():
                text = f"Stalled, and cannot move this turn: {plain(self.vehicles[unit].label)}."
                return events.VehicleStalled(trait, unit, dice=dice.used), text
            case hazards.Predators():
                self.predators_seen += 1
                id = f"predator-{self.predators_seen}"
                return predators.appearance(self.draft, id, trait, hazard, dice)
        assert_never(hazard)

    def _seismic_event(self, trait: str, hazard: hazards.Tectonics, dice: Dice) -> _Told:
        attack, geysers = eruption(hazard, dice, self.layout.geysers) or (None, [])
        _, face, *later_dice = dice.used  # the first die said only that it strikes
        result, rolled = result_for(face, hazard.results), f"rolled {face}"
        if attack is None:
            why = "with no geysers to erupt, " if result.attack else ""
            summary = f"{why}tremors make all terrain difficult this turn.".capitalize()
        else:
            where = geysers_text(geysers)
            who = f"Geysers {where} erupt, each" if len(geysers) > 1 else f"Geyser {where} erupts"
            summary = f"{who}: {_attack(attack)}."
            if roll := result.geyser_dice:
                rolled += f", then {sum(later_dice[: roll.number])} on {roll}"
        kind: Final = "eruption" if attack else "tremors"
        event = events.SeismicEvent(trait, kind, geysers, attack, dice=dice.used)
        return event, f"A seismic event ({rolled}). {summary}"

    def _shower(self, trait: str, hazard: hazards.Meteors, dice: Dice) -> _Told:
        size, count = self.layout.table_size, sum(dice.roll(hazard.meteor_dice))
        spots = [Point(dice.die(size.width - 1), dice.die(size.depth - 1)) for _ in range(count)]
        where, rolled = listed([spot(at.x, at.y) for at in spots]), hazard.meteor_dice
        fall = f"meteors land at {where}, each" if count > 1 else f"meteor lands at {where}"
        text = f"A meteor shower (rolled {count} on {rolled}). {count} {fall}"
        shower = events.MeteorShower(trait, spots, hazard.attack, dice=dice.used)
        return shower, f"{text}: {_attack(hazard.attack)}."

    def _malfunction(self, trait: str, hazard: hazards.Radiation, dice: Dice, id: str) -> _Told:
        unit, faces = self.vehicles[id], sum(dice.roll(hazard.damage_dice))
        terms = [Modifier("glancing hit", hazard.damage_modifier)]
        terms += [Modifier("open-topped", hazard.open_topped_modifier)] * unit.open_topped
        terms = [term for term in terms if term.value]
        score = faces + sum(term.value for term in terms)
        damage = result_for(score, hazard.results)
        if damage.destroys:
            del self.vehicles[id]
        outcome = score, damage.result, damage.immobilizes, damage.destroys
        event = events.Malfunction(trait, id, terms, *outcome, dice=dice.used)
        who, what = plain(unit.label), plain(damage.result.replace("-", " "))
        added = "".join(f", {term.value:+} {term.reason}" for term in terms)
        return event, f"Malfunction in {who}: {what} (rolled {faces}{added}, giving {score})."


def _roll_lines(draft: Draft, rolls: list[HazardRoll]) -> list[str]:
    by_heading, labels = defaultdict(list), {unit.id: unit.label for unit in draft.battle.units}
    for roll in rolls:
        trait, up_to = draft.world.table.traits[roll.trait], roll.up_to
        odds = f"1-{up_to}" if up_to > 1 else "1" if up_to else "no face"
        which = f", {roll.hazard}" if len(trait.hazards) > 1 else ""
        who = f"{plain(labels[roll.unit])} " if roll.unit else ""
        heading = f"{plain(trait.name)}{which} ({odds} on a d{roll.die})"
        by_heading[heading].append(f"{who}rolled {roll.roll}")
    lines = [f"{heading}: {listed(faces)}." for heading, faces in by_heading.items()]
    if lapsed := [predator.id for predator in draft.battle.play.predators if not predator.placed]:
        lines.append(f"Not placed in time, and gone: {names(lapsed)}.")
    return lines


def _attack(attack: hazards.HazardAttack) -> str:
    """`S4 AP6 small blast`."""
    ap = "" if attack.ap is None else f" AP{attack.ap}"
    cover = " with no cover save" if attack.ignores_cover else ""
    return f"S{attack.strength}{ap} {plain(attack.template)}{cover}"
