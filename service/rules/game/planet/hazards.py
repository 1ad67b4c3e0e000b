"""What the planet does as a game turn starts. Only weather and blasts are public."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from service.rules.combat import shot as combat
from service.rules.combat.ruleset import Toll
from service.rules.dice import result_for
from service.rules.game import events
from service.rules.game.pieces import Sky, Trouble, Unit
from service.rules.game.planet.planet import kind_of, paced, with_conditions
from service.rules.game.play.contacts import look_after, look_around
from service.rules.game.play.harm import suffer
from service.rules.game.state.draft import Draft, audience
from service.rules.hexes import Hex
from service.rules.planet import hazards
from service.rules.planet.strikes import Strike, TurnRolls, eruption
from service.rules.planet.world import World

_LOTS = 2**30  # the faces of the die with which a predator's prey is drawn


class PlanetsTurn:
    """Make it before the units' `moved` is cleared, and then `play` it."""

    def __init__(self, draft: Draft, world: World, before: Sky) -> None:
        self.draft, self.world, self.before = draft, world, before
        self.effects = world.table.hex_games
        self.sky = replace(before, storms=(), storms_due=(), tremors=False, blasts=())
        self.moved = {unit.id for unit in draft.game.units.values() if unit.moved}
        self.blasts: list[tuple[str, hazards.HazardAttack, list[Hex]]] = []
        self.hunts: list[tuple[str, hazards.Predators]] = []

    def play(self) -> None:
        """The weather comes first, since it decides who sees the rest and what cover there is."""
        draft, rolls = self.draft, TurnRolls(self.draft.game.turn, self.draft.dice)
        for unit in [unit for unit in draft.game.units.values() if unit.troubles]:
            draft.set_unit(unit.id, troubles=tuple(each for each in unit.troubles if each.lasts))
        later = [(each, self._note(each)) for each in rolls.strikes(self.world, self.before, self)]
        if rolls.made:
            faces = [each.roll for each in rolls.made]
            draft.tell(["referee"], events.HazardsRolled(tuple(rolls.made), self.world), dice=faces)
        self._change_the_weather()
        for strike, trouble in later:
            if trouble and draft.game.units[strike.unit].on_map:
                self._break_down(strike, trouble)
        for source, attack, hexes in self.blasts:
            self._blast(source, attack, hexes)
        for trait, hazard in self.hunts:
            self._hunt(trait, hazard)

    def exposed_to_radiation(self) -> list[str]:
        return [unit.id for unit in self._of_kind("vehicle")]

    def standing_still(self) -> list[str]:
        able = (unit for unit in self._of_kind("vehicle") if unit.profile.move)
        return [unit.id for unit in able if not (unit.id in self.moved or unit.cannot_move)]

    def _of_kind(self, kind: str) -> list[Unit]:
        units = (unit for _, unit in sorted(self.draft.game.units.items()) if unit.on_map)
        return [unit for unit in units if kind_of(self.world, unit.profile.unit_class) == kind]

    def _note(self, strike: Strike) -> hazards.DamageResult | None:
        """Roll its details. What it does to a vehicle is returned."""
        (trait, hazard, dice, _), sky = strike, self.sky
        match hazard:
            case hazards.Tectonics():
                if blast := eruption(hazard, dice, sky.geysers):
                    self.blasts.append(("geyser", *blast))
                self.sky = replace(sky, tremors=sky.tremors or not blast)
            case hazards.Meteors():
                hexes = [hex for hex, _ in self.draft.board.map.hexes()]
                impacts = [dice.choice(hexes) for _ in range(sum(dice.roll(hazard.meteor_dice)))]
                self.blasts.append(("meteor", hazard.attack, impacts))
                self.sky = replace(sky, showers=(*sky.showers, trait))
            case hazards.Rain():
                self.sky = replace(sky, raining=tuple(sorted({*sky.raining} ^ {trait})))
            case hazards.Storm() if dice.used:
                self.sky = replace(sky, storms_due=(*sky.storms_due, trait))
            case hazards.Storm():
                self.sky = replace(sky, storms=(*sky.storms, trait))
            case hazards.Radiation():
                score = sum(dice.roll(hazard.damage_dice)) + hazard.damage_modifier
                return result_for(score, hazard.results)
            case hazards.Cold():
                return hazards.DamageResult(result="stalled")
            case hazards.Predators():
                self.hunts.append((trait, hazard))
            case _:
                assert_never(hazard)
        return None

    def _change_the_weather(self) -> None:
        draft, before = self.draft, self.before
        blasts = tuple(hex for _, _, hexes in self.blasts for hex in hexes)
        sky = with_conditions(self.world, replace(self.sky, blasts=blasts))
        draft.set_sky(sky)
        first_turn = draft.game.turn == 1
        if (sky.now, sky.forecast) != (before.now, before.forecast) or (
            first_turn and sky.now.weather
        ):
            draft.tell_all(events.WeatherChanged(sky, before))
        if sky.now != before.now or first_turn:
            for id, unit in draft.game.units.items():
                draft.game.units[id] = paced(self.world, sky.now, unit)
            for side in draft.game.remaining():
                look_around(draft, side.id)

    def _break_down(self, strike: Strike, damage: hazards.DamageResult) -> None:
        draft, effects, name = self.draft, self.effects, damage.result
        unit, stalls = draft.game.units[strike.unit], isinstance(strike.hazard, hazards.Cold)
        disarms = name in effects.disarming
        trouble = Trouble(
            name,
            stops_move=stalls or damage.immobilizes or name in effects.no_move,
            stops_fire=disarms or name in effects.no_fire,
            lasts=disarms or damage.immobilizes,
        )
        if damage.destroys:  # whoever sees it sees that. Anything less is its own side's secret
            after = suffer(draft, unit, Toll(destroys=True), recovers_in=0)
            readers = draft.witnesses(unit)
        else:
            troubles = tuple(dict.fromkeys([*unit.troubles, trouble]))
            after = draft.set_unit(unit.id, troubles=troubles)
            readers = ["referee", audience(unit.side)]
        broken = events.Malfunction(after, name, after.status, trouble)
        draft.tell(readers, broken, unit=unit.id, dice=strike.dice.used)
        look_after(draft, unit, after)

    def _blast(self, source: str, attack: hazards.HazardAttack, hexes: Sequence[Hex]) -> None:
        draft, radius = self.draft, int(attack.template in self.effects.large_blasts)
        draft.tell_all(
            events.Blast(source, tuple(hexes), radius, attack.strength, attack.ignores_cover)
        )
        for hex in hexes:
            for _, unit in sorted(draft.game.units.items()):
                if unit.on_map and draft.board.layout.distance(unit.at, hex) <= radius:
                    self._attack(unit, source, attack.strength, cover=not attack.ignores_cover)

    def _hunt(self, trait: str, hazard: hazards.Predators) -> None:
        """Each unit draws its own lot, so one that is not chosen changes nothing."""
        draft, cities = self.draft, set(self.effects.cities)
        prey = [u for u in self._of_kind("infantry") if cities.isdisjoint(draft.board[u.at].keys)]
        label = f"prey/{draft.game.turn}/{trait}"
        if unit := min(prey, key=lambda u: draft.dice(f"{label}/{u.id}").die(_LOTS), default=None):
            strength = hazard.profile.get("s", self.effects.predator_strength)
            self._attack(unit, "predator", strength, cover=True)

    def _attack(self, unit: Unit, source: str, strength: int, *, cover: bool) -> None:
        draft = self.draft
        number = draft.strikes[unit.id] = draft.strikes.get(unit.id, 0) + 1
        shot = combat.strike(draft.board, draft.ruleset, strength, unit.combatant(), cover=cover)
        outcome = combat.fire(shot, draft.dice(f"struck/{draft.game.turn}/{number}/{unit.id}"))
        # No side has had this turn yet, so a disruption costs each of them just this one.
        after = suffer(draft, unit, outcome.on_target, recovers_in=1)
        shown = dict.fromkeys(draft.witnesses(unit), events.fired_on(after, outcome, source))
        shown["referee"] = events.fired_on(after, outcome, source, shot)
        faces = [*outcome.hit_dice, *outcome.effect_dice]
        draft.tell_each(shown, "struck", target=unit.id, dice=faces, effect=outcome.effect.id)
        look_after(draft, unit, after)
