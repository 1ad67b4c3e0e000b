"""Any commands in any order, and logs that were tampered with."""

import random
from contextlib import suppress
from copy import deepcopy

import pytest

from service.errors import Refusal
from service.formats.pictures.game import view_svg
from service.rules.game.commands import EndTurn, Pass, Undo
from service.rules.game.state.fog import view_of
from service.rules.log import Event, Order, Timeout, fold
from tests.support.games import NOON, Table, actor, give, legal_command, unit

MAP = "y y g y b y\ny c y . y y\nb y y m y+r y\ny g y y y y"
IDS = ["r1", "r2", "r3", "b1", "b2", "b3", "g1", "g2"]
TYPES = ["zeta6", "j-inf", "a-inf", "j-inf", "chi1"]
UNIT_COMMANDS = ["deploy", "move", "fire", "react", "set_reaction"]
SIDE_COMMANDS = ["ready", "pass", "end_turn", "concede"]
ORDERS = ["auto", "ask", "ask", "hold"]


def new_table(dice, mode="strict"):
    units = [
        unit(id, None, dice.choice(TYPES), reaction=dice.choice(ORDERS), ew=dice.randint(1, 4))
        for id in IDS
    ]
    units.append(unit("r4", "2,1", arrives=2))
    settings = {"allow_undo": True, "reaction_timeout_s": 9, "objectives": ["2,1", "4,3"]}
    settings["holding"] = "occupy"
    return Table(MAP, *units, mode=mode, seed=str(dice.random()), spectators="all", **settings)


def any_command(dice):
    id, hex = dice.choice(IDS), f"{dice.randrange(6)},{dice.randrange(4)}"
    status = dice.choice(["active", "disrupted", "destroyed"])
    return dice.choice(
        [
            {"type": "deploy", "unit": id, "hex": hex},
            {"type": "move", "unit": id, "to": hex},
            {"type": "fire", "unit": id, "target": dice.choice(IDS)},
            {"type": "react", "unit": id},
            {"type": dice.choice(["ready", "pass", "end_turn", "undo", "undo"])},
            {"type": "add_unit", "unit": unit(id, dice.choice([hex, None]))},
            {"type": "edit_unit", "unit": id, "hex": hex},
            {"type": "edit_unit", "unit": id, "status": status, "ew": dice.randint(0, 5)},
            {"type": "remove_unit", "unit": id} if dice.random() < 0.3 else {"type": "pass"},
            {"type": "concede"} if dice.random() < 0.1 else {"type": "undo"},
        ]
    )


def play(table, dice, commands):
    for _ in range(commands):
        name = dice.choice(["red", "blue", "green"])
        view = table.view(name) | {"side": name}
        if command := legal_command(dice, view, lambda id, name=name: table.options(name, id)):
            give(table, name, command)


@pytest.mark.parametrize("seed", range(8))
def test_any_command_is_carried_out_soundly_or_refused_as_the_view_foretold(seed):
    """`Table` checks sight, the snapshot and who was told, after every command."""
    dice = random.Random(seed)
    table, accepted = new_table(dice, "free" if seed % 4 == 3 else "strict"), 0
    for _ in range(70):
        play(table, dice, 1)
        name, command = dice.choice(["referee", "referee", "red", "blue"]), any_command(dice)
        offered = table.view(name)["commands"]
        try:
            give(table, name, command)
        except Refusal:
            assert name == "referee" or command["type"] not in {*offered} & {*SIDE_COMMANDS, "undo"}
            continue
        accepted += 1
        assert command["type"] in offered
        if table.state.game.pending and dice.random() < 0.3:
            table.do("referee", "timeout")
    assert accepted
    assert fold(table.rules, None, table.log) == table.state


def test_the_options_offer_exactly_the_moves_and_shots_that_are_accepted():
    dice = random.Random(1)
    table = new_table(dice)
    while table.view("referee")["turn"] < 2:
        play(table, dice, 1)
    state, tried = table.state, 0
    for id, found in state.game.units.items():
        options = table.options(found.side, id)
        offers = [("move", "to", step["hex"]) for step in options["reachable"]]
        offers += [
            ("fire", "target", t["id"]) for t in options["targets"] if not state.game.pending
        ]
        hexes = [hex.json() for hex, _ in table.rules.board.map.hexes()]
        for attempt in [("move", "to", h) for h in hexes] + [("fire", "target", t) for t in IDS]:
            type, field, value = attempt
            table.game.state, table.labels, accepted = state, [], False
            with suppress(Refusal):
                accepted = bool(table.do(found.side, type, unit=id, **{field: value}))
            assert accepted == (attempt in offers)
            tried += accepted
        table.game.state = state
        assert not set(options["commands"]) & options["barred"].keys()
        assert set(options["commands"]) <= set(UNIT_COMMANDS)
    assert tried > 5


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else ()
    for key, child in enumerate(value) if isinstance(value, list) else children:
        yield (*path, key)
        yield from places(child, (*path, key))


def doctored(log, dice):
    index = dice.choice(
        [0, *(i for i, event in enumerate(log) if "changes" in event.facts)][-12:] + [0] * 3
    )
    facts = deepcopy(log[index].facts)
    *path, last = dice.choice(list(places(facts)))
    parent = facts
    for key in path:
        parent = parent[key]
    parent[last] = dice.choice(
        [None, "r1", "b2", "blue", "nobody", -1, 0, 10**30, [3, 1], [[9, 9]], ["x"], [], {}, True]
    )
    if isinstance(parent, dict) and dice.random() < 0.3:
        value = parent.pop(last)
        if dice.random() < 0.5:
            parent[dice.choice(["r1", "b1", "red", "x"])] = value
    return [*log[:index], Event(log[index].type, facts, {}), *log[index + 1 :]]


@pytest.mark.parametrize("seed", [0, 155, 205])
def test_a_doctored_log_is_refused_or_can_be_played_on(seed):
    dice = random.Random(seed)
    table = new_table(dice)
    while not table.state.game.pending:
        play(table, dice, 1)
    rules, outcomes = table.rules, set()
    for _ in range(80):
        try:
            state = fold(rules, None, doctored(table.log, dice))
            rules.check(state)
        except Refusal:
            outcomes.add("refused")
            continue
        outcomes.add("played")
        for name in table.names:
            rules.view(state, actor(name))
        for command in (Timeout(), EndTurn(), *[Undo()] * 4, Pass()):
            with suppress(Refusal):
                order = Order(command, actor("referee"), NOON)
                state = fold(rules, state, rules.decide(state, order, table.streams(())))
                table.labels.clear()
        for id in state.game.units:
            rules.options(state, actor("referee"), id)
        assert view_svg(rules.board, view_of(state, actor("red")))
    assert outcomes == {"refused", "played"}
