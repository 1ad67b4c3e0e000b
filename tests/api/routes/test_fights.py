"""Games and battles with stakes."""

import random
from collections import Counter

import pytest

from service import limits
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.campaigns import audit, crashing, ready_to_fight
from tests.support.clients import faults
from tests.support.games import unit
from tests.support.logs import Played

both = pytest.mark.parametrize("kind", ["game", "battle"])
UNTOUCHED = {"red": 10, "blue": 10, "green": 10}
STAKED = {"red": 7, "blue": 7, "green": 10}
RED_WON = {"red": 13, "blue": 7, "green": 10}


@pytest.fixture
def campaign(owner):
    campaign = ready_to_fight(owner)
    yield campaign
    if owner.send("GET", campaign.url).status_code == 200:
        audit(campaign.view, campaign.ledger())


def finish(fight, *winners, **options):
    return fight.do({"type": f"end_{fight.kind}", "winners": winners}, **options)


def standing(campaign):
    """The balances, who holds p1, and each fight's status."""
    view = campaign.view
    return campaign.balances(), view["planets"][0]["owner"], [f["status"] for f in view["fights"]]


@both
@pytest.mark.parametrize("holder", [None, "red", "blue"])
def test_a_single_winner_takes_the_pot_and_the_planet(campaign, kind, holder):
    if holder:
        campaign.do("colonize", planet="p1", faction=holder)
    fight = campaign.fight(kind, planet="P1")
    stakes = {"planet": True, "gu": 3}
    assert (fight.created["campaign"], fight.created["stakes"]) == (campaign.created["id"], stakes)
    assert standing(campaign) == (STAKED, holder, ["playing"])
    finish(fight, "red")
    assert standing(campaign) == (RED_WON, "red", ["finished"])
    assert campaign.view["planets"][0]["colonized"]
    assert campaign.view["fights"] == [
        {"kind": kind, "id": fight.created["id"], "planet": "p1", "sides": ["red", "blue"]}
        | {"stakes": stakes, "status": "finished", "winners": ["red"], "pot": 0}
        | {"planet_name": campaign.view["planets"][0]["name"], "teams": [], "corrected": False}
    ]
    campaign.owner.delete(fight.url)
    assert standing(campaign) == (RED_WON, "red", ["finished"])


@both
@pytest.mark.parametrize("winners", [(), ("red", "blue")])
def test_with_no_single_winner_the_gu_go_back_and_the_planet_stays(campaign, kind, winners):
    campaign.do("colonize", planet="p1", faction="blue")
    finish(campaign.fight(kind), *winners)
    assert standing(campaign) == (UNTOUCHED, "blue", ["finished"])


@both
def test_so_they_do_when_the_fight_is_deleted(campaign, kind):
    campaign.owner.delete(campaign.fight(kind).url)
    assert standing(campaign) == (UNTOUCHED, None, ["deleted"])


def test_a_planet_that_is_not_at_stake_stays(campaign):
    finish(campaign.fight(stakes={"gu": 3}), "red")
    assert standing(campaign) == (RED_WON, None, ["finished"])


def test_a_concession_by_a_factions_token_settles(campaign):
    fight = campaign.fight()
    campaign.seat("blue").post(f"{fight.url}/commands", {"type": "concede"})
    assert standing(campaign) == (RED_WON, "red", ["finished"])


def test_a_game_that_a_timeout_ends_is_settled(campaign, service, monkeypatch):
    deadly = {"id": "b1", "side": "blue", "ew": 9, "attack": 90, "defense": 1, "hex": "3,0"}
    units = [unit("r1", "0,0", type="aza3"), deadly]
    fight = campaign.fight(mode="strict", reaction_timeout_s=30, units=units)
    campaign.seat("blue").post(
        f"{fight.url}/commands", {"type": "set_reaction", "unit": "b1", "reaction": "ask"}
    )
    fight.do({"type": "move", "unit": "r1", "to": "1,0"})
    assert standing(campaign) == (STAKED, None, ["playing"])
    later = service.now() + 31 * 10**6
    monkeypatch.setattr(service, "now", lambda: later)
    assert campaign.owner.get(fight.url)["result"]["winners"] == ["blue"]
    assert standing(campaign) == ({"red": 7, "blue": 13, "green": 10}, "blue", ["finished"])


