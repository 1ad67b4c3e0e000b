import pytest

from tests.support.clients import faults

OCEAN = {
    "types": [
        {
            "id": "ocean",
            "roll_from": 1,
            "roll_to": 100,
            "characteristics": [{"one_of": ["fog"], "percent": 100}],
        }
    ],
    "traits": [{"id": "fog", "hazards": [{"kind": "mist", "conditions": {"night": True}}]}],
}


def roll(client, **request):
    return client.post("/v1/planets/roll", request)["planets"]


def test_anyone_may_roll_and_a_planets_own_seed_rolls_it_again(anyone):
    planets = roll(anyone, count="3")
    assert len({planet["seed"] for planet in planets}) == 3
    assert [roll(anyone, seed=planet["seed"])[0] for planet in planets] == planets
    assert roll(anyone, seed=7)[0]["name"] == "Brennima II"


def test_a_forced_type_has_no_roll(anyone):
    (planet,) = roll(anyone, type=" Ice ")
    assert (planet["type"], planet["type_roll"], planet["chart"]) == ("ice", None, "F")


@pytest.mark.parametrize(
    ("request_", "pointer", "words"),
    [
        ({"count": 1001}, "/count", "1 to 1000"),
        ({"type": "jungel"}, "/type", "Did you mean 'jungle'"),
        ({"table": "standart"}, "/table", "Did you mean 'standard'"),
        (
            {"table": {"types": [{"id": "a", "roll_from": 1, "roll_to": 90}]}},
            "/table/types/0/roll_to",
            "91 to 100",
        ),
    ],
)
def test_a_faulty_roll_is_told_the_fix(anyone, request_, pointer, words):
    assert words in faults(anyone.post("/v1/planets/roll", request_, 422))[pointer]


def test_a_rolled_planet_is_stored_renamed_listed_and_kept_from_others(owner, stranger):
    (rolled,) = roll(owner, seed="io")
    stored = owner.post("/v1/planets", rolled, 201)
    assert stored == rolled | {"id": stored["id"], "revision": 1, "colonized": False}
    path = f"/v1/planets/{stored['id']}"
    renamed = owner.put(path, stored | {"name": "Home", "colonized": True})
    assert renamed["text"].startswith("Home, a colonized ice planet")
    assert [item["name"] for item in owner.get("/v1/planets")["items"]] == ["Home"]
    stranger.get(path, 404)


def test_a_stored_table_with_a_new_type_rolls_stores_and_fights(owner):
    table = owner.post("/v1/planet-tables", OCEAN, 201)["id"]
    assert roll(owner, table=table)[0]["type"] == "ocean"
    planet = owner.post("/v1/planets", {"table": table}, 201)
    assert planet["table"] == f"{table}@1"
    owner.put(f"/v1/planet-tables/{table}", OCEAN | {"traits": [{"id": "fog"}]})
    battle = owner.post("/v1/battles", {"planet": planet["id"], "sides": [{"id": "red"}]}, 201)
    assert battle["conditions"]["night"]


def test_a_trait_without_words_is_only_named(anyone):
    assert roll(anyone, table=OCEAN)[0]["text"].endswith("\nfog.")


def test_a_battle_asks_for_the_table_that_defines_a_strange_trait(owner):
    setup = {"planet": roll(owner, table=OCEAN)[0], "sides": [{"id": "red"}]}
    assert "send that as `table`" in faults(owner.post("/v1/battles", setup, 422))["/planet"]
    assert owner.post("/v1/battles", setup | {"table": OCEAN}, 201)["weather"] == ["mist"]


def test_the_spec_says_that_a_trait_may_be_given_by_its_id(anyone):
    schemas = anyone.get("/openapi.json")["components"]["schemas"]
    assert {"type": "string"} in schemas["PlanetRequest"]["properties"]["traits"]["items"]["oneOf"]


def test_a_wordy_table_cannot_make_a_huge_answer_but_the_standard_one_gives_1000(anyone):
    traits = [{"id": f"t{n}", "effect": "x" * 400} for n in range(20)]
    rolls = [{"one_of": [trait["id"]], "percent": 100} for trait in traits]
    table = {"types": [OCEAN["types"][0] | {"characteristics": rolls}], "traits": traits}
    problem = anyone.post("/v1/planets/roll", {"count": 1000, "table": table}, 422)
    assert "ask for at most" in faults(problem)["/count"]
    assert len(roll(anyone, count=1000, type="lifeless-rock")) == 1000
