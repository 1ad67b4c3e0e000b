"""A battle's commands, and what each does. Docstrings go into OpenAPI."""

from typing import Annotated

from service import limits
from service.errors import Forbidden, Invalid, NotNow, require_distinct
from service.rules.battle import events, predators, roster
from service.rules.battle.draft import Draft
from service.rules.battle.predators import Inches, PredatorId
from service.rules.battle.state import MOST_UNDO, Battle, Geyser
from service.rules.battle.turns import StartTurn
from service.rules.battle.wording import inches, result_text, spot
from service.rules.chat import plain
from service.rules.declarations import About, Id, Label, Typed
from service.rules.log import REFEREE, Actor
from service.rules.planet.table import TABLE_SIDES


class StartPlayerTurn(Typed, frozen=True):
    """Begin one side's part of the turn. Predators wander."""

    side: Annotated[
        Id | None, About("Default: your own; for the referee, the next that has not played.")
    ] = None
    engaged: Annotated[
        tuple[Id, ...],
        About(
            "Predators that stay put in an assault, besides those marked.",
            most=predators.MOST_PREDATORS,
        ),
    ] = ()

    def carry_out(self, draft: Draft) -> None:
        battle, turn = draft.battle, draft.battle.play.turn
        if not turn:
            raise NotNow("No turn has begun. Start the first turn.", code="no_turn")
        waiting = [side for side in battle.sides if side.id not in battle.play.player_turns]
        side = battle.side(
            self.side or draft.actor.side or (waiting or battle.sides)[0].id, "/side"
        )
        if not draft.actor.acts_for(side.id):
            raise Forbidden("A side starts only its own turn. The referee may start anyone's.")
        if side not in waiting:
            detail = f"{side.label} has had its part of turn {turn}. Start the next turn first."
            raise NotNow(detail, code="already_played")
        text = f"Turn {turn}, and {plain(side.label)} to play."
        draft.tell(events.PlayerTurnStarted(turn, side.id, dice=[]), text)
        predators.wander(draft, side.id, self.engaged)


class Mark(Typed, frozen=True):
    """A mark that everyone sees. Give `unit` and `moved`, or `predator` and `engaged`."""

    unit: Id | None = None
    moved: Annotated[bool | None, About("It moved this turn. Default: true.")] = None
    predator: PredatorId | None = None
    engaged: Annotated[bool | None, About("It is in an assault. Default: true.")] = None

    def carry_out(self, draft: Draft) -> None:
        """Two phones may set the same mark, and then the second changes nothing."""
        match self:
            case Mark(unit=str(id), predator=None, engaged=None):
                who, moved = plain(draft.active_unit(id, own=False).label), self.moved is not False
                text = f"{'Marked' if moved else 'No longer marked'} as moved this turn: {who}."
                if moved != (id in draft.battle.play.moved):
                    draft.tell(events.UnitMarked(id, moved, dice=[]), text)
            case Mark(predator=str(id), unit=None, moved=None):
                if not predators.named(draft.battle, id).placed:
                    raise NotNow(
                        f"{id} is not on the table yet. Place it first.", code="no_predator"
                    )
                engaged = self.engaged is not False
                mark = "In an assault, and staying put" if engaged else "Free to wander again"
                if engaged != (id in draft.battle.play.engaged):
                    draft.tell(events.PredatorMarked(id, engaged, dice=[]), f"{mark}: {plain(id)}.")
            case _:
                raise Invalid("Give `unit` and `moved`, or `predator` and `engaged`.", pointer="")


class PlaceGeyser(Typed, frozen=True):
    """Say where a geyser really stands. It is kept to the nearest inch."""

    geyser: Annotated[Id, About(example="G1")]
    x: Annotated[Inches, About("Inches from the left edge.")]
    y: Annotated[Inches, About("Inches from the top edge.")]

    def carry_out(self, draft: Draft) -> None:
        if not draft.battle.layout.geysers:
            raise NotNow("This table has no geysers.", code="no_geyser")
        geyser = Geyser(draft.battle.geyser(self.geyser).id, round(self.x), round(self.y))
        predators.require_on_table(draft.battle.layout, self.x, self.y)
        text = f"Geyser {geyser.id} stands at {spot(geyser.x, geyser.y)}."
        draft.tell(events.GeyserPlaced(geyser, dice=[]), text)


