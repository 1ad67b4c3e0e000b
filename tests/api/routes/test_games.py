import hashlib
import io
import json
import random
import time

import msgspec
import pytest
from PIL import Image

from service.formats.exports import read_export
from service.formats.games.events import EVENT
from service.formats.games.requests import COMMAND
from service.formats.times import SECOND
from service.operations.logs.verifying import verify
from service.operations.play.games import GAME
from service.rules.game.state.state import State
from service.rules.log import fold
from service.storage import logs
from tests.support.boards import plains
from tests.support.classic import ROUT, classic
from tests.support.clients import Client, faults, keyed
from tests.support.games import Match, idle, setup, types, unit, where
from tests.support.planets import with_odds
from tests.support.servers import ROOT, run_page

RIDGE = "y y y m m m y y y y y"  # nobody sees across it
MIXED = "y y g y b y o y\ny c y . y y g y\nb y y m y+r y y o\ny g y y y c y y\no y y b y y m y"
AREAS = [
    {"id": "red", "deployment": {"from": "0,0", "to": "1,4"}},
    {"id": "blue", "deployment": {"from": "6,0", "to": "7,4"}},
]


def snapshot(service, match):
    with service.database.read() as connection:
        return msgspec.json.decode(logs.find(connection, match.created["id"]).state, type=State)


def folded(export):
    file = read_export(json.dumps(export).encode())
    events = (event.event() for entry in file.entries() for event in entry.events)
    return fold(GAME.rules(GAME.read_documents(file.pinned(GAME.slots))), None, events)


def paused(owner, **settings):
    units = unit("r1", "0,0"), unit("r2", "0,0"), unit("b1", "8,0", reaction="ask")
    match = Match(owner, setup(plains(9, 1), *units, **settings))
    assert types(match.do("red", "move", unit="r1", to="3,0")) == ["moved", "move_paused"]
    return match


@pytest.mark.parametrize("chart", "TMFHD")
def test_random_play_by_options_alone_finishes_and_its_log_gives_the_same_game(
    owner, service, chart
):
    kinds = ["zeta6", "j-inf", "a-inf"]
    units = [unit(f"{side}{n}", None, kind) for side in "rb" for n, kind in enumerate(kinds)]
    units[0]["reaction"] = units[4]["reaction"] = "ask"
    settings = {"seed": chart, "turn_limit": 3, "allow_undo": True, "objectives": ["3,3"]}
    match = Match(owner, setup(MIXED, *units, chart=chart, sides=AREAS, **settings))
    dice, rounds = random.Random(chart), 0
    while match.play(dice):
        rounds += 1
        assert rounds < 300
        if rounds % 10 == 0:
            assert folded(match.get("referee", "/export")) == snapshot(service, match)
    export = match.get("referee", "/export")
    copy = Match(owner, export, "/v1/games/import")
    assert folded(export) == snapshot(service, match) == snapshot(service, copy)
    assert copy.get("red", "/events") == match.get("red", "/events")
    _, verdict = verify(json.dumps(export).encode(), {"game": GAME})
    assert (verdict.difference, verdict.reworded) == (None, 0)
    assert verdict.rolls


