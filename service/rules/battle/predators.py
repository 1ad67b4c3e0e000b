"""Predators: who places them and where, and how they wander."""

from collections.abc import Sequence
from typing import Annotated

from service.errors import Forbidden, Invalid, NotNow
from service.rules.battle import events
from service.rules.battle.draft import Draft
from service.rules.battle.events import Drift
from service.rules.battle.state import Battle, Layout, Predator, find
from service.rules.battle.wording import inches, placement_text, profile_text, spot
from service.rules.chat import plain
from service.rules.declarations import About, Id, Typed
from service.rules.dice import Dice, Roll
from service.rules.planet.hazards import Predators
from service.rules.planet.table import TABLE_SIDES, PredatorPlacement

MOST_PREDATORS = 50  # on the table at once
EDGE_INCHES = 2  # how near to an edge a predator counts as "on" it
_SINES = (0, 0.5, 0.866, 1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5)  # of each o'clock

Spot = tuple[float, float]
Inches = Annotated[float, About(least=0, most=TABLE_SIDES[1])]
PredatorId = Annotated[Id, About(example="predator-1")]


class PlacePredator(Typed, frozen=True):
    """Put a new predator on the table, or say where one now stands."""

    predator: Annotated[PredatorId | None, About("Default: the one that is waiting.")] = None
    x: Annotated[
        Inches | None, About("Inches from the left edge. Without it, no position is kept.")
    ] = None
    y: Annotated[Inches | None, About("Inches from the top edge.")] = None

    def carry_out(self, draft: Draft) -> None:
        layout, placement = draft.battle.layout, draft.world.predator_placement
        predator = named(draft.battle, self.predator)
        require_on_table(layout, self.x, self.y)
        at = None if self.x is None or self.y is None else (self.x, self.y)
        text, scatter, faces = f"Now on the table: {plain(predator.id)}", None, []
        if not predator.placed:
            _require_chooser(draft, predator)
            if sum(other.placed for other in draft.battle.play.predators) >= MOST_PREDATORS:
                detail = f"The table holds at most {MOST_PREDATORS} predators. Remove one first."
                raise NotNow(detail, code="too_many_predators")
            if at and not _allowed(placement, layout, at):
                detail = f"{spot(*at)} will not do. Place it {placement_text(placement, layout)}."
                raise Invalid(detail, code="wrong_placement", pointer="/x")
            if placement.scatter_dice:
                dice = draft.dice(f"{predator.id}/scatter")
                (scatter, at), faces = _drift(layout, at, placement.scatter_dice, dice), dice.used
                text += f", scattered from the chosen spot {_drift_text(scatter)}"
        x, y = at or (None, None)
        placed = events.PredatorPlaced(predator.id, x, y, scatter, dice=faces)
        draft.tell(
            placed, f"{text}. {_threat(draft.world.by_trait(Predators)[predator.trait], at)}"
        )


class RemovePredator(Typed, frozen=True):
    """Take a predator off the table, or decline to place it."""

    predator: PredatorId

    def carry_out(self, draft: Draft) -> None:
        predator = named(draft.battle, self.predator)
        if not predator.placed:
            _require_chooser(draft, predator)
        text = f"Gone from the battle: {plain(predator.id)}."
        draft.tell(events.PredatorRemoved(predator.id, dice=[]), text)


def appearance(
    draft: Draft, id: str, trait: str, beast: Predators, dice: Dice
) -> tuple[events.PredatorAppeared, str]:
    battle, layout, placement = draft.battle, draft.battle.layout, draft.world.predator_placement
    side, lairs = dice.choice(battle.sides), layout.lairs(placement)
    appeared = events.PredatorAppeared(
        trait,
        predator=id,
        side=side.id,
        placement="edge" if placement.where == "terrain" and not lairs else placement.where,
        pieces=[piece.id for piece in lairs],
        scatter_dice=str(placement.scatter_dice) if placement.scatter_dice else None,
        assault_range=beast.assault_range,
        profile=beast.profile,
        dice=dice.used,
    )
    return appeared, (
        f"A predator appears, and the choice falls to {plain(side.label)} (rolled {dice.used[-1]}"
        f" on a d{len(battle.sides)}), who may place {id} {placement_text(placement, layout)}"
        f" this turn. It at once assaults any unit within {inches(beast.assault_range)}."
        f" Profile: {profile_text(beast)}. {plain(beast.note)}"
    ).rstrip()


