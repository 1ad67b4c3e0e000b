from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from msgspec import Struct

from service.errors import Invalid
from service.formats.declared import TypedUnion, answer_fields, answer_schema, schema_of
from service.formats.reports import HexSchema, TermSchema
from service.formats.schema import load
from service.rules.declarations import About, Filled, Label, Name, Typed
from service.rules.hexes import Hex


class Crew(Struct, frozen=True):
    size: Filled[Annotated[int, About("Heads.", 1, 9)]] = 3
    veteran: bool = False


class LaunchShip(Typed, frozen=True):
    hull: Annotated[Name, About(example="sloop")]
    name: Annotated[Label | None, About("Painted on the bow.", least=0)] = None
    rig: Literal["square", "lateen"] = "square"
    flags: Filled[tuple[Label, ...]] = ("red",)
    crew: Filled[Crew] = Crew()
    cargo: Annotated[dict[str, Annotated[int, About(least=0, most=5)]] | None, About(most=2)] = None


class Sink(Typed, frozen=True):
    at: Hex


COMMAND = TypedUnion("Command", LaunchShip | Sink)


def test_a_request_becomes_its_declared_value():
    sent = {"type": "Launch_Ship", "hull": " Sloop", "name": "", "crew": {"size": "4"}}
    assert COMMAND.read(sent) == LaunchShip("sloop", name="", crew=Crew(4))
    assert COMMAND.read({"type": "sink", "at": "3,5"}) == Sink(Hex(3, 5))


def test_loading_writes_only_the_defaults_that_are_marked_filled():
    first, second = (load(schema_of(LaunchShip)(), {"hull": "sloop"}) for _ in "ab")
    assert first == {"hull": "sloop", "flags": ["red"], "crew": {"size": 3}}
    assert first["flags"] is not second["flags"]


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"hull": None}, "/hull"),
        ({"name": "x" * 101}, "/name"),
        ({"rig": "steam"}, "/rig"),
        ({"flags": [""]}, "/flags/0"),
        ({"crew": {"size": 10}}, "/crew/size"),
        ({"cargo": {"rum": 6}}, "/cargo/rum"),
        ({"cargo": dict.fromkeys("abc", 1)}, "/cargo"),
    ],
)
def test_a_request_is_held_to_its_declared_bounds(fields, pointer):
    with pytest.raises(Invalid) as refusal:
        COMMAND.read({"type": "launch_ship", "hull": "sloop", **fields})
    assert [fault.pointer for fault in refusal.value.faults] == [pointer]


def test_an_answer_has_every_field_with_its_words_and_its_closed_sets_but_no_bounds():
    found = answer_fields(LaunchShip)
    assert all(field.required and not field.validators for field in found.values())
    assert [name for name, field in found.items() if field.allow_none] == ["name", "cargo"]
    assert found["name"].metadata == {"description": "Painted on the bow."}
    assert found["hull"].metadata == {"examples": ["sloop"]}
    assert found["rig"].metadata == {"enum": ["square", "lateen"]}


def test_an_answer_nests_one_schema_for_each_type():
    @dataclass
    class Voyage:
        crews: tuple[Crew, ...]
        port: Hex

    assert answer_fields(Voyage)["crews"].inner.nested is answer_schema(Crew)
    assert answer_fields(Voyage)["port"].nested is HexSchema
    assert answer_fields(Voyage, {Crew: TermSchema})["crews"].inner.nested is TermSchema
