"""Each row of the table of hazards, with scripted dice. Other streams roll high."""

import json
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from service.errors import Invalid
from service.formats.documents.built_ins import built_ins
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.rulesets import RULESET
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.operations.play.local_games import LocalGame
from service.rules.game.commands import EndTurn
from service.rules.log import REFEREE
from service.rules.planet.hex_effects import HexEffects
from tests.support.games import HIT, MISS, Match, Table, idle, refused, setup, types, unit, where
from tests.support.planets import STANDARD, with_odds

ICE = "y y y y y y y y y y y y"
TANKS = idle("r1", "0,0"), idle("b1", "11,0")


def on(*traits, units=TANKS, map=ICE, table=None, **settings):
    planet = {"type": "ice", "seed": "p", "traits": list(traits), "table": table}
    return Table(map, *units, chart=None, planet=planet, **settings)


def next_turn(table):
    table.do("red", "end_turn")
    return table.do("blue", "end_turn")


def reach(table, id="r1"):
    return {where(step["hex"]): step["cost"] for step in table.options("red", id)["reachable"]}


def test_a_blizzard_is_announced_hides_a_tank_for_one_turn_and_slows_every_step():
    table = on("blizzards", fixed={"turn/1/blizzards/storm": [1]})
    hazards = table.view("red")["hazards"]
    assert (hazards["now"]["weather"], hazards["forecast"]["weather"]) == ([], ["blizzard"])
    assert "Next turn, blizzard" in table.view("spectator")["text"]
    assert (table.enemies("red"), reach(table)["4,0"]) == (["b1"], 4)
    assert types(next_turn(table)) == ["turn_started", "weather_changed", "contact_lost"]
    assert (table.enemies("red"), reach(table)) == ([], {"1,0": 2, "2,0": 4})
    assert types(next_turn(table)) == ["turn_started", "weather_changed", "spotted"]
    assert (table.enemies("red"), reach(table)["4,0"]) == (["b1"], 4)


def test_mist_hides_and_defends_in_every_hex():
    table = on("misty", units=(idle("r1", "0,0"), idle("b1", "3,0"), idle("b2", "5,0")))
    (target,) = table.options("red", "r1")["targets"]
    terms = {term["reason"]: term["value"] for term in target["terms"]}
    assert (target["total"], terms["mist"], terms["cover: ice plains"]) == (3, -1, 0)
    assert target["differential"] == 4 + 6 - 4 - 4 - 1


def test_rain_slows_all_that_move_until_it_stops():
    units = *TANKS, idle("r2", "1,0", move=1), idle("r3", "1,0", type="m-mil")
    rolls = {f"turn/{turn}/rainforest/rain": [1] for turn in (1, 3)}
    table, moves = on("rainforest", units=units, fixed=rolls), []
    for _ in range(3):
        moves.append([table.unit(id)["move"] for id in ("r1", "r2", "r3")])
        moves[-1].append(table.view("red")["hazards"]["now"]["cover"])
        next_turn(table)
    assert moves == [[3, 1, 0, 1], [3, 1, 0, 1], [4, 1, 0, 0]]


def test_the_referee_edits_a_units_usual_move_and_weather_still_counts():
    table = on("rainforest", fixed={"turn/1/rainforest/rain": [1]})
    table.do("referee", "edit_unit", unit="r1", ew=2)
    table.do("referee", "edit_unit", unit="b1", move=6)
    table.do("referee", "add_unit", unit=idle("r2", "1,0"))
    assert [table.unit(id)["move"] for id in ("r1", "b1", "r2")] == [3, 5, 3]


@pytest.mark.parametrize(("trait", "moves"), [("low-g", [4, 4, 2, 0]), ("high-g", [4, 2, 1, 0])])
def test_gravity_changes_only_infantry_that_can_move(trait, moves):
    foot = idle("r2", "1,0", type="j-inf"), idle("r3", "1,0", type="j-inf", move=1)
    table = on(trait, units=(*TANKS, *foot, idle("r4", "2,0", type="m-mil")))
    assert [table.unit(id)["move"] for id in ("r1", "r2", "r3", "r4")] == moves


