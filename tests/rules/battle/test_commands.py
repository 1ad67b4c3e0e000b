import copy
from contextlib import suppress
from typing import get_args

import msgspec
import pytest

from service.errors import Forbidden, Invalid, NotNow, Refusal
from service.formats.pictures.table import table_svg
from service.rules.battle.events import TAKEN_BACK, CommandEvent
from service.rules.declarations import type_of
from service.rules.log import REFEREE, SPECTATOR, Event, fold
from tests.support.battles import BLUE, RED, Table, unit
from tests.support.planets import STANDARD

SQUADS = [unit("a", "infantry"), unit("b", "infantry", "blue")]


@pytest.mark.parametrize(
    ("trait", "turns", "distance", "result", "save"),
    [
        ("misty", [], 21, "seen", None),
        ("misty", [], 21.5, "cover_save", 4),
        ("rainforest", [1], 22, "cover_save", 4),
        ("sandstorms", [1, 2], 21, "seen", None),
        ("sandstorms", [1, 2], 22, "not_seen", None),
        ("blizzards", [1, 2], 22, "not_seen", None),
    ],
)
def test_night_sight_is_2d6_times_3_inches(trait, turns, distance, result, save):
    table = Table(trait, units=SQUADS)
    for face in turns:
        table.turn(face)
    (event,) = table.do("night_sight", [3, 4], RED, unit="a", distance=distance)
    assert (event["sight"], event["result"], event["cover_save"]) == (21, result, save)


def test_in_clear_weather_a_target_is_seen_without_a_roll():
    (event,) = Table(units=SQUADS).do("night_sight", [], unit="a", distance=80)
    assert (event["result"], event["sight"]) == ("seen", None)


def test_a_side_commands_only_its_own_units_and_turn_and_cannot_end_the_battle():
    table = Table(units=SQUADS)
    table.do("start_turn", by=BLUE)
    for command, fields in (
        ("remove_unit", {"unit": "a"}),
        ("night_sight", {"unit": "a", "distance": 1}),
        ("start_player_turn", {"side": "red"}),
        ("end_battle", {}),
    ):
        with pytest.raises(Forbidden):
            table.do(command, by=BLUE, **fields)


def test_each_side_has_one_turn_in_each_game_turn():
    table = Table()
    with pytest.raises(NotNow, match="No turn has begun"):
        table.do("start_player_turn")
    table.turn()
    assert table.do("start_player_turn", by=BLUE)[0]["side"] == "blue"
    assert table.do("start_player_turn")[0]["side"] == table.view["active_side"] == "red"
    with pytest.raises(NotNow, match="has had its part of turn 1"):
        table.do("start_player_turn")


def test_undo_takes_back_whole_commands_one_by_one():
    table, views = Table(units=SQUADS), []
    for command, fields in ("start_turn", {}), ("remove_unit", {"unit": "a"}), ("start_turn", {}):
        views.append(table.view)
        table.do(command, **fields)
    while views:
        table.do("undo")
        assert table.view == views.pop()
    with pytest.raises(NotNow):
        table.do("undo")


@pytest.mark.parametrize(
    ("command", "fields"),
    [("start_turn", {}), ("night_sight", {"unit": "a", "distance": 9}), ("start_player_turn", {})],
)
def test_only_the_referee_undoes_a_roll_and_the_same_dice_come_again(command, fields):
    table = Table("misty", "predators", units=SQUADS)
    table.turn(1, 1)
    table.do("place_predator")
    before, rolled = table.state, table.do(command, by=RED, **fields)
    table.do("remove_unit", by=RED, unit="a")
    table.do("undo", by=RED)
    with pytest.raises(NotNow, match="Dice stand"):
        table.do("undo", by=RED)
    table.do("undo")
    assert table.state == before
    assert table.do(command, by=RED, **fields) == rolled


def test_the_referee_mends_a_turn_that_forgot_which_vehicles_moved():
    table = Table("really-cold", units=[unit("rhino")])
    table.turn()
    table.turn(1)
    assert table.units["rhino"]["stalled"]
    assert table.do("undo")[0]["text"].startswith("Taken back: the start of turn 2.")
    table.turn(moved=["rhino"])
    assert (table.view["turn"], table.units["rhino"]["stalled"]) == (2, False)


def test_an_undo_names_what_it_takes_back():
    table = Table(units=[unit("u1", name="Old Faithful")])
    table.do("remove_unit", unit="u1")
    assert table.do("undo")[0]["text"] == "Taken back: the removal of Old Faithful."


def test_undo_goes_back_ten_commands_and_a_side_undoes_only_its_own():
    table = Table()
    for _ in range(12):
        table.do("start_turn", by=RED)
    with pytest.raises(Forbidden):
        table.do("undo", by=BLUE)
    for _ in range(10):
        table.do("undo", by=RED)
    with pytest.raises(NotNow):
        table.do("undo")
    assert table.view["turn"] == 2


