"""What factions do from their own phones, and how the referee puts things right."""

import pytest

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.campaigns import audit, ready_to_fight
from tests.support.clients import faults
from tests.support.logs import Played
from tests.support.pictures import size, smallest_letters, words

MINE = {"name": "Home", "type": "jungle", "traits": [], "endowment": {"tons_per_turn": 5}}


@pytest.fixture
def campaign(owner):
    return ready_to_fight(owner, faction_orders={"explore": 2, "colonize": 5})


def test_a_faction_explores_and_colonizes_for_itself_at_the_stated_costs(campaign):
    red = campaign.seat("red")
    found = campaign.do("explore", by=red)
    assert (found["balances"]["red"], found["events"][-1]["planet"]["explored_by"]) == (8, "red")
    assert campaign.do("colonize", by=red, planet="p3")["balances"]["red"] == 3
    assert campaign.do("colonize", 409, by=red, planet="p1")["code"] == "not_enough_gu"
    blue = campaign.seat("blue")
    assert campaign.do("colonize", 409, by=blue, planet="p3")["code"] == "already_colonized"
    campaign.do("colonize", 403, by=blue, planet="p1", faction="red")
    campaign.do("explore", 403, by=blue, faction="red")
    campaign.do("explore", 403, by=blue, planet_type="ice")
    campaign.do("colonize", planet="p2", faction="green")  # the referee's orders are free
    assert campaign.balances() == {"red": 3, "blue": 10, "green": 10}
    assert [planet["owner"] for planet in campaign.view["planets"]] == [None, "green", "red"]


def test_an_order_with_no_cost_is_left_to_the_referee(owner):
    campaign = ready_to_fight(owner, faction_orders={"explore": 0})
    assert campaign.do("explore", by=campaign.seat("red"))["balances"]["red"] == 10
    campaign.do("colonize", 403, by=campaign.seat("red"), planet="p1")
    campaign = ready_to_fight(owner)
    campaign.do("explore", 403, by=campaign.seat("red"))


UNDONE = [
    ("referee", {"type": "add_planet", "planet": MINE}),
    ("red", {"type": "explore"}),
    ("red", {"type": "colonize", "planet": "p3"}),
    ("referee", {"type": "end_turn"}),
    ("referee", {"type": "edit_planet", "planet": "p3", "name": "Lost", "stargate": True}),
    ("referee", {"type": "transfer", "planet": "p3", "to": "blue"}),
    ("blue", {"type": "spend", "amount": 4}),
    ("referee", {"type": "add_faction", "faction": {"id": "late", "balance": 6, "meta": {"a": 1}}}),
    ("referee", {"type": "grant", "faction": "late", "amount": 2}),
    ("referee", {"type": "end_turn"}),
]


def test_undo_goes_back_through_every_command_in_a_copy_too(campaign, owner):
    def seen(url):
        view = owner.get(url)
        return [view[name] for name in ("turn", "factions", "planets", "text")]

    before = []
    for by, command in UNDONE:
        before.append(seen(campaign.url))
        campaign.do(**command, by=campaign.seat(by))
    original = Played("campaign", owner, campaign.created)
    for each in original.imported(original.export()), original:
        for expected in reversed(before):
            each.do({"type": "undo"})
            assert seen(each.url) == expected
        assert each.do({"type": "undo"}, 409)["code"] == "nothing_to_undo"
    audit(campaign.view, campaign.ledger())
    original.end()
    export = campaign.seat("red").send("GET", f"{campaign.url}/export").data
    assert verify(export, KINDS)[1].difference is None


def test_an_undo_is_no_way_to_roll_again(campaign):
    first = campaign.explore()
    campaign.do("undo")
    assert campaign.explore() == first


def test_an_undo_is_the_referees_and_never_passes_a_fight(campaign):
    campaign.do("undo", 403, by=campaign.seat("red"))
    fight = campaign.fight()
    assert not campaign.view["can_undo"]
    campaign.do("grant", faction="red", amount=1)
    assert campaign.view["can_undo"]
    assert campaign.view["undoes"] == "the grant to red"
    assert campaign.seat("red").get(campaign.url)["undoes"] is None
    fight.do({"type": "end_game", "winners": []})
    assert campaign.do("undo", 409)["code"] == "nothing_to_undo"


