import io

import pytest
from PIL import Image

from service.formats.battles import BATTLE_EVENT
from service.operations.logs.verifying import verify
from service.operations.play.battles import BATTLE
from tests.support import logs
from tests.support.battles import CALM, unit
from tests.support.clients import faults
from tests.support.pictures import words
from tests.support.planets import STANDARD
from tests.support.servers import run_page

SIDES = [{"id": "red", "meta": {"user": "ruby"}}, {"id": "blue"}]
TURN = {"type": "start_turn"}


def start(owner, *traits, status=201, **more):
    setup = {"planet": {"type": "desert", "traits": traits}, "sides": SIDES, **more}
    answer = owner.post("/v1/battles", setup, status)
    return answer, f"/v1/battles/{answer.get('id')}"


def test_a_new_battle_gives_its_table_roster_conditions_and_tokens(owner):
    units = [unit("guard", "infantry"), unit("marines", "infantry", suited=True)]
    battle, path = start(owner, "airless", "high-g", units=units)
    assert abs(battle["setup"]["coverage_percent"] - 20) <= 2
    assert (battle["conditions"], battle["status"], battle["turn"]) == (CALM, "deploying", 0)
    assert [
        (u["eligible"], u["wound_multiplier"], u["move_modifier"]) for u in battle["units"]
    ] == [
        (False, 2, -1),
        (True, 2, -1),
    ]
    blue = owner.using(battle["tokens"]["sides"]["blue"])
    answer = blue.post(f"{path}/commands", TURN)
    assert (answer["version"], answer["turn"], answer["conditions"]) == (2, 1, CALM)
    assert "Infantry move 1 inch less" in answer["text"]
    assert "ruby" not in blue.send("GET", path).text + blue.send("GET", f"{path}/events").text
    owner.using(battle["tokens"]["spectator"]).post(f"{path}/commands", TURN, 403)


def test_a_resent_start_turn_starts_one_turn(owner):
    _, path = start(owner, "sandstorms")
    first, again = (
        owner.post(f"{path}/commands", TURN, headers={"Idempotency-Key": "k"}) for _ in "ab"
    )
    assert first == again
    owner.post(f"{path}/commands", TURN | {"expected_version": 1}, 409)
    assert owner.get(path)["turn"] == 1


def test_a_seed_gives_the_same_battle_and_is_not_shown(owner):
    battle, path = start(owner, "active-tectonics", "ancient-battlefield", seed="top-secret")
    assert "top-secret" not in owner.send("GET", path).text
    assert start(owner, seed="top-secret")[0]["planet"]["name"] == battle["planet"]["name"]
    again, _ = start(owner, "active-tectonics", "ancient-battlefield", seed="top-secret")
    assert again["setup"] == battle["setup"]


def test_every_kind_of_event_fits_the_spec_and_survives_export_import_and_verify(owner):
    units = [unit(f"v{n}", enclosed=True) for n in range(3)]
    _, path = start(owner, *STANDARD.traits, seed="doctored", units=units)
    for _ in range(12):
        events = owner.post(f"{path}/commands", TURN)["events"]
        if any(event["type"] == "predator_appeared" for event in events):
            owner.post(f"{path}/commands", {"type": "place_predator", "x": 20, "y": "20.5"})
        owner.post(f"{path}/commands", {"type": "start_player_turn"})
    for command in (
        {"type": "night_sight", "unit": "v0", "distance": 20},
        {"type": "mark", "unit": "v0", "moved": True},
        {"type": "mark", "predator": "predator-1", "engaged": True},
        {"type": "add_unit", "unit": unit("late", "infantry", suited=True)},
        {"type": "edit_unit", "unit": "late", "name": "Latecomers"},
        {"type": "place_geyser", "geyser": "G1", "x": 3, "y": 4},
        {"type": "remove_predator", "predator": "predator-1"},
        {"type": "remove_unit", "unit": "v0"},
    ):
        owner.post(f"{path}/commands", command)
    copy = owner.post("/v1/battles/import", owner.get(f"{path}/export"), 201)
    view = owner.get(path)
    assert {name for name in view if view[name] != copy[name]} <= {
        "id",
        "created_at",
        "dice_commitment",
        "seeded",
        "imported",
    }
    for each in path, f"/v1/battles/{copy['id']}":
        owner.post(f"{each}/commands", {"type": "undo"})
        owner.post(f"{each}/commands", {"type": "end_battle", "winners": ["red"]})
    assert {e["type"] for e in owner.get(f"{path}/events")["events"]} == set(BATTLE_EVENT.members)
    _, verdict = verify(owner.send("GET", f"{path}/export").data, {"battle": BATTLE})
    assert (verdict.difference, verdict.reworded) == (None, 0)
    assert verdict.rolls > 12


def test_an_export_with_a_piece_off_the_table_is_refused(owner):
    export = owner.get(f"{start(owner)[1]}/export")
    export["commands"][0]["events"][0]["facts"]["battle"]["layout"]["terrain"][0]["width"] = 999
    assert "terrain" in owner.post("/v1/battles/import", export, 422)["detail"]