def wander(draft: Draft, side: str, engaged: Sequence[str]) -> None:
    play, beasts = draft.battle.play, draft.world.by_trait(Predators)
    for i, id in enumerate(engaged):
        find("predator", id, play.predators, f"/engaged/{i}")
    for predator in play.predators:
        if predator.placed and predator.id not in (*engaged, *play.engaged):
            beast = beasts[predator.trait]
            dice = draft.dice(f"wander/{play.turn}/{side}/{predator.id}")
            move, at = _drift(draft.battle.layout, predator.at, beast.wander_dice, dice)
            x, y = at or (None, None)
            text = f"Move {plain(predator.id)} {_drift_text(move)}. {_threat(beast, at)}"
            draft.tell(events.PredatorMoved(predator.id, x, y, move, dice=dice.used), text)


def named(battle: Battle, id: str | None) -> Predator:
    """By default, the one that is waiting."""
    predators = battle.play.predators
    id = id or next((predator.id for predator in predators if not predator.placed), None)
    if id is None or not predators:
        detail = "No predator is waiting to be placed." if predators else "There is no predator."
        raise NotNow(detail, code="no_predator")
    return find("predator", id, predators, "/predator")


def _require_chooser(draft: Draft, predator: Predator) -> None:
    if not draft.actor.acts_for(predator.side):
        chooser = draft.battle.side(predator.side).label
        raise Forbidden(f"The dice gave {predator.id} to {chooser}, who places or declines it.")


def require_on_table(layout: Layout, x: float | None, y: float | None) -> None:
    size = layout.table_size
    for given, most, pointer in (x, size.width, "/x"), (y, size.depth, "/y"):
        if given is None and (x, y) != (None, None):
            raise Invalid("Give both `x` and `y`, or neither.", pointer=pointer)
        if given and given > most:
            raise Invalid(f"The table ends at {most} inches.", pointer=pointer)


def _allowed(placement: PredatorPlacement, layout: Layout, at: Spot) -> bool:
    if lairs := layout.lairs(placement):
        return any(piece.holds(*at) for piece in lairs)
    (x, y), size = at, layout.table_size
    on_an_edge = min(x, y, size.width - x, size.depth - y) <= EDGE_INCHES
    return on_an_edge or placement.where == "scatter"


def _drift(layout: Layout, start: Spot | None, roll: Roll, dice: Dice) -> tuple[Drift, Spot | None]:
    """Some inches toward a random o'clock, 12 being the top edge. It stops at the table's edge."""
    distance, hour = sum(dice.roll(roll)), dice.die(len(_SINES))
    if start is None:
        return Drift(distance, hour, stopped=False), None
    steps = distance * _SINES[hour % 12], -distance * _SINES[(hour + 3) % 12]
    sides = layout.table_size.width, layout.table_size.depth
    share = min(  # of the move that fits on the table
        ((side if step > 0 else 0) - begin) / step
        for begin, step, side in zip(start, steps, sides, strict=True)
        if step
    )
    x, y = (abs(round(b + step * min(share, 1), 1)) for b, step in zip(start, steps, strict=True))
    return Drift(distance, hour, stopped=share < 1), (x, y)


def _drift_text(drift: Drift) -> str:
    edge = " (the table's edge stops it)" if drift.stopped else ""
    return f"{inches(drift.inches)} toward {drift.direction} o'clock{edge}"


def _threat(beast: Predators, at: Spot | None) -> str:
    where = f" stands at {spot(*at)}, and" if at else ""
    return f"It{where} assaults any unit within {inches(beast.assault_range)}."
