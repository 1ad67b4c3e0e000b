from collections import Counter

import pytest

from service.errors import Invalid
from service.formats.documents.planet_tables import PLANET_TABLE
from service.rules.dice import TableDice, streams
from service.rules.planet.rolling import planet_report, roll_planet, roll_planets
from tests.support.planets import STANDARD, fits, table_with

# Typed from the campaign's table: d100 range, endowment offset, coverage, chart, characteristics.
SOURCE = {
    "lifeless-rock": (1, 15, -6, 20, "D", "airless 50, low-g/high-g 50, active-tectonics 25,"
        " meteors 15, mineral-rich 20, strange-radiation 15"),
    "jungle": (16, 40, -4, 33, "T", "active-tectonics 10, predators 15, rainforest 20,"
        " ancient-ruins/inhabited 20, mineral-rich 20, strange-radiation 10, biohazard 10"),
    "temperate": (41, 55, -5, 25, "T", "active-tectonics 10, mineral-rich 10, biohazard 10,"
        " ancient-ruins/ancient-battlefield/inhabited 30, strange-radiation 10"),
    "swamp": (56, 70, -6, 33, "T", "predators 15, misty 25, ancient-ruins/inhabited 10,"
        " mineral-rich 10, strange-radiation 10, biohazard 10"),
    "desert": (71, 80, -5, 20, "D", "predators 15, sandstorms 50, ancient-ruins/inhabited 10,"
        " mineral-rich 20, strange-radiation 10"),
    "ice": (81, 90, -5, 25, "F", "predators 10, blizzards 20, mineral-rich 10, really-cold 30"),
    "volcano": (91, 100, -5, 25, "M", "active-tectonics 100, mineral-rich 20, ancient-ruins 10,"
        " strange-radiation 15"),
}  # fmt: skip
MODIFIERS = {
    "low-g": -2, "high-g": 2, "mineral-rich": 5, "strange-radiation": 5, "ancient-ruins": 3,
    "inhabited": 3,
}  # fmt: skip

# Worked out from the published definition of the dice, by a script that shares no code with them.
PINNED = [
    ("ganymede", "Aldaveth", 67, "swamp", "mineral-rich", [3, 5], 7),
    ("1", "Zepharax III", 82, "ice", "really-cold", [4, 1], 0),
    ("7", "Brennima II", 90, "ice", "", [4, 6], 5),
    ("io", "Wyrea IV", 85, "ice", "", [3, 2], 0),
    ("Δ", "Saron II", 19, "jungle", "active-tectonics", [6, 2], 4),
    ("titan", "Brennenion", 100, "volcano", "active-tectonics", [5, 3], 3),
    ("europa", "Quorarax", 85, "ice", "really-cold", [1, 5], 1),
    ("rhea", "Sarax VII", 83, "ice", "", [5, 3], 3),
    ("42", "Fenadus", 94, "volcano", "active-tectonics ancient-ruins", [5, 6], 9),
    ("oberon", "Galera", 47, "temperate", "", [2, 6], 3),
    ("f035ab99811115ca", "Kalava IV", 87, "ice", "", [1, 5], 1),
]


def groups(type):
    for entry in SOURCE[type][-1].split(", "):
        names, percent = entry.split()
        yield names.split("/"), int(percent)


def ids(planet):
    return [trait.id for trait in planet.traits]


@pytest.mark.parametrize(("seed", "name", "roll", "type", "traits", "dice", "tons"), PINNED)
def test_a_seed_gives_the_same_planet_for_good(seed, name, roll, type, traits, dice, tons):
    planet = planet_report(roll_planet(STANDARD, seed))
    assert (planet["name"], planet["type_roll"], planet["type"]) == (name, roll, type)
    assert [trait["id"] for trait in planet["traits"]] == traits.split()
    assert (planet["endowment"]["dice"], planet["endowment"]["tons_per_turn"]) == (dice, tons)


def test_each_planet_of_a_batch_is_rolled_again_by_its_own_seed():
    planets = roll_planets(STANDARD, "ganymede", 30)
    assert [planet.seed for planet in planets[:2]] == ["ganymede", PINNED[-1][0]]
    assert len({planet.seed for planet in planets}) == 30
    assert planets == [roll_planet(STANDARD, planet.seed) for planet in planets]


