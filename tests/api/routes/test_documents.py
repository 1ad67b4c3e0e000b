import pytest

from tests.support.boards import drawn
from tests.support.clients import faults

CLASSIC = ["classic-hills", "classic-odds", "classic-pool"]
MAPS = [*CLASSIC, "demo", *(f"tile-{n}" for n in range(1, 7))]
BUILT_INS = {
    "charts": ["D", "F", "H", "M", "T", *CLASSIC],
    "maps": MAPS,
    "rulesets": [*CLASSIC, "standard"],
    "planet-tables": ["standard"],
}
LOOK = {"chart": "T", "firer": {"hex": "0,0", "ew": 1}, "target": {"hex": "1,0"}}


def content(document):
    return {name: value for name, value in document.items() if name not in ("id", "revision")}


@pytest.mark.parametrize("collection", BUILT_INS)
def test_built_ins_are_read_only_but_can_be_posted_as_ones_own(anyone, owner, collection):
    assert [item["id"] for item in anyone.get(f"/v1/{collection}")["items"]] == BUILT_INS[
        collection
    ]
    for id in BUILT_INS[collection]:
        url = f"/v1/{collection}/{id}"
        built_in = anyone.get(url)
        assert owner.put(url, built_in, 403)["code"] == owner.delete(url, 403)["code"] == "built_in"
        response = owner.send("POST", f"/v1/{collection}", built_in)
        assert content(owner.get(response.headers["Location"])) == content(built_in)


def test_demo_uses_every_color_lines_and_cities(anyone):
    keys = set(" ".join(anyone.get("/v1/maps/demo")["rows"]).replace("+", " ").split())
    assert keys == {"yellow", "orange", "blue", "green", "brown", "red-brown", "city"}


def test_answers_spell_a_map_out_at_full_width(owner):
    sent = {"rows": ["Yellow G + city f", "blue"], "legend": {"g": "GREEN", "F": "brown+city"}}
    assert content(owner.post("/v1/maps", sent, 201)) == {
        "name": "Untitled",
        "layout": "odd-r",
        "origin": {"col": 0, "row": 0},
        "rows": ["yellow green+city brown+city", "blue . ."],
    }


def test_a_put_makes_a_new_revision_and_the_old_one_stays(owner):
    id = owner.post("/v1/maps", drawn("y b"), 201)["id"]
    assert owner.post("/v1/detection", LOOK | {"map": id})["total"] == 1
    assert owner.put(f"/v1/maps/{id}", drawn("y g"))["revision"] == 2
    totals = [
        owner.post("/v1/detection", LOOK | {"map": id + at})["total"] for at in ("", "@1", "@2")
    ]
    assert totals == [2, 1, 2]
    assert "1 to 2" in owner.get(f"/v1/maps/{id}@3", 404)["detail"]


def test_if_match_stops_a_lost_update(owner):
    created = owner.send("POST", "/v1/maps", drawn("y"))
    url, first = created.headers["Location"], created.headers["ETag"]
    assert owner.send("GET", url, headers={"If-None-Match": first}).status_code == 304
    second = owner.send("PUT", url, drawn("b"), {"If-Match": first}).headers["ETag"]
    owner.put(url, drawn("g"), 412, headers={"If-Match": first})
    owner.put(f"{url}@1", drawn("g"), 412)
    owner.delete(url, 412, headers={"If-Match": first})
    owner.delete(f"{url}@2", 422)
    assert owner.get(url, headers={"If-None-Match": first})["rows"] == ["blue"]
    owner.delete(url, headers={"If-Match": f"W/{second}"})
    owner.get(url, 404)
    owner.get(f"{url}@1", 404)


def test_a_key_sees_nothing_of_anothers(owner, stranger, anyone):
    id = owner.post("/v1/maps", drawn("y b"), 201)["id"]
    never = id[:-4] + "zzzz"
    for other in stranger, anyone:
        assert [item["id"] for item in other.get("/v1/maps")["items"]] == MAPS
        answers = [
            str(other.post("/v1/detection", LOOK | {"map": m}, 422)).replace(m, "")
            for m in (id, never)
        ]
        assert answers[0] == answers[1]


def test_lists_come_a_page_at_a_time(owner):
    ids = [owner.post("/v1/maps", drawn("y"), 201)["id"] for _ in range(5)]
    pages, cursor = [], ""
    while cursor is not None:
        page = owner.get(f"/v1/maps?limit=2&cursor={cursor}")
        pages.append([item["id"] for item in page["items"]])
        cursor = page["next"]
    assert pages == [(MAPS + ids)[start : start + 2] for start in range(0, len(MAPS + ids), 2)]


def test_names_stay_text_in_sql(owner):
    name = "'); DROP TABLE documents; -- %s :x 🛸"
    owner.post("/v1/maps", drawn("y") | {"name": name}, 201)
    assert owner.get("/v1/maps")["items"][-1]["name"] == name