def test_from_turn_2_a_vehicle_that_stood_still_may_stall_and_only_its_side_knows():
    rolls = {f"turn/{turn}/really-cold/cold/{id}": [1] for turn in (1, 2) for id in ("r1", "b1")}
    table = on("really-cold", fixed=rolls)
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="10,0")
    assert types(table.do("blue", "end_turn")) == ["turn_started"]
    assert types(table.news("red")) == ["turn_started", "malfunction"]
    assert "malfunctions" not in table.unit("r1", "blue")
    assert refused(table, "red", "move", unit="r1", to="1,0") == "malfunction"
    assert table.options("red", "r1")["commands"] == ["fire", "set_reaction"]
    next_turn(table)
    assert "move" in table.options("red", "r1")["commands"]


@pytest.mark.parametrize(
    ("face", "result", "now", "later"),
    [
        (3, "shaken", {"move"}, {"move", "fire"}),
        (4, "stunned", set(), {"move", "fire"}),
        (5, "weapon-destroyed", {"move"}, {"move"}),
        (6, "immobilized", {"fire"}, {"fire"}),
    ],
)
def test_each_malfunction(face, result, now, later):
    units = unit("r1", "0,0"), idle("b1", "11,0")
    table = on(
        "strange-radiation", units=units, fixed={"turn/1/strange-radiation/radiation/r1": [1, face]}
    )
    assert table.unit("r1", "red")["malfunctions"] == [result]
    assert set(table.options("red", "r1")["commands"]) == {*now, "set_reaction"}
    table.do("red", "end_turn")
    assert ("fired" in types(table.do("blue", "move", unit="b1", to="10,0"))) == ("fire" in now)
    table.do("blue", "end_turn")
    assert set(table.options("red", "r1")["commands"]) == {*later, "set_reaction"}


def test_all_who_see_a_vehicle_see_it_wrecked_and_its_side_may_be_out():
    table = with_odds(up_to=1)
    (radiation,) = next(x for x in table["traits"] if x["id"] == "strange-radiation")["hazards"]
    radiation["damage_modifier"] = 0
    game = on(
        "strange-radiation", table=table, fixed={"turn/2/strange-radiation/radiation/r1": [1, 6]}
    )
    assert types(next_turn(game)) == ["turn_started", "malfunction", "side_out", "game_ended"]


def tectonics(*dice, attacks):
    """One geyser, at 4,0. b2 stands on it in cover, and r2 beside it."""
    units = *TANKS, idle("r2", "3,0", arrives=1), idle("b2", "5,0")
    rolls = {"setup/active-tectonics/geysers": [2], "setup/geyser/0": [5]}
    rolls |= {"turn/2/active-tectonics/tectonics": dice} | attacks
    table = on("active-tectonics", units=units, map="y y y y g y y y y y y y", fixed=rolls)
    assert table.view("spectator")["hazards"]["geysers"] == [{"col": 4, "row": 0}]
    table.do("referee", "edit_unit", unit="b2", hex="4,0")
    next_turn(table)
    return table


@pytest.mark.parametrize(
    ("dice", "differentials"),
    [((2, 3, 1, 1), {"b2": -1}), ((2, 5, 1), {"b2": -1, "r2": 0}), ((1, 6, 1), {"b2": 0})],
)
def test_a_geyser_attacks_at_its_strength_less_defense_and_cover(dice, differentials):
    table = tectonics(*dice, attacks={"struck/2/1/b2": [4, 5], "struck/2/1/r2": MISS})
    struck = {x["target"]: x["text"] for x in table.news("referee") if x["type"] == "fired_on"}
    assert struck.keys() == differentials.keys()
    for id, differential in differentials.items():
        assert f"Differential {differential:+}" in struck[id]
    assert (table.unit("b2")["status"], table.unit("r2")["status"]) == ("destroyed", "active")
    assert types(table.news("spectator")) == ["turn_started", "blast"]
    assert all("Rolled" not in event["text"] for event in table.news("blue"))


def test_tremors_make_every_step_dearer_for_a_turn():
    table = tectonics(1, 1, attacks={})
    assert (reach(table)["1,0"], table.enemies("red")) == (2, ["b1", "b2"])
    next_turn(table)
    assert reach(table)["1,0"] == 1


