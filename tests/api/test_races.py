"""Races between two server processes on one database."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.campaigns import audit
from tests.support.logs import SETUPS
from tests.support.servers import serving

RIVALS = 8


@pytest.fixture(scope="module")
def nodes(server):
    with serving(server.database_url) as second:
        yield Nodes([server.url, second.url], server.new_key())


class Nodes:
    def __init__(self, urls, key):
        self.urls, self.auth = urls, {"Authorization": f"Bearer {key}"}

    def send(self, method, path, body=None, headers=None, node=0):
        url, headers = self.urls[node % 2] + path, self.auth | (headers or {})
        return requests.request(method, url, json=body, headers=headers, timeout=60)

    def race(self, method, path, body, headers=lambda n: {}):
        together = threading.Barrier(RIVALS)

        def run(n):
            together.wait()
            return self.send(method, path, body, headers(n), n)

        with ThreadPoolExecutor(RIVALS) as pool:
            return list(pool.map(run, range(RIVALS)))

    def start(self, kind, **setup):
        return self.send("POST", f"/v1/{kind}s", SETUPS[kind] | setup).headers["Location"]

    def events(self, url):
        return Counter(
            event["type"] for event in self.send("GET", f"{url}/events").json()["events"]
        )


def statuses(responses):
    return Counter(response.status_code for response in responses)


SHOT = {"type": "fire", "unit": "r1", "target": "b1"}


@pytest.mark.parametrize("attempt", range(3))
def test_one_shot_has_one_winner_and_one_roll(nodes, attempt):
    url = nodes.start("game", mode="strict")
    assert statuses(nodes.race("POST", f"{url}/commands", SHOT)) == {200: 1, 409: RIVALS - 1}
    assert nodes.events(url)["fired"] == 1


def test_twins_with_one_idempotency_key_all_get_the_one_roll(nodes):
    url = nodes.start("game")
    answers = nodes.race("POST", f"{url}/commands", SHOT, lambda n: {"Idempotency-Key": "shot"})
    assert statuses(answers) == {200: RIVALS}
    assert len({answer.content for answer in answers}) == nodes.events(url)["fired"] == 1


def test_twin_creations_make_one_game(nodes):
    setup = SETUPS["game"] | {"external_id": "twins"}
    answers = nodes.race("POST", "/v1/games", setup, lambda n: {"Idempotency-Key": "new"})
    assert statuses(answers) == {201: RIVALS}
    assert len({answer.content for answer in answers}) == 1
    assert len(nodes.send("GET", "/v1/games?external_id=twins").json()["items"]) == 1


def test_raced_and_resent_spending_keeps_the_ledger_whole(nodes):
    url, spend = nodes.start("campaign"), {"type": "spend", "faction": "red", "amount": 3}
    answers = nodes.race(
        "POST", f"{url}/commands", spend, lambda n: {"Idempotency-Key": str(n // 2)}
    )
    assert statuses(answers) == {200: 6, 409: 2}  # 10 GU pay for three of the four pairs
    ledger = nodes.send("GET", f"{url}/ledger").json()["items"]
    assert [entry["amount"] for entry in ledger] == [10, -3, -3, -3]
    assert nodes.send("GET", url).json()["factions"][0]["balance"] == 1


def test_raced_starts_endings_and_deletions_settle_each_fight_once(nodes):
    url = nodes.start("campaign", factions=[{"id": id, "balance": 20} for id in ("red", "blue")])
    nodes.send("POST", f"{url}/commands", {"type": "explore"})
    there = SETUPS["battle"] | {"campaign": url.split("/")[-1], "planet": "p1"}
    for_the_planet = nodes.race("POST", "/v1/battles", there | {"stakes": {"planet": True}})
    assert statuses(for_the_planet) == {201: 1, 409: RIVALS - 1}
    for_gu = nodes.race("POST", "/v1/battles", there | {"stakes": {"gu": 3}})
    assert statuses(for_gu) == {201: 6, 409: 2}  # 20 GU pay for six
    won = {"type": "end_battle", "winners": ["red"]}
    requests = [
        request
        for answer in for_the_planet + for_gu
        if (fight := answer.headers.get("Location"))
        for request in [
            *[("POST", f"{fight}/commands", won)] * 2,
            ("DELETE", fight, None),
            ("POST", f"{url}/commands", {"type": "grant", "faction": "blue", "amount": 1}),
        ]
    ]
    with ThreadPoolExecutor(RIVALS) as pool:
        answers = list(pool.map(lambda n: nodes.send(*requests[n], node=n), range(len(requests))))
    assert statuses(answers).keys() <= {200, 204, 404, 409}
    view = nodes.send("GET", url).json()
    audit(view, nodes.send("GET", f"{url}/ledger?limit=200").json()["items"])
    ended = {a.url.split("/")[-2] for a in answers if a.status_code == 200 and "battle" in a.url}
    for fight in view["fights"]:
        assert fight["status"] == ("finished" if fight["id"] in ended else "deleted")
    winnings = sum(fight["stakes"]["gu"] for fight in view["fights"] if fight["id"] in ended)
    assert [faction["balance"] for faction in view["factions"]] == [20 + winnings, 27 - winnings]


def test_a_fight_that_is_called_off_as_it_ends_has_one_result(nodes):
    url = nodes.start("campaign", factions=[{"id": id, "balance": 20} for id in ("red", "blue")])
    nodes.send("POST", f"{url}/commands", {"type": "explore"})
    there = {"campaign": url.split("/")[-1], "planet": "p1", "stakes": {"gu": 2}}
    requests = []
    for _ in range(6):
        fight = nodes.start("battle", **there)
        call_off = "POST", f"{url}/commands", {"type": "call_off", "fight": fight.split("/")[-1]}
        ending = "POST", f"{fight}/commands", {"type": "end_battle", "winners": ["red"]}
        requests += [call_off, ending, call_off]
    with ThreadPoolExecutor(RIVALS) as pool:
        answers = list(pool.map(lambda n: nodes.send(*requests[n], node=n), range(len(requests))))
    assert statuses(answers) == {200: 6, 409: 12}
    view = nodes.send("GET", url).json()
    audit(view, nodes.send("GET", f"{url}/ledger?limit=200").json()["items"])
    for fight in view["fights"]:
        result = nodes.send("GET", f"/v1/battles/{fight['id']}").json()["result"]
        assert result["winners"] == fight["winners"] == ["red"] * (fight["status"] == "finished")


def test_of_rival_puts_with_one_etag_one_wins(nodes):
    created = nodes.send("POST", "/v1/maps", {"rows": ["blue"]})
    matching = {"If-Match": created.headers["ETag"]}
    answers = nodes.race(
        "PUT", created.headers["Location"], {"rows": ["green"]}, lambda n: matching
    )
    assert statuses(answers) == {200: 1, 412: RIVALS - 1}
