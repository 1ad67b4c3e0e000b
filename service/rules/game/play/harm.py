"""What a shot's effects do to a unit: losses, and the retreat of a survivor."""

from msgspec.structs import replace

from service.rules.combat.ruleset import Toll
from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.play.contacts import look_after
from service.rules.game.play.legs import travel
from service.rules.game.state.draft import Draft
from service.rules.game.view.paths import zone_of
from service.rules.hexes import Hex
from service.rules.movement import closed_hexes, step_cost


def disruption(draft: Draft, unit: Unit) -> int:
    """It lasts until the end of the side's next turn, and a turn under way is not the next."""
    return 2 if draft.game.active_side == unit.side else 1


def suffer(draft: Draft, unit: Unit, toll: Toll, recovers_in: int) -> Unit:
    """Everything but a retreat. The caller tells of it."""
    draft.sides_fired_on.append(unit.side)
    if toll.ew_loss or toll.damage:
        ew, steps = max(0, unit.ew - toll.ew_loss), max(0, unit.profile.steps - toll.damage)
        draft.set_unit(unit.id, profile=replace(unit.profile, ew=ew, steps=steps))
    if toll.kills(unit.profile.steps):
        draft.set_unit(unit.id, status="destroyed", recovers_in=0)
    elif toll.disrupts:
        draft.set_unit(unit.id, status="disrupted", recovers_in=recovers_in)
    return draft.game.units[unit.id]


def harm(draft: Draft, id: str, toll: Toll, cause: str) -> None:
    """For a unit that is not the shot's target, or no longer. Whoever sees it is told."""
    unit = draft.game.units[id]
    if not unit.on_map:
        return
    after = suffer(draft, unit, toll, disruption(draft, unit))
    if after.counter() != unit.counter():
        event = events.UnitHarmed(after, after.at, cause, after.status, after.profile.steps, unit)
        draft.tell(draft.witnesses(unit), event, unit=id)
        look_after(draft, unit, after)


def retreat(draft: Draft, id: str, hexes: int, away_from: Hex) -> None:
    """Each hex that it cannot go costs a step."""
    unit = draft.game.units[id]
    if not (hexes and unit.on_map):
        return
    if path := _way_out(draft, unit, hexes, away_from):
        travel(draft, unit, events.Retreated(unit, unit.side, unit.at, path[-1], tuple(path)))
    if len(path) < hexes:
        harm(draft, id, Toll(damage=hexes - len(path)), "no_retreat")


def _way_out(draft: Draft, unit: Unit, hexes: int, away_from: Hex) -> list[Hex]:
    """One hex at a time, with no look ahead. Unseen enemies count."""
    board, ruleset, unit_class = draft.board, draft.ruleset, unit.profile.unit_class
    friends = [other.at for other in draft.game.force(unit.side) if other.id != unit.id]
    enemies = draft.game.enemies(unit.side)
    closed = closed_hexes(friends, [enemy.at for enemy in enemies], ruleset.stacking_limit)
    if ruleset.zones_of_control:
        closed |= zone_of(board, enemies, unit)
    here, path = unit.at, list[Hex]()
    while unit.profile.move and len(path) < hexes:
        distance = board.layout.distance(away_from, here)
        ways = [
            hex
            for hex in board.layout.neighbors(here)
            if board.at(hex)
            and hex not in closed
            and board.layout.distance(away_from, hex) > distance
            and step_cost(board, here, hex, unit_class) is not None
        ]
        if not ways:
            break
        here = min(ways, key=lambda hex: (-board[hex].cover(unit_class), hex.row, hex.col))
        path.append(here)
    return path
