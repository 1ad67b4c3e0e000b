import pytest

from service.operations import pictures
from service.operations.play import battles, games
from tests.support.boards import drawn
from tests.support.clients import faults
from tests.support.games import Match, idle, setup, unit
from tests.support.logs import start
from tests.support.pictures import pixels, words
from tests.support.servers import run_page

MOOR = {"name": "Moor", "rows": ["heath bog heath"]}
MOOR_CHART = {"terrain": [{"keys": ["heath"], "detect": 0}, {"keys": ["bog"], "detect": 4}]}


def said(client, path):
    response = client.send("GET", path)
    assert (response.status_code, response.mimetype) == (200, "image/svg+xml")
    return words(response.text)


def test_anyone_gets_the_same_picture_of_demo_as_png_and_svg(anyone):
    png, svg = (anyone.send("GET", f"/v1/maps/demo/image.{f}?width=400") for f in ("png", "svg"))
    assert (png.mimetype, svg.mimetype) == ("image/png", "image/svg+xml")
    assert pixels(png.data).shape[1] == 400
    assert (pixels(png.data) == pixels(svg.text)).all()


def test_an_svg_may_run_and_load_nothing(anyone):
    policy = anyone.send("GET", "/v1/maps/demo/image.svg").headers["Content-Security-Policy"]
    assert policy == "default-src 'none'; sandbox"


def test_the_chart_decides_the_legend_and_defaults_to_earth(anyone):
    assert "deep chasm" in said(anyone, "/v1/maps/demo/image.svg?chart=f")
    assert "forests" in said(anyone, "/v1/maps/demo/image.svg")


def test_a_client_is_told_the_looks_that_the_picture_uses(owner):
    chart = owner.post("/v1/charts", MOOR_CHART | {"ignore": ["road"]}, 201)
    map_id = owner.post("/v1/maps", MOOR, 201)["id"]
    svg = owner.send("GET", f"/v1/maps/{map_id}/image.svg?chart={chart['id']}").text
    heath, bog, road = looks = owner.post("/v1/looks", {"chart": chart["id"]})["looks"]
    assert [(look["key"], look["form"]) for look in looks] == [
        ("heath", "ground"),
        ("bog", "ground"),
        ("road", "line"),
    ]
    for look in heath, bog:
        assert f'fill="{look["color"]}"' in svg
        assert f'"M0-7{look["pattern"]}"' in svg  # its swatch in the legend
    assert road["color"] not in svg
    assert owner.using(None).post("/v1/looks", {"chart": chart})["looks"] == looks


def test_the_picture_agrees_with_the_calculations(anyone):
    scene = {"map": "demo", "chart": "T", "firer": {"hex": "3,8", "ew": 3}}
    path = "/v1/maps/demo/image.svg?chart=T&from=0308&ew=3"
    visible = anyone.post("/v1/visibility", scene)["visible"]
    assert f"From 3,8 with EW 3: {visible} hexes seen." in said(anyone, path)
    check = anyone.post("/v1/detection", scene | {"target": {"hex": "33,3"}})
    block = "{col},{row}".format(**check["blocked_at"])
    verdict = f"From 3,8 to 33,3: total {check['total']} against EW 3. Blocked at {block}."
    assert verdict in said(anyone, f"{path}&to=33,3")


def test_a_tall_unit_sees_over_a_hill_that_blocks_a_short_one(owner):
    id = owner.post("/v1/maps", drawn("y y y y y") | {"levels": ["0 0 1 0 0"]}, 201)["id"]
    path = f"/v1/maps/{id}/image.svg?from=0,0&ew=0"
    assert "From 0,0 to 4,0: blocked by the ground at 2,0." in said(owner, f"{path}&to=4,0")
    assert "From 0,0 with EW 0: 3 hexes seen." in said(owner, path)
    for taller in "height", "target_height":
        assert "From 0,0 with EW 0: 5 hexes seen." in said(owner, f"{path}&{taller}=3")
        assert "Detected." in " ".join(said(owner, f"{path}&to=4,0&{taller}=3"))


