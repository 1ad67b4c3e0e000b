"""A battle without the log, played with dice that a test may script."""

import msgspec

from service.formats.battles import BATTLE_COMMAND, BattleSetupSchema
from service.formats.documents.planets import PLANET, complete_planet
from service.formats.schema import load
from service.rules.battle import Battle, BattleRules
from service.rules.dice import Dice, SeededDice
from service.rules.editions import LATEST
from service.rules.log import EVERYONE, REFEREE, Actor
from service.rules.playthrough import Playthrough
from tests.support.planets import STANDARD

RED, BLUE = Actor("side", "red"), Actor("side", "blue")
CALM = {"difficult_terrain": False, "night": False, "cover_save": None, "move_modifier": 0}


def unit(id, kind="vehicle", side="red", **flags):
    return {"id": id, "kind": kind, "side": side, **flags}


class Scripted(Dice):
    """Every stream draws from one list, in the order that the rules ask."""

    def __init__(self, faces):
        super().__init__()
        self.faces = faces

    def _next(self, sides):
        assert self.faces, f"the rules rolled another d{sides}"
        assert 1 <= self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


class Table(Playthrough):
    """`geyser_die` scripts the number of geysers. `planet` holds further fields of the planet."""

    def __init__(
        self, *traits, type="jungle", seed="x", table=STANDARD, geyser_die=None, planet=(), **setup
    ):
        written = {"name": "Testworld", "type": type, "traits": list(traits), **dict(planet)}
        rules = BattleRules(PLANET.read(complete_planet(table, written, "p")).value, table)
        self.seed, self.labels, edition = seed, [], setup.pop("edition", LATEST)
        request = {"planet": written, "sides": [{"id": "red"}, {"id": "blue"}], **setup}

        def streams(label):
            scripted = geyser_die and label.endswith("/geysers")
            return Scripted([geyser_die]) if scripted else self._seeded(label)

        loaded = load(BattleSetupSchema(), request) | {"edition": edition}
        super().__init__(rules, self._seeded, rules.begin(loaded, streams))
        self.log = list(self.opening)

    def _seeded(self, label):
        self.labels.append(label)
        return SeededDice(self.seed, label)

    def do(self, type, dice=None, by=REFEREE, **fields):
        """The events as shown. Scripted `dice` must all be used, and be enough."""
        faces = None if dice is None else list(dice)
        self.dice = self._seeded if faces is None else lambda _: Scripted(faces)
        events = self.give(by, BATTLE_COMMAND.read({"type": type, **fields}))
        assert not faces, f"the rules left {faces} unrolled"
        self.log += events
        return [event.shown[EVERYONE] for event in events]

    def turn(self, *dice, **fields):
        """Start a turn with exactly these dice. Gives the events after `turn_started`."""
        return self.do("start_turn", dice, **fields)[1:]

    @property
    def view(self):
        return self.rules.view(self.state, REFEREE)

    @property
    def conditions(self):
        return self.rules.receipt(self.state, REFEREE)["conditions"]

    @property
    def text(self):
        return self.rules.receipt(self.state, REFEREE)["text"]

    @property
    def units(self):
        return {unit["id"]: unit for unit in self.view["units"]}

    def reloaded(self):
        return msgspec.json.decode(msgspec.json.encode(self.state), type=Battle)


def types(events):
    return [event["type"] for event in events]
