"""A battle's events, as everyone is shown them."""

from service.formats.battles.views import TableSpotSchema
from service.formats.declared import Known, answer_fields
from service.formats.logs import event_union
from service.formats.reports import TermSchema
from service.formats.schema import schema_named
from service.json_values import Json
from service.rules.battle.events import UNSHOWN, BattleEvent
from service.rules.battle.state import Point
from service.rules.declarations import Typed
from service.rules.planet.hazards import HazardAttack
from service.rules.planet.rolling import Modifier

_AttackSchema = schema_named("StrikeAttack", **answer_fields(HazardAttack))
_KNOWN: Known = {Point: TableSpotSchema, Modifier: TermSchema, HazardAttack: _AttackSchema}


def _shown(kind: type[Typed]) -> Json:
    return {name: x for name, x in answer_fields(kind, _KNOWN).items() if name not in UNSHOWN}


BATTLE_EVENT = event_union("BattleEvent", BattleEvent, _shown)
