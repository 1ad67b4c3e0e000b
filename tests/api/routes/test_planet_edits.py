"""A fetched planet is edited and sent back whole, by each route that takes one."""

import pytest

from tests.support.campaigns import Campaign
from tests.support.clients import faults
from tests.support.planets import table_with

MIRE = {"seed": "io", "type": "swamp", "traits": ["misty", "mineral-rich", "ancient-ruins"]}
ONE_SIDE = [{"id": "red"}]


@pytest.fixture
def mire(owner):
    return owner.post("/v1/planets", MIRE, 201)


@pytest.fixture(params=["put", "put without text", "post", "battle", "campaign"])
def send_back(request, owner):
    def send(planet):
        match request.param:
            case "put":
                return owner.put(f"/v1/planets/{planet['id']}", planet)
            case "put without text":
                return owner.put(f"/v1/planets/{planet['id']}", planet | {"text": None})
            case "post":
                return owner.post("/v1/planets", planet, 201)
            case "battle":
                setup = {"planet": planet, "sides": ONE_SIDE}
                return owner.post("/v1/battles", setup, 201)["planet"]
        return Campaign(owner).do("add_planet", planet=planet)["events"][0]["planet"]

    return send


def essence(planet):
    names = "type", "chart", "stargate_possible", "traits", "endowment", "scenery", "text"
    return {name: planet[name] for name in names}


def test_a_removed_trait_takes_its_yield_chart_stargate_and_words_with_it(mire, send_back):
    assert (mire["chart"], mire["stargate_possible"]) == ("H", True)
    bare = send_back(mire | {"traits": []})
    assert (bare["chart"], bare["stargate_possible"]) == ("T", False)
    assert bare["endowment"]["raw"] == sum(mire["endowment"]["dice"]) - 6
    assert not any(word in bare["text"] for word in ("Mineral", "Misty", "Stargate"))


def test_an_edited_planet_is_the_one_that_would_have_been_written_so(owner, send_back):
    written = {"seed": "io", "type": "swamp", "traits": ["predators", "high-g"]}
    edits = [
        (
            lambda traits: {"traits": [*traits, "misty"]},
            {"traits": ["predators", "high-g", "misty"]},
        ),
        (
            lambda traits: {"traits": [traits[0], traits[1] | {"id": "mineral-rich"}]},
            {"traits": ["predators", "mineral-rich"]},
        ),
        (lambda _: {"type": "ice"}, {"type": "ice"}),
    ]
    for edit, rewritten in edits:
        planet = owner.post("/v1/planets", written, 201)
        edited = send_back(planet | edit(planet["traits"]))
        assert essence(edited) == essence(owner.post("/v1/planets", written | rewritten, 201))


def test_values_of_ones_own_outlast_an_edit_of_the_traits(owner, mire, send_back):
    own = owner.post("/v1/planets", MIRE | {"chart": "M", "endowment": {"tons_per_turn": 12}}, 201)
    edited = send_back(own | {"traits": []})
    assert (edited["chart"], edited["endowment"]["tons_per_turn"]) == ("M", 12)
    mine = {"reason": "Orbital mine", "value": 20}
    terms = {"dice": [1, 1], "modifiers": [{"reason": "Mineral Rich", "value": 5}, mine]}
    edited = send_back(mire | {"traits": [], "endowment": terms | {"tons_per_turn": 27}})
    assert (edited["endowment"]["modifiers"], edited["endowment"]["raw"]) == ([mine], 22)


def test_with_its_traits_as_they_were_every_value_is_taken_as_sent(mire, send_back):
    edited = send_back(mire | {"name": "Home", "chart": "T", "stargate_possible": False})
    assert (edited["chart"], edited["stargate_possible"]) == ("T", False)
    assert edited["endowment"] == mire["endowment"]


def test_a_trait_under_a_name_of_ones_own_takes_its_yield_with_it(owner, send_back):
    planet = owner.post(
        "/v1/planets", MIRE | {"traits": [{"id": "mineral-rich", "name": "Gold"}]}, 201
    )
    assert "+5 Gold" in planet["text"]
    assert "Gold" not in send_back(planet | {"traits": []})["text"]


def test_a_planet_that_another_table_rolled_is_stored_as_it_is(owner):
    table = table_with()
    for trait in table["traits"]:
        trait["endowment_modifier"] = 0 if trait.get("endowment_modifier") else 7
    for rolled in owner.post("/v1/planets/roll", {"table": table, "count": 8, "seed": "x"})[
        "planets"
    ]:
        assert essence(owner.post("/v1/planets", rolled, 201)) == essence(rolled)


def test_a_yield_at_odds_with_its_dice_is_still_refused(owner, mire):
    edited = mire | {"traits": [], "endowment": mire["endowment"] | {"tons_per_turn": 99}}
    assert "/endowment/tons_per_turn" in faults(owner.post("/v1/planets", edited, 422))