def test_every_type_of_event_has_the_shape_that_is_documented(owner, service, monkeypatch):
    """The client checks each answer against the OpenAPI document."""
    units = unit("r1"), unit("r2", "0,0"), unit("b1", "2,0", reaction="ask"), idle("b2", "10,0")
    units += idle("b4", "10,0", arrives=1), idle("b5", "2,0", arrives=1)
    settings = {"objectives": ["1,0", "10,0"], "holding": "occupy", "spectators": "all"}
    match = Match(owner, setup(RIDGE, *units, seed="a", **settings))
    match.do("red", "deploy", unit="r1", hex="0,0")
    for side in match.sides:
        match.do("referee", "ready", side=side)
    match.do("red", "move", unit="r1", to="1,0")
    match.do("blue", "pass")
    match.do("referee", "edit_unit", unit="b1", hex="9,0", meta={"token": "x"})
    match.do("referee", "add_unit", unit=idle("b3", "3,0"))
    match.do("referee", "edit_unit", unit="r2", ew=0, move=9)
    match.do("referee", "remove_unit", unit="r1")
    match.do("red", "move", unit="r2", to="4,0")
    match.do("red", "set_reaction", unit="r2", reaction="hold")
    match.do("referee", "undo")
    match.do("referee", "set_objective", hex="1,0")
    match.do("referee", "edit_side", side="red", name="Crimson")
    match.do("red", "end_turn")
    match.do("referee", "edit_unit", unit="r2", ew=0, defense=99)
    match.do("blue", "fire", unit="b3", target="r2")
    match.do("blue", "concede")
    seen = {type for name in match.clients for type in types(match.get(name, "/events")["events"])}
    traits = ["blizzards", "meteors", "strange-radiation"]
    planet = {"type": "ice", "traits": traits, "table": with_odds(up_to=6)}
    stormy = Match(owner, setup("y y", unit("r1", "0,0"), planet=planet, hazards=True, seed="a"))
    seen |= set(types(stormy.get("referee", "/events")["events"]))
    sides = [{"id": "red", "budget": 10}, {"id": "blue"}]
    units = unit("r1", "0,0", "foot", defense=99), unit("b1", "1,0", "foot", steps=9)
    settings = {"ruleset": classic(), "clock": {"turn_s": 60, "held": True}, "sides": sides}
    timed = Match(owner, setup("y y y", *units, **settings))
    timed.do("red", "sell", unit=timed.do("red", "buy", unit_type="foot")[0]["unit"]["id"])
    for side in timed.sides:
        timed.do(side, "ready")
    timed.do("referee", "fire", unit="r1", target="b1", dice=ROUT)
    timed.do("referee", "start_clock")
    timed.do("referee", "extend", seconds=1)
    later = service.now() + 100 * SECOND
    monkeypatch.setattr(service, "now", lambda: later)
    seen |= set(types(timed.get("red", "/events")["events"]))
    assert seen == EVENT.members.keys()


def test_the_docs_name_every_command_and_event():
    page = (ROOT / "docs/games.md").read_text()
    assert [name for name in COMMAND.members | EVENT.members if f"\n| `{name}` |" not in page] == []


def test_the_docs_play_a_game(server, tmp_path):
    run_page("docs/games.md", server, tmp_path)
    assert Image.open(tmp_path / "red.png").format == "PNG"


def test_a_paused_move_survives_a_restart(start_app, database_url):
    first = start_app(database_url)
    match = paused(keyed(first), seed="b")
    before = match.get("blue")
    first.extensions["gravline"].close()
    second = start_app(database_url)
    match.clients = {name: Client(second, client.secret) for name, client in match.clients.items()}
    assert match.get("blue") == before
    assert types(match.do("blue", "pass")) == ["move_resumed", "moved", "move_paused"]
    assert where(match.do("blue", "react", unit="b1")[0]["hex"]) == "2,0"


def test_a_move_goes_on_by_itself_when_the_answer_is_late(owner):
    match = paused(owner, reaction_timeout_s=1)
    version, give_up = match.get("red")["version"], time.monotonic() + 20
    while match.get("red")["pending"] and time.monotonic() < give_up:
        match.get("red", f"/events?after={version}&wait=5")
    events = match.get("blue", "/events")["events"]
    assert types(events)[3:][:4] == ["moved", "move_paused", "move_resumed", "fired"]
    assert match.do("blue", "pass", status=409)["code"] == "not_asked"


