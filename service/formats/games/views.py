"""A caller's view of a hex game, and a unit's options. These only document answers."""

from typing import Literal

from service.formats import reports
from service.formats.declared import Answer, Sometimes, about, answer_fields, answer_schema
from service.formats.fields import Nested, Text
from service.formats.logs import FightViewSchema
from service.formats.reports import ChanceSchema, ChatText
from service.formats.schema import schema_named
from service.rules.combat.shot import Term
from service.rules.combat.units import UnitValues
from service.rules.declarations import Meta
from service.rules.game import pieces
from service.rules.game.pieces import Conditions, LeftOut, Level, Reaction, Score, Status
from service.rules.game.view.views import Pause
from service.rules.hexes import Hex

_VALUES = answer_fields(UnitValues)
for _always in "unit_class", "ew", "attack", "defense", "move", "active_defense":
    _VALUES[_always].allow_none = False
for _later in "height", "steps", "indirect":  # stored events lack these
    _VALUES[_later].allow_none = _VALUES[_later].required = False
_VALUES["class"] = _VALUES.pop("unit_class")


class _Named(Answer):
    id: str
    side: str
    name: str | None
    type: str | None


class GameUnitSchema(_Named, schema_named("Values", **_VALUES)):  # type: ignore[misc]
    """Enemies do not get `loaded`, `moved` or its standing order, nor allies its `meta`."""

    hex: Hex | None = about("Null until it is deployed.")
    status: Status
    loaded: Sometimes[bool] = about("Whether it still has its shot.")
    moved: Sometimes[bool] = about("Whether it has moved since its side's turn last started.")
    reaction: Sometimes[Reaction]
    min_percent: Sometimes[int]
    usual_move: Sometimes[int] = about("If gravity or the weather has changed its `move`.")
    malfunctions: Sometimes[list[str]] = about("Such as `stalled` or `shaken`, if any.")
    arrives: Sometimes[int] = about("For a reinforcement: the turn in which it leaves `reserve`.")
    paid: Sometimes[int] = about("If its side bought it.")
    meta: Sometimes[Meta]


class StatedUnitSchema(_Named, schema_named("Values", **_VALUES)):  # type: ignore[misc]
    """A unit as an open set-up gives it, whatever has become of it since."""

    hex: Hex | None = about("Where it starts or arrives. Null if its side deploys it.")
    status: Status = about("`active`, or `reserve` for a reinforcement.")
    arrives: int | None = about("The turn in which a reinforcement is due.")


class SightingSchema(_Named):
    """An enemy that is out of sight, as it was last seen."""

    unit_class = Text(data_key="class", required=True)
    hex: Hex
    turn: int = about("0 if this is where an open set-up starts it.")


class DeploymentAreaSchema(Answer):
    start = Nested(reports.HexSchema, "A rectangle's lowest column and row.", data_key="from")
    to: Sometimes[Hex] = about("Its highest.")
    hexes: list[Hex] = about("Hexes besides the rectangle's.")


class GameSideSchema(Answer):
    """Enemies are not shown `deployment`, `left_out` or the budget, nor allies `meta`."""

    id: str
    name: str | None
    ready: bool = about("Whether it has finished deploying.")
    out: Literal["conceded", "eliminated"] | None = about("Null while it plays.")
    computer: Level | None = about("Its level, if the computer plays it.")
    team: str | None
    player: Sometimes[str] = about("The player who is seated here.")
    faction_id: Sometimes[str] = about("In a fight: the faction that plays it.")
    timeouts: Sometimes[int] = about("With a clock: how many it has had in a row.")
    late: Sometimes[bool] = about("With a clock: whether the computer is finishing its turn.")
    budget: Sometimes[int] = about("In an open set-up, enemies know it and the `prices`.")
    budget_left: Sometimes[int]
    may_buy: Sometimes[list[str]] = about("Unit types, without those that the planet bars.")
    prices: Sometimes[dict[str, int]] = about("Of each of those.")
    deployment: Sometimes[DeploymentAreaSchema]
    left_out: Sometimes[list[LeftOut]] = about("Its units that the planet bars, if any.")
    sees: Sometimes[list[str]] = about("For the referee: the enemies in this side's view.")
    meta: Sometimes[Meta]


class ObjectiveSchema(Answer):
    hex: Hex
    name: str | None
    points: int
    held_by: Sometimes[str | None] = about("Shown to the referee, and to all at the end.")


class ScoreSchema(answer_schema(Score), Answer):  # type: ignore[misc]
    points: Sometimes[int] = about("Of those objectives.")
    cost: Sometimes[int | None] = about("Of the survivors, in a game with budgets.")


