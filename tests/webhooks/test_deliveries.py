"""What a receiver is sent, and when."""

import asyncio
import json
import logging
import random
import time
from email.utils import formatdate

import jsonschema_rs
import pytest

from service.formats.times import iso
from service.operations.accounts.keys import replace_key, revoke_key
from service.operations.webhooks import courier, managing
from service.operations.webhooks.courier import Courier
from tests.support import contract
from tests.support.games import Match, setup, unit
from tests.support.logs import start

DAY = 86_400


def payloads(receiver, hook, path="/"):
    """Each one verified, and held to the OpenAPI document."""
    found = [each.verified(hook["secret"]) for each in receiver.taken(path)]
    for type, item in contract.spec()["webhooks"].items():
        schema = item["post"]["requestBody"]["content"]["application/json"]["schema"]
        if of_type := [payload for payload in found if payload["type"] == type]:
            whole = contract.strict(schema | {"components": contract.spec()["components"]})
            validator = jsonschema_rs.Draft202012Validator(whole)
            for payload in of_type:
                validator.validate(payload)
    return found


def events_in(payloads):
    return [event for payload in payloads for event in payload["data"]["events"]]


def events_after(client, url, after):
    events = []
    while page := client.get(f"{url}/events?after={after + len(events)}")["events"]:
        events += page
    return events


@pytest.fixture
def played(club):
    return start(club.owner)


@pytest.fixture
def hook(club, played, receiver):
    return club.hook(receiver.url(), game=played.created["id"], side="red")


def test_each_audience_gets_its_events_of_a_whole_game_though_a_third_fail(club, receiver):
    choices, luck = random.Random(1), random.Random(2)
    receiver.answer = lambda _: 500 if luck.random() < 1 / 3 else 204
    units = unit("r1", None, "zeta6", reaction="ask"), unit("r2", "0,2", "j-inf")
    units += unit("b1", None, "zeta6"), unit("b2", "5,0", "a-inf", reaction="ask")
    field = "y y g m b y\ny c y m y y\nb y y y y y"
    match = Match(club.owner, setup(field, *units, turn_limit=4, allow_undo=True, seed="io"))
    hooks = {
        name: club.hook(
            receiver.url(f"/{name}"),
            game=match.created["id"],
            **{"side" if name in match.sides else "role": name},
        )
        for name in match.clients
    }
    began = {name: match.get(name)["version"] for name in hooks}
    while match.play(choices):
        club.deliver()
        club.wait(1)
    for _ in range(10):
        club.deliver()
        club.wait(3600)
    got = {name: events_in(payloads(receiver, hooks[name], f"/{name}")) for name in hooks}
    for name, client in match.clients.items():
        assert got[name] == events_after(client, match.url, began[name])
        assert got[name][-1]["type"] == "game_ended"
    assert got["spectator"] != got["red"] != got["referee"]
    assert sum(each.status == 500 for each in receiver.received) > 5


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_a_battle_or_a_campaign_is_followed_from_now_on(club, receiver, kind):
    played = start(club.owner, kind)
    before = played.roll()["version"]
    hook = club.hook(receiver.url(), **{kind: played.created["id"]})
    version = played.roll()["version"]
    club.deliver()
    events = events_after(played.seat("spectator"), played.url, before)
    data = {"kind": kind, "id": played.created["id"], "version": version, "events": events}
    assert payloads(receiver, hook) == [
        {"type": "events", "timestamp": events[-1]["at"], "data": data}
    ]


def test_nothing_is_sent_or_changes_for_what_the_audience_is_not_shown(
    club, played, hook, receiver
):
    before = club.shown(hook)
    assert played.do({"type": "move", "unit": "hidden", "to": "7,0"})["events"]
    club.deliver()
    assert receiver.received == []
    assert club.shown(hook) == before


def test_a_keys_changes_come_as_its_feed_gives_them(club, played, receiver):
    cursor = club.owner.get("/v1/changes")["next"]
    hook = club.hook(receiver.url())
    club.deliver()
    battle = start(club.owner, "battle")
    played.roll()
    club.owner.delete(battle.url)
    club.deliver()
    items = club.owner.get(f"/v1/changes?cursor={cursor}")["items"]
    assert [item["status"] for item in items] == ["playing", "deleted"]
    sent = {"type": "changes", "timestamp": items[-1]["updated_at"], "data": {"items": items}}
    assert payloads(receiver, hook) == [sent]


