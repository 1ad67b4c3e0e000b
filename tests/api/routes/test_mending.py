"""A referee mends a campaign's mistakes."""

import json

import pytest

from service.operations import backups
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.settings import Settings
from tests.support.campaigns import Campaign, audit, crashing, ready_to_fight
from tests.support.clients import Client, faults
from tests.support.clubs import enrol
from tests.support.games import unit
from tests.support.servers import ROOT

both = pytest.mark.parametrize("kind", ["game", "battle"])
OLD = ROOT / "tests/fixtures/old_campaign"


@pytest.fixture
def campaign(owner):
    campaign = ready_to_fight(owner)
    yield campaign
    end_and_verify(campaign)


def end_and_verify(campaign):
    campaign.do("end_campaign")
    audit(campaign.view, campaign.ledger())
    export = campaign.owner.send("GET", f"{campaign.url}/export").data
    assert verify(export, KINDS)[1].difference is None
    copy = campaign.owner.post("/v1/campaigns/import", status=201, data=export)
    for part in "factions", "planets", "fights":
        assert copy[part] == campaign.view[part]


def fought(campaign, *winners, kind="battle", **changes):
    """The id of a finished fight between red and blue, for p1 and 3 GU each."""
    fight = campaign.fight(kind, **changes)
    fight.do({"type": f"end_{kind}", "winners": winners})
    return fight.created["id"]


def books(campaign):
    """Each faction's GU in order, and who holds the first planet."""
    return *campaign.balances().values(), campaign.view["planets"][0]["owner"]


@both
def test_calling_off_ends_the_fight_with_no_winner_and_returns_the_stakes(campaign, kind):
    campaign.do("colonize", planet="p1", faction="red")
    fight = campaign.fight(kind)
    id = fight.created["id"]
    campaign.do("call_off", 403, campaign.seat("red"), fight=id)
    told = campaign.do("call_off", by=campaign.seat("referee"), fight=id)["events"]
    assert [event["type"] for event in told] == ["fight_ended", "refunded", "refunded"]
    assert books(campaign) == (10, 10, 10, "red")
    assert campaign.view["fights"][0]["status"] == "called_off"
    view = campaign.seat("blue").get(fight.url)
    assert (view["status"], view["result"]["winners"]) == ("finished", [])
    assert "called off" in campaign.seat("blue").get(f"{fight.url}/events")["events"][-1]["text"]
    assert verify(json.dumps(fight.export()).encode(), KINDS)[1].difference is None
    assert campaign.do("call_off", 409, fight=id)["code"] == "fight_over"
    assert campaign.do("correct_fight", 409, fight=id, winners=["red"])["code"] == "no_result"


def test_a_campaign_calls_off_no_fight_of_another(campaign, owner):
    fight = ready_to_fight(owner).fight()
    assert campaign.do("call_off", 422, fight=fight.created["id"])["code"] == "unknown_name"
    assert owner.get(fight.url)["status"] == "playing"


@pytest.mark.parametrize("mode", ["strict", "free"])
def test_a_game_for_stakes_is_not_scored_before_its_last_turn(campaign, mode):
    fight = campaign.fight(mode=mode, turn_limit=2)
    refusal = fight.do({"type": "end_game"}, 409)
    assert (refusal["code"], "`call_off`" in refusal["detail"]) == ("winners_needed", True)
    while campaign.owner.get(fight.url)["turn"] < 2:
        fight.do({"type": "end_turn"})
    fight.end()
    assert books(campaign) == (7, 13, 10, "blue")  # it has more units


def test_a_game_with_nothing_at_stake_is_scored_at_any_time(campaign):
    campaign.fight(stakes={}).end()
    assert campaign.view["fights"][0]["winners"] == ["blue"]


