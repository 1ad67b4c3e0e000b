"""A planet plays by the table that made it, wherever it is used."""

import pytest

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.campaigns import Campaign
from tests.support.logs import SETUPS, Played

SIDES = [{"id": "red"}, {"id": "blue"}]


def table(name="Foggy"):
    """Mineral Rich has no hazard in the standard table. Here it is a mist."""
    mist = {"kind": "mist", "conditions": {"night": True}}
    return {
        "name": name,
        "types": [{"id": "ice", "roll_from": 1, "roll_to": 100}],
        "traits": [{"id": "mineral-rich", "hazards": [mist]}],
    }


@pytest.fixture(params=["inline", "stored"])
def planet(request, owner):
    own = (
        table()
        if request.param == "inline"
        else owner.post("/v1/planet-tables", table(), 201)["id"]
    )
    return owner.post("/v1/planets", {"table": own, "traits": ["mineral-rich"]}, 201)


def weathers(client, **where):
    battle = client.post("/v1/battles", {"sides": SIDES} | where, 201)
    game = client.post("/v1/games", SETUPS["game"] | {"hazards": True} | where, 201)
    return battle["weather"], game["hazards"]["now"]["weather"]


def test_by_its_id_sent_whole_and_after_an_edit(owner, planet):
    owner.put(f"/v1/planets/{planet['id']}", planet | {"name": "Home"})
    for reference in planet["id"], planet:
        assert weathers(owner, planet=reference) == (["mist"], ["mist"])


def test_in_a_campaign_beside_planets_that_play_by_the_campaigns(owner, planet):
    campaign = Campaign(owner)
    written = {"type": "ice", "traits": ["mineral-rich"]}
    for fields in {"planet": planet["id"]}, {"planet": written}, {"planet": planet}:
        campaign.do("add_planet", **fields)
    campaign.do("add_planet", planet=written, table=table("Another"))
    owner.delete(f"/v1/planets/{planet['id']}")
    copy = Played("campaign", owner, campaign.created)
    copy = copy.imported(copy.export())
    for referee, id in (
        (campaign.seat("referee"), campaign.created["id"]),
        (owner, copy.created["id"]),
    ):
        found = [weathers(referee, campaign=id, planet=f"p{n}", stakes={}) for n in (1, 2, 3, 4)]
        assert found == [(["mist"], ["mist"]), ([], []), *[(["mist"], ["mist"])] * 2]
    campaign.do("end_campaign")
    assert verify(owner.send("GET", f"{campaign.url}/export").data, KINDS)[1].difference is None


def test_a_planet_that_a_stored_table_rolled_names_it(owner):
    id = owner.post("/v1/planet-tables", table(), 201)["id"]
    (rolled,) = owner.post("/v1/planets/roll", {"table": id})["planets"]
    assert weathers(owner, planet=rolled | {"traits": ["mineral-rich"]}) == (["mist"], ["mist"])


def test_a_campaign_keeps_a_table_once_and_an_undo_frees_its_room(owner):
    def large(name):
        return table(name) | {"syllables": [["x" * 16] * 200] * 6}  # some 23,000 characters

    campaign = Campaign(owner)
    for n in [0, 0, 0, *range(21)]:
        campaign.do("add_planet", planet={}, table=large(f"T{n}"))
    refusal = campaign.do("add_planet", 409, planet={}, table=large("One more"))
    assert refusal["code"] == "too_many_tables"
    assert len(campaign.view["planets"]) == 24
    campaign.do("undo")
    campaign.do("add_planet", planet={}, table=large("One more"))
