"""Any commands in any order, and logs that were tampered with."""

import random
from contextlib import suppress
from copy import deepcopy

import pytest
from msgspec.structs import replace

from service.errors import Refusal
from service.formats.pictures.game import view_svg
from service.rules.game.commands import EndTurn, Pass, Undo
from service.rules.game.state.changes import changed
from service.rules.game.state.fog import view_of
from service.rules.log import Event, Order, Timeout, fold
from tests.support.boards import drawn
from tests.support.classic import classic
from tests.support.games import NOON, Table, actor, give, legal_command, unit

MAP = "y y g y b y\ny c y . y y\nb y y m y+r y\ny g y y y y"
IDS = ["r1", "r2", "r3", "b1", "b2", "b3", "g1", "g2"]
TYPES = ["zeta6", "j-inf", "a-inf", "j-inf", "chi1"]
UNIT_COMMANDS = ["deploy", "move", "fire", "react", "set_reaction", "sell"]
SIDE_COMMANDS = ["ready", "pass", "end_turn", "concede"]
WHOLE = {"unit_class": "grav", "ew": 1, "attack": 1, "defense": 1, "move": 1}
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


def classic_table(dice, mode="strict"):
    kinds = ["foot", "giant", "gun"]
    units = [
        unit(id, None, dice.choice(kinds), reaction=dice.choice(ORDERS), steps=3) for id in IDS
    ]
    sides = [{"id": "red", "team": "a"}, {"id": "blue", "budget": 30}, {"id": "green", "team": "a"}]
    sides[2]["team"] = dice.choice("ab")
    rules = {name: dice.random() < 0.7 for name in ("zones_of_control", "pass_through_friends")}
    settings = {"allow_undo": True, "objectives": ["2,1", "4,3"], "fog": dice.random() < 0.7}
    settings |= {"ruleset": classic(reactions=True, **rules), "sides": sides, "mode": mode}
    if mode == "strict":
        settings["clock"] = {"turn_s": 9, "on_timeout": dice.choice(["computer", "end_turn"])}
    map = drawn(MAP) | {"levels": ["0 0 1 2 0 0", "0 0 1 . 0 0", "1 0 0 0 0 3", "0 0 0 1 0 0"]}
    return Table(map, *units, seed=str(dice.random()), **settings)


def any_command(dice, kind):
    id, hex = dice.choice(IDS), f"{dice.randrange(6)},{dice.randrange(4)}"
    status = dice.choice(["active", "disrupted", "destroyed"])
    return dice.choice(
        [
            {"type": "deploy", "unit": id, "hex": hex},
            {"type": "move", "unit": id, "to": hex},
            {"type": "fire", "unit": id, "target": dice.choice(IDS)},
            {"type": "fire", "units": dice.sample(IDS, 2), "target": dice.choice(IDS)},
            {"type": "react", "unit": id},
            dice.choice([{"type": "extend", "seconds": 5}, {"type": "buy", "unit_type": kind}]),
            {"type": dice.choice(["ready", "pass", "end_turn", "undo", "undo"])},
            {"type": "add_unit", "unit": unit(id, dice.choice([hex, None]), kind)},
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


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("start", "kind"), [(new_table, "zeta5"), (classic_table, "foot")])
def test_any_command_is_carried_out_soundly_or_refused_as_the_view_foretold(start, kind, seed):
    """`Table` checks sight, the snapshot and who was told, after every command."""
    dice = random.Random(seed)
    table, accepted = start(dice, "free" if seed % 4 == 3 else "strict"), 0
    for _ in range(70):
        play(table, dice, 1)
        name, command = dice.choice(["referee", "referee", "red", "blue"]), any_command(dice, kind)
        offered = table.view(name)["commands"]
        try:
            give(table, name, command)
        except Refusal:
            assert name == "referee" or command["type"] not in {*offered} & {*SIDE_COMMANDS, "undo"}
            continue
        accepted += 1
        assert command["type"] in offered
        deadline = table.rules.standing(table.state).deadline
        if deadline and dice.random() < (0.3 if table.state.game.pending else 0.05):
            table.now = max(table.now, deadline)
            table.do("referee", "timeout")
    assert accepted
    assert fold(table.rules, None, table.log) == table.state


@pytest.mark.parametrize("start", [new_table, classic_table])
def test_the_options_offer_exactly_the_moves_and_shots_that_are_accepted(start):
    dice = random.Random(1)
    table = start(dice)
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
        for attempt in [("move", "to", h) for h in hexes] + [
            ("fire", "target", t) for t in state.game.units
        ]:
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


@pytest.mark.parametrize(("start", "seed"), [(new_table, 0), (new_table, 155), (classic_table, 0)])
def test_a_doctored_log_is_refused_or_can_be_played_on(start, seed):
    dice = random.Random(seed)
    table = start(dice)
    while not (table.state.game.pending or table.state.game.result):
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
        assert view_svg(rules.board, rules.ruleset, view_of(state, actor("red")))
    assert outcomes == {"refused", "played"}


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"units": {"r1": {"min_percent": 101}}}, "the `min_percent` of a Unit"),
        ({"units": {"r1": {"hex": [9, 9]}}}, "the `hex` of a Unit"),
        ({"units": {"r1": {"profile": WHOLE | {"height": 0}}}}, "the `height` of a Profile"),
        ({"units": {"r1": {"profile": WHOLE | {"weapon": "sling"}}}}, "the `profile` of a Unit"),
        ({"holders": {"2,1": "nobody"}}, "the `holders` of a Game"),
        ({"sides": {"red": {"meta": "[]"}}}, "the `meta` of a Side"),
        ({"active_side": "red"}, "its active side"),
    ],
)
def test_an_impossible_state_is_refused_with_the_name_of_its_fault(change, named):
    table = new_table(random.Random(0))
    state = replace(table.state, game=changed(table.state.game, change)[0])
    with pytest.raises(Refusal, match=named):
        table.rules.check(state)