class HexConditionsSchema(answer_schema(Conditions)):  # type: ignore[misc]
    """What some weather does, on top of the game's chart."""


PendingMoveSchema = schema_named("PendingMove", **answer_fields(Pause, sparse=True))
GameResultSchema = schema_named("GameResult", **answer_fields(pieces.Result, {Score: ScoreSchema}))
GameHazardsSchema = schema_named(
    "GameHazards", **answer_fields(pieces.Sky, {Conditions: HexConditionsSchema})
)
GameClockSchema = schema_named("GameClock", **answer_fields(pieces.Clock))


class GameSchema(FightViewSchema, Answer):
    name: str | None
    description: str | None = about("The briefing.")
    victory: str = about("How this game is won.")
    holding: Literal["move", "occupy"]
    mode: Literal["strict", "free"]
    hexside: Literal["defender", "attacker"]
    spectators: Literal["public", "all"]
    allow_undo: bool
    reaction_timeout_s: int | None
    clock = Nested(GameClockSchema, required=True, allow_none=True)
    fog: bool
    turn: int = about("From 1; 0 while deploying.")
    turn_limit: int | None
    active_side: str | None = about("Null while deploying, in a free game, and at the end.")
    sides: list[GameSideSchema] = about("In turn order.")
    units: list[GameUnitSchema] = about("Your team's, enemies in sight, and those you saw fall.")
    last_seen: list[SightingSchema]
    open_setup: bool = about("Whether every side knows the others' units from the start.")
    stated_units: list[StatedUnitSchema] = about("In an open set-up, every side's but yours.")
    objectives: list[ObjectiveSchema]
    claimed: list[Hex] | None = about(
        "The objectives that your side holds, as far as it knows. Null for a referee or spectator,"
        " and in a game that release 0.1 began."
    )
    hazards = Nested(
        GameHazardsSchema, "Null unless the planet acts.", required=True, allow_none=True
    )
    pending = Nested(PendingMoveSchema, required=True, allow_none=True)
    result = Nested(GameResultSchema, required=True, allow_none=True)
    commands: list[str] = about("Those that you may give now. A unit's options say how.")
    undoes: str | None = about("What your `undo` would take back, in words. Null if you have none.")
    text: ChatText


class ReachableHexSchema(Answer):
    hex: Hex
    cost: int = about("Of the cheapest path; 0 in a free game.")
    via: Hex = about("The hex before it on that path. Follow these back to draw the path.")
    through: Sometimes[list[Hex]] = about("Full hexes of friends that it crosses after `via`.")


class SharedShotSchema(Answer):
    targets: int = about("How many targets in the hex share the shot, this one included.")
    differential: int
    odds: dict[str, ChanceSchema]


class TargetOptionSchema(Answer):
    id: str
    units: Sometimes[list[str]] = about("In `combined`: the firers, for `fire`.")
    indirect: Sometimes[bool] = about("True if the firer has no line of its own.")
    hex: Hex
    distance: int = about("In hexes.")
    total: int = about("The terrain total of the line.")
    differential: int = about(reports.DIFFERENTIAL)
    terms: list[Term] = about("They sum to `differential`.")
    column: int
    pool: reports.PoolDice
    ratio: reports.RatioLabel
    hits_on: list[int]
    odds: dict[str, ChanceSchema] = about("`hit`, and each effect.")
    shared: list[SharedShotSchema] = about("Its odds as one of several `targets`, if it may be.")
    text: ChatText


class BarSchema(Answer):
    code: str = about("The `code` that the command would be refused with.")
    detail: str


class UnitOptionsSchema(Answer):
    version: int = about("Of the view that these are made from. Send it as `expected_version`.")
    unit: str
    commands: list[str] = about("The commands that this unit can carry out now.")
    barred: dict[str, BarSchema] = about("Why not, by command.")
    deployment: list[Hex] = about("For `deploy`.")
    reachable: list[ReachableHexSchema] = about("For `move`. An unseen enemy may stop it short.")
    targets: list[TargetOptionSchema] = about("For `fire`; or the mover, for `react`.")
    combined: list[TargetOptionSchema] = about(
        "Shots that it can lead: with its strongest helper, its two strongest, and so on."
    )
    threats: Sometimes[list[TargetOptionSchema]] = about(
        "With `from`: each known enemy that could fire on the unit there, with that shot's odds."
    )
    reactions: list[str] = about("For `set_reaction`.")
    text: ChatText