def test_a_side_has_its_whole_time_to_answer(owner, service, monkeypatch):
    start = (service.now() // SECOND + 0.9) * SECOND

    def wait_until(seconds):
        monkeypatch.setattr(service, "now", lambda: int(start + seconds * SECOND))

    wait_until(0)
    match = paused(owner, reaction_timeout_s=2)
    wait_until(1.2)
    match.do("blue", "set_reaction", unit="b1", min_percent=30)
    wait_until(1.99)
    assert match.get("blue")["pending"]
    wait_until(2.01)
    assert not match.get("blue")["pending"]


def test_the_seed_is_in_no_answer_before_the_end(owner):
    secret = "kept-secret-7341"
    match = paused(owner, seed=secret)
    answers = [match.created, match.do("blue", "react", unit="b1"), owner.get("/v1/games")]
    paths = ["", "/events", "/documents", "/export", "/units/r2/options", "/image.svg"]
    for client in (owner, *match.clients.values()):
        answers += [client.send("GET", match.url + path).text for path in paths]
    assert secret not in json.dumps(answers)
    assert match.get("red")["seeded"]
    match.do("red", "concede")
    assert match.get("spectator")["revealed_dice"]["seed"] == secret


def test_hidden_play_leaves_a_sides_version_etags_and_picture_alone(owner):
    match = Match(owner, setup(RIDGE, unit("r1", "0,0"), unit("b1", "10,0")))
    match.do("red", "end_turn")

    def seen_by(name):
        paths = [
            "",
            "/events",
            "/units/r1/options",
            "/units/b1/options",
            "/image.svg",
            "/image.png",
        ]
        answers = [match.clients[name].send("GET", match.url + path) for path in paths]
        return [(answer.status_code, answer.headers.get("ETag"), answer.data) for answer in answers]

    red, blue = seen_by("red"), seen_by("blue")
    match.do("blue", "move", unit="b1", to="8,0")
    match.do("referee", "add_unit", unit=unit("b2", "9,0"))
    match.do("referee", "remove_unit", unit="b1")
    assert seen_by("red") == red
    assert all(old != new for old, new in zip(blue[-2:], seen_by("blue")[-2:], strict=True))


def test_options_are_for_a_units_own_side_and_the_referee(owner):
    units = unit("r/1 ü", "0,0"), unit("b1", "2,0"), unit("b2", "10,0")
    match = Match(owner, setup(RIDGE, *units))
    options = match.get("red", "/units/r%2F1 ü/options")
    assert options["commands"] == ["move", "fire", "set_reaction"]
    assert owner.get(f"{match.url}/units/r%2F1 ü/options?side=red") == options
    assert match.get("referee", "/units/b2/options")["barred"]["move"]["code"] == "not_your_turn"
    assert match.get("red", "/units/b1/options", 403)["code"] == "not_your_unit"
    hidden, missing = (match.get("red", f"/units/{id}/options", 404) for id in ("b2", "b3"))
    assert hidden["detail"].replace("b2", "b3") == missing["detail"]
    match.get("spectator", "/units/b1/options", 403)


def test_a_picture_has_the_width_asked_for_and_keeps_names_as_text(owner):
    sides = [{"id": "red", "name": "<script>@everyone"}, {"id": "blue"}]
    units = unit("r<b>", "0,0", name="**@here** <i>"), unit("b1", "2,0")
    match = Match(owner, setup(RIDGE, *units, sides=sides, name="<svg onload=x>", seed="a"))
    png = match.clients["red"].send("GET", f"{match.url}/image.png?width=500")
    assert Image.open(io.BytesIO(png.data)).width == 500
    svg = owner.send("GET", f"{match.url}/image.svg").text
    assert not any(markup in svg for markup in ("<script", "<b>", "<svg onload"))
    texts = [match.get("red")["text"], match.get("red", "/units/r<b>/options")["text"]]
    match.do("red", "move", unit="r<b>", to="1,0")
    match.do("referee", "end_game")
    texts += [event["text"] for event in match.get("blue", "/events")["events"]]
    assert not set("".join(texts)) & set("@<>*")


def test_a_planet_gives_its_chart_and_the_same_map_each_time(owner):
    body = {"sides": AREAS, "units": [unit("r1"), unit("b1")], "hazards": False}
    (planet,) = owner.post("/v1/planets/roll", {"seed": "europa", "type": "ice"})["planets"]
    stored = owner.post("/v1/planets", planet, 201)["id"]
    given = [planet, stored, {"seed": "europa", "type": "ice"}, {"seed": "io", "type": "ice"}]
    matches = [Match(owner, body | {"planet": each}) for each in given]
    documents = [match.get("red", "/documents") for match in matches]
    maps = ["\n".join(each["map"]["rows"]) for each in documents]
    assert maps[0] == maps[1] == maps[2] != maps[3]
    assert hashlib.sha256(maps[0].encode()).hexdigest()[:12] == "ed59d7d9801d"
    assert {each["chart"]["id"] for each in documents} == {"F"}
    assert "hazards of" in matches[0].get("red", "/events")["events"][0]["text"]
    matches[0].do("red", "concede")
    export = json.dumps(matches[0].get("red", "/export")).encode()
    assert verify(export, {"game": GAME})[1].difference is None


def test_a_games_seed_rolls_its_planet_as_a_battles_does_and_stays_secret(owner):
    def documents(kind, seed):
        body = {"planet": {"type": "ice"}, "seed": seed, "sides": [{"id": "red"}, {"id": "blue"}]}
        return owner.get(f"/v1/{kind}/{owner.post(f'/v1/{kind}', body, 201)['id']}/documents")

    first = documents("games", "hush")
    assert documents("games", "hush") == first
    assert documents("games", "other")["map"] != first["map"]
    assert documents("battles", "hush")["planet"] == first["planet"]
    assert "hush" not in json.dumps(first)


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, "/map"),
        ({"map": "demo"}, "/chart"),
        ({"map": {"rows": ["lava"]}, "planet": {}}, "/map"),
        ({"planet": "nowhere"}, "/planet"),
        ({"planet": {"type": "icy"}}, "/planet/type"),
        ({"planet": {"chart": "Q"}}, "/planet/chart"),
        ({"map": {"rows": ["lava"]}, "chart": "T"}, "/map"),
    ],
)
def test_a_game_needs_a_map_and_a_chart_or_a_planet(owner, body, pointer):
    assert pointer in faults(owner.post("/v1/games", body | {"sides": AREAS}, 422))


