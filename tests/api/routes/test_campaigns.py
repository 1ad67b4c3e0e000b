import random
from typing import get_args

import pytest

from service.formats.campaigns import CAMPAIGN_EVENT
from service.rules.campaign.events import LEDGER_EVENTS, CampaignEvent
from service.rules.declarations import type_of
from tests.support.campaigns import Campaign
from tests.support.clients import faults


@pytest.fixture
def campaign(owner):
    return Campaign(owner, seed="rim")


def rich_planet(campaign):
    while not (planet := campaign.explore())["endowment"]["tons_per_turn"]:
        pass
    return planet["id"], planet["endowment"]["tons_per_turn"]


def test_an_explored_planet_is_the_one_that_its_own_seed_rolls(campaign, anyone):
    planet = campaign.explore(faction="red")
    (again,) = anyone.post("/v1/planets/roll", {"seed": planet["seed"]})["planets"]
    assert planet == again | {"id": "p1", "colonized": False, "owner": None, "explored_by": "red"}


def test_a_campaigns_planet_can_be_stored_or_fought_on_as_it_is(campaign, owner):
    campaign.do("colonize", planet=campaign.explore(faction="red")["id"], faction="red")
    (planet,) = owner.get(campaign.url)["planets"]
    assert owner.post("/v1/planets", planet, 201)["text"] == planet["text"]
    battle = owner.post("/v1/battles", {"planet": planet, "sides": [{"id": "red"}]}, 201)
    assert battle["planet"]["colonized"]
    owner.post("/v1/games", {"planet": planet, "sides": [{"id": "red"}, {"id": "blue"}]}, 201)


def test_a_seeded_campaign_finds_the_same_planets(owner, campaign):
    twin = Campaign(owner, seed="rim")
    found = [campaign.explore() for _ in range(3)]
    assert found == [twin.explore() for _ in range(3)]
    assert len({planet["seed"] for planet in found}) == 3


def test_only_a_colonized_planet_pays_and_only_its_owner(campaign):
    planet, tons = rich_planet(campaign)
    assert campaign.do("end_turn")["balances"] == {"red": 0, "blue": 10}
    campaign.do("colonize", planet=planet, faction="red")
    assert campaign.do("end_turn")["balances"] == {"red": tons, "blue": 10}
    campaign.do("transfer", planet=planet, to="blue")
    assert campaign.do("end_turn")["balances"] == {"red": tons, "blue": 10 + tons}
    campaign.do("transfer", planet=planet)
    assert campaign.do("end_turn")["balances"] == {"red": tons, "blue": 10 + tons}
    assert (
        "red takes over"
        in campaign.do("colonize", planet=planet, faction="red")["events"][0]["text"]
    )
    assert campaign.do("end_turn")["balances"] == {"red": 2 * tons, "blue": 10 + tons}


def test_colonizing_does_not_add_the_bonus_for_inhabited(campaign):
    planet, tons = rich_planet(campaign)
    campaign.do("colonize", planet=planet, faction="red")
    held = campaign.owner.get(campaign.url)["planets"][-1]
    assert (held["colonized"], held["endowment"]["tons_per_turn"]) == (True, tons)


def test_a_planet_is_colonized_once_and_transferred_only_when_held(campaign):
    campaign.explore()
    assert campaign.do("transfer", 409, planet="p1", to="red")["code"] == "not_colonized"
    campaign.do("colonize", planet="P1", faction="red")
    assert campaign.do("colonize", 409, planet="p1", faction="blue")["code"] == "already_colonized"
    assert campaign.do("transfer", 409, planet="p1", to="red")["code"] == "already_colonized"
    assert "'blue'" in faults(campaign.do("transfer", 422, planet="p1", to="bleu"))["/to"]


def test_a_faction_spends_its_own_gu_and_never_below_zero(campaign):
    blue = campaign.faction("blue")
    assert campaign.do("spend", by=blue, amount=7, reason="tanks")["balances"]["blue"] == 3
    assert campaign.do("spend", 409, by=blue, amount=4)["code"] == "not_enough_gu"
    campaign.do("spend", 403, by=campaign.faction("red"), faction="blue", amount=1)
    campaign.do("spend", 422, by=blue, amount=-5)
    campaign.do("grant", 403, by=blue, faction="blue", amount=5)
    campaign.do("end_turn", 403, by=blue)
    assert campaign.balances() == {"red": 0, "blue": 3}


def test_the_ledger_sums_to_the_balances_after_random_play(campaign):
    rng = random.Random(6)
    for _ in range(120):
        faction, planet = rng.choice(["red", "blue"]), f"p{rng.randint(1, 6)}"
        command = rng.choice(
            [
                {"type": "explore"},
                {"type": "colonize", "planet": planet, "faction": faction},
                {"type": "transfer", "planet": planet, "to": faction},
                {"type": "spend", "faction": faction, "amount": rng.randint(1, 12)},
                {"type": "grant", "faction": faction, "amount": 1},
                {"type": "end_turn"},
            ]
        )
        campaign.owner.send("POST", f"{campaign.url}/commands", command)
    assert {entry["type"] for entry in campaign.ledger()} == {"income", "spent", "granted"}
    for faction, balance in campaign.balances().items():
        running = 0
        for entry in campaign.ledger(f"&faction={faction}"):
            running += entry["amount"]
            assert entry["balance"] == running >= 0
        assert running == balance


def test_meta_is_for_its_own_faction_and_names_cannot_mention(campaign):
    assert campaign.faction("red").get(campaign.url)["factions"][0]["meta"] == {"user": "1"}
    view = campaign.faction("blue").get(campaign.url)
    assert "meta" not in view["factions"][0]
    assert "@" not in view["text"]


def test_a_finished_campaign_takes_no_more_commands(campaign):
    campaign.do("end_campaign")
    assert campaign.do("end_turn", 409)["code"] == "finished"


def test_a_hex_game_on_a_campaigns_planet_takes_its_chart_and_map(campaign, owner, stranger):
    planet = campaign.explore(planet_type="ice")
    sides = {"sides": [{"id": "red"}, {"id": "blue"}]}

    def documents(setup):
        return owner.get(f"/v1/games/{owner.post('/v1/games', sides | setup, 201)['id']}/documents")

    there = {"campaign": campaign.created["id"], "planet": "p1"}
    pinned = documents(there)
    assert pinned["chart"]["id"] == "F"
    assert pinned["map"] == documents({"planet": {"type": "ice", "seed": planet["seed"]}})["map"]
    assert "/campaign" in faults(stranger.post("/v1/games", sides | there, 422))


def test_every_event_that_the_rules_declare_is_documented():
    assert set(CAMPAIGN_EVENT.members) == {*map(type_of, get_args(CampaignEvent)), *LEDGER_EVENTS}


@pytest.mark.parametrize(
    "changes",
    [
        {"facts": {"faction": "blue", "amount": "10"}},
        {"facts": {"faction": "blue"}},
        {"type": "looted"},
        {"type": "campaign_started", "facts": {"name": "Again", "factions": []}},
    ],
)
def test_an_export_with_a_misshapen_event_is_refused(owner, campaign, changes):
    export = owner.get(f"/v1/campaigns/{campaign.created['id']}/export")
    export["commands"][0]["events"][-1] |= changes
    assert list(faults(owner.post("/v1/campaigns/import", export, 422))) == ["/commands/0"]
