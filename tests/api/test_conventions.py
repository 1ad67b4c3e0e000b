"""The habits of real clients, and what bad input gets."""

import gzip
import json

import pytest

from tests.support.boards import plains
from tests.support.clients import faults
from tests.support.games import unit
from tests.support.logs import start

CLEAN = {
    "map": "demo",
    "chart": "T",
    "firer": {"hex": {"col": 3, "row": 5}, "type": "zeta5", "ew": 9},
    "target": {"hex": {"col": 6, "row": 5}, "type": "eta5"},
    "seed": "7",
}
BODY = json.dumps(CLEAN)


def firer(**change):
    return {"firer": CLEAN["firer"] | change}


@pytest.mark.parametrize(
    "change",
    [
        firer(hex="0305"),
        firer(hex=" 3, 5 "),
        firer(hex={"col": "3", "row": 5.0}),
        firer(ew="9"),
        firer(ew=9.0),
        firer(type=" ZETA5 "),
        firer(range=None, weapon=None),
        {"seed": 7},
        {"chart": " t ", "map": "Demo@1", "ruleset": "STANDARD"},
        {"modifiers": {}},
        {"modifiers": None, "hexside": None, "dice": None},
    ],
)
def test_harmless_habits_change_nothing(anyone, change):
    assert anyone.post("/v1/fire", CLEAN | change) == anyone.post("/v1/fire", CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "content_type",
    [None, "text/plain", "application/x-www-form-urlencoded", "application/octet-stream"],
)
def test_json_is_read_whatever_its_content_type(anyone, content_type, encoding):
    answer = anyone.post("/v1/fire", data=BODY.encode(encoding), content_type=content_type)
    assert answer == anyone.post("/v1/fire", CLEAN)


@pytest.mark.parametrize("data", ["", " \n", "[]", "{}"])
def test_an_empty_body_is_an_empty_object(anyone, data):
    assert len(anyone.post("/v1/planets/roll", data=data)["planets"]) == 1


@pytest.mark.parametrize("ew", [3.7, True, "three", "3.5", [3], -1, 100, 10**30, 1e300, "9" * 5000])
def test_anything_else_is_not_an_integer(anyone, ew):
    assert list(faults(anyone.post("/v1/fire", CLEAN | firer(ew=ew), 422))) == ["/firer/ew"]


@pytest.mark.parametrize(
    "hex", ["305", "03005", "3;5", 305, [3, 5], {"col": 3}, "٠٣٠٥", {"col": 2**31, "row": 0}]
)
def test_a_hex_that_could_be_misread_is_refused(anyone, hex):
    assert list(faults(anyone.post("/v1/fire", CLEAN | firer(hex=hex), 422))) == ["/firer/hex"]