class RollNightSight(Typed, frozen=True, tag="night_sight"):
    """Roll how far a unit sees, against the distance to its target."""

    unit: Id
    distance: Annotated[float, About("In inches.", 0, 2 * TABLE_SIDES[1], example=20)]

    def carry_out(self, draft: Draft) -> None:
        unit, play = draft.active_unit(self.unit), draft.battle.play
        now, rule = draft.world.conditions(play), draft.world.table.night_sight
        faces, sight, save, reach = [], None, None, "needs no roll in this weather"
        if now.night:
            faces = draft.dice(f"sight/{play.sight_rolls + 1}").roll(rule.sight_dice)
            sight = sum(faces) * rule.times
            reach = f"sees {inches(sight)} (rolled {'+'.join(map(str, faces))}, x {rule.times})"
        if sight is None or self.distance <= sight:
            result, verdict = "seen", "is seen"
        elif (save := now.cover_save) is None:
            result, verdict = "not_seen", "is not seen, and cannot be shot at"
        else:
            result, verdict = "cover_save", f"may be shot at, but has a {save}+ cover save"
        rolled = events.NightSightRolled(unit.id, self.distance, sight, result, save, dice=faces)
        target = f"A target at {inches(self.distance)} {verdict}."
        draft.tell(rolled, f"Night sight: {plain(unit.label)} {reach}. {target}")


class Undo(Typed, frozen=True):
    """Take back the last command. If it rolled dice, only the referee may."""

    def carry_out(self, draft: Draft) -> None:
        """Dice streams are named by counters that an undo restores, so the same dice come again."""
        battle, nothing = draft.battle, "There is nothing to take back."
        if not battle.steps:
            detail = f"{nothing} An undo goes back at most {MOST_UNDO} commands."
            raise NotNow(detail, code="nothing_to_undo")
        step = battle.steps[-1]
        if not may_undo(battle, draft.actor):
            if step.rolled:
                detail = f"{nothing} Dice stand, unless the referee undoes them."
                raise NotNow(detail, code="nothing_to_undo")
            raise Forbidden("The last command was not yours. Its giver or the referee can undo it.")
        again = " Given again, it rolls the same dice." * step.rolled
        draft.tell(events.Undone(step.event, dice=[]), f"Taken back: {last_step(battle)}.{again}")


class EndBattle(Typed, frozen=True):
    """For the referee. A finished battle never reopens."""

    winners: Annotated[tuple[Id, ...], About(most=limits.SIDES)] = ()
    reason: Label = "ended by the referee"

    def carry_out(self, draft: Draft) -> None:
        if draft.actor != REFEREE:
            raise Forbidden("Only the referee can end the battle.")
        winners = [(f"/winners/{i}", id) for i, id in enumerate(self.winners)]
        for pointer, id in winners:
            draft.battle.side(id, pointer)
        require_distinct("side", winners)
        text = (
            f"The battle is over ({plain(self.reason)}). {result_text(draft.battle, self.winners)}"
        )
        draft.tell(events.BattleEnded(self.winners, self.reason, dice=[]), text)


_OfTurn = StartTurn | StartPlayerTurn
_OfPredator = predators.PlacePredator | predators.RemovePredator
_OfUnit = roster.RemoveUnit | roster.AddUnit | roster.EditUnit
BattleCommand = (
    _OfTurn | _OfPredator | _OfUnit | Mark | PlaceGeyser | RollNightSight | Undo | EndBattle
)


def may_undo(battle: Battle, actor: Actor) -> bool:
    last = battle.steps[-1:]
    return any(actor == REFEREE or (step.by == str(actor) and not step.rolled) for step in last)


def last_step(battle: Battle) -> str:
    """What an undo would take back."""
    step = battle.steps[-1]
    id = step.subject
    unit = next((unit.label for unit in battle.units if unit.id == id), id)
    side = next((side.label for side in battle.sides if side.id == id), id)
    return plain(events.TAKEN_BACK[step.event].format(subject=id, unit=unit, side=side))