def test_a_late_faction_gets_a_token_and_an_undo_stops_it(campaign, owner):
    late = {"id": "late", "balance": 6}
    phone = owner.using(campaign.do("add_faction", faction=late)["token"])
    assert campaign.do("spend", by=phone, amount=1)["balances"]["late"] == 5
    assert [entry["amount"] for entry in campaign.ledger("&faction=late")] == [6, -1]
    assert "/faction/id" in faults(campaign.do("add_faction", 422, faction=late))
    assert "gravline_token" not in owner.send("GET", f"{campaign.url}/export").text
    campaign.do("undo")
    campaign.do("undo")
    campaign.do("add_faction", faction=late)
    phone.get(campaign.url, 401)
    phone = owner.using(owner.post(f"{campaign.url}/tokens", {"side": "late"}, 201)["token"])
    fight = campaign.fight("battle", sides=[{"id": "red"}, {"id": "late"}])
    assert phone.get(fight.url)["side"] == "late"


def test_a_planet_made_by_hand_pays_what_it_says_and_can_be_edited(campaign):
    campaign.do("add_planet", planet=MINE)
    campaign.do("colonize", planet="p3", faction="red")
    assert campaign.do("end_turn")["balances"]["red"] == 15
    campaign.do("edit_planet", planet="p3", name="Hearth", notes="Mined.", stargate=True)
    campaign.do("edit_planet", planet="p3", notes="Cleared.")
    planet = campaign.view["planets"][2]
    assert (planet["name"], planet["notes"], planet["stargate"]) == ("Hearth", "Cleared.", True)
    assert campaign.fight("battle", planet="p3").created["planet"]["name"] == "Hearth"


@pytest.mark.parametrize(
    ("planet", "pointer"),
    [
        ({"type": "cheese"}, "/planet/type"),
        ({"traits": ["gremlins"]}, "/planet/traits/0"),
        ({"endowment": {"tons_per_turn": -1}}, "/planet/endowment/tons_per_turn"),
    ],
)
def test_a_faulty_planet_is_refused_by_name(campaign, planet, pointer):
    assert pointer in faults(campaign.do("add_planet", 422, planet=planet))


def test_a_rolled_planet_can_be_added_as_it_is(campaign, anyone):
    for planet in anyone.post("/v1/planets/roll", {"seed": "x", "count": 8})["planets"]:
        added = campaign.do("add_planet", planet=planet)["events"][0]["planet"]
        assert added.items() >= planet.items()


def test_a_stored_planet_is_added_by_its_id_and_recorded_whole(campaign, owner):
    id = owner.post("/v1/planets", MINE, 201)["id"]
    command = {"type": "add_planet", "planet": id}
    added = owner.post(f"{campaign.url}/commands", command)["events"][0]["planet"]
    assert (added["name"], added["endowment"]["tons_per_turn"]) == (MINE["name"], 5)
    owner.send("DELETE", f"/v1/planets/{id}")
    assert "/planet" in faults(owner.post(f"{campaign.url}/commands", command, 422))
    campaign.do("end_campaign")
    assert not verify(owner.send("GET", f"{campaign.url}/export").data, KINDS)[1].difference


def test_the_picture_shows_owners_yields_and_gu_as_text(campaign, owner):
    campaign.do("add_planet", planet=MINE | {"name": "<b>&Home"})
    campaign.do("colonize", planet="p3", faction="blue")
    for command in "end_turn", "end_turn", "end_turn", "undo":
        campaign.do(command)
    campaign.fight(planet="p3")
    shown = words(campaign.seat("spectator").send("GET", f"{campaign.url}/image.svg").text)
    blues = shown[shown.index("blue") : shown.index("green")]
    assert blues == ["blue", "17 GU, +5 a turn", "+5", "<b>&Home", "p3 · jungle", "at stake"]
    assert shown[-4:] == ["3, so far", "red: 7", "blue: 17", "green: 10"]
    narrow = owner.send("GET", f"{campaign.url}/image.svg?width=320").text
    assert size(narrow)[0] == 320
    assert smallest_letters(narrow) >= 7
    for _ in range(60):
        campaign.do("explore")
    assert size(owner.send("GET", f"{campaign.url}/image.svg?width=320").text)[0] == 320