def test_a_counter_shows_its_name_and_values_and_its_marks_only_to_its_team(owner):
    units = unit("r1", "0,0", name="Lance", steps=3), idle("b1", "4,0"), unit("g1", "1,0")
    sides = [{"id": "red", "team": "west"}, {"id": "blue"}, {"id": "green", "team": "west"}]
    match = Match(owner, setup("y y y y y\ny y y y y", *units, sides=sides, seed="a"))
    red = match.clients["red"]
    red.post(f"{match.url}/commands", {"type": "move", "unit": "r1", "to": "0,1"})
    shown = {id: set(said(owner, f"{match.url}/image.svg?side={id}")) for id in ("green", "blue")}
    assert {"Lance", "6-4-4", "steps left", "red (west)"} <= shown["green"] & shown["blue"]
    assert "moved" in shown["green"] - shown["blue"]


def test_hexside_decides_a_line_between_two_hexes(owner):
    id = owner.post("/v1/maps", drawn("y y\ng y\ny y"), 201)["id"]
    path = f"/v1/maps/{id}/image.svg?from=1,0&ew=0&to=1,2"
    assert "blocked here" in said(owner, path)
    assert "blocked here" not in said(owner, f"{path}&hexside=attacker")


def test_a_map_of_strange_words_is_drawn_but_needs_its_chart_for_sight(owner):
    path = f"/v1/maps/{owner.post('/v1/maps', MOOR, 201)['id']}/image.svg"
    assert {"Moor", "heath", "bog"} <= set(said(owner, path))
    assert list(faults(owner.get(f"{path}?from=0,0&ew=3", 422))) == ["/chart"]
    assert "'heath'" in faults(owner.get(f"{path}?chart=T", 422))["/chart"]
    chart = owner.post("/v1/charts", MOOR_CHART, 201)["id"]
    assert "From 0,0 with EW 3: 1 hex seen." in said(owner, f"{path}?chart={chart}&from=0,0&ew=3")


def test_a_stored_map_is_drawn_for_its_owner_alone(owner, stranger, anyone):
    path = f"/v1/maps/{owner.post('/v1/maps', MOOR, 201)['id']}/image.png?width=320"
    assert owner.send("GET", path).status_code == 200
    stranger.get(path, 404)
    anyone.get(path, 404)


def test_an_unchanged_png_is_not_drawn_again_and_a_changed_one_is(owner, monkeypatch):
    id = owner.post("/v1/maps", MOOR, 201)["id"]
    path = f"/v1/maps/{id}/image.png?width=320"
    held = {"If-None-Match": owner.send("GET", path).headers["ETag"]}
    with monkeypatch.context() as patch:
        patch.delattr(pictures, "cached_png")
        again = owner.send("GET", path, headers=held)
    assert (again.status_code, again.data) == (304, b"")
    owner.put(f"/v1/maps/{id}", MOOR | {"rows": ["bog"]})
    assert owner.send("GET", path, headers=held).status_code == 200
    old = owner.send("GET", f"/v1/maps/{id}@1/image.png?width=320", headers=held)
    assert old.status_code == 304


@pytest.mark.parametrize("format", ["svg", "png"])
@pytest.mark.parametrize("kind", ["map", "game", "battle"])
def test_a_304_draws_nothing_and_is_only_for_the_same_picture(owner, kind, format, monkeypatch):
    played = None if kind == "map" else start(owner, kind)
    path = f"{played.url if played else '/v1/maps/demo'}/image.{format}?width=32"
    held = {"If-None-Match": owner.send("GET", f"{path}0").headers["ETag"]}
    with monkeypatch.context() as patch:
        for module, name in (pictures, "map_svg"), (games, "view_svg"), (battles, "table_svg"):
            patch.delattr(module, name)
        assert owner.send("GET", f"{path}0", headers=held).status_code == 304
    other = "side=red" if played else "chart=F"
    for changed in f"{path}1", f"{path}0&{other}":
        assert owner.send("GET", changed, headers=held).status_code == 200
    if played:
        played.roll()
        assert owner.send("GET", f"{path}0", headers=held).status_code == 200