@pytest.mark.parametrize("holder", [None, "red", "blue"])
def test_each_correction_leaves_what_that_result_would_have(campaign, holder):
    if holder:
        campaign.do("colonize", planet="p1", faction=holder)
    id = fought(campaign, "red")
    outcomes = [
        (["blue"], (7, 13, 10, "blue")),
        ([], (10, 10, 10, holder)),
        (["red"], (13, 7, 10, "red")),
        (["red", "blue"], (10, 10, 10, holder)),
    ]
    for winners, expected in outcomes:
        before = campaign.ledger()
        campaign.do("correct_fight", fight=id, winners=winners)
        assert books(campaign) == expected
        assert campaign.ledger()[: len(before)] == before
        assert campaign.view["planets"][0]["colonized"] == bool(expected[-1])
        (fight,) = campaign.view["fights"]
        assert (fight["winners"], fight["corrected"]) == (winners, True)
        assert campaign.do("correct_fight", fight=id, winners=winners)["events"] == []
    campaign.do("undo", 409)


@pytest.mark.parametrize(
    ("since", "holder"),
    [(["green"], "green"), (["green", "red"], "red"), (["green", "undo"], "blue")],
)
def test_a_planet_that_has_changed_hands_since_stays(campaign, since, holder):
    id = fought(campaign, "red")
    for to in since:
        campaign.do("undo") if to == "undo" else campaign.do("transfer", planet="p1", to=to)
    campaign.do("correct_fight", fight=id, winners=["blue"])
    assert books(campaign) == (7, 13, 10, holder)


def test_a_correction_moves_no_planet_that_is_at_stake_again(campaign):
    first, second = fought(campaign, "red"), campaign.fight().created["id"]
    assert campaign.do("correct_fight", 409, fight=first, winners=[])["code"] == "planet_at_stake"
    campaign.do("call_off", fight=second)
    campaign.do("correct_fight", fight=first, winners=[])
    assert books(campaign) == (10, 10, 10, None)


def test_a_correction_may_leave_a_debt_and_then_nothing_can_be_spent(campaign, owner):
    id = fought(campaign, "red")
    campaign.do("spend", faction="red", amount=12)
    campaign.do("correct_fight", fight=id, winners=["blue"])
    assert books(campaign) == (-5, 13, 10, "blue")
    assert campaign.do("spend", 409, faction="red", amount=1)["code"] == "not_enough_gu"
    assert owner.post("/v1/battles", campaign.fight_setup("battle"), 409)["code"] == "not_enough_gu"
    campaign.do("grant", faction="red", amount=2)
    campaign.do("undo")
    assert books(campaign)[0] == -5


def test_only_those_who_fought_can_have_won(campaign):
    campaign.do("edit_faction", faction="green", name="The Greens")
    refusal = campaign.do("correct_fight", 422, fight=fought(campaign), winners=["red", "green"])
    assert "The Greens was not in that battle" in faults(refusal)["/winners/1"]


@pytest.mark.parametrize(
    ("type", "failing"),
    [("call_off", "campaign"), ("call_off", "fight"), ("correct_fight", "campaign")],
)
def test_a_crash_mends_nothing_and_its_retries_mend_once(campaign, type, failing, monkeypatch):
    if type == "call_off":
        command = {"type": type, "fight": campaign.fight("battle").created["id"]}
    else:
        command = {"type": type, "fight": fought(campaign, "red"), "winners": []}
    owner, url, fight = (
        campaign.owner,
        f"{campaign.url}/commands",
        f"/v1/battles/{command['fight']}",
    )
    before, retry = (campaign.view, campaign.ledger(), owner.get(fight)), {"Idempotency-Key": "1"}
    with crashing(monkeypatch, failing):
        headers = retry | {"Authorization": f"Bearer {owner.secret}"}
        assert owner.app.test_client().post(url, json=command, headers=headers).status_code == 500
    assert (campaign.view, campaign.ledger(), owner.get(fight)) == before
    assert owner.post(url, command, headers=retry) == owner.post(url, command, headers=retry)
    assert (books(campaign), owner.get(fight)["status"]) == ((10, 10, 10, None), "finished")


