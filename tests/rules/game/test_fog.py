"""Two games that differ only in what red cannot see must look the same to red."""

import random
from copy import deepcopy
from operator import attrgetter

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from service.errors import Refusal
from service.formats.games.styles import STYLES
from service.formats.pictures.game import view_svg
from service.json_values import as_json
from service.rules.computer.advice import advice_text
from service.rules.computer.player import Computer
from service.rules.game.state.fog import view_of
from service.rules.hexes import Hex
from tests.support.boards import drawn
from tests.support.classic import classic
from tests.support.games import HIT, Table, actor, give, idle, legal_command, types, unit, where
from tests.support.planets import with_odds

STORMY = with_odds(up_to=3)
TYPES = ["zeta5", "zeta6", "chi1", "j-inf", "a-inf", "eta5"]
ORDERS = st.sampled_from(["auto", "hold", "ask"])
wait = attrgetter("waiting_for", "deadline")
RIDGE = "y y y m m m y y y y y"  # nobody sees across it


def all_that_red_knows(table):
    """Its events stand for its version too, which counts them."""
    view = table.view("red")
    ids = [unit["id"] for unit in view["units"]] + ["b6", "b7", "b8", "b9", "g9"]
    return {
        "view": view,
        "events": table.events("red"),
        "options": [outcome(table.options, "red", id) for id in ids],
        "previews": [outcome(table.options, "red", "r1", hex) for hex in (Hex(2, 2), Hex(11, 1))],
        "all options": as_json(list(table.rules.all_options(table.state, actor("red"), ""))),
        "spectator": (table.view("spectator"), table.events("spectator")),
        "the rules' view": table.game.view(actor("red")),
        "the wait": [
            wait(table.rules.standing(table.state, actor(x))) for x in ("red", "spectator")
        ],
        "the computer": in_reds_place(table, STYLES["recruit"]),
    }


def in_reds_place(table, style):
    """The computer's command, its reasons, and the advice that they make."""
    computer, view = Computer(table.rules.board, table.rules.ruleset), table.game.view(actor("red"))
    decision = computer.decide(view, style, "whim")
    return decision, advice_text(view, decision)


def picture(table):
    view = view_of(table.state, actor("red"))
    return view_svg(table.rules.board_in(table.state), table.rules.ruleset, view)


def outcome(call, /, *args, **fields):
    try:
        return call(*args, **fields)
    except Refusal as refusal:
        return type(refusal), vars(refusal)


@st.composite
def twins(draw, **settings):
    """The same open fight in the west, and different secrets behind a wall in the east."""
    cell = st.sampled_from(["y", "y", "y", "b", "g", "y+c"])
    west = [draw(st.lists(cell, min_size=5, max_size=5)) for _ in range(4)]
    rows = [" ".join([*row, ". m m m m y y y"]) for row in west]  # the gap cannot be crossed
    hexes = draw(st.permutations([f"{col},{row}" for col in range(5) for row in range(4)]))
    deploys = draw(st.booleans())
    shared = [
        unit(id, None if deploys and id[1] == "1" else hex, draw(st.sampled_from(TYPES)))
        | {"reaction": draw(ORDERS)}
        for id, hex in zip(["r1", "r2", "b1", "b2", "g1"], hexes, strict=False)
    ]
    shared += [
        unit(f"{side}12", hex, arrives=2) for side, hex in zip("rb", hexes[-2:], strict=True)
    ]
    west_side = {"from": "0,0", "to": "4,3"}
    common = {"seed": draw(st.text("abc", min_size=1)), "allow_undo": True, "turn_limit": 3}
    common |= settings | {
        "objectives": ["2,2", "1,1", {"hex": "11,1", "held_by": "red", "points": 2}],
        "holding": draw(st.sampled_from(["move", "occupy"])),
        "mode": draw(st.sampled_from(["strict", "strict", "free"])),
    }

    def world():
        ids = draw(st.lists(st.sampled_from(["b7", "b8", "b9"]), unique=True))
        hidden = [
            unit(id, f"{draw(st.integers(11, 12))},{row}", draw(st.sampled_from(TYPES)))
            for row, id in enumerate(["b0", "g0", *ids][:4])
        ]
        # Reinforcements that come behind the wall, onto red's objective.
        hidden += [unit("b6", "11,1", arrives=draw(st.integers(1, 3)))] * draw(st.booleans())
        metas = [{"meta": {"n": draw(st.integers(0, 1))}} for _ in range(2)]
        sides = [{"id": id, "deployment": west_side} for id in ("red", "blue", "green")]
        sides[1] |= metas[0]
        units = [u | metas[1] if u["side"] != "red" else u for u in shared] + hidden
        return Table(drawn("\n".join(rows)), *draw(st.permutations(units)), sides=sides, **common)

    return world(), world()