@pytest.mark.parametrize("seed", "abc")
def test_geysers_tell_nothing_of_start_hexes_or_deployment_areas(seed):
    def geysers(start, area):
        sides = [{"id": "red", "deployment": area}, {"id": "blue"}]
        units = idle("r1", None), idle("b1", start)
        table = on("active-tectonics", units=units, sides=sides, seed=seed)
        return list(map(where, table.view("spectator")["hazards"]["geysers"]))

    found = geysers("11,0", ["0,0"])
    assert geysers(found[0], found) == found


def test_meteors_fall_once_and_a_disrupted_unit_loses_just_that_turn():
    units = idle("r1", "0,0", type="a-inf"), TANKS[1]
    rolls = {f"turn/{turn}/meteors/meteors": [1, 2, 1, 7] for turn in (1, 2)}
    table = on("meteors", units=units, fixed=rolls | {"struck/1/1/r1": [*HIT, 2, 2]})
    assert list(map(where, table.view("blue")["hazards"]["blasts"])) == ["0,0", "6,0"]
    assert table.unit("r1")["status"] == "disrupted"
    assert types(next_turn(table)) == ["turn_started"]
    assert (table.unit("r1")["status"], table.view("red")["hazards"]["blasts"]) == ("active", [])


def test_a_predator_takes_infantry_outside_a_city_and_only_those_who_see_it_hear_of_it():
    def hunted(*hidden):
        units = idle("r1", "0,0"), idle("r2", "1,0", type="a-inf"), idle("b1", "9,0"), *hidden
        rolls = {"turn/2/predators/predators": [1], "struck/2/1/b2": [*HIT, 6, 6]}
        table = on("predators", units=units, map="y y+c m m m m m y y y", fixed=rolls)
        next_turn(table)
        return table

    alone, with_prey = hunted(), hunted(idle("b2", "8,0", type="j-inf"))
    assert (with_prey.news("blue")[1]["hazard"], with_prey.unit("b2")["status"]) == (
        "predator",
        "destroyed",
    )
    for name in "red", "spectator":
        assert (alone.events(name), alone.view(name)) == (
            with_prey.events(name),
            with_prey.view(name),
        )
    assert types(alone.news("referee")) == ["turn_started", "hazards_rolled"]


@pytest.mark.parametrize("trait", ["airless", "biohazard"])
def test_militia_are_left_out_and_only_their_side_is_told(trait):
    militia = idle("b2", None, type="l-mil", name="Miners")
    table, without = (on(trait, units=(*TANKS, *x), open_setup=True) for x in ([militia], []))
    view = table.view("blue")
    assert ([u["id"] for u in view["units"]], view["status"]) == (["r1", "b1"], "playing")
    reason = f"{trait.title()}: militia cannot take part here."
    assert view["sides"][1]["left_out"] == [{"id": "b2", "name": "Miners", "reason": reason}]
    assert f"Left out: Miners. {reason}" in view["text"]
    for name in "red", "spectator":
        assert (table.view(name), table.events(name)) == (without.view(name), without.events(name))
    with pytest.raises(Invalid, match="leaves blue with no units"):
        on(trait, units=(TANKS[0], militia))


@pytest.mark.parametrize("trait", ["airless", "biohazard"])
def test_exposure_bars_militia_and_infantry_take_the_worse_of_two_rolls(trait):
    table = on(trait, units=(*TANKS, idle("b2", "5,0", type="j-inf")))
    assert refused(table, "referee", "edit_unit", unit="b2", unit_type="m-mil") == "unprotected"
    odds = table.options("red", "r1")["targets"][1]["odds"]
    worse = icepool.highest(2 @ icepool.d6, 2 @ icepool.d6)
    effects = worse.map(lambda n: "none" if n <= 2 else "disrupted" if n <= 6 else "destroyed")
    for name in "disrupted", "destroyed":  # at +1, 16 throws in 36 hit
        chance = Fraction(odds[name]["numerator"], odds[name]["denominator"])
        assert chance == Fraction(16, 36) * effects.probability(name)
    shot = table.do("red", "fire", unit="r1", target="b2", dice=[*HIT, 1, 1, 3, 4])[0]
    assert (shot["effect"], "the worst counts" in shot["text"]) == ("destroyed", True)


