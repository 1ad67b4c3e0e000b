"""The shapes of the rules' reports. They document answers; tests check answers against them."""

from service.formats.fields import Bool, Dict, Int, List, Nested, Number, Text
from service.formats.schema import Schema

DIFFERENTIAL = "On a ratio table: the ratio's column, counted from 0, plus the shifts."


def ratio_label() -> Text:
    words = "The heading of `column`, on a ratio table."
    return Text(description=words, example="2:1", allow_none=True)


def chat_text() -> Text:
    return Text(description="Plain words for a chat window.", required=True)


class HexSchema(Schema):
    col = Int(required=True)
    row = Int(required=True)


class TermSchema(Schema):
    reason = Text(required=True)
    value = Int(required=True)


class LineStepSchema(Schema):
    hex = Nested(HexSchema, required=True)
    terrain = List(Text(), description="The hex's keys; none for a missing hex.", required=True)
    name = Text(description="What the chart calls it.", required=True)
    value = Int(required=True)
    total = Int(description="The total so far.", required=True)


class DetectionSchema(Schema):
    detected = Bool("Whether `total` is at most `ew`.", required=True)
    total = Int(required=True)
    ew = Int(required=True)
    distance = Int(description="In hexes.", required=True)
    blocked_at = Nested(
        HexSchema, "The first hex whose total exceeds `ew`.", required=True, allow_none=True
    )
    line = List(Nested(LineStepSchema), description="The hexes counted, in order.", required=True)
    text = chat_text()


class ChanceSchema(Schema):
    numerator = Int(required=True)
    denominator = Int(required=True)
    percent = Number(required=True)


class ShotOddsSchema(Schema):
    can_fire = Bool(required=True)
    reason = Text(
        description="`not_detected`, `out_of_range` or `too_weak`.", required=True, allow_none=True
    )
    detection = Nested(DetectionSchema, required=True)
    differential = Int(description=DIFFERENTIAL, required=True)
    terms = List(Nested(TermSchema), description="They sum to `differential`.", required=True)
    column = Int(description="The firing table's column.", required=True)
    ratio = ratio_label()
    hits_on = List(Int(), description="The totals that hit in that column.", required=True)
    odds = Dict(
        Nested(ChanceSchema),
        description="`hit`, and each effect. `none` includes a miss, so the effects sum to 1.",
        required=True,
    )
    text = chat_text()


class ShotSchema(ShotOddsSchema):
    dice = List(Int(), description="The dice used: to hit, then for effect.", required=True)
    roll = Int(description="The total rolled to hit, if any.", required=True, allow_none=True)
    hit = Bool(required=True)
    effect = Text(description="`none` on a miss.", required=True)