@pytest.mark.parametrize(
    ("command", "status", "pointer"),
    [
        ({"type": "move", "unit": "r1"}, 422, "/to"),
        ({"type": "move", "unit": "r1", "to": "1,0", "path": ["1,0"]}, 422, "/to"),
        ({"type": "move", "unit": "r11", "to": "1,0"}, 422, "/unit"),
        ({"type": "move", "unit": "r1", "to": "5,0"}, 409, "/to"),
        ({"type": "fire", "unit": "r1"}, 422, "/target"),
        ({"type": "fire", "unit": "r1", "target": "b1"}, 409, "/target"),
        ({"type": "set_reaction", "unit": "r1"}, 422, "/reaction"),
        ({"type": "timeout"}, 422, "/type"),
    ],
)
def test_a_refused_command_names_its_field_and_changes_nothing(owner, command, status, pointer):
    match = Match(owner, setup(RIDGE, unit("r1", "0,0"), unit("b1", "10,0")))
    before = match.get("referee")
    assert pointer in faults(match.clients["red"].post(f"{match.url}/commands", command, status))
    assert match.get("referee") == before


@pytest.mark.parametrize("route", ["", "/events", "/image.svg"])
def test_a_side_cannot_lift_the_fog_by_looking_as_a_spectator(owner, route):
    body = setup("y m m m y", unit("r1", "0,0"), unit("b1", "4,0"), spectators="all")
    match = Match(owner, body)
    match.get("red", f"{route}?role=spectator", 403)
    match.get("referee", f"{route}?role=spectator")