@pytest.mark.parametrize(
    ("planet", "hazards", "cities"),
    [
        ({"traits": []}, True, False),
        ({"traits": []}, False, True),
        ({"traits": [], "colonized": True}, True, True),
        *(
            ({"traits": [x]}, True, True)
            for x in ("inhabited", "ancient-ruins", "ancient-battlefield")
        ),
    ],
)
def test_only_a_settled_planets_generated_map_has_cities(planet, hazards, cities):
    body = setup("y", planet={"type": "temperate", "seed": "p"} | planet, hazards=hazards)
    map = LocalGame.start(body | {"map": None, "chart": None}).rules.board.map
    assert any("city" in keys for keys in map.palette) == cities


def test_a_table_of_ones_own_sets_the_numbers_and_one_that_has_none_gets_the_standard():
    bare = {name: value for name, value in with_odds(up_to=1).items() if name != "hex_games"}
    assert PLANET_TABLE.read(bare).value.hex_games == STANDARD.hex_games == HexEffects()
    table = on("misty", table=bare | {"hex_games": {"night_detect": 2, "cover": 3}})
    now = table.view("red")["hazards"]["now"]
    assert (now["least_detect"], now["cover"]) == (2, 3)


def test_frequencies_fit_the_odds():
    planet = {
        "type": "ice",
        "seed": "p",
        "traits": ["blizzards", "really-cold", "active-tectonics"],
    }
    vehicles = [idle(id, hex, defense=99, ew=0) for id, hex in (("r1", "0,0"), ("b1", "1,0"))]
    rules = built_ins(RULESET)["standard"].json()
    rules["firing_table"]["below_first"] = "none"  # so that no geyser ends the game
    body = setup("y y", *vehicles, planet=planet, ruleset=rules, mode="free", seed="odds")
    game, seen, turns = LocalGame.start(body), Counter(), 900
    for _ in range(turns):
        game.give(REFEREE, EndTurn())
        seen.update(game.state.game.sky.now.weather)
        seen["stalled"] += bool(game.state.game.units["r1"].troubles)
    for name, chance in ("blizzard", 1 / 6), ("stalled", 1 / 6), ("tremors", 2 / 6 * 1 / 6):
        assert abs(seen[name] - turns * chance) < 3.3 * (turns * chance * (1 - chance)) ** 0.5


def test_a_game_on_a_wild_planet_is_imported_verified_and_keeps_its_table(owner):
    table = owner.post("/v1/planet-tables", with_odds(up_to=3), 201)["id"]
    traits = ["blizzards", "rainforest", "strange-radiation", "meteors", "predators", "airless"]
    planet = owner.post(
        "/v1/planets", {"traits": [*traits, "active-tectonics"], "table": table}, 201
    )
    units = [
        unit(f"{s}{n}", None, type)
        for s in "rb"
        for n, type in enumerate(["zeta6", "j-inf", "eta5"])
    ]
    sides = [
        {"id": "red", "deployment": ["0,0", "0,1"]},
        {"id": "blue", "deployment": ["5,0", "5,1"]},
    ]
    settings = {
        "planet": planet["id"],
        "hazards": True,
        "turn_limit": 4,
        "sides": sides,
        "seed": "w",
    }
    match = Match(owner, setup("y y g y y y\ny b y y g y", *units, **settings))
    owner.delete(f"/v1/planets/{planet['id']}")
    owner.delete(f"/v1/planet-tables/{table}")
    dice = random.Random(0)
    while match.play(dice):
        pass
    export = match.get("red", "/export")
    _, verdict = verify(json.dumps(export).encode(), KINDS)
    assert (verdict.difference, export["documents"]["table"]["id"]) == (None, table)
    assert Match(owner, export, "/v1/games/import").get("red", "/events") == match.get(
        "red", "/events"
    )
    assert "weather_changed" in types(match.get("red", "/events")["events"])
