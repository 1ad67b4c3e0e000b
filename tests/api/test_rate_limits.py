import base64
import zlib
from unittest.mock import patch

import pytest

from service.errors import CannotStart, TooFast
from service.operations.runtime.rates import Rates
from service.rules.computer.player import Computer, Decision
from service.rules.game.commands import EndTurn
from service.settings import Rate, Settings
from tests.support import map_files
from tests.support.boards import drawn, plains
from tests.support.clients import Client, keyed
from tests.support.games import Match, setup, unit
from tests.support.logs import start
from tests.support.workbooks import ods_cell, ods_parts, ods_row, zipped

CHECK = {"map": "demo", "chart": "T", "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "1,1"}}


@pytest.fixture
def limited(start_app, database_url):
    """A keyless client of an app with this limit."""

    def start(rate, **settings):
        return Client(start_app(database_url, GRAVLINE_RATE_LIMIT=rate, **settings))

    return start


def statuses(client, times, address="192.0.2.1", forwarded=None):
    options = {
        "environ_base": {"REMOTE_ADDR": address},
        "headers": {"X-Forwarded-For": forwarded} if forwarded else {},
    }
    return [
        client.send("POST", "/v1/detection", CHECK, **options).status_code for _ in range(times)
    ]


def test_a_caller_over_the_limit_is_told_when_to_come_back_and_a_browser_can_read_it(limited):
    client = limited("3/hour")
    assert statuses(client, 3, "127.0.0.1") == [200] * 3
    refused = client.send("POST", "/v1/detection", CHECK)
    assert (refused.status_code, refused.json["code"]) == (429, "rate_limited")
    assert 3500 < int(refused.headers["Retry-After"]) <= 3600
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    assert client.send("OPTIONS", "/v1/detection").status_code == 200
    assert client.get("/healthz") == client.get("/readyz") == {"status": "ok"}


def test_the_points_come_back_after_the_time_that_was_given(limited, skip_ahead):
    client = limited("1/hour")
    client.post("/v1/detection", CHECK)
    wait_s = int(client.send("POST", "/v1/detection", CHECK).headers["Retry-After"])
    skip_ahead(wait_s)
    assert statuses(client, 2, "127.0.0.1") == [200, 429]


def test_each_credential_has_its_own_points_from_whatever_address(limited):
    anyone = limited("2/hour")
    one, other = keyed(anyone.app), keyed(anyone.app)
    token = other.using(other.post("/v1/tokens", {}, 201)["token"])
    assert statuses(anyone, 3) == statuses(one, 3) == statuses(token, 3) == [200, 200, 429]
    assert statuses(one, 1, "192.0.2.2") == [429]
    assert statuses(anyone, 1, "192.0.2.2") == statuses(other, 1) == [200]


def test_a_costly_route_spends_more_but_never_more_than_there_is(limited):
    generate = {"seed": "a", "width": 3, "height": 3}
    client = limited("12/hour")
    client.post("/v1/maps/generate", generate)
    assert statuses(client, 3, "127.0.0.1") == [200, 200, 429]
    client = limited("2/hour")
    client.post("/v1/maps/generate", generate)
    client.post("/v1/maps/generate", generate, 429)


def test_a_keys_tokens_together_get_twenty_times_its_points(limited):
    owner = keyed(limited("2/hour").app)
    factions = [{"id": str(n)} for n in range(22)]
    issued = owner.post("/v1/campaigns", {"factions": factions}, 201)["tokens"]
    first, *others = map(owner.using, issued["sides"].values())
    assert statuses(first, 50) == [200] * 2 + [429] * 48  # which costs the others nothing
    assert [statuses(each, 2) for each in others] == [[200] * 2] * 19 + [[429] * 2] * 2
    assert "Together" in owner.using(issued["referee"]).get("/v1/me", 429)["detail"]
    assert statuses(keyed(owner.app), 1) == [200]


def spent(client, method, path, body=None, **options):
    points, spend_for = [], Rates.spend_for

    def counted(rates, bucket, who, more, paid=0):
        points.append(more)
        spend_for(rates, bucket, who, more, paid)

    with patch.object(Rates, "spend_for", counted):
        assert client.send(method, path, body, **options).status_code < 400
    return sum(points)


def test_work_is_charged_by_its_size(limited):
    """The prices of docs/limits.md."""
    owner = keyed(limited("18000/hour").app)
    assert spent(owner, "POST", "/v1/maps/generate", {"width": 100, "height": 20}) == 10 + 10
    assert spent(owner, "POST", "/v1/planets/roll", {"count": 100}) == 1 + 5
    game = start(owner, map=plains(200, 200))
    owner.get(game.url)  # which opens its map
    assert spent(owner, "GET", f"{game.url}/units/r1/options") == 1 + 80
    assert spent(owner, "GET", f"{game.url}/options") == 2 + 100
    walk = {"map": "demo", "chart": "T", "unit": {"hex": "0,0", "move": 1}}
    assert [spent(owner, "POST", "/v1/movement", walk | to) for to in ({}, {"to": "9,9"})] == [1, 2]
    assert spent(owner, "POST", "/v1/maps/compose", {"across": 7, "down": 3}) == 10 + 2
    assert spent(owner, "GET", f"{game.url}/visibility?side=blue") == 5 + 2
    picture = f"{start(owner, map=plains(100, 10)).url}/image"
    assert spent(owner, "GET", f"{picture}.svg") == 5 + 5
    assert spent(owner, "GET", f"{picture}.png?width=320") == 10 + 10
    held = {"If-None-Match": owner.send("GET", f"{picture}.svg").headers["ETag"]}
    assert spent(owner, "GET", f"{picture}.svg", headers=held) == 1
    new = CHECK | {"map": {"name": "Priced once", "rows": [" ".join(["yellow"] * 100)] * 60}}
    assert [spent(owner, "POST", "/v1/detection", new) for _ in range(2)] == [1 + 10, 1]


def test_a_preview_pays_for_the_enemies_shots_too(limited):
    owner = keyed(limited("18000/hour").app)
    enemies = [unit(f"b{n}", f"{n},1") for n in range(50)]
    game = start(owner, map=plains(50, 2), units=[unit("r1", "0,0"), *enemies])
    asked = f"{game.url}/units/r1/options"
    assert [spent(owner, "GET", asked + query) for query in ("", "?from=1,0")] == [1 + 2, 1 + 4]


def test_advice_is_charged_what_it_took_and_a_simulations_picture_by_its_charts(
    limited, monkeypatch
):
    monkeypatch.setattr(Computer, "decide", lambda *_, **__: Decision(EndTurn(), work=37))
    owner = keyed(limited("18000/hour").app)
    scenario = setup(plains(50, 20), unit("r1", "0,0"), unit("b1", "49,19"), turn_limit=1)
    assert spent(owner, "GET", f"{Match(owner, scenario).url}/advice?side=red") == 10 + 37
    asked = {"scenario": scenario, "games": 1, "charts": ["T", "H"]}
    url = "/v1/simulations/" + owner.post("/v1/simulations", asked, 202)["id"]
    owner.send("GET", f"{url}/image.svg")  # which reads its documents
    assert spent(owner, "GET", f"{url}/image.svg") == 5 + 2 * 5


def test_advice_that_takes_more_than_is_left_is_given_and_the_next_request_refused(
    limited, monkeypatch
):
    monkeypatch.setattr(Computer, "decide", lambda *_, **__: Decision(EndTurn(), work=100))
    owner = keyed(limited("50/hour").app)
    url = Match(owner, setup(plains(5, 1), unit("r1", "0,0"), unit("b1", "4,0"))).url
    assert owner.get(f"{url}/advice")["command"] == {"type": "end_turn"}
    owner.get(url, 429)


@pytest.mark.parametrize("query", ["", "?dry_run=true"])
def test_a_small_map_file_pays_for_what_it_unpacks_to(limited, query):
    def sheet(rows):
        return zipped(ods_parts({"Map": rows}))

    def price(file):
        assert len(file) < 4096
        return spent(owner, "POST", f"/v1/maps/import{query}", data=file)

    owner, cell = keyed(limited("18000/hour").app), ods_row(ods_cell("blue", 2), 2)
    assert price(sheet(cell)) == 10
    assert price(sheet(ods_row(ods_cell("blue", 200), 100))) == 10 + 10
    assert price(sheet(cell + "<a/>" * 60_000)) == 10 + 30
    xml = map_files.worldographer_xml(map_files.random_map(2, 2))
    assert price(map_files.wxx(xml.replace("</map>", "<a/>" * 8000 + "</map>"))) == 10 + 4
    tiles = base64.b64encode(zlib.compress(b"\1\0\0\0" * 10_000)).decode()
    tmx = f"""<map orientation="hexagonal" staggeraxis="y" staggerindex="odd">
        <tileset firstgid="1" name="t"><tile id="0" type="blue"/></tileset>
        <layer name="a" width="100" height="100">
        <data encoding="base64" compression="zlib">{tiles}</data></layer></map>"""
    assert price(tmx.encode()) == 10 + 5


def test_points_that_run_out_inside_a_workbook_are_a_429_with_its_wait(limited):
    owner = keyed(limited("25/hour").app)
    file = zipped(ods_parts({"Map": ods_row(ods_cell("blue", 200), 50)}))
    first, second = (owner.send("POST", "/v1/maps/import", data=file) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 429)
    assert int(second.headers["Retry-After"]) > 3000


def test_no_price_tells_a_side_of_hidden_units(limited):
    owner, prices = keyed(limited("18000/hour").app), []
    for hidden in 1, 400:
        units = [unit("r1", "0,0"), *(unit(f"b{n}", "8,0") for n in range(hidden))]
        game = start(owner, map=drawn("\n".join(["y y y y m m m y y"] * 50)), units=units)
        red, move = game.seat("red"), {"type": "move", "unit": "r1", "to": "1,0"}
        assert len(red.get(game.url)["units"]) == 1
        paths = "options", "units/r1/options", "visibility", "image.svg"
        prices.append([spent(red, "GET", f"{game.url}/{path}") for path in paths])
        prices[-1].append(spent(red, "POST", f"{game.url}/commands", move))
    assert prices[0] == prices[1]


def test_work_that_costs_more_than_a_window_takes_a_whole_one(limited):
    client, generate = limited("12/hour"), {"width": 100, "height": 20}
    client.post("/v1/maps/generate", generate)
    assert statuses(client, 1, "127.0.0.1") == [429]


def test_polls_and_other_requests_do_not_spend_each_others_points(limited):
    client = keyed(limited("2/hour").app)
    assert [client.send("GET", "/v1/changes").status_code for _ in range(3)] == [200, 200, 429]
    assert statuses(client, 3) == [200, 200, 429]


def test_failed_credentials_are_limited_by_address_and_lock_out_nobody_else(limited):
    anyone = limited("1200/hour")
    found = [statuses(anyone.using(f"gravline_key_{n}"), 1)[0] for n in range(14)]
    assert found == [401] * 12 + [429] * 2
    assert statuses(keyed(anyone.app), 1) == statuses(anyone, 1) == [200]
    assert statuses(anyone.using("gravline_key_0"), 1, "192.0.2.2") == [401]


def test_a_forwarded_address_is_ignored_unless_proxies_are_trusted(limited):
    client = limited("1/hour")
    assert statuses(client, 1, forwarded="198.51.100.1") == [200]
    assert statuses(client, 1, forwarded="198.51.100.2") == [429]


def test_only_what_the_trusted_proxies_added_is_believed(limited):
    client = limited("1/hour", GRAVLINE_TRUSTED_PROXIES="2")
    assert statuses(client, 1, forwarded="198.51.100.1, 192.0.2.9") == [200]
    assert statuses(client, 1, forwarded="198.51.100.2:4711, 192.0.2.9") == [200]
    assert statuses(client, 1, forwarded="203.0.113.7, 198.51.100.2, 192.0.2.9") == [429]


def test_an_ipv6_subscriber_is_one_caller_and_mapped_ipv4_addresses_are_many(limited):
    client = limited("1/hour")
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
    addresses += ["::ffff:192.0.2.1", "::ffff:192.0.2.2", "192.0.2.2"]
    assert [statuses(client, 1, a)[0] for a in addresses] == [200, 429, 200, 200, 200, 429]


def test_a_crowd_of_addresses_is_forgotten_rather_than_kept_without_bound():
    rates = Rates(Rate(1, 3600), "")
    for number in range(130_000):
        rates.spend("work", str(number))
    rates.spend("work", "0")
    with pytest.raises(TooFast):
        rates.spend("work", "129999")


def test_a_valkey_url_is_read_as_one_of_redis_and_another_scheme_is_named():
    def read(url):
        return Settings.read({"GRAVLINE_REDIS_URL": url}).redis_url

    assert read("valkey://cache:6379/0") == "redis://cache:6379/0"
    assert read("valkeys://cache") == "rediss://cache"
    with pytest.raises(CannotStart, match="GRAVLINE_REDIS_URL must be like redis://"):
        read("memcached://cache")


def test_off_counts_nothing(limited):
    assert set(statuses(limited("OFF").using("gravline_key_0"), 200)) == {401}
