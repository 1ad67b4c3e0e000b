"""Hex games played straight on the rules, and a player that knows only `options`."""

import msgspec
import pytest
from msgspec.structs import replace

from service.errors import Refusal
from service.json_values import as_json
from service.operations.play.games import GAME
from service.operations.play.local_games import LocalGame
from service.rules.dice import Dice, SeededDice, TableDice, streams
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.log import REFEREE, SPECTATOR, Actor, Event, fold
from service.rules.sight.sight import Sight
from tests.support.boards import drawn

MISS = [1, 1]  # 2 misses in every column
HIT = [4, 5]  # 9 hits from -4 upwards, except at +4
NOON = 1_800_000_000


def actor(name):
    return {"referee": REFEREE, "spectator": SPECTATOR}.get(name) or Actor("side", name)


def unit(id, hex=None, type="zeta5", **values):
    """A unit whose side is told by its id's first letter."""
    side = {"r": "red", "b": "blue", "g": "green", "w": "white"}[id[0]]
    return {"id": id, "side": side, "hex": hex, "type": type, **values}


def idle(id, hex, **values):
    return unit(id, hex, reaction="hold", **values)


def setup(map, *units, chart="T", **settings):
    """A request body. `map` is a document, or lines of terrain letters."""
    sides = dict.fromkeys(["red", "blue", *(unit["side"] for unit in units)])
    return {
        "map": drawn(map) if isinstance(map, str) else map,
        "chart": chart,
        "sides": [{"id": side} for side in sides],
        "units": list(units),
    } | settings


def where(hex):
    return hex and f"{hex['col']},{hex['row']}"


def types(events):
    return [event["type"] for event in events]


class Highest(Dice):
    def _next(self, sides):
        return sides


class Table:
    """A game with no server. Events and snapshots go through JSON, as they do in the log.

    Every command also checks what must always hold. Dice come from `seed` if the setup has
    one, and otherwise from each command's `dice`, with misses after them. The planet then
    rolls high, and so does nothing, except in the streams that `fixed` scripts by their labels.
    """

    def __init__(self, map, *units, fixed=None, **settings):
        self.fixed = fixed or {}
        request = setup(map, *units, **settings)
        self.seed = request.pop("seed", None)
        self.names = ["referee", "spectator", *(side["id"] for side in request["sides"])]
        self.log, self.labels, self.now = [], [], NOON
        self.game = LocalGame.start(request, self.streams([]), NOON)
        self.rules = self.game.rules
        self._record(None, self.game.opening)

    @property
    def state(self):
        return self.game.state

    def do(self, name, type, /, dice=(), **fields):
        """Give a command, and return what its giver is shown."""
        command = GAME.read_command({"type": type, **fields})
        before, untouched = self.state, msgspec.json.encode(self.state)
        self.game.dice = self.streams(dice)
        try:
            events = self.game.give(actor(name), command, self.now)
        finally:
            assert msgspec.json.encode(before) == untouched
        self._record(before, events)
        return self.news(name)

    def news(self, name):
        """What the last command showed to this reader."""
        return self._shown(self.last, name)

    def events(self, name):
        return self._shown(self.log, name)

    def view(self, name):
        return as_json(self.rules.view(self.state, actor(name)))

    def options(self, name, unit, at=None):
        return as_json(self.rules.options(self.state, actor(name), unit, at))

    def unit(self, id, name="referee"):
        return next((unit for unit in self.view(name)["units"] if unit["id"] == id), None)

    def hex_of(self, id):
        return where(self.unit(id)["hex"])

    def enemies(self, side):
        return [unit["id"] for unit in self.view(side)["units"] if unit["side"] != side]

    def _shown(self, events, name):
        reader = str(actor(name))
        return [event.shown[reader] for event in events if reader in event.shown]

    def streams(self, faces):
        scripted = TableDice([*faces, *MISS * 50])

        def stream(label):
            # After an undo, a turn that starts again brings the same hazards.
            again = label in self.labels and label.startswith("shot/")
            assert not again, "a stream of dice was opened twice"
            self.labels.append(label)
            if label in self.fixed:
                return TableDice(self.fixed[label])
            if not self.seed and not label.startswith("shot/"):
                return SeededDice("calm", label) if label.startswith("setup") else Highest()
            return streams(self.seed)(label) if self.seed else scripted

        return stream

    def _record(self, before, events):
        self.last = [Event(e.type, as_json(e.facts), as_json(e.shown)) for e in events]
        self.log += self.last
        state = self.state
        assert state == fold(self.rules, before, self.last)
        self.game.state = msgspec.json.decode(msgspec.json.encode(state), type=State)
        assert self.state == state
        self.rules.check(replace(state, history=state.history[-1:]))
        self._check_sight()
        assert self.news("referee")
        for name in self.names if before else ():
            if not self.news(name):
                assert view_of(state, actor(name)) == view_of(before, actor(name)), name

    def _check_sight(self):
        """Sight is kept up piece by piece, so compare it with tracing every line afresh."""
        game = self.state.game
        if game.status != "playing":
            return
        board = self.rules.board_in(self.state)
        for side, known in game.contacts.items():
            for enemy in game.enemies(side):
                seen = not game.settings.fog or any(
                    Sight(board, game.settings.hexside)
                    .line(u.hex, enemy.hex, u.ew, u.profile.height, enemy.profile.height)
                    .detected
                    for u in game.force(side)
                )
                assert known.get(enemy.id) in ("exposed", "detected" if seen else None)
            assert not known.keys() & game.last_seen[side].keys()