@pytest.mark.parametrize(
    ("query", "pointer"),
    [
        ("from=3,5", "/ew"),
        ("ew=3", "/from"),
        ("to=3,5", "/from"),
        ("from=36,0&ew=3", "/from"),
        ("from=3,5&ew=3&to=0,-1", "/to"),
        ("from=here&ew=3", "/from"),
        ("from=3,5&ew=100", "/ew"),
        ("width=319", "/width"),
        ("width=2401", "/width"),
        ("chart=X", "/chart"),
        ("hexside=left", "/hexside"),
        ("form=3,5", "/form"),
    ],
)
def test_a_bad_query_names_its_parameter(anyone, query, pointer):
    assert list(faults(anyone.get(f"/v1/maps/demo/image.png?{query}", 422))) == [pointer]


def test_the_pictures_page_saves_two_pictures(server, tmp_path):
    run_page("docs/pictures.md", server, tmp_path)
    assert [pixels(file.read_bytes()).shape[1] for file in tmp_path.glob("*.png")] == [1160, 1160]


def test_the_coordinates_page_gives_the_total_that_it_expects(server, tmp_path):
    assert run_page("docs/coordinates.md", server, tmp_path) == ["true\n", "true\n"]


def test_a_games_picture_tells_the_weather_and_a_side_only_its_own_malfunctions(owner):
    planet = {"type": "ice", "traits": ["misty", "really-cold"]}
    setup = {"scenario": "shelf-ice", "seed": "18", "planet": planet}
    url = f"/v1/games/{owner.post('/v1/games', setup, 201)['id']}"
    for _ in range(2):
        owner.post(f"{url}/commands", {"type": "end_turn"})
    assert "Hammer (r2, stalled)" in " ".join(red := said(owner, f"{url}/image.svg?side=red"))
    assert "Turn 2 of 8: Red to play. This turn: mist." in red
    assert "This turn, mist: every hex hides at least 1 and every hex gives +1 defense." in red
    owner.post(f"{url}/commands", {"type": "edit_unit", "unit": "b1", "hex": "0,7"})
    blue = said(owner, f"{url}/image.svg?side=blue")
    assert "Hammer" in blue
    assert "stalled" not in " ".join(blue)


def test_points_show_and_so_does_a_claim_under_the_unit_that_holds_it(owner):
    goals = [{"hex": "0,0", "points": 7}, {"hex": "4,0", "points": 12}]
    units = unit("r1", "0,0"), unit("b1", "4,0")

    def drawn_with(holding):
        match = Match(owner, setup("y m m m y", *units, objectives=goals, holding=holding))
        return match.clients["red"].send("GET", f"{match.url}/image.svg").text

    held, free = drawn_with("occupy"), drawn_with("move")
    assert {"7", "12", "points", "held by red"} <= set(words(held))
    assert "held by blue" not in words(held)  # it was taken unseen
    red = [(pixels(svg)[:250] == (0xC6, 0x28, 0x28)).all(axis=2).sum() for svg in (held, free)]
    assert red[0] > 1.2 * red[1]


def test_a_narrow_picture_tells_all_that_the_weather_does(owner):
    planet = {"type": "swamp", "traits": ["misty"]}
    body = setup("y y y", unit("r1", "0,0"), unit("b1", "2,0"), planet=planet, hazards=True)
    shown = words(owner.send("GET", f"{Match(owner, body).url}/image.svg?width=320").text)
    assert "every hex hides at least 1 and every hex gives +1 defense." in " ".join(shown)
