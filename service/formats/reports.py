"""The shapes of the rules' reports. They document answers; tests check answers against them."""

from typing import Annotated

from service.formats.declared import Answer, Sometimes, about, answer_schema
from service.rules.combat.shot import Obstacle, Term
from service.rules.declarations import About
from service.rules.hexes import Hex

DIFFERENTIAL = "On a ratio table: the ratio's column, counted from 0, plus the shifts."

RatioLabel = Annotated[Sometimes[str | None], About("The heading of `column`, on a ratio table.")]
PoolDice = Annotated[Sometimes[int], About("The number of dice, on a pool's table.")]
ChatText = Annotated[str, About("Plain words for a chat window.")]
HexSchema = answer_schema(Hex)
TermSchema = answer_schema(Term)


class EdgeCrossedSchema(Answer):
    terrain: list[str] = about("The edge's keys.")
    name: str
    value: int = about("What it adds to this line.")


class LineStepSchema(Answer):
    hex: Hex
    terrain: list[str] = about("The hex's keys; none for a missing hex.")
    name: str = about("What the chart calls it.")
    value: int = about("What the hex adds: 100 where its ground blocks.")
    total: int = about("The total so far, with edges.")
    level: Sometimes[int] = about("Of its ground.")
    line_height: Sometimes[float] = about("In levels, where the line passes it.")
    blocks: Sometimes[bool] = about("Whether its ground reaches the line.")
    edge: Sometimes[EdgeCrossedSchema | None] = about("On the side by which the line enters.")


class DetectionSchema(Answer):
    detected: bool = about("Whether `total` is at most `ew`.")
    total: int
    ew: int
    distance: int = about("In hexes.")
    blocked_at: Hex | None = about("The first hex whose total exceeds `ew`.")
    line: list[LineStepSchema] = about("The hexes counted, in order.")
    text: ChatText


class ChanceSchema(Answer):
    numerator: int
    denominator: int
    percent: float


class ShotOddsSchema(Answer):
    can_fire: bool
    reason: Obstacle | None = about("Why it cannot fire.")
    detection: DetectionSchema = about("The first firer's own line.")
    indirect: Sometimes[bool] = about("True if it fires without that line.")
    spotter: Sometimes[DetectionSchema] = about("The line of a calculation's `spotter`.")
    differential: int = about(DIFFERENTIAL)
    terms: list[Term] = about("They sum to `differential`.")
    column: int = about("The firing table's column.")
    ratio: RatioLabel
    pool: PoolDice
    hits_on: list[int] = about("The totals, or a pool's faces, that hit in that column.")
    odds: dict[str, ChanceSchema] = about(
        "`hit`, `destroyed` by any means, each effect at least once, and `none` at all."
    )
    text: ChatText


class ShotSchema(ShotOddsSchema):
    dice: list[int] = about("The dice used: to hit, then for effect.")
    roll: int | None = about("The total rolled to hit, if any. Null for a pool.")
    hit: bool
    effect: str = about("The worst on the target, or else one on the firer, or else `none`.")
    effects: Sometimes[list[str]] = about("All of them, each as often as it was rolled.")