def test_a_faction_is_renamed_but_never_to_anothers_name(campaign, owner):
    campaign.do("edit_faction", faction="red", name="Red Corsairs")
    taken = "There is already a faction called Red Corsairs."
    renaming = campaign.do("edit_faction", 422, faction="blue", name="red  CORSAIRS")
    adding = campaign.do("add_faction", 422, faction={"id": "x", "name": "Red Corsairs"})
    twins = [{"id": id, "name": "Red Corsairs"} for id in "ab"]
    starting = owner.post("/v1/campaigns", {"factions": twins}, 422)
    assert faults(renaming) | faults(adding) | faults(starting) == dict.fromkeys(
        ["/name", "/faction/name", "/factions/1/name"], taken
    )
    campaign.do("edit_faction", faction="red", name="RED CORSAIRS")
    campaign.do("undo")
    assert campaign.view["factions"][0]["name"] == "Red Corsairs"


def test_a_retired_faction_loses_its_planets_keeps_its_ledger_and_does_no_more(campaign, owner):
    campaign.do("colonize", planet="p1", faction="red")
    before, ledger = campaign.view, campaign.ledger()
    campaign.do("retire_faction", faction="red")
    assert [each["retired"] for each in campaign.view["factions"]] == [True, False, False]
    assert (books(campaign), campaign.ledger()) == ((10, 10, 10, None), ledger)
    refusals = [
        campaign.do("spend", 409, campaign.seat("red"), amount=1),
        campaign.do("grant", 409, faction="red", amount=1),
        campaign.do("colonize", 409, faction="red", planet="p2"),
        owner.post("/v1/battles", campaign.fight_setup("battle"), 409),
    ]
    assert {refusal["code"] for refusal in refusals} == {"retired"}
    assert campaign.view["undoes"] == "the retirement of red"
    campaign.do("undo")
    assert campaign.view | {"version": 0} == before | {"version": 0}


def test_a_yield_is_corrected_from_now_on(campaign):
    campaign.do("add_planet", planet={"type": "ice", "endowment": {"tons_per_turn": 50}})
    campaign.do("colonize", planet="p3", faction="red")
    for tons, balance in (50, 60), (5, 65), (0, 65):
        campaign.do("edit_planet", planet="p3", tons_per_turn=tons)
        assert campaign.do("end_turn")["balances"]["red"] == balance
    fought(campaign, planet="p3")


def test_a_removed_planet_pays_no_more_and_its_fights_keep_their_meaning(campaign, owner):
    campaign.do("edit_planet", planet="p1", name="Typo", tons_per_turn=50)
    id = fought(campaign, "red")
    campaign.do("remove_planet", planet="p1")
    campaign.do("undo")
    assert books(campaign)[-1] == "red"
    campaign.do("remove_planet", planet="p1")
    assert campaign.do("end_turn")["balances"]["red"] == 13
    campaign.do("correct_fight", fight=id, winners=["blue"])
    assert campaign.do("end_turn")["balances"] == {"red": 7, "blue": 13, "green": 10}
    campaign.explore()
    assert [planet["id"] for planet in campaign.view["planets"]] == ["p2", "p3"]
    assert campaign.view["fights"][0]["planet_name"] == "Typo"
    refusal = owner.post("/v1/games", campaign.fight_setup("game"), 422)
    assert faults(refusal) == {"/planet": "Typo has been removed."}


def test_refusals_name_factions_and_planets_as_people_do(owner):
    names = {"f1": "Orks", "f2": "Guard", "f3": "Elves"}
    campaign = Campaign(owner, factions=[{"id": id, "name": name} for id, name in names.items()])
    for name, holder in ("Hoarfrost", "f1"), ("Mire", "f3"):
        campaign.do("colonize", planet=campaign.explore(name=name)["id"], faction=holder)
    sides = [{"id": "red", "faction_id": "f1"}, {"id": "blue", "faction_id": "f2"}]
    campaign.fight(sides=sides, stakes={"planet": True})
    theft = campaign.fight_setup("game", "p2", sides=sides, stakes={"planet": True})
    refusals = [
        ("in_a_fight", "Orks", campaign.do("retire_faction", 409, faction="f1")),
        ("in_a_fight", "Guard", campaign.do("edit_faction", 409, faction="f2", name="New")),
        ("in_a_fight", "Hoarfrost", campaign.do("remove_planet", 409, planet="p1")),
        ("in_a_fight", "Hoarfrost", campaign.do("edit_planet", 409, planet="p1", tons_per_turn=99)),
        ("planet_at_stake", "Hoarfrost", campaign.do("transfer", 409, planet="p1", to="f2")),
        ("already_colonized", "Elves", campaign.do("colonize", 409, planet="p2", faction="f1")),
        ("not_enough_gu", "Orks", campaign.do("spend", 409, faction="f1", amount=1)),
        (
            "owner_not_in_fight",
            "Mire can be staked only if Elves",
            owner.post("/v1/games", theft, 409),
        ),
    ]
    for code, name, refusal in refusals:
        assert (refusal["code"], name in refusal["detail"]) == (code, True)
        assert not any(id in refusal["detail"] for id in [*names, "p1", "p2", "game-", "`"])


