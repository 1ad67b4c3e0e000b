"""What happens in a hex game, as one reader may know it. The rules decide who reads which.

Each class is the one declaration of its event: `words/news.py` makes its JSON and its text, and
its docstring and `About`s go into the OpenAPI document. A field with a default is left out of
the JSON while it is None. Stored events lack a field that is added later, so give it a default.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from msgspec import Struct, field

from service.rules.combat.shot import Outcome, Shot
from service.rules.declarations import About, ById, Typed, Unshown
from service.rules.game.pieces import (
    Counter,
    Objective,
    Result,
    Settings,
    Side,
    Sighting,
    Sky,
    Trouble,
)
from service.rules.game.view.views import Pause
from service.rules.hexes import Hex
from service.rules.planet.strikes import HazardRoll
from service.rules.planet.world import World
from service.rules.sight.detection import Detection
from service.rules.terrain import Board


class Remembered(NamedTuple):
    id: str
    sighting: Sighting


class GameCreated(Typed, frozen=True):
    """The first event, for everyone."""

    sides: Annotated[tuple[ById[Side], ...], About("In turn order.")]
    settings: Unshown[Settings]
    board: Unshown[Board]
    note: Unshown[str | None]


class Deployed(Typed, frozen=True):
    """One of your units is placed."""

    unit: ById[Counter]
    hex: Hex


class UnitBought(Typed, frozen=True):
    """Your side has a new unit, which it must deploy."""

    unit: Counter
    cost: int
    budget_left: int | None = None


class UnitSold(Typed, frozen=True):
    """Your side gives a bought unit back."""

    unit: ById[Counter]
    budget_left: int | None = None


class TimedOut(Typed, frozen=True):
    """A side's time for its turn or its deployment has run out."""

    side: ById[Side]
    then: Annotated[str, About("What is done: `computer`, `end_turn` or `concede`.")]


class ClockStarted(Typed, frozen=True):
    """A clock that was held now runs."""


class DeadlineChanged(Typed, frozen=True):
    """The view has a new `deadline`, such as after the referee's `extend`."""

    deadline: Unshown[int | None]


class SideReady(Typed, frozen=True):
    """A side has finished deploying."""

    side: ById[Side]


class TurnStarted(Typed, frozen=True):
    """The active side's units reload and may move. The last side's may have recovered."""

    turn: int
    active_side: Annotated[ById[Side | None], About("Null in a free game.")]
    turn_limit: Unshown[int | None]


class _EndOfAMove(Typed, frozen=True, kw_only=True):
    took_objective: Annotated[
        bool | None, About("For your own unit: whether its move has now ended on an objective.")
    ] = None


class Moved(_EndOfAMove, frozen=True):
    """A stretch of a move, as far as you saw it. A shot or a pause ends a stretch."""

    unit: ById[Counter]
    side: str
    start: Hex = field(name="from")
    to: Hex
    path: Annotated[tuple[Hex, ...], About("The hexes entered.")]
    cost: Annotated[
        int | None, About("Of this stretch, in a strict game. Enemies are not told.")
    ] = None
    climb_cost: Annotated[int | None, About("The part of `cost` that slopes added.")] = None
    edge_cost: Annotated[int | None, About("The part that rivers, walls and such added.")] = None


class Retreated(Typed, frozen=True):
    """A shot drives a unit back: a stretch of that, as far as you saw it."""

    unit: ById[Counter]
    side: str
    start: Hex = field(name="from")
    to: Hex
    path: Annotated[tuple[Hex, ...], About("The hexes entered.")]


class UnitHarmed(Typed, frozen=True):
    """A unit that you see suffers from its own shot, or from a retreat that it cannot make."""

    unit: ById[Counter]
    hex: Hex
    cause: Annotated[str, About("`own_shot` or `no_retreat`.")]
    status: str
    steps: Annotated[int, About("How many it has left.")]
    before: Unshown[Counter]


class MoveTookObjective(Typed, frozen=True):
    """Known only once the last shot at the mover is over. Readers see it in the move's end."""

    objective: Objective


class MoveStopped(Typed, frozen=True):
    """Your unit ends its move short."""

    unit: ById[Counter]
    hex: Hex
    reason: Annotated[str, About("`enemy_hex`, `hex_full`, `zone_of_control` or `disrupted`.")]
    next: Unshown[Hex]


class MovePaused(Typed, frozen=True):
    """A move waits for one side to `react` or `pass`."""

    pending: Pause
    mover: Unshown[Counter]
    asked: Unshown[Side]
    offers: Unshown[tuple[tuple[Counter, Fraction], ...]]  # with each one's chance to hit


class MoveResumed(_EndOfAMove, frozen=True):
    """A pause ends without a `react`."""

    unit: Annotated[ById[Counter], About("The mover.")]
    side: Annotated[ById[Side], About("The side that was asked.")]
    reason: Annotated[str, About("`pass` or `timeout`.")]


class Spotted(Typed, frozen=True):
    """Enemies come into your side's view."""

    units: tuple[Counter, ...]


class ContactLost(Typed, frozen=True):
    """Enemies leave your side's view."""

    last_seen: tuple[Remembered, ...]


class _OnATarget(_EndOfAMove, frozen=True):
    target: ById[Counter]
    hex: Annotated[Hex, About("The target's.")]
    target_status: Annotated[str, About("After the shot.")]
    outcome: Unshown[Outcome]


