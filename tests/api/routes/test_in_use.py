"""A document that another names cannot be deleted."""

import pytest

from tests.support.boards import drawn
from tests.support.games import setup, unit
from tests.support.old_data import migrate_again

DUEL = setup("y y g y y", unit("r1", "0,0"), unit("b1", "4,0"), name="Duel")


def store(owner, collection, body):
    return owner.post(f"/v1/{collection}", body, 201)["id"]


def copy_of(owner, built_in):
    return store(owner, built_in.partition("/")[0], owner.get(f"/v1/{built_in}"))


def url(id):
    return f"/v1/{id.rpartition('-')[0]}s/{id}"


def table_with(owner, **first_type):
    table = owner.get("/v1/planet-tables/standard")
    table["types"][0] |= first_type
    return table


@pytest.mark.parametrize("stored_by", ["this release", "an earlier one"])
def test_every_way_of_naming_a_document_keeps_it(owner, stored_by):
    map, ruleset = store(owner, "maps", drawn("y y y y y")), copy_of(owner, "rulesets/standard")
    chart, table = copy_of(owner, "charts/T"), copy_of(owner, "planet-tables/standard")
    planet = store(owner, "planets", {"type": "ice"})
    misty = [{"trait": "misty", "chart": chart}]
    ways = [
        (map, "scenarios", DUEL | {"map": map}),
        (map, "scenarios", DUEL | {"map": f" {map.upper()}@1"}),
        (ruleset, "scenarios", DUEL | {"ruleset": ruleset}),
        (planet, "scenarios", DUEL | {"planet": planet, "hazards": False}),
        (chart, "scenarios", DUEL | {"chart": chart}),
        (chart, "scenarios", DUEL | {"planet": {"chart": chart}, "hazards": False}),
        (table, "scenarios", DUEL | {"planet": {"table": table}, "hazards": False}),
        (table, "planets", {"table": table}),
        (chart, "planets", {"chart": chart}),
        (chart, "planet-tables", table_with(owner, chart=chart)),
        (chart, "planet-tables", table_with(owner, chart_with=misty)),
    ]
    pairs = [(needed, store(owner, collection, body)) for needed, collection, body in ways]
    if stored_by == "an earlier one":
        migrate_again(owner.app, "0007_note_what_documents_need", "DROP TABLE needs")
    for needed, needing in pairs:
        problem = owner.delete(url(needed), 409)
        assert (problem["code"], needing in problem["detail"]) == ("in_use", True)
        owner.get(f"{url(needed)}@1")
        owner.delete(url(needing))
    for needed in map, ruleset, planet, chart, table:
        owner.delete(url(needed))


def test_an_old_revision_keeps_it_only_while_another_document_names_that_revision(owner):
    chart = copy_of(owner, "charts/T")
    planet = store(owner, "planets", {"type": "ice", "chart": chart})
    on_it = DUEL | {"chart": None, "planet": f"{planet}@1", "hazards": False}
    scenario = store(owner, "scenarios", on_it)
    owner.put(url(planet), {"type": "ice"})
    assert planet in owner.delete(url(chart), 409)["detail"]
    owner.put(url(scenario), on_it | {"planet": planet})
    owner.delete(url(chart))
    owner.post("/v1/games", {"scenario": scenario}, 201)


def test_a_mention_another_key_or_a_game_does_not_keep_it(owner, stranger):
    chart = copy_of(owner, "charts/T")
    sides = [{"id": "red", "meta": {"chart": chart}}, {"id": "blue"}]
    store(owner, "scenarios", DUEL | {"description": chart, "sides": sides})
    store(stranger, "planets", {"chart": chart})
    owner.post("/v1/games", DUEL | {"chart": chart}, 201)
    owner.delete(url(chart))


def test_the_refusal_names_ten(owner):
    chart = copy_of(owner, "charts/T")
    planets = [store(owner, "planets", {"chart": chart}) for _ in range(11)]
    detail = owner.delete(url(chart), 409)["detail"]
    assert (sum(id in detail for id in planets), "and more" in detail) == (10, True)