def test_a_resent_post_stores_once(owner, stranger):
    once = {"Idempotency-Key": "k1"}
    owner.post("/v1/maps", {"rows": []}, 422, headers=once)  # a failure does not use the key up
    first = owner.post("/v1/maps", {"rows": ["blue"], "name": "a"}, 201, headers=once)
    assert (
        owner.post("/v1/maps", data='{"name":"a", "rows":["blue"]}', status=201, headers=once)
        == first
    )
    assert owner.post("/v1/maps", drawn("g"), 422, headers=once)["code"] == "idempotency_key_reused"
    assert len(owner.get("/v1/maps")["items"]) == len(MAPS) + 1
    stranger.post("/v1/maps", drawn("g"), 201, headers=once)
    owner.post("/v1/charts", owner.get("/v1/charts/T"), 201, headers=once)


@pytest.mark.parametrize(
    ("url", "spoil", "pointer", "words"),
    [
        (
            "charts/T",
            lambda d: d["terrain"][2]["keys"].append("BLUE"),
            "/terrain/2/keys/1",
            "'blue' is listed twice",
        ),
        ("charts/T", lambda d: d["ignore"].append("city"), "/ignore/1", "listed twice"),
        ("charts/T", lambda d: d["ignore"].append("deep water"), "/ignore/1", "one word"),
        (
            "rulesets/standard",
            lambda d: d["firing_table"]["columns"].pop(13),
            "/firing_table/columns",
            "+3 is missing",
        ),
        (
            "rulesets/standard",
            lambda d: d["firing_table"].update(dice="1d6"),
            "/firing_table/columns/0/hits/0",
            "cannot total 12",
        ),
        (
            "rulesets/standard",
            lambda d: d["bonuses"][1].update(weapon="bolt"),
            "/bonuses/1/weapon",
            "'bolts'",
        ),
        (
            "rulesets/standard",
            lambda d: d["classes"][2].pop("dice"),
            "/classes/2/dice",
            "need `dice`",
        ),
        (
            "rulesets/standard",
            lambda d: d["classes"][2]["on_hit"][1].update(up_to=1),
            "/classes/2/on_hit/1/up_to",
            "above the 2",
        ),
        (
            "rulesets/standard",
            lambda d: d["unit_types"][1].update(id="AZA3"),
            "/unit_types/1/id",
            "listed twice",
        ),
        ("maps/demo", lambda d: d.update(rows=[". ."]), "/rows", "no hexes"),
        ("maps/demo", lambda d: d.update(rows=["green+"]), "/rows/0", "missing"),
    ],
)
def test_validation_names_the_real_fault(owner, url, spoil, pointer, words):
    document = owner.get(f"/v1/{url}")
    spoil(document)
    assert words in faults(owner.post(f"/v1/{url.split('/')[0]}", document, 422))[pointer]


def test_the_rules_are_data(owner):
    chart = {
        "terrain": [{"keys": ["heath"], "detect": 0}, {"keys": ["bog"], "detect": 2, "defense": 1}]
    }
    ruleset = {
        "firing_table": {
            "dice": "d10",
            "columns": [{"differential": 0, "hits": [10]}, {"differential": 1, "hits": [1, 2, 3]}],
        },
        "effects": [{"id": "shaken", "disrupts": True}, {"id": "routed", "destroys": True}],
        "classes": [
            {
                "id": "mob",
                "dice": "d4",
                "on_hit": [{"up_to": 2, "effect": "shaken"}, {"effect": "routed"}],
            }
        ],
        "unit_types": [{"id": "pikes", "ew": 2, "attack": 5, "defense": 1}],
    }
    table = owner.get("/v1/planet-tables/standard")
    table["types"][-1]["roll_to"] = 95
    table["types"].append({"id": "ocean", "roll_from": 96, "roll_to": 100})
    shot = {
        "map": owner.post("/v1/maps", {"rows": ["heath heath bog"]}, 201)["id"],
        "chart": owner.post("/v1/charts", chart, 201)["id"],
        "ruleset": owner.post("/v1/rulesets", ruleset, 201)["id"],
        "firer": {"hex": "0,0", "type": "pikes"},
        "target": {"hex": "2,0", "type": "pikes"},
    }
    answer = owner.post("/v1/fire", shot | {"dice": [3, 4]})
    assert (answer["differential"], answer["column"], answer["effect"]) == (3, 1, "routed")
    percents = {name: chance["percent"] for name, chance in answer["odds"].items()}
    assert percents == {"hit": 30, "shaken": 22.5, "routed": 7.5, "destroyed": 7.5, "none": 70}

    roll = {"table": owner.post("/v1/planet-tables", table, 201)["id"], "seed": "sea", "count": 200}
    planets = owner.post("/v1/planets/roll", roll)["planets"]
    assert {p["type"] for p in planets if p["type_roll"] > 95} == {"ocean"}
