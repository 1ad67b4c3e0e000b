"""The scenario document: a set-up that many games can start from."""

from typing import Any

import msgspec
from marshmallow import ValidationError, post_load

from service.errors import require_distinct, require_known
from service.formats.documents.document import Document, DocumentKind
from service.formats.fields import Bool, Int, Text
from service.formats.games.requests import NewScenarioSchema, OneGameSchema
from service.json_values import Json
from service.rules.hexes import Hex

_OF_ONE_GAME = OneGameSchema().known.keys() - NewScenarioSchema().known.keys()


class _KeptSchema(NewScenarioSchema):
    def load(self, data: Any, **options: Any) -> Any:
        for name in sorted(_OF_ONE_GAME) if isinstance(data, dict) else ():
            if data.get(name) is not None:
                detail = f"A scenario has no `{name}`. Give it when you start a game."
                raise ValidationError({name: [detail]})
        return super().load(data, **options)

    @post_load
    def spell_out(self, scenario: Json, **_: Any) -> Json:
        spelled: Json = _with_hexes_as_text(scenario)
        return with_defaults({"name": "Untitled", "description": ""} | spelled)


class ScenarioSchema(OneGameSchema):
    """A game that is ready to play: post it to /v1/games as it is."""

    id = Text(example="first-contact", required=True)
    revision = Int(description="`id@revision` names this revision for good.")
    description = Text(description="The briefing.", required=True)
    built_in = Bool("In a list.")
    updated_at = Text(description="In a list.")


def _with_hexes_as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_hexes_as_text(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_hexes_as_text(inner) for inner in value]
    return str(value) if isinstance(value, Hex) else value


def with_defaults(setup: Json) -> Json:
    """What is stored says these itself, since they were not always the defaults."""
    return _filled(setup, holding="occupy", hazards=True, range_in="hexes")


def _filled(setup: Json, *, holding: str, hazards: bool, range_in: str) -> Json:
    defaults: Json = {"holding": holding}
    if setup.get("planet") is not None:
        defaults["hazards"] = hazards
    if isinstance(ruleset := setup.get("ruleset"), dict) and ruleset.get("range_in") is None:
        setup = setup | {"ruleset": ruleset | {"range_in": range_in}}
    return setup | {name: value for name, value in defaults.items() if setup.get(name) is None}


def merged(scenario: Json, sent: Json, side_ids: list[str]) -> Json:
    """The set-up that a request with `scenario` stands for. `side_ids` are those of its `sides`."""
    given = {name: value for name, value in sent.items() if value is not None}
    del given["scenario"]
    sides = {side["id"]: side for side in scenario["sides"]}
    require_distinct("side", ((f"/sides/{i}/id", id) for i, id in enumerate(side_ids)))
    for index, id in enumerate(side_ids):
        if "units" not in given:  # a new side would have none, so this is a slip
            require_known("side", id, sides, f"/sides/{index}/id")
        changes = {k: v for k, v in given["sides"][index].items() if v is not None}
        sides[id] = sides.get(id, {}) | changes
    from_the_planet = {"chart": None} if "planet" in given else {}
    return scenario | from_the_planet | given | {"sides": list(sides.values())}


class _ScenarioKind(DocumentKind[Json]):
    def restore(self, body: bytes) -> Document[Json]:
        """Only release 0.2 stored scenarios without these. They keep its defaults."""
        meant = _filled(
            msgspec.json.decode(body), holding="move", hazards=False, range_in="terrain"
        )
        return super().restore(msgspec.json.encode(meant))


SCENARIO = _ScenarioKind("scenario", _KeptSchema(), lambda body: body)