def give(table, name, command):
    return table.do(name, command["type"], **{k: v for k, v in command.items() if k != "type"})


def refused(table, name, type, /, **fields):
    """The code with which a command is refused."""
    with pytest.raises(Refusal) as refusal:
        table.do(name, type, **fields)
    return refusal.value.code


def legal_command(random, view, options):
    """One command that the view and the options offer, or None. `options` takes a unit's id."""
    mine = [u["id"] for u in view["units"] if u["side"] == view["side"]]
    random.shuffle(mine)
    offers = set(view["commands"])
    if "buy" in offers and random.random() < 0.9:
        side = next(side for side in view["sides"] if side["id"] == view["side"])
        types = [type for type, price in side["prices"].items() if price <= side["budget_left"]]
        return {"type": "buy", "unit_type": random.choice(types)}
    if "undo" in offers and random.random() < 0.2:
        return {"type": "undo"}
    if "ready" in offers and random.random() < 0.8:
        return {"type": "ready"}
    if "pass" in offers and random.random() < 0.4:
        return {"type": "pass"}
    for id in mine if offers & {"deploy", "move", "fire", "react"} else ():
        if command := _for_a_unit(random, options(id)):
            return command if "units" in command else command | {"unit": id}
    return next(({"type": name} for name in ("end_turn", "ready", "pass") if name in offers), None)


def _for_a_unit(random, options):
    offers = options["commands"]
    if "react" in offers:
        return {"type": "react"}
    if "set_reaction" in offers and random.random() < 0.1:
        return {"type": "set_reaction", "reaction": random.choice(options["reactions"])}
    if "deploy" in offers:
        return {"type": "deploy", "hex": random.choice(options["deployment"])}
    if options["combined"] and "fire" in offers and random.random() < 0.5:
        shot = random.choice(options["combined"])
        return {"type": "fire", "units": shot["units"], "target": shot["id"]}
    if options["targets"] and "fire" in offers and random.random() < 0.5:
        target = random.choice(options["targets"])
        stack = [other["id"] for other in options["targets"] if other["hex"] == target["hex"]]
        return {"type": "fire"} | ({"targets": stack} if target["shared"] else {"target": stack[0]})
    if "move" in offers and random.random() < 0.9:
        steps = {where(step["hex"]): step for step in options["reachable"]}
        step, path = random.choice(options["reachable"]), []
        if random.random() < 0.5:
            return {"type": "move", "to": step["hex"]}
        while step:
            path[:0] = [*step.get("through", ()), step["hex"]]
            step = steps.get(where(step["via"]))
        return {"type": "move", "path": path}
    return None


class Match:
    """A game over HTTP. `name` is a side, "referee" or "spectator", and uses that one's token."""

    def __init__(self, owner, body, route="/v1/games"):
        self.created = owner.post(route, body, 201)
        self.url, tokens = f"/v1/games/{self.created['id']}", self.created["tokens"]
        self.sides = list(tokens["sides"])
        secrets = {name: tokens[name] for name in ("referee", "spectator")} | tokens["sides"]
        self.clients = {name: owner.using(secret) for name, secret in secrets.items()}

    def get(self, name, path="", status=200):
        return self.clients[name].get(self.url + path, status)

    def do(self, name, type, /, status=200, **fields):
        answer = self.clients[name].post(f"{self.url}/commands", {"type": type, **fields}, status)
        return answer.get("events", answer)

    def play(self, random):
        """Give one command for each side that has one. Whether the game goes on."""
        for side in self.sides:
            view = self.get(side)
            options = lambda id, side=side: self.get(side, f"/units/{id}/options")  # noqa: E731
            if command := legal_command(random, view, options):
                self.do(side, command.pop("type"), expected_version=view["version"], **command)
        return view["result"] is None