def test_a_change_that_is_overtaken_before_its_retry_comes_under_a_new_id(club, played, receiver):
    hook = club.hook(receiver.url())
    receiver.answer = lambda _: 500
    played.roll()
    club.deliver()
    receiver.answer = lambda _: 204
    version = played.roll()["version"]
    club.wait(1)
    club.deliver()
    assert [each["data"]["items"][0]["version"] for each in payloads(receiver, hook)] == [version]
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 2


def test_a_retry_has_the_same_id_and_body_whatever_happened_since(club, played, hook, receiver):
    receiver.answer = lambda _: 503 if len(receiver.received) == 1 else 204
    for _ in range(2):
        played.roll()
        club.deliver()
        club.wait(1)
    club.deliver()
    first, retry, later = [(each.headers["webhook-id"], each.body) for each in receiver.received]
    assert first == retry
    assert later[0] != first[0]


def test_a_backlog_comes_in_bodies_under_20_kb(club, played, hook, receiver):
    for _ in range(40):
        played.roll()
    club.deliver()
    assert len(receiver.received) > 1
    assert max(len(each.body) for each in receiver.received) < 20_000
    expected = events_after(played.seat("red"), played.url, hook["cursor"])
    assert events_in(payloads(receiver, hook)) == expected


def test_it_backs_off_for_three_days_is_suspended_and_resumes_from_its_cursor(
    club, played, hook, receiver, caplog
):
    caplog.set_level(logging.DEBUG)
    receiver.answer = lambda _: (500, {}, b"the receiver's own words")
    played.roll()
    for pause in (1, 2, 4, 8):
        club.deliver()
        tried = len(receiver.received)
        club.wait(pause * 0.7)
        club.deliver()
        assert len(receiver.received) == tried
        club.wait(pause * 0.3 + 0.001)
    assert tried == 4
    club.wait(3 * DAY - 60)
    club.deliver()
    assert club.shown(hook)["status"] == "retrying"
    club.wait(60)
    club.deliver()
    shown = club.shown(hook)
    assert shown["status"] == "suspended"
    assert shown["reason"] == "Every attempt for 3 days failed. The receiver answered 500."
    assert "own words" not in json.dumps(shown) + caplog.text
    receiver.answer = lambda _: 204
    played.roll()
    club.wait(DAY)
    club.deliver()
    assert receiver.taken() == []
    assert club.ask(hook, "resume")["status"] == "active"
    club.deliver()
    expected = events_after(played.seat("red"), played.url, hook["cursor"])
    assert events_in(payloads(receiver, hook)) == expected


@pytest.mark.parametrize(("status", "then"), [(410, "suspended"), (404, "retrying")])
def test_only_a_410_suspends_at_once(club, played, hook, receiver, status, then):
    receiver.answer = lambda _: status
    played.roll()
    club.deliver()
    shown = club.shown(hook)
    assert (shown["status"], shown["last_attempt"]["status"]) == (then, status)


@pytest.mark.parametrize(
    ("header", "pause"),
    [
        ("120", 120),
        ("9" * 400, DAY),
        ("nan", 1),
        ("-5", 1),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 1),
        ("Sun, 06 Nov 99999999999 08:49:37 GMT", 1),
    ],
    ids=["seconds", "huge", "nonsense", "negative", "past", "no such year"],
)
def test_a_429_is_obeyed(club, played, hook, receiver, header, pause):
    receiver.answer = lambda _: (429, {"Retry-After": header}, b"")
    played.roll()
    for seconds, tried in [(0, 1), (pause - 0.3, 1), (0.31, 2)]:
        club.wait(seconds)
        club.deliver()
        assert len(receiver.received) == tried


def test_retry_after_may_be_a_date(club, played, hook, receiver):
    receiver.answer = lambda _: (
        503,
        {"Retry-After": formatdate(time.time() + 600, usegmt=True)},
        b"",
    )
    played.roll()
    for seconds, tried in [(0, 1), (570, 1), (31, 2)]:
        club.wait(seconds)
        club.deliver()
        assert len(receiver.received) == tried


