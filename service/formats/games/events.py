"""The events of a hex game, as callers are shown them. These only document answers."""

from service.formats.declared import answer_fields
from service.formats.fields import Int, List, Text
from service.formats.games import views
from service.formats.logs import event_union
from service.formats.reports import ShotSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.declarations import Typed
from service.rules.game.events import Fired, FiredOn, GameEvent, Remembered, UnitEdited
from service.rules.game.pieces import Counter, Result, Sky
from service.rules.game.view.views import Pause

_PIECES: dict[type, type[Schema]] = {
    Counter: views.GameUnitSchema,
    Remembered: views.SightingSchema,
    Pause: views.PendingMoveSchema,
    Sky: views.GameHazardsSchema,
    Result: views.GameResultSchema,
}
_STEPS = {"target_steps": Int(description="How many it has left, if it lost any.")}
_WORDING_ADDS: dict[type, Json] = {
    Fired: dict(ShotSchema().fields) | _STEPS,
    FiredOn: {"effects": List(Text(), None, "All that befell the target, if several did.")}
    | _STEPS,
    UnitEdited: {"changed": List(Text(), None, "The fields that differ.", required=True)},
}


def _shown(kind: type[Typed]) -> Json:
    return answer_fields(kind, _PIECES, sparse=True) | _WORDING_ADDS.get(kind, {})


EVENT = event_union("GameEvent", GameEvent, _shown)