@st.composite
def classic_twins(draw):
    """Likewise, over hills and under every classic mechanism, with three teams and a clock."""
    cell, level = st.sampled_from(["y", "y", "y", "g", "y+c"]), st.sampled_from("0001")
    rows, levels = (
        [" ".join([*draw(st.lists(each, min_size=5, max_size=5)), east]) for _ in range(4)]
        for each, east in ((cell, ". m m m m y y y"), (level, ". 9 0 0 0 0 0 0"))
    )
    edges = [{"between": [f"1,{row}", f"2,{row}"], "terrain": "wall"} for row in (1, 2)]
    map = drawn("\n".join(rows)) | {"levels": levels, "edges": edges}
    hexes = draw(st.permutations([f"{col},{row}" for col in range(5) for row in range(4)]))
    kinds = st.sampled_from(["foot", "giant", "gun"])
    shared = [
        unit(id, hex, draw(kinds), reaction=draw(ORDERS), steps=4)
        for id, hex in zip(["r1", "r2", "w1", "b1", "b2", "g1"], hexes, strict=False)
    ]
    sides = [{"id": id} for id in ("red", "blue", "white", "green")]
    sides[0]["team"] = sides[2]["team"] = "west"
    rules = classic(reactions=True, zones_of_control=True, pass_through_friends=True)
    common = {"ruleset": rules, "clock": {"turn_s": 1000}, "turn_limit": 3, "allow_undo": True}
    common |= {"seed": draw(st.text("abc", min_size=1))}
    common["objectives"] = ["2,2", {"hex": "11,1", "held_by": "red"}]

    def world():
        ids = ["b0", "g0", *draw(st.lists(st.sampled_from(["b7", "b8"]), unique=True, min_size=1))]
        hidden = [
            unit(id, f"{draw(st.integers(11, 12))},{row}", "foot", steps=99, reaction="ask")
            for row, id in enumerate(ids)
        ]
        own = [sides[0], sides[1] | {"budget": draw(st.integers(10, 99))}, *sides[2:]]
        table = Table(map, *shared, *hidden, sides=own, **common)
        for row in range(draw(st.integers(0, table.view("blue")["sides"][1]["budget"] // 25))):
            table.do("blue", "buy", unit_type="giant", hex=f"10,{row}")
        for side in sides:
            table.do(side["id"], "ready")
        return table

    return world(), world()


def in_the_west(table, side):
    """This side's view and options, for a player that never touches the east."""
    view = table.view(side) | {"side": side}
    view["units"] = [u for u in view["units"] if u["id"][1] in "12"]
    view["commands"] = [name for name in view["commands"] if name != "undo" or side == "red"]

    def options(id):
        found = table.options(side, id)
        found["reachable"] = [step for step in found["reachable"] if step["hex"]["col"] < 5]
        for name in "targets", "combined":  # a gun could reach what its side sees in the east
            found[name] = [
                shot
                for shot in found[name]
                if all(each[1] in "12" for each in (shot["id"], *shot.get("units", ())))
            ]
        if not found["reachable"]:
            found["commands"] = [name for name in found["commands"] if name != "move"]
        return found

    return view, options


def meddle(table, dice):
    """Try a move, a shot, an order or a correction behind the wall. Says which, if it worked."""
    id, hex = dice.choice(["b7", "b8", "b9"]), f"{dice.randint(10, 12)},{dice.randint(0, 3)}"
    kind, was_paused = (
        "foot" if table.rules.ruleset.combined_fire else "zeta5",
        table.state.game.pending,
    )
    name, type, fields = dice.choice(
        [
            ("blue", "move", {"unit": id, "to": hex}),
            ("blue", "move", {"unit": id, "to": "11,1"}),
            ("green", "fire", {"unit": "g0", "target": id}),
            ("blue", "set_reaction", {"unit": id, "reaction": dice.choice(["auto", "hold"])}),
            ("referee", "add_unit", {"unit": unit(id, hex, kind)}),
            ("referee", "edit_unit", {"unit": id, "hex": hex, "ew": dice.randint(0, 5)}),
            ("referee", "remove_unit", {"unit": id}),
            ("referee", "set_objective", {"hex": "11,1", "side": "green"}),
        ]
    )
    if not isinstance(outcome(table.do, name, type, **fields), list):
        return None
    if table.state.game.pending and not was_paused:
        while table.state.game.pending:  # its length moves blue's deadline, in this twin alone
            table.now += 7
            table.do("green", "pass")
            table.now -= 7
        return "pause"
    if dice.random() < 0.2:
        table.do("referee", "undo")
    return type


def probe(dice):
    """A command from red that is likely to be refused, and might give something away."""
    id = dice.choice(["b7", "b8", "b9", "b77", "b0", "b1", "g1"])
    hex = f"{dice.randint(6, 12)},{dice.randint(0, 3)}"
    return dice.choice(
        [
            {"type": "fire", "unit": "r1", "target": id},
            {"type": "fire", "unit": "r2", "targets": ["b1", id]},
            {"type": "set_reaction", "unit": id, "reaction": "hold"},
            {"type": "react", "unit": id},
            {"type": "remove_unit", "unit": id},
            {"type": "deploy", "unit": "r1", "hex": hex},
            {"type": "undo"},
            {"type": "pass"},
        ]
    )


def test_what_a_side_cannot_see_changes_nothing_that_it_is_told():
    done_in_secret = set()

    @settings(max_examples=15)
    @given(twins(), st.integers(0, 10**6))
    def check(tables, seed):
        done_in_secret.update(play_alike(*tables, random.Random(seed)))

    check()
    corrections = {"add_unit", "edit_unit", "remove_unit", "set_objective"}
    assert done_in_secret - {None} == {
        "arrival",
        "red's objective taken",
        "move",
        "fire",
        "set_reaction",
        *corrections,
    }


def test_hills_classic_rules_teams_clocks_and_purchases_hint_at_nothing_hidden():
    happened, done_in_secret = set(), set()

    @settings(max_examples=6, phases=[Phase.generate])
    @given(classic_twins(), st.integers(0, 10**6))
    def check(tables, seed):
        done_in_secret.update(play_alike(*tables, random.Random(seed)))
        for event in tables[0].log + tables[1].log:
            happened.add((event.type, "side:red" in event.shown))
            shown = event.shown.get("side:red", {})
            happened.update({"units", "indirect"} & shown.keys() if event.type == "fired" else ())

    check()
    assert "pause" in done_in_secret
    assert happened >= {("retreated", True), ("unit_harmed", True), ("unit_bought", False)}
    assert happened >= {("move_paused", True), ("move_paused", False), "units", "indirect"}


def test_a_planets_hazards_hint_at_nothing_hidden():
    """Predators have a test of their own: which unit one chooses must depend on the hidden ones."""
    struck = set()
    traits = ["blizzards", "rainforest", "strange-radiation", "really-cold", "meteors", "low-g"]
    planet = {"type": "ice", "seed": "p", "traits": [*traits, "active-tectonics"], "table": STORMY}

    @settings(max_examples=10)
    @given(twins(planet=planet, hazards=True), st.integers(0, 10**6))
    def check(tables, seed):
        # A geyser is never put on a start hex, which is all that its place can tell.
        assume(len({table.state.game.sky.geysers for table in tables}) == 1)
        play_alike(*tables, random.Random(seed))
        for event in tables[0].log:
            struck.add((event.type, "side:red" in event.shown))

    check()
    assert struck >= {("weather_changed", True), ("blast", True)}
    assert struck >= {(type, seen) for type in ("malfunction", "struck") for seen in (True, False)}


def play_alike(first, second, dice):
    """Asserts that red cannot tell the two apart. Returns the hidden commands that succeeded."""
    tables, hidden = (first, second), []
    for _ in range(30):
        due = first.state.game.waiting_for() if first.state.game.settings.clock else []
        active = first.view("referee")["active_side"] or "blue"
        side = dice.choice(due or ["red", active, "green", "blue"])
        command = legal_command(dice, *in_the_west(first, side))
        if command and command["type"] == "end_turn" and first.view("red")["turn"] == 3:
            break  # the end shows everything
        for table in tables:
            if dice.random() < 0.5:
                hidden.append(meddle(table, dice))
        if command:
            for table in tables:
                give(table, side, command)
        attempt = probe(dice)
        assert outcome(give, first, "red", attempt) == outcome(give, second, "red", attempt)
        if first.view("red")["result"]:
            break
        assert all_that_red_knows(first) == all_that_red_knows(second)
        for game in first.state.game, second.state.game:
            assert Hex(11, 1) in game.claims["red"]
            hidden += ["red's objective taken"] * (game.holders["11,1"] == "blue")
            hidden += ["arrival"] * ("b6" in game.units and game.units["b6"].on_map)
    if not first.view("red")["result"]:
        assert picture(first) == picture(second)
        for style in STYLES.values():
            assert in_reds_place(first, style) == in_reds_place(second, style)
    return hidden


@settings(max_examples=15)
@given(st.data())
def test_a_hidden_unit_in_the_thick_of_it_shows_only_by_being_detected_or_run_into(data):
    """Here the difference stands on red's own ground, in a city that red's EW cannot enter."""
    cells = [[data.draw(st.sampled_from("yyybg")) for _ in range(6)] for _ in range(3)]
    col, row = data.draw(st.integers(1, 4)), data.draw(st.integers(0, 2))
    cells[row][col] = "y+c"
    map = "\n".join(" ".join(line) for line in cells)
    shared = [unit("r1", "0,1", ew=2), unit("r2", "0,0", ew=2)]
    shared.append(unit("b1", "5,1", reaction=data.draw(ORDERS)))
    lurker = idle("b9", f"{col},{row}")
    without, within = (
        Table(map, *shared, *more, seed="s", allow_undo=True) for more in ([], [lurker])
    )
    assert all_that_red_knows(without) == all_that_red_knows(within)
    assert picture(without) == picture(within)
    for goal in (lurker["hex"], f"{col + 1},{row}", f"{col},{(row + 1) % 3}"):
        tables = deepcopy((without, within), {id(t.rules): t.rules for t in (without, within)})
        plain, haunted = (outcome(table.do, "red", "move", unit="r1", to=goal) for table in tables)
        if lurker["hex"] not in entered(plain):
            assert plain == haunted
            assert all_that_red_knows(tables[0]) == all_that_red_knows(tables[1])
        else:  # it sets out on the same path, and is neither refused nor steered round
            assert entered(haunted) == entered(plain)[: entered(plain).index(lurker["hex"])]
            assert types(haunted)[-2:] == ["move_stopped", "spotted"]


def entered(events):
    """The hexes that a move entered; none if it was refused."""
    moves = events if isinstance(events, list) else []
    return [where(hex) for event in moves for hex in event.get("path", ())]


def test_an_onlooker_cannot_tell_what_befell_a_mover_out_of_its_sight():
    def seen_by_green(*ambush):
        units = unit("r1", "0,0", move=9), idle("g1", "2,2", ew=0), idle("b1", "5,2"), *ambush
        table = Table("y y b y y y\ny y y y y y\ny y y y y y", *units)
        table.do("red", "move", unit="r1", path=[f"{col},0" for col in range(1, 5)])
        return types(table.news("red")).count("fired"), table.news("green")

    shots, story = seen_by_green()
    assert types(story) == ["moved", "contact_lost", "spotted", "moved"]
    assert seen_by_green(unit("b2", "2,1", min_percent=25, weapon="gatling", attack=0)) == (
        shots + 1,
        story,
    )


def test_a_side_knows_where_it_last_saw_an_enemy_and_sees_only_the_hexes_that_it_detects():
    table = Table(RIDGE, idle("r1", "0,0"), unit("b1", "2,0", move=12))
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="7,0")
    moved, lost = table.news("red")
    assert [where(hex) for hex in moved["path"]] == ["3,0", "4,0"]
    assert "cost" not in moved
    assert lost["last_seen"] == table.view("red")["last_seen"]
    assert [(s["id"], where(s["hex"]), s["turn"]) for s in lost["last_seen"]] == [("b1", "4,0", 1)]


def test_enemy_orders_and_meta_are_never_shown_even_at_the_end():
    table = Table(RIDGE, unit("r1", "0,0"), unit("b1", "2,0", meta={"a": 1}), spectators="all")
    table.do("blue", "set_reaction", unit="b1", reaction="ask")
    table.do("referee", "end_game")
    secrets = {"reaction", "min_percent", "loaded", "moved", "meta"}
    assert secrets <= table.unit("b1", "blue").keys()
    for name in ("red", "spectator"):
        assert not secrets & table.unit("b1", name).keys()
        assert "reaction_set" not in types(table.events(name))


@pytest.mark.parametrize(
    ("spectators", "units", "shown"), [("public", 0, []), ("all", 3, ["fired"])]
)
def test_a_spectator_sees_no_units_until_the_end_unless_the_game_shows_all(
    spectators, units, shown
):
    forces = unit("r1", "0,0"), unit("b1", "2,0"), unit("b2", "9,0")
    table = Table(RIDGE, *forces, spectators=spectators)
    table.do("red", "fire", unit="r1", target="b1", dice=HIT)
    assert (len(table.view("spectator")["units"]), types(table.news("spectator"))) == (units, shown)
    table.do("blue", "concede")
    assert len(table.view("spectator")["units"]) == len(table.view("red")["units"]) == 3