def test_a_test_is_sent_once_even_while_suspended_and_moves_nothing(club, played, hook, receiver):
    receiver.answer = lambda _: 410
    played.roll()
    club.deliver()
    for status, outcome in [(500, "refused"), (204, "delivered")]:
        receiver.answer = lambda _, status=status: status
        assert club.ask(hook, "test")["testing"]
        club.deliver()
        shown = club.shown(hook)
        assert (shown["last_attempt"]["outcome"], shown["last_attempt"]["test"]) == (outcome, True)
        assert (shown["status"], shown["cursor"]) == ("suspended", hook["cursor"])
        assert not shown["testing"]
    assert len(receiver.received) == 3
    asked_at = iso(club.service.now())
    assert payloads(receiver, hook) == [
        {"type": "test", "timestamp": asked_at, "data": {"id": hook["id"]}}
    ]


def test_a_revoked_keys_webhooks_stop(club, played, hook, receiver):
    played.roll()
    revoke_key(club.service, "club")
    club.deliver()
    assert receiver.received == []


def test_a_replaced_keys_webhooks_wait_for_its_owner_and_lose_nothing(club, played, hook, receiver):
    reds = club.hook(receiver.url("/red"), by=played.seat("red"))
    club.ask(hook, "test")
    secret, _, suspended = replace_key(club.service, "club")
    club.owner = club.owner.using(secret)
    club.owner.post(f"{played.url}/commands", {"type": "end_turn"})
    club.deliver()
    assert (suspended, receiver.received) == (2, [])
    assert "key was replaced" in club.shown(reds)["reason"]
    club.ask(reds, "resume")
    club.deliver()
    missed = club.owner.get(f"{played.url}/events?side=red&after={reds['cursor']}")["events"]
    assert events_in(payloads(receiver, reds, "/red")) == missed != []
    assert receiver.taken() == []


def test_making_a_suspended_one_again_resumes_it(club, played, hook, receiver):
    receiver.answer = lambda _: 410 if len(receiver.received) == 1 else 204
    played.roll()
    club.deliver()
    assert club.shown(hook)["status"] == "suspended"
    again = club.hook(receiver.url(), game=played.created["id"], side="red")
    club.deliver()
    expected = events_after(played.seat("red"), played.url, hook["cursor"])
    assert events_in(payloads(receiver, again)) == expected


def test_at_the_limit_one_that_has_told_a_whole_game_makes_room(club, played, hook, monkeypatch):
    monkeypatch.setattr(managing, "MOST_FOR_A_KEY", 1)
    played.end()
    club.owner.post("/v1/webhooks", {"url": "https://receiver.invalid"}, 409)
    club.deliver()
    new = club.hook("https://receiver.invalid")
    assert [each["id"] for each in club.owner.get("/v1/webhooks")["items"]] == [new["id"]]


async def until(condition, *couriers):
    async with asyncio.timeout(60):
        while not condition():
            for each in couriers:
                await each.round()
            await asyncio.sleep(0.01)


def test_receivers_that_hang_hold_up_no_other_and_a_stop_hands_them_back(club, played, receiver):
    receiver.answer = lambda received: 204 if received.path == "/" else receiver.hang(received)
    for path in [*(f"/hang/{n}" for n in range(50)), "/"]:
        club.hook(receiver.url(path), game=played.created["id"], side="red")

    async def work():
        one, another = Courier(club.service), Courier(club.service)
        for turn in (1, 2, 3):
            played.roll()
            await until(lambda turn=turn: len(receiver.received) == 50 + turn, one, another)
        await until(lambda: len(one.attempts) + len(another.attempts) == 50, one, another)
        await one.close()
        await another.close()

    asyncio.run(work())
    assert len(receiver.taken()) == 3
    receiver.answer = lambda _: 204
    club.deliver()
    taken = [each for n in range(50) for each in receiver.taken(f"/hang/{n}")]
    assert len({each.headers["webhook-id"] for each in taken}) == 100


def test_another_worker_takes_over_when_a_lease_ends_and_the_first_undoes_nothing(
    club, played, hook, receiver
):
    played.roll()

    async def work():
        frozen, other = Courier(club.service), Courier(club.service)
        await frozen.round()
        await asyncio.wait(frozen.attempts)
        version = played.seat("red").get(played.url)["version"] + 1
        played.roll()
        await other.round()
        assert not other.attempts
        club.wait(courier.LEASE_S)
        await until(lambda: club.shown(hook)["cursor"] == version, other)
        await frozen.close()
        await other.close()
        assert club.shown(hook)["cursor"] == version

    asyncio.run(work())
    first, again, later = (each.headers["webhook-id"] for each in receiver.received)
    assert first == again != later
