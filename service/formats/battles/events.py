"""A battle's events, as everyone is shown them."""

from service.formats.battles.views import GeyserSchema, TableSpotSchema
from service.formats.fields import Bool, Dict, Int, List, Nested, Number, Text
from service.formats.logs import EventSchema
from service.formats.reports import TermSchema
from service.formats.schema import Schema, Tagged


class BattleEventBaseSchema(EventSchema):
    dice = List(Int(), description="Every die behind it, in the order rolled.", required=True)


class HazardEventSchema(BattleEventBaseSchema):
    trait = Text(description="The trait that brought it about.", required=True)


class BattleStartedSchema(BattleEventBaseSchema):
    """Its dice are those for the number of geysers."""


class HazardRollSchema(Schema):
    trait = Text(required=True)
    hazard = Text(description="The hazard's `kind`.", required=True)
    unit = Text(description="The vehicle that rolled, if any.", required=True, allow_none=True)
    die = Int(description="Its number of sides.", required=True)
    roll = Int(required=True)
    up_to = Int(required=True)
    struck = Bool("Whether `roll` is at most `up_to`. If so, an event follows.", required=True)


class BattleTurnStartedSchema(BattleEventBaseSchema):
    turn = Int(required=True)
    rolls = List(Nested(HazardRollSchema), description="The quiet ones too.", required=True)


class StrikeAttackSchema(Schema):
    strength = Int(required=True)
    ap = Int(required=True, allow_none=True)
    template = Text(required=True)
    ignores_cover = Bool(required=True)


class SeismicEventSchema(HazardEventSchema):
    result = Text(description="`tremors` or `eruption`.", required=True)
    geysers = List(Nested(GeyserSchema), description="Those that erupt.", required=True)
    attack = Nested(StrikeAttackSchema, "What each does.", required=True, allow_none=True)


class MeteorShowerSchema(HazardEventSchema):
    impacts = List(Nested(TableSpotSchema), required=True)
    attack = Nested(StrikeAttackSchema, "What each does.", required=True)


class RainStartedSchema(HazardEventSchema):
    """It lasts until `rain_stopped`."""


class RainStoppedSchema(HazardEventSchema):
    """This turn is dry already."""


class StormSchema(HazardEventSchema):
    """It lasts for this turn."""

    name = Text(example="sandstorm", required=True)


class StormWarningSchema(StormSchema):
    """It comes next turn."""


class VehicleStalledSchema(HazardEventSchema):
    unit = Text(required=True)


class MalfunctionSchema(HazardEventSchema):
    unit = Text(required=True)
    modifiers = List(Nested(TermSchema), required=True)
    score = Int(description="The damage roll and its modifiers.", required=True)
    result = Text(example="weapon-destroyed", required=True)
    immobilized = Bool(required=True)
    wrecked = Bool("If so, it rolls no more.", required=True)


class PredatorAppearedSchema(HazardEventSchema):
    predator = Text(required=True)
    side = Text(description="Who may place it, during this turn.", required=True)
    placement = Text(description="`edge`, `terrain` or `scatter`.", required=True)
    pieces = List(Int(), description="For `terrain`: the pieces that will do.", required=True)
    scatter_dice = Text(required=True, allow_none=True)
    assault_range = Int(description="In inches.", required=True)
    profile = Dict(Int(), required=True)


class DriftSchema(Schema):
    inches = Int(required=True)
    direction = Int(description="An o'clock: 12 is the top edge, 3 the right.", required=True)
    stopped = Bool("The table's edge cut it short.", required=True)


class PredatorRemovedSchema(BattleEventBaseSchema):
    predator = Text(required=True)


class PredatorPlacedSchema(BattleEventBaseSchema):
    predator = Text(required=True)
    x = Number(description="Null if the players gave no position.", required=True, allow_none=True)
    y = Number(required=True, allow_none=True)
    scatter = Nested(DriftSchema, required=True, allow_none=True)


class PredatorMovedSchema(BattleEventBaseSchema):
    predator = Text(required=True)
    x = Number(description="Null if the players gave no position.", required=True, allow_none=True)
    y = Number(required=True, allow_none=True)
    move = Nested(DriftSchema, required=True)


class PlayerTurnStartedSchema(BattleEventBaseSchema):
    turn = Int(required=True)
    side = Text(required=True)


class BattleUnitRemovedSchema(BattleEventBaseSchema):
    unit = Text(required=True)


class NightSightRolledSchema(BattleEventBaseSchema):
    unit = Text(required=True)
    distance = Number(required=True)
    sight = Int(description="In inches. Null in clear weather.", required=True, allow_none=True)
    result = Text(description="`seen`, `cover_save` or `not_seen`.", required=True)
    cover_save = Int(required=True, allow_none=True)


class BattleCommandUndoneSchema(BattleEventBaseSchema):
    undone = Text(description="The type of the event that was taken back.", required=True)


class BattleEndedSchema(BattleEventBaseSchema):
    winners = List(Text(), required=True)
    reason = Text(required=True)


BATTLE_EVENT = Tagged(
    "BattleEvent",
    {
        "battle_started": BattleStartedSchema,
        "turn_started": BattleTurnStartedSchema,
        "seismic_event": SeismicEventSchema,
        "meteor_shower": MeteorShowerSchema,
        "rain_started": RainStartedSchema,
        "rain_stopped": RainStoppedSchema,
        "storm_warning": StormWarningSchema,
        "storm": StormSchema,
        "vehicle_stalled": VehicleStalledSchema,
        "malfunction": MalfunctionSchema,
        "predator_appeared": PredatorAppearedSchema,
        "predator_placed": PredatorPlacedSchema,
        "predator_moved": PredatorMovedSchema,
        "predator_removed": PredatorRemovedSchema,
        "player_turn_started": PlayerTurnStartedSchema,
        "unit_removed": BattleUnitRemovedSchema,
        "night_sight": NightSightRolledSchema,
        "undone": BattleCommandUndoneSchema,
        "battle_ended": BattleEndedSchema,
    },
    fallback=EventSchema,
)
