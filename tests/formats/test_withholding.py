import json
import re

import msgspec
import pytest

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.rules.battle.events import BattleEvent
from service.rules.campaign.events import CampaignEvent
from service.rules.game.state.state import Game
from tests.support import contract
from tests.support.games import unit
from tests.support.logs import start

FACTS = {
    "game": {"events/*/facts/game": Game, "events/*/facts/changes": Game},
    "battle": {"events/*/facts": BattleEvent},
    "campaign": {"events/*/facts": CampaignEvent},
}


def holders(schema, document, path):
    """The path to each object with a `meta`, in a JSON Schema within this document."""
    if "$ref" in schema:
        steps, schema = schema["$ref"].split("/")[1:], document
        for step in steps:
            schema = schema[step]
    for name, inner in schema.get("properties", {}).items():
        yield from [path] if name == "meta" else holders(inner, document, f"{path}/{name}")
    for member in (each for word in ("oneOf", "anyOf", "allOf") for each in schema.get(word, ())):
        yield from holders(member, document, path)
    within = schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ())
    for inner in within:
        if isinstance(inner, dict):
            yield from holders(inner, document, f"{path}/*")


@pytest.mark.parametrize("kind", KINDS)
def test_every_meta_that_a_log_can_hold_is_listed_to_be_withheld(kind):
    """If this fails, add the path that it names to the kind's `meta_holders`."""

    def declared(name, path):
        reference = {"$ref": f"#/components/schemas/{kind.title()}{name}"}
        return set(holders(reference, contract.spec(), path))

    found = declared("Setup", "command") - {"command"}  # the log's own is not stored there
    found |= declared("Command", "command") | declared("Event", "events/*/shown/*/event")
    for path, type in FACTS[kind].items():
        schema = msgspec.json.schema(type, schema_hook=lambda _: {})
        found |= set(holders(schema, schema, path))
    assert found == set(KINDS[kind].meta_holders)


def through_jq(export):
    """It reads every number as a double, and writes whole ones without a fraction."""

    def number(text):
        return int(value) if (value := float(text)).is_integer() else value

    return json.loads(json.dumps(export), parse_int=number, parse_float=number)


@pytest.mark.parametrize("value", [1.0, 123456789012345678])
def test_a_meta_stays_hidden_though_another_program_has_respelled_it(owner, value):
    meta = {"secret": value}
    played = start(owner, units=[unit("r1", "0,0", meta=meta), unit("b1", "2,0")])
    played.do({"type": "add_unit", "unit": unit("r2", "1,0", meta=meta | {"b": 1})})
    played.do({"type": "edit_side", "side": "blue", "meta": meta | {"c": 1}})
    again = played.imported(through_jq(played.export()))
    again.do({"type": "edit_unit", "unit": "r1", "name": "Lance"})
    again.do({"type": "remove_unit", "unit": "r2"})
    again.do({"type": "undo"})
    again.end()
    export = again.seat("spectator").send("GET", f"{again.url}/export")
    assert not re.search("secret|12345678901234", export.text)
    assert verify(export.data, KINDS)[1].difference is None


def test_a_unit_or_side_called_meta_is_left_alone(owner):
    named = {"id": "meta", "side": "meta", "meta": {"secret": 1}}
    units = [unit("r1", "0,0"), unit("b1", "2,0") | named]
    played = start(owner, sides=[{"id": "red"}, {"id": "meta"}], units=units)
    played.do({"type": "move", "unit": "meta", "to": "1,0"})
    played.end()
    export = played.seat("red").send("GET", f"{played.url}/export")
    assert "secret" not in export.text
    assert verify(export.data, KINDS)[1].difference is None