class Fired(_OnATarget, frozen=True):
    """A shot whose firers and target you all see, with its arithmetic and dice."""

    unit: Annotated[ById[Counter], About("The firer.")]
    start: Hex = field(name="from")
    reaction: Annotated[bool, About("Whether it was fired at a moving unit.")]
    shot: Unshown[Shot]
    line: Unshown[Detection]
    dice_given: Annotated[bool, About("Whether the dice were rolled at a real table.")] = False
    units: Annotated[tuple[ById[Counter], ...] | None, About("All, if several fired.")] = None
    indirect: Annotated[bool | None, About("True if the firer had no line of its own.")] = None


class FiredOn(_OnATarget, frozen=True):
    """A shot from a unit that you do not see, or a hazard's attack. You learn only the outcome."""

    hit: bool
    effect: Annotated[str, About("`none` on a miss.")]
    hazard: Annotated[str | None, About("`geyser`, `meteor` or `predator`, if it was no unit.")] = (
        None
    )
    shot: Unshown[Shot | None] = None  # for a reader who may know the dice


class ReactionSet(Typed, frozen=True):
    """One of your units has a new standing order."""

    unit: ById[Counter]
    reaction: str
    min_percent: int


class HazardsRolled(Typed, frozen=True):
    """Shown to the referee alone: every roll for the planet as a game turn starts."""

    rolls: tuple[HazardRoll, ...]
    world: Unshown[World]


class WeatherChanged(Typed, frozen=True):
    """The weather or its forecast is new. Contacts that are lost or made follow at once."""

    hazards: Sky
    before: Unshown[Sky]


class Blast(Typed, frozen=True):
    """Each unit within `radius` of one of these hexes is attacked."""

    hazard: Annotated[str, About("`geyser` or `meteor`.")]
    hexes: tuple[Hex, ...]
    radius: int
    strength: int
    ignores_cover: Unshown[bool]


class Malfunction(Typed, frozen=True):
    """One of your vehicles stalls or breaks down. Others learn only of one that is wrecked."""

    unit: ById[Counter]
    result: Annotated[str, About("`stalled`, or a result of the planet table's, such as `shaken`.")]
    status: str
    trouble: Unshown[Trouble]


class UnitArrived(Typed, frozen=True):
    """One of your reinforcements appears. An enemy's arrives as `spotted`."""

    unit: Counter


class UnitDelayed(Typed, frozen=True):
    """One of your reinforcements cannot enter its hex, and tries again next turn."""

    unit: ById[Counter]
    hex: Hex


class ObjectiveTaken(Typed, frozen=True):
    """With `holding: "occupy"`, one of your units starts or arrives on an objective.

    In a game without fog, also when an enemy ends a move on one.
    """

    unit: ById[Counter]
    hex: Hex
    objective: Unshown[Objective]


class UnitAdded(Typed, frozen=True):
    """The referee gives you a unit. An enemy's new unit arrives as `spotted`."""

    unit: Counter
    side: Unshown[Side]


class UnitEdited(Typed, frozen=True):
    """The referee corrects a unit that you see."""

    unit: Annotated[Counter, About("As it is now.")]
    before: Unshown[Counter]


class UnitRemoved(Typed, frozen=True):
    """The referee takes away a unit that you see."""

    unit: ById[Counter]


class SideEdited(Typed, frozen=True):
    """A side's name, `computer` or `meta` has changed. Fetch the view again."""

    side: ById[Side]
    before: Unshown[Side]


class ObjectiveSet(Typed, frozen=True):
    """Shown to the referee alone, unless the game has no fog."""

    hex: Hex
    held_by: ById[Side | None]


class Undone(Typed, frozen=True):
    """Something that you saw is taken back. Fetch the view again."""

    side: Annotated[
        ById[Side | None], About("The side that took back its move; null for the referee.")
    ]
    command: Annotated[str | None, About("What was undone, if you may know.")] = None
    unit: Annotated[ById[Counter | None], About("The unit whose move a side took back.")] = None


class SideOut(Typed, frozen=True):
    """A side leaves the game. Any units that it has are withdrawn, if others play on."""

    side: ById[Side]
    reason: Annotated[str, About("`conceded` or `eliminated`.")]


class GameEnded(Typed, frozen=True):
    """The last event. Every view now shows every unit, and the seed."""

    result: Result
    sides: Unshown[dict[str, Side]]


SetupEvent = GameCreated | UnitBought | UnitSold | Deployed | SideReady | ReactionSet
_OfClock = TimedOut | ClockStarted | DeadlineChanged
_OfArrival = UnitArrived | UnitDelayed | ObjectiveTaken
TurnEvent = TurnStarted | _OfArrival | _OfClock | SideOut | GameEnded
_OfMove = Moved | MoveStopped | MovePaused | MoveResumed
Action = _OfMove | Spotted | ContactLost | Fired | FiredOn | Retreated | UnitHarmed
PlanetEvent = HazardsRolled | WeatherChanged | Blast | Malfunction
Correction = UnitAdded | UnitEdited | UnitRemoved | SideEdited | ObjectiveSet | Undone
GameEvent = SetupEvent | TurnEvent | Action | PlanetEvent | Correction


class Told(Struct, frozen=True, gc=False):
    """One thing that happened, and what each audience that learns of it is told."""

    to: Mapping[str, GameEvent | MoveTookObjective]
    facts: dict[str, Any]  # for the record, which no audience reads
    type: str | None = None  # in the record, where audiences are told events of different types


def moved(unit: Counter, start: Hex, path: Sequence[Hex]) -> Moved:
    return Moved(unit, unit.side, start, path[-1], tuple(path))


def fired_on(
    target: Counter, outcome: Outcome, hazard: str | None = None, shot: Shot | None = None
) -> FiredOn:
    """`target` is as the attack left it."""
    result = outcome, outcome.hit, outcome.effect.id
    return FiredOn(target, target.at, target.status, *result, hazard, shot)