def test_every_face_of_the_d100_gives_the_type_that_the_table_lists():
    for type, (low, high, *_) in SOURCE.items():
        for face in range(low, high + 1):

            def dice(label, face=face):
                return TableDice([face]) if label == "planet/type" else streams("x")(label)

            assert roll_planet(STANDARD, "x", dice=dice).type == type


@pytest.mark.parametrize("type", SOURCE)
def test_a_trait_comes_up_on_its_percentage_and_not_one_above(type):
    for face in range(1, 101):

        def dice(label, face=face):
            return TableDice([face, 1]) if "/trait/" in label else streams("x")(label)

        expected = {names[0] for names, percent in groups(type) if face <= percent}
        assert set(ids(roll_planet(STANDARD, "x", type, dice=dice))) == expected


def test_seeded_frequencies_fit_every_percentage_of_the_table():
    planets = roll_planets(STANDARD, "census", 12_000)
    for type, (low, high, *_) in SOURCE.items():
        worlds = [set(ids(planet)) for planet in planets if planet.type == type]
        assert fits(len(worlds), len(planets), (high - low + 1) / 100), type
        counts = Counter(trait for world in worlds for trait in world)
        for names, percent in groups(type):
            assert all(len(world.intersection(names)) <= 1 for world in worlds)
            for name in names:
                assert fits(counts.pop(name), len(worlds), percent / 100 / len(names)), name
        assert not counts
    rocks = [set(ids(planet)) for planet in planets if planet.type == "lifeless-rock"]
    assert fits(sum({"airless", "low-g"} <= rock for rock in rocks), len(rocks), 0.5 * 0.25)
    totals = Counter(sum(planet.endowment.dice) for planet in planets)
    assert all(fits(totals[n], len(planets), (6 - abs(n - 7)) / 36) for n in range(2, 13))


@pytest.mark.parametrize("type", SOURCE)
def test_yield_scenery_chart_and_stargate_follow_from_type_and_traits(type):
    _, _, offset, coverage, chart, _ = SOURCE[type]
    for planet in roll_planets(STANDARD, "survey", 150, type):
        report, traits = planet_report(planet), ids(planet)
        raw = sum(planet.endowment.dice) + offset + sum(MODIFIERS.get(t, 0) for t in traits)
        assert report["endowment"]["raw"] == raw
        assert report["endowment"]["tons_per_turn"] == max(raw, 0)
        assert report["scenery"]["coverage_percent"] == coverage
        assert report["chart"] == ("H" if "misty" in traits else chart)
        assert report["stargate_possible"] == any(t.startswith("ancient") for t in traits)
        assert report["type_roll"] is None


def test_changing_one_traits_odds_shifts_no_other_roll():
    table = PLANET_TABLE.read(table_with(types__0__characteristics__0__percent=0)).value
    for before in roll_planets(STANDARD, "shift", 50, "lifeless-rock"):
        after = roll_planet(table, before.seed, "lifeless-rock")
        assert ids(after) == [trait for trait in ids(before) if trait != "airless"]
        assert (after.name, after.endowment) == (before.name, before.endowment)


def test_the_text_shows_the_arithmetic_and_the_floor():
    def dice(label):
        return TableDice([1, 2]) if label == "planet/endowment" else streams("x")(label)

    planet = roll_planet(STANDARD, "x", "lifeless-rock", [STANDARD.traits["low-g"]], dice)
    assert planet_report(planet)["text"].split("\n")[1:] == [
        "Yields 0 tons of GU a turn (rolled 1+2, -6 for its type, -2 Low G; -5 counts as 0).",
        "Scenery: craters, hills and rocky ground, over about 20% of the table.",
        "Low G: Infantry go 1 inch farther when they move, run or assault.",
    ]


def test_a_tables_own_words_cannot_become_mentions():
    world = {"id": "@here", "roll_from": 1, "roll_to": 100, "scenery": {"features": ["<@1>"]}}
    world["characteristics"] = [{"one_of": ["x"], "percent": 100}]
    trait = {"id": "x", "name": "@everyone", "effect": "**@everyone**.", "endowment_modifier": 1}
    table = PLANET_TABLE.read({"types": [world], "traits": [trait], "syllables": [["@all"]]})
    assert not set("@<*") & set(planet_report(roll_planet(table.value, "x"))["text"])


def test_an_unknown_type_suggests_the_nearest():
    with pytest.raises(Invalid, match="Did you mean 'jungle'"):
        roll_planet(STANDARD, "x", "jungel")