@pytest.mark.parametrize(
    ("data", "status"),
    [
        ("{'map': 'demo'}", 400),
        (b'{"map": "\xff"}', 400),
        ('{"seed": "\\ud800"}', 400),
        ('{"seed": NaN}', 400),
        ('{"seed": 1e9999}', 400),
        ('{"seed": ' + "9" * 5000 + "}", 400),
        ("[" * 50_000 + "]" * 50_000, 400),
        ('{"seed": "a\\u0000b"}', 422),
        ("null", 422),
        ('"demo"', 422),
        (BODY.ljust(2 * 2**20 + 1), 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_bodies_get_a_problem(anyone, data, status):
    response = anyone.send("POST", "/v1/fire", data=data)
    assert (response.status_code, response.json["status"]) == (status, status)
    assert response.content_type == "application/problem+json"


@pytest.mark.parametrize("depth", [40, 400, *range(880, 1010, 10)])
def test_nesting_of_any_depth_is_refused_wherever_it_is(owner, depth):
    deep = "[" * depth + "]" * depth
    bodies = {
        "/v1/fire": BODY.replace('"demo"', f'{{"rows": {deep}}}'),
        "/v1/campaigns": f'{{"factions": [{{"id": "a"}}], "meta": {{"a": {deep}}}}}',
    }
    for path, data in bodies.items():
        response = owner.send("POST", path, data=data, headers={"Idempotency-Key": "deep"})
        assert response.status_code in (400, 422)


def test_the_largest_body_and_map_are_taken_and_one_more_hex_is_not(anyone):
    anyone.post("/v1/fire", data=BODY.ljust(2 * 2**20))
    anyone.post("/v1/fire", CLEAN | {"map": plains(200, 200)})
    assert (
        "200"
        in faults(anyone.post("/v1/fire", CLEAN | {"map": plains(201, 1)}, 422))["/map/rows/0"]
    )
    assert (
        "200" in faults(anyone.post("/v1/fire", CLEAN | {"map": plains(1, 201)}, 422))["/map/rows"]
    )


def test_every_fault_is_listed_but_not_without_end(anyone):
    assert set(faults(anyone.post("/v1/fire", {}, 422))) == {"/map", "/chart", "/firer", "/target"}
    assert len(anyone.post("/v1/fire", {f"x{n}": 1 for n in range(9000)}, 422)["errors"]) == 20


def test_a_problem_has_text_that_is_safe_in_chat(anyone):
    problem = anyone.post("/v1/fire", CLEAN | firer(type="@everyone"), 422)
    assert "@everyone" in problem["detail"]
    assert problem["text"].startswith("Unknown unit type '\uff20everyone'.")


def test_a_problems_text_names_the_field(anyone):
    problem = anyone.post("/v1/fire", CLEAN | firer(ew=100), 422)
    assert problem["text"] == "firer/ew: Must be from 0 to 99."


@pytest.mark.parametrize(
    "data", ['{"seed": "é"}'.encode("cp1252"), '{"seed": "é"}'.encode("utf-16")[:-1]]
)
def test_a_body_that_is_not_unicode_is_told_so(anyone, data):
    problem = anyone.post("/v1/planets/roll", status=400, data=data)
    assert "Send it in that encoding" in problem["detail"]


def test_an_accent_matches_however_it_was_typed(anyone):
    chart = {"terrain": [{"keys": ["for\u00eat"], "detect": 2}]}
    map = {"rows": ["Fore\u0302t e\u0301"], "legend": {"\u00e9": "fore\u0302t"}}
    units = {"firer": {"hex": "0,0", "ew": 2}, "target": {"hex": "1,0"}}
    assert anyone.post("/v1/detection", {"map": map, "chart": chart} | units)["total"] == 2


def test_two_rows_in_one_string_are_not_read_as_one_row(anyone):
    problem = anyone.post("/v1/fire", CLEAN | {"map": {"rows": ["blue blue\nblue blue"]}}, 422)
    assert "line break" in faults(problem)["/map/rows/0"]


def test_a_misspelled_query_parameter_is_refused(anyone):
    assert "'limit'" in faults(anyone.get("/v1/charts?limt=2", 422))["/limt"]
    assert "/cursor" in faults(anyone.get("/v1/charts?cursor=x%00", 422))
    assert len(anyone.get("/v1/charts?limit=&cursor=&_=1")["items"]) == 8


@pytest.mark.parametrize("accept", ["application/json", "Application/JSON; charset=utf-8"])
def test_a_caller_that_accepts_only_json_gets_problems_as_json(anyone, accept):
    response = anyone.send("GET", "/nowhere", headers={"Accept": accept})
    assert (response.content_type, response.json["code"]) == ("application/json", "not_found")


@pytest.mark.parametrize(
    "path", ["/v1//maps", "/v1/maps/a%00b", "/v1/maps/demo@0", "/docs/nothing"]
)
def test_a_wrong_address_is_never_html(anyone, path):
    assert anyone.get(path, 404, headers={"Accept": "text/html"})["code"] == "not_found"


@pytest.mark.parametrize("path", ["/v1/detection", "/v1/planets/roll", "/v1/maps/generate"])
def test_a_wrong_method_says_which_are_right(anyone, path):
    response = anyone.send("GET", path)
    assert (response.status_code, response.headers["Allow"]) == (405, "OPTIONS, POST")


def test_browsers_may_call_from_any_origin_and_read_errors(anyone):
    asking = {"Origin": "https://vtt.example", "Access-Control-Request-Method": "PUT"}
    preflight = anyone.send("OPTIONS", "/v1/maps/x", headers=asking)
    assert preflight.status_code == 200
    assert "PUT" in preflight.headers["Access-Control-Allow-Methods"]
    for name in "Authorization", "Idempotency-Key", "If-Match":
        assert name in preflight.headers["Access-Control-Allow-Headers"]
    refused = anyone.send("GET", "/v1/me", headers=asking)
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (401, "*")
    for name in "ETag", "Location", "Retry-After":
        assert name in refused.headers["Access-Control-Expose-Headers"]


def test_answers_are_utf_8_without_escapes(anyone):
    request = CLEAN | {"modifiers": [{"reason": "Überfall", "value": 1}]}
    assert "Überfall".encode() in anyone.send("POST", "/v1/fire", request).data


def test_large_answers_are_gzipped_only_for_callers_that_ask(anyone):
    def fetch(accepted):
        return anyone.send(
            "GET", "/v1/planet-tables/standard", headers={"Accept-Encoding": accepted}
        )

    assert (
        gzip.decompress(fetch("br, gzip").data) == fetch("identity").data == fetch("gzip;q=0").data
    )


@pytest.mark.parametrize("path", ["/v1/planet-tables/standard", "/v1/maps/demo/image.svg"])
def test_a_gzipped_answer_has_a_weak_tag_and_its_304_the_same_headers(anyone, path):
    for encoding in "identity", "gzip":
        asking = {"Accept-Encoding": encoding}
        first = anyone.send("GET", path, headers=asking).headers
        again = anyone.send("GET", path, headers=asking | {"If-None-Match": first["ETag"]})
        assert (again.status_code, again.headers["ETag"]) == (304, first["ETag"])
        assert again.headers["Vary"] == first["Vary"] == "Accept-Encoding"
    assert first["ETag"].startswith("W/")


def test_the_tag_of_a_gzipped_document_serves_for_if_match(owner):
    map = {"rows": [" ".join(["yellow"] * 40)] * 40}
    url = f"/v1/maps/{owner.post('/v1/maps', map, 201)['id']}"
    fetched = owner.send("GET", url, headers={"Accept-Encoding": "gzip"}).headers
    assert fetched["Content-Encoding"] == "gzip"
    for status in 200, 412:
        owner.put(url, map, status, headers={"If-Match": fetched["ETag"]})


def test_a_list_that_is_encoded_in_pieces_arrives_whole(owner):
    url = start(owner, map=plains(50, 50), units=[unit("r1", "0,0")]).url
    walk = {"map": plains(50, 50), "chart": "T", "unit": {"hex": "0,0", "move": 99}}
    others = [(col, row) for col in range(50) for row in range(50)][1:]
    for answer in (
        owner.get(f"{url}/units/r1/options"),
        owner.get(f"{url}/options")["items"][0],
        owner.post("/v1/movement", walk),
    ):
        assert sorted((x["hex"]["col"], x["hex"]["row"]) for x in answer["reachable"]) == others


def test_titles_are_those_of_rfc_9110_on_every_python(anyone):
    assert anyone.post("/v1/fire", {}, 422)["title"] == "Unprocessable Content"
    assert anyone.post("/v1/fire", status=413, data=b" " * 2**22)["title"] == "Content Too Large"