@both
@pytest.mark.parametrize("failing", ["campaign", "fight"])
def test_a_crash_between_the_two_logs_leaves_neither_changed(campaign, kind, failing, monkeypatch):
    fight = campaign.fight(kind)

    with crashing(monkeypatch, failing):
        client = campaign.owner.app.test_client()
        headers = {"Authorization": f"Bearer {campaign.owner.secret}"}
        ending = {"type": f"end_{kind}", "winners": ["red"]}
        assert client.post(f"{fight.url}/commands", json=ending, headers=headers).status_code == 500
        assert client.delete(fight.url, headers=headers).status_code == 500
    assert campaign.owner.get(fight.url)["status"] != "finished"
    assert standing(campaign) == (STAKED, None, ["playing"])
    for _ in range(2):
        finish(fight, "red", headers={"Idempotency-Key": "end"})
    assert standing(campaign) == (RED_WON, "red", ["finished"])


@both
def test_a_start_that_is_sent_twice_stakes_once(campaign, kind):
    again = {"headers": {"Idempotency-Key": "go"}}
    post = campaign.seat("referee").post
    first, second = (post(f"/v1/{kind}s", campaign.fight_setup(kind), 201, **again) for _ in "12")
    assert first == second
    assert standing(campaign) == (STAKED, None, ["playing"])


@both
def test_a_fight_that_cannot_start_leaves_nothing_behind(campaign, owner, kind):
    def refusal(status, **changes):
        return owner.post(f"/v1/{kind}s", campaign.fight_setup(kind, **changes), status)

    campaign.do("spend", faction="blue", amount=8)
    assert refusal(409)["code"] == "not_enough_gu"
    strangers = [{"id": "red"}, {"id": "blue"}, {"id": "pink"}]
    assert "pink" in faults(refusal(422, sides=strangers))["/sides"]
    assert "/campaign" in faults(refusal(422, campaign=None, planet={"type": "ice"}))
    assert "/stakes/gu" in faults(refusal(422, stakes={"gu": -1}))
    assert standing(campaign) == ({"red": 10, "blue": 2, "green": 10}, None, [])
    assert owner.get(f"/v1/{kind}s")["items"] == []


def test_a_planet_is_at_stake_in_one_fight_at_a_time(campaign, owner):
    fight = campaign.fight("battle")
    assert owner.post("/v1/games", campaign.fight_setup("game"), 409)["code"] == "planet_at_stake"
    assert campaign.do("colonize", 409, planet="p1", faction="red")["code"] == "planet_at_stake"
    campaign.fight(stakes={"gu": 1})
    finish(fight)
    campaign.fight()


@both
@pytest.mark.parametrize("starter", ["key", "referee"])
def test_without_stakes_factions_fight_for_nothing(campaign, kind, starter):
    by = campaign.seat("referee") if starter == "referee" else None
    fight = campaign.fight(kind, by, stakes=None)
    assert campaign.seat("red").get(fight.url)["stakes"] == {"planet": False, "gu": 0}
    finish(fight, "red")
    assert standing(campaign) == (UNTOUCHED, None, ["finished"])
    assert campaign.view["fights"][0]["winners"] == ["red"]


@both
def test_other_sides_only_borrow_the_planet_and_its_tokens_reach_nothing(campaign, kind):
    guests = {"stakes": None, "sides": [{"id": "red"}, {"id": "blue"}, {"id": "guest"}]}
    before, friendly = campaign.view, campaign.fight(kind, **guests)
    finish(friendly, "red")
    assert campaign.view == before
    assert "campaign" not in friendly.created
    campaign.seat("red").get(friendly.url, 404)
    refusal = campaign.seat("referee").post(
        f"/v1/{kind}s", campaign.fight_setup(kind, **guests), 422
    )
    assert "/sides" in faults(refusal)