def test_a_battle_keeps_its_stored_planet_after_that_is_deleted(owner, stranger):
    planet = owner.post("/v1/planets", {"type": "swamp", "traits": ["misty"]}, 201)
    start(stranger, planet=planet["id"], status=422)
    _, path = start(owner, planet=planet["id"])
    owner.delete(f"/v1/planets/{planet['id']}")
    assert owner.get(f"{path}/documents")["planet"] == planet
    assert owner.post(f"{path}/commands", TURN)["conditions"]["cover_save"] == 4


def test_a_battle_on_a_campaigns_planet_knows_whether_it_is_colonized(owner):
    id = owner.post("/v1/campaigns", {"factions": [{"id": "red", "balance": 100}]}, 201)["id"]
    commands = f"/v1/campaigns/{id}/commands"
    owner.post(commands, {"type": "explore", "faction": "red", "planet_type": "ice"})

    def features():
        battle, _ = start(owner, campaign=id, planet="p1")
        return {piece["feature"] for piece in battle["setup"]["terrain"]}

    assert "buildings" not in features()
    owner.post(commands, {"type": "colonize", "faction": "red", "planet": "p1"})
    assert "buildings" in features()


@pytest.mark.parametrize(
    ("planet", "pointer"),
    [
        ({"type": "desert", "traits": ["sandstorm"]}, "/planet/traits/0"),
        ({"type": "dessert"}, "/planet/type"),
        ({"table": 3}, "/planet/table"),
        ({"table": "mine"}, "/planet/table"),
        ("nowhere", "/planet"),
    ],
)
def test_a_faulty_planet_is_pointed_at(owner, planet, pointer):
    assert list(faults(start(owner, planet=planet, status=422)[0])) == [pointer]


def test_the_picture_lists_every_piece_and_geyser_and_keeps_names_as_text(owner):
    name = "<script>&"
    scenery = {"features": [name, "lava pools", "rivers"], "coverage_percent": 20}
    planet = {"name": name, "type": "volcano", "traits": ["active-tectonics"], "scenery": scenery}
    battle, path = start(owner, planet=planet, seed="picture")
    said = words(owner.send("GET", f"{path}/image.svg").text)
    assert f"{name}: volcano" in said
    assert name in said
    *pieces, river = battle["setup"]["terrain"]
    for piece in pieces:
        left, top, width, depth = (piece[key] for key in ("left", "top", "width", "depth"))
        assert f"{width}x{depth}: x {left}-{left + width}, y {top}-{top + depth}" in said
    corners = [(corner["x"], corner["y"]) for corner in river["outline"]]
    breadth, bank = corners[-1][0] - corners[0][0], " ".join(map(str, corners[:7]))
    assert f"{breadth} wide, with its left side through {bank}" in said
    assert battle["setup"]["geysers"]
    assert all(f"x {g['x']}, y {g['y']}" in said for g in battle["setup"]["geysers"])


def test_the_png_shows_each_piece_where_the_answer_says(owner):
    planet = {"type": "volcano", "traits": [], "scenery": {"features": ["lava pools"]}}
    battle, path = start(owner, planet=planet)
    picture = Image.open(io.BytesIO(owner.send("GET", f"{path}/image.png?width=600").data))
    assert picture.width == 600
    for piece in battle["setup"]["terrain"]:
        x, y = 37 + 7.5 * piece["left"], 56 + 7.5 * piece["top"]
        inside = picture.crop((x, y, x + 7.5 * piece["width"], y + 7.5 * piece["depth"]))
        red, _, blue = inside.convert("RGB").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
        assert red > blue + 40
    assert picture.convert("L").crop((28, 8, 150, 24)).getextrema()[0] < 90  # the title's ink


@pytest.mark.parametrize("corners", [[], [{"x": 0, "y": 0}] * 3, [{"x": 999, "y": 0}] * 4])
def test_an_export_with_a_misshapen_river_is_refused(owner, corners):
    export = owner.get(f"{start(owner, planet={'type': 'swamp'})[1]}/export")
    layout = export["commands"][0]["events"][0]["facts"]["battle"]["layout"]
    layout["terrain"][-1]["outline"] = corners
    assert "terrain" in owner.post("/v1/battles/import", export, 422)["detail"]


def test_the_docs_go_from_rolling_a_planet_to_turn_3(server, tmp_path):
    assert any("Turn 3 on" in output for output in run_page("docs/planets.md", server, tmp_path))
    assert Image.open(tmp_path / "table.png").width == 1200


def test_the_view_says_who_has_played_and_who_may_undo(owner):
    battle = logs.start(owner, "battle")
    battle.roll()
    assert battle.seat("referee").get(battle.url)["can_undo"]
    assert not battle.seat("red").get(battle.url)["can_undo"]
    battle.seat("red").post(f"{battle.url}/commands", {"type": "start_player_turn"})
    views = [battle.seat(who).get(battle.url) for who in ("referee", "red", "blue", "spectator")]
    assert [view["can_undo"] for view in views] == [True, True, False, False]
    assert [view["undoes"] for view in views] == ["the start of red's turn"] * 2 + [None] * 2
    assert views[0]["player_turns"] == ["red"]
