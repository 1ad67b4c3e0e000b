import io
import json

import pytest

from tests.support.clients import faults
from tests.support.servers import ROOT, run_page

URL = "/v1/maps/import"
GRID = b"yellow,green+city\nblue,marsh\n"
ROWS = ["yellow green+city", "blue marsh"]
LAYERS = (ROOT / "tests/fixtures/maps/layers.tmx").read_bytes()


def form(file=GRID, **parts):
    return {"file": (io.BytesIO(file), "map.csv"), **parts}


def own_maps(client):
    return [item["id"] for item in client.get("/v1/maps")["items"] if not item["built_in"]]


def test_an_imported_map_is_stored_for_its_key_alone(owner, stranger):
    response = owner.send("POST", f"{URL}?name=Fen&layout=Even-Q", data=GRID)
    new = response.json
    assert (response.status_code, new["name"], new["layout"]) == (201, "Fen", "even-q")
    assert "'marsh'" in new["warnings"][0]
    fetched = owner.send("GET", response.headers["Location"])
    assert fetched.json | {"warnings": new["warnings"]} == new
    assert fetched.headers["ETag"] == response.headers["ETag"]
    stranger.get(response.headers["Location"], 404)
    assert owner.post("/v1/maps", new, 201)["rows"] == ROWS


@pytest.mark.parametrize(
    "content_type",
    [
        None,
        "text/csv",
        "application/json",
        "application/x-www-form-urlencoded",
        "multipart/form-data",
    ],
)
def test_the_body_is_the_file_under_any_content_type(owner, content_type):
    assert owner.post(URL, status=201, data=GRID, content_type=content_type)["rows"] == ROWS


def test_a_form_may_hold_the_file_and_the_options(owner):
    data = form(LAYERS, layer=["Ground", "5"], legend='{"11": "green+city"}')
    new = owner.post(f"{URL}?name=Keep", status=201, data=data)
    assert (new["name"], new["rows"]) == ("Keep", ["yellow green .", "blue yellow green+city"])


def test_a_part_with_no_file_name_keeps_its_bytes(owner):
    head = b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\n'
    body = head + GRID.decode().encode("utf-16") + b"\r\n--x--\r\n"
    new = owner.post(URL, status=201, data=body, content_type="multipart/form-data; boundary=x")
    assert new["rows"] == ROWS


@pytest.mark.parametrize("query", ["dry_run=true", "dry_run=1", "dry_run"])
def test_a_dry_run_needs_no_legend_and_stores_nothing(owner, query):
    survey = owner.post(f"{URL}?{query}", data=LAYERS)
    assert (survey["format"], survey["hexes"], len(survey["layers"])) == ("tmx", 4, 3)
    assert survey["map"]["rows"] == ["yellow green+10 .", "blue yellow ."]
    assert own_maps(owner) == []


def test_a_dry_run_says_why_there_is_no_map(owner):
    query = {"dry_run": "true", "legend": json.dumps({"*": "."})}
    survey = owner.post(URL, data=GRID, query_string=query)
    assert (survey["map"], len(survey["words"])) == (None, 5)
    assert "leaves no hexes" in survey["obstacle"]


@pytest.mark.parametrize(
    "file",
    [
        (ROOT / "tests/fixtures/maps/crawl.xlsx").read_bytes(),
        b'size 2 1\nhex 0101 0 "" ""\nhex 0201 1 "woods:1;smoke:1" ""\nend\n',
        b"Gg, Gg, Gg, Gg\nGg, 1 Kh, Gs^Fp, Gg\nGg, Gg, Gg, Gg\n",
    ],
    ids=["workbook", "megamek", "wesnoth"],
)
def test_the_suggested_legend_makes_a_map_playable_on_every_chart(owner, file):
    url = f"{URL}?layout=even-q"
    survey = owner.post(f"{url}&dry_run=true", data=file)
    assert not all(word["built_in"] for word in survey["words"])
    assert owner.post(url, status=201, data=file)["rows"] == survey["map"]["rows"]
    new = owner.post(
        url, status=201, data=form(file, legend=json.dumps(survey["suggested_legend"]))
    )
    for chart in "TMFHD":
        shot = {"firer": {"hex": "1,1", "ew": 9}, "target": {"hex": "2,1"}}
        assert owner.post("/v1/detection", {"map": new["id"], "chart": chart} | shot)["detected"]


def test_a_retry_stores_once_and_is_bound_to_the_file_and_the_options(owner):
    once = {"headers": {"Idempotency-Key": "import-1"}}
    owner.post(f"{URL}?dry_run=true", data=GRID, **once)
    first = owner.post(URL, status=201, data=form(), **once)
    assert owner.post(URL, status=201, data=form(), **once) == first
    assert owner.post(f"{URL}?dry_run=false", status=201, data=GRID, **once) == first
    for url, file in [(URL, b"blue\n"), (f"{URL}?layout=odd-q", GRID)]:
        assert owner.post(url, status=422, data=file, **once)["code"] == "idempotency_key_reused"
    assert own_maps(owner) == [first["id"]]


def test_importing_needs_a_key(anyone, owner):
    anyone.post(URL, status=401, data=GRID)
    owner.using(owner.post("/v1/tokens", {}, 201)["token"]).post(URL, status=403, data=GRID)


@pytest.mark.parametrize(
    ("query", "parts", "pointer", "detail"),
    [
        ("format=txm", {}, "/format", "Did you mean 'tmx'"),
        ("range=B3", {}, "/range", "B3:Z40"),
        ("legend=green", {}, "/legend", "JSON is malformed"),
        ("legend=[1]", {}, "/legend", "Must be a JSON object"),
        ('legend={"a":"green+city"}', {}, "/legend", "%2B"),
        ("", {"legnd": "{}"}, "/legnd", "Did you mean 'legend'"),
        ("name=A", {"name": "B"}, "/name", "once"),
        ("", {"file": [(io.BytesIO(GRID), "a"), (io.BytesIO(GRID), "b")]}, "/file", "one part"),
    ],
)
def test_a_faulty_option_is_named(owner, query, parts, pointer, detail):
    problem = owner.post(f"{URL}?{query}", status=422, data=form() | parts)
    assert detail in faults(problem)[pointer]


@pytest.mark.parametrize(
    ("file", "status", "code"),
    [
        (b"", 400, "unreadable"),
        (b"<map><layer>", 400, "unreadable"),
        (b"blue,blue\n,\nblue,blue\n", 422, "ambiguous_file"),
        (b"hex,terrain\n0101,blue\n", 422, "ambiguous_file"),
        (b"blue\n" * 201, 422, "map_too_large"),
        (b" " * (2**21 + 1), 413, "too_large"),
    ],
    ids=["empty", "cut short", "ambiguous", "no layout", "too many rows", "too many bytes"],
)
def test_a_faulty_file_is_a_problem_and_stores_nothing(owner, file, status, code):
    assert owner.post(URL, status=status, data=file)["code"] == code
    assert own_maps(owner) == []


def test_a_form_that_is_cut_short_is_unreadable(owner):
    body = b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\nblue,gre'
    owner.post(URL, status=400, data=body, content_type="multipart/form-data; boundary=x")


def test_the_docs_take_a_tiled_map_to_a_detection_check_and_a_key_to_a_map(server, tmp_path):
    printed = run_page("docs/importing-maps.md", server, tmp_path)
    assert json.loads(printed[2]) == {"detected": True, "total": 3}
    assert json.loads(printed[-1])["rows"] == ["yellow green+orange", "green+road blue"]