@both
def test_any_faction_plays_any_side(campaign, kind):
    fight = campaign.fight(
        kind, sides=[{"id": "red", "faction_id": "blue"}, {"id": "blue", "faction_id": "green"}]
    )
    blue, green = campaign.seat("blue"), campaign.seat("green")
    campaign.seat("red").get(fight.url, 404)
    assert (blue.get(fight.url)["side"], green.get(fight.url)["side"]) == ("red", "blue")
    assert (
        blue.get(fight.url) == fight.seat("red").get(fight.url) == blue.get(f"{fight.url}?side=red")
    )
    blue.get(f"{fight.url}?side=blue", 403)
    assert [side["faction_id"] for side in green.get(fight.url)["sides"]] == ["blue", "green"]
    if kind == "game":
        green.post(f"{fight.url}/commands", {"type": "move", "unit": "hidden", "to": "7,0"})
    for faction in blue, green:
        (item,) = faction.get(f"/v1/{kind}s")["items"]
        assert item["version"] == faction.get(fight.url)["version"]
    fight.do({"type": f"end_{kind}", "winners": ["red"]})
    assert books(campaign) == (10, 13, 7, "blue")
    assert campaign.view["fights"][0]["sides"] == ["blue", "green"]
    assert verify(json.dumps(fight.export()).encode(), KINDS)[1].difference is None


def test_a_built_in_scenario_serves_other_factions_as_it_is(campaign):
    sides = [{"id": "red", "faction_id": "green"}]
    setup = {"campaign": campaign.created["id"], "planet": "p1", "scenario": "shelf-ice"}
    referee = campaign.seat("referee")
    cast, plain = (referee.post("/v1/games", setup | x, 201) for x in ({"sides": sides}, {}))
    assert [side["name"] for side in cast["sides"]] == [side["name"] for side in plain["sides"]]
    assert [x["sides"] for x in campaign.view["fights"]] == [["green", "blue"], ["red", "blue"]]


@both
@pytest.mark.parametrize(("faction", "code"), [("blue", "listed_twice"), ("bleu", "unknown_name")])
def test_a_faction_id_is_never_ignored(campaign, owner, kind, faction, code):
    setup = campaign.fight_setup(kind, sides=[{"id": "red", "faction_id": faction}, {"id": "blue"}])
    del setup["stakes"]
    assert owner.post(f"/v1/{kind}s", setup, 422)["code"] == code
    del setup["campaign"]
    assert "/campaign" in faults(owner.post(f"/v1/{kind}s", setup, 422))


def test_a_winning_team_splits_the_pot_and_its_first_side_has_the_rest(campaign):
    sides = [{"id": "green", "team": "a"}, {"id": "blue"}, {"id": "red", "team": "a"}]
    units = [unit(x["id"], f"{n},0", side=x["id"]) for n, x in enumerate(sides)]
    fight = campaign.fight(sides=sides, units=units)
    campaign.seat("blue").post(f"{fight.url}/commands", {"type": "concede"})
    assert books(campaign) == (7 + 4, 7, 7 + 5, "green")
    for winners, expected in [
        (["blue"], (7, 16, 7, "blue")),
        (["red", "green"], (11, 7, 12, "green")),
        (["red", "blue"], (10, 10, 10, None)),
        (["red"], (11, 7, 12, "green")),
    ]:
        campaign.do("correct_fight", fight=fight.created["id"], winners=winners)
        assert books(campaign) == expected


