"""A battle's events, as everyone is shown them."""

from typing import get_args

from service.formats.battles.views import TableSpotSchema
from service.formats.declared import Known, answer_fields
from service.formats.logs import EventSchema
from service.formats.reports import TermSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.rules.battle.events import UNSHOWN, BattleEvent
from service.rules.battle.state import Point
from service.rules.declarations import Typed, type_of
from service.rules.planet.hazards import HazardAttack
from service.rules.planet.rolling import Modifier

_AttackSchema = schema_named("StrikeAttack", **answer_fields(HazardAttack))
_KNOWN: Known = {Point: TableSpotSchema, Modifier: TermSchema, HazardAttack: _AttackSchema}


def _as_shown(kind: type[Typed]) -> type[Schema]:
    shown = {name: x for name, x in answer_fields(kind, _KNOWN).items() if name not in UNSHOWN}
    schema = schema_named(kind.__name__, EventSchema, **shown)
    schema.__doc__ = kind.__doc__
    return schema


BATTLE_EVENT = Tagged(
    "BattleEvent",
    {type_of(kind): _as_shown(kind) for kind in get_args(BattleEvent)},
    fallback=EventSchema,
)