@both
def test_a_finished_campaign_still_lends_its_planets(campaign, kind):
    campaign.do("end_campaign")
    assert "campaign" not in campaign.fight(kind, stakes=None).created


def test_a_referees_token_reaches_none_of_the_keys_own_things(campaign, owner):
    referee, stored = campaign.seat("referee"), owner.post("/v1/maps", {"rows": ["blue"]}, 201)
    referee.post("/v1/games", campaign.fight_setup("game", external_id="channel-7"), 403)
    assert "/map" in faults(
        referee.post("/v1/games", campaign.fight_setup("game", map=stored["id"]), 422)
    )
    referee.get("/v1/games?external_id=channel-7", 403)


def test_lists_hold_a_campaigns_fights_and_a_factions_own(campaign, owner, stranger):
    ours = campaign.fight(external_id="table-1", meta={"secret": 1}).created["id"]
    others = [{"id": "green"}, {"id": "blue"}]
    theirs = campaign.fight(planet="p2", sides=others, units=[]).created["id"]
    campaign.fight(stakes=None, sides=[{"id": "red"}, {"id": "guest"}], units=[])
    ready_to_fight(owner).fight()

    def ids(client, query=f"campaign={campaign.created['id']}"):
        return [item["id"] for item in client.get(f"/v1/games?{query}")["items"]]

    assert ids(owner) == ids(campaign.seat("referee")) == ids(campaign.seat("blue"), "")
    assert ids(owner) == [theirs, ours]
    assert ids(campaign.seat("red")) == [ours]
    assert ids(campaign.seat("red"), "status=finished") == ids(stranger) == []
    assert campaign.seat("red").get("/v1/battles")["items"] == []


def test_a_faction_learns_nothing_of_the_other_side(campaign, owner):
    fight = campaign.fight(external_id="table-1", meta={"secret": 1})
    red = campaign.seat("red")
    before = red.send("GET", "/v1/games").text
    assert "secret" not in before
    assert "table-1" not in before
    move = {"type": "move", "unit": "hidden", "to": "7,0"}
    red.post(f"{fight.url}/commands", move, 422)
    campaign.seat("blue").post(f"{fight.url}/commands", move)
    assert red.send("GET", "/v1/games").text == before
    for route in "", "/events", "/options", "/visibility":
        assert red.get(fight.url + route) == fight.seat("red").get(fight.url + route)
        assert "hidden" not in red.send("GET", fight.url + route).text
        red.get(f"{fight.url}{route}?side=blue", 403)


def test_nor_by_looking_as_a_spectator_who_sees_all(campaign):
    fight = campaign.fight(spectators="all")
    for red in campaign.seat("red"), fight.seat("red"):
        red.get(f"{fight.url}?role=spectator", 403)
    finish(fight)
    campaign.seat("red").get(f"{fight.url}?role=spectator")


def test_a_fight_outlives_its_campaign(campaign, owner):
    fight, other, red = campaign.fight(), campaign.fight(planet="p2"), campaign.seat("red")
    owner.delete(campaign.url)
    red.get(fight.url, 401)
    finish(fight, "red")
    owner.delete(other.url)


def test_ending_a_campaign_calls_its_fights_off_and_finishes_them(campaign, owner):
    finish(won := campaign.fight(planet="p2"), "red")
    running = campaign.fight("game"), campaign.fight("battle", stakes={"gu": 1})
    campaign.do("end_campaign")
    assert standing(campaign) == (RED_WON, None, ["finished", "called_off", "called_off"])
    assert owner.get(won.url)["winners"] == ["red"]
    for fight in running:
        view = owner.get(fight.url)
        assert (view["status"], view["winners"]) == ("finished", [])
        assert "called off" in owner.get(f"{fight.url}/events")["events"][-1]["text"]
        finish(fight, "red", status=409)