def test_a_finished_battle_never_reopens():
    table = Table()
    with pytest.raises(Invalid, match="Did you mean 'blue'"):
        table.do("end_battle", winners=["blu"])
    table.do("end_battle", winners=["blue"], reason="tabled")
    assert table.view["result"] == {"winners": ["blue"], "reason": "tabled"}
    assert table.rules.standing(table.state).status == "finished"
    for command in "undo", "start_turn":
        with pytest.raises(NotNow, match="over"):
            table.do(command)


def test_meta_is_shown_to_its_own_side_and_the_referee_and_in_no_event():
    sides = [{"id": "red", "meta": {"user": "secret"}}, {"id": "blue"}]
    table = Table(sides=sides, units=[unit("a", meta={"token": "secret"})])
    table.do("remove_unit", unit="a")
    seen = [
        str(table.rules.view(table.state, x)).count("secret")
        for x in (REFEREE, RED, BLUE, SPECTATOR)
    ]
    assert seen == [2, 2, 0, 0]
    assert "secret" not in str([event.shown for event in table.log])


def busy_battle(seed, turns, name="{}", vehicles=2):
    """On a planet with every trait, and with every command that does not end it."""
    sides = [{"id": side, "name": name.format(side)} for side in ("red", "blue")]
    units = [
        unit(f"v{n}", name=name.format(n), enclosed=True, open_topped=n > 1)
        for n in range(vehicles)
    ]
    table = Table(
        *STANDARD.traits,
        type="desert",
        seed=seed,
        planet={"name": name.format("world")},
        sides=sides,
        units=[*units, unit("barred", name=name.format("b"))],
    )
    for _ in range(turns):
        play_a_turn(table)
    return table


def play_a_turn(table):
    for command, fields in (
        ("start_turn", {}),
        ("place_predator", {"x": 20, "y": 20}),
        ("start_player_turn", {}),
        ("night_sight", {"unit": "v0", "distance": 20}),
    ):
        with suppress(Refusal):
            table.do(command, **fields)
    with suppress(Refusal):
        table.do("remove_unit", unit="v0")
        table.do("undo")


def test_a_long_battle_replays_from_json_saves_whole_and_never_reuses_a_stream():
    table = busy_battle("long", 30)
    stored = msgspec.json.decode(msgspec.json.encode(table.log), type=list[Event])
    assert fold(table.rules, None, stored) == table.state == table.reloaded()
    assert len(set(table.labels)) == len(table.labels)
    table.rules.check(table.state)


def test_names_stay_plain_and_every_text_fits_a_chat():
    table = busy_battle("loud", 12, "@everyone **<{}>**" + "x" * 70, vehicles=60)
    table.do("end_battle", winners=["red"], reason="@here")
    for text in table.text, *(event.shown["everyone"]["text"] for event in table.log):
        assert len(text) <= 2000
        assert not set("@*<") & set(text)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in list(value.items() if isinstance(value, dict) else enumerate(value[:1])):
            yield (*path, key)
            yield from leaves(inner, (*path, key))


def test_a_doctored_log_is_refused_or_else_plays_on_without_a_crash():
    table = busy_battle("doctored", 14)
    log, refused, played = table.log, 0, 0
    latest = {event.type: n for n, event in enumerate(log)}
    assert latest.keys() >= {"meteor_shower", "rain_started", "storm", "predator_moved"}
    for n in latest.values():
        before = fold(table.rules, None, log[:n]) if n else None
        for *steps, last in leaves(log[n].facts):
            for value in None, "nobody", -1, 999, 10**400, []:
                part = facts = copy.deepcopy(log[n].facts)
                for step in steps:
                    part = part[step]
                part[last] = value
                try:  # the log turns any failure to replay into a refusal
                    table.state = table.rules.evolve(before, Event(log[n].type, facts, {}))
                except (LookupError, TypeError, ValueError):
                    continue
                try:
                    table.rules.check(table.state)
                except Invalid:
                    refused += 1
                    continue
                table.state, played = table.reloaded(), played + 1
                table_svg(table.view)
                play_a_turn(table)
    assert min(refused, played) > 50


@pytest.mark.parametrize("trait", STANDARD.traits)
def test_a_battle_opens_with_word_of_a_stargate_only_among_ruins_or_on_a_battlefield(trait):
    opening = Table(trait).log[0].shown["everyone"]["text"]
    assert ("Stargate" in opening) == (trait in ("ancient-ruins", "ancient-battlefield"))


def test_an_undo_has_words_for_every_command_that_it_can_take_back():
    assert set(TAKEN_BACK) == set(map(type_of, get_args(CommandEvent)))