def test_a_correction_pays_the_winners_allies_but_none_that_conceded(campaign):
    sides = [{"id": "green", "team": "a"}, {"id": "blue"}, {"id": "red", "team": "a"}]
    units = [unit(x["id"], f"{n},0", side=x["id"]) for n, x in enumerate(sides)]
    fight = campaign.fight(sides=sides, units=units)
    campaign.seat("green").post(f"{fight.url}/commands", {"type": "concede"})
    fight.do({"type": "end_game", "winners": ["blue"]})
    campaign.do("correct_fight", fight=fight.created["id"], winners=["red"])
    assert books(campaign) == (7 + 9, 7, 7, "red")


@both
def test_a_ladder_drops_a_fight_that_is_called_off_and_follows_a_correction(owner, kind):
    enrol(owner, "ada", "bo")
    campaign = Campaign(owner, factions=[{"id": x, "player": x} for x in ("ada", "bo")])
    referee = campaign.seat("referee")
    campaign.do("explore", by=referee)
    sides = [{"id": "red", "faction_id": "ada"}, {"id": "blue", "faction_id": "bo"}]
    dropped, won = (campaign.fight(kind, sides=sides, stakes={}, ladder="rim") for _ in "12")

    def table():
        rows = owner.get("/v1/standings?ladder=rim")["items"]
        return {x["player"]: (x["wins"], x["draws"], x["losses"]) for x in rows}

    campaign.do("call_off", by=referee, fight=dropped.created["id"])
    assert table() == {}
    referee.post(f"{won.url}/commands", {"type": f"end_{kind}", "winners": ["red"]})
    assert table() == {"ada": (1, 0, 0), "bo": (0, 0, 1)}
    campaign.do("correct_fight", by=referee, fight=won.created["id"], winners=["bo"])
    assert table() == {"ada": (0, 0, 1), "bo": (1, 0, 0)}
    campaign.do("correct_fight", by=referee, fight=won.created["id"], winners=[])
    assert table() == {"ada": (0, 1, 0), "bo": (0, 1, 0)}


def test_a_battle_waits_for_the_side_whose_part_of_the_turn_it_is(campaign):
    fight = campaign.fight("battle", stakes={})
    for type, due in ("start_turn", []), ("start_player_turn", ["red"]), ("end_battle", []):
        fight.do({"type": type})
        assert campaign.seat("blue").get(fight.url)["waiting_for"] == due
    assert campaign.view["waiting_for"] == []


def test_a_campaign_that_an_earlier_release_stored_is_mended(database_url, start_app):
    ids = json.loads((OLD / "ids.json").read_text())
    with (OLD / "old.backup").open("rb") as file:
        settings = Settings.read({"GRAVLINE_DATABASE_URL": database_url})
        backups.restore(settings, file, lambda *_: None)
    campaign = Campaign.at(Client(start_app(database_url), ids["key"]), ids["url"])
    theft, since_moved, running = (fight["id"] for fight in campaign.view["fights"])
    assert books(campaign) == (15, 3, 10, 0, "red")
    campaign.do("call_off", fight=running)
    assert campaign.owner.get(f"/v1/games/{running}")["status"] == "finished"
    campaign.do("edit_faction", faction="twin", name="Yellow")
    campaign.do("retire_faction", faction="twin")
    campaign.do("correct_fight", fight=theft, winners=[])
    assert books(campaign) == (13, 7, 10, 0, "green")
    campaign.do("correct_fight", fight=since_moved, winners=["blue"])
    assert [planet["owner"] for planet in campaign.view["planets"]] == ["green", "red"]
    campaign.do("edit_planet", planet="p1", tons_per_turn=5)
    campaign.do("remove_planet", planet="p2")
    assert campaign.do("end_turn")["balances"] == {"red": 7, "blue": 13, "green": 15, "twin": 0}
    end_and_verify(campaign)