def test_copies_settle_nothing(campaign, owner):
    fight = campaign.fight()
    finish(fight.imported(fight.export()), "blue")
    original = Played("campaign", owner, campaign.created)
    copy = original.imported(original.export())
    assert [each["status"] for each in copy.created["fights"]] == ["called_off"]
    copy.seat("red").get(fight.url, 404)
    assert copy.seat("red").get("/v1/games")["items"] == []
    finish(fight, "red")
    assert standing(campaign) == (RED_WON, "red", ["finished"])
    assert copy.end()["balances"] == UNTOUCHED
    assert verify(owner.send("GET", f"{copy.url}/export").data, KINDS)[1].difference is None


def test_a_full_campaign_keeps_room_to_settle(campaign, owner, monkeypatch):
    fight = campaign.fight()
    monkeypatch.setattr(limits, "EVENTS", 30)
    while (answer := owner.send("POST", f"{campaign.url}/commands", {"type": "end_turn"})).json.get(
        "events"
    ):
        pass
    assert answer.json["code"] == "log_full"
    finish(fight, "red")
    assert standing(campaign) == (RED_WON, "red", ["finished"])


def test_a_fight_may_bring_a_scenario_and_take_the_planets_chart(campaign, owner):
    there = {"campaign": campaign.created["id"], "planet": "p1", "stakes": {}, "hazards": True}
    scenario = next(s for s in owner.get("/v1/scenarios")["items"] if s.get("chart") == "H")
    game = campaign.seat("referee").post("/v1/games", there | {"scenario": scenario["id"]}, 201)
    plain = owner.post("/v1/games", {"scenario": scenario["id"]}, 201)
    pinned, usual = (owner.get(f"/v1/games/{each['id']}/documents") for each in (game, plain))
    assert (pinned["chart"]["id"], pinned["map"]) == ("F", usual["map"])


@pytest.mark.parametrize("seed", range(3))
def test_the_books_hold_and_verify_after_random_fights_undos_and_deletions(owner, seed):
    campaign = ready_to_fight(owner, faction_orders={"explore": 1, "colonize": 1})
    rng, fights = random.Random(seed), []
    for _ in range(150):
        faction, planet = rng.choice(["red", "blue", "green"]), f"p{rng.randint(1, 4)}"
        action = rng.random()
        if action < 0.2:
            stakes = {"planet": rng.random() < 0.7, "gu": rng.randint(0, 4)}
            setup = campaign.fight_setup("battle", planet, stakes=stakes)
            if (answer := owner.send("POST", "/v1/battles", setup)).status_code == 201:
                fights.append(answer.headers["Location"])
        elif action < 0.35 and fights:
            ending = {
                "type": "end_battle",
                "winners": rng.sample(["red", "blue"], rng.randint(0, 2)),
            }
            owner.send("POST", f"{rng.choice(fights[-3:])}/commands", ending)
        elif action < 0.42 and fights:
            owner.delete(fights.pop())
        else:
            by, command = rng.choice(
                [
                    (faction, {"type": "explore"}),
                    (faction, {"type": "colonize", "planet": planet}),
                    (faction, {"type": "spend", "amount": 1}),
                    ("referee", {"type": "grant", "faction": faction, "amount": 4}),
                    ("referee", {"type": "end_turn"}),
                    *[("referee", {"type": "undo"})] * 2,
                ]
            )
            assert (
                campaign.seat(by).send("POST", f"{campaign.url}/commands", command).status_code
                < 500
            )
    ledger = campaign.ledger()
    audit(campaign.view, ledger)
    assert Counter(entry["type"] for entry in ledger).keys() >= {"won", "refunded", "reversed"}
    campaign.do("end_campaign")
    audit(campaign.view, campaign.ledger())
    _, verdict = verify(owner.send("GET", f"{campaign.url}/export").data, KINDS)
    assert (verdict.difference, verdict.reworded) == (None, 0)
