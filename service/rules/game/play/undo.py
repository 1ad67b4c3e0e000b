"""Taking things back. An undo is a further event, for whoever saw the original."""

import msgspec

from service.rules.chat import some
from service.rules.game import events
from service.rules.game.play import clocks
from service.rules.game.play.contacts import detected, look_after
from service.rules.game.play.objectives import give_back
from service.rules.game.state.changes import changed
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.state import State, UndoPoint
from service.rules.log import REFEREE

DEPTH = 10
"""How many commands in a row the referee can undo."""
COMPUTER_WAITS_S = 30
"""After the referee's undo, so that the referee can undo more, or take the side back."""

_OF_A_UNIT = {
    "buy": "purchase",
    "sell": "sale",
    "deploy": "deployment",
    "move": "move",
    "fire": "shot",
    "react": "reaction shot",
    "set_reaction": "standing order",
    "add_unit": "added unit",
    "edit_unit": "correction",
    "remove_unit": "removal",
}
_OF_A_SIDE = {
    "pass": "the decision not to fire",
    "end_turn": "the end of the last turn",
    "ready": "the end of a deployment",
    "concede": "the concession",
    "undo": "the last undo",
    "extend": "the extra time",
    "edit_side": "the change to a side",
    "set_objective": "the change of an objective's holder",
}


def takes_back(state: State, side: str | None) -> str:
    """What that side's undo, or the referee's, would take back: words to follow "Undo"."""
    game = state.game
    if side:
        unit = game.units[game.takebacks[side].unit]
        return f"the move of {unit.label} to {unit.hex}"
    step = state.history[-1]
    if step.command not in _OF_A_UNIT:
        return _OF_A_SIDE.get(step.command, "the last order")
    reverse = msgspec.json.decode(step.reverse)
    units = changed(game, reverse)[0].units | game.units
    touched = some(sorted(units[id].label for id in reverse.get("units", ())))
    return f"the last {_OF_A_UNIT[step.command]}" + (f" ({touched})" if touched else "")


def undo_command(draft: Draft, step: UndoPoint) -> None:
    """The referee's undo: the game is again just as it was before the last command."""
    reverse = msgspec.json.decode(step.reverse)
    draft.game, _ = changed(draft.game, reverse)
    in_time = step.command == "extend" and (draft.game.deadline_for(REFEREE) or 0) > draft.now
    if reverse.keys() & {"pending", "deadline", "turn", "active_side"} and not in_time:
        clocks.renew(draft)
    # The others may have seen only a side effect, so they are not told what the command was.
    shown = dict.fromkeys(step.witnesses, events.Undone(None))
    shown["referee"] = events.Undone(None, step.command)
    draft.story.append(events.Told(shown, {}))  # not `tell`, which would end the restored takebacks


def undo_move(draft: Draft, side: str) -> None:
    """A side's undo moves the unit back. Rewinding the log would fail after a hidden command."""
    game = draft.game
    takeback = game.takebacks.pop(side)
    old = game.units[takeback.unit]
    new = draft.set_unit(old.id, hex=takeback.origin, moved=False)
    if takeback.took_objective:
        give_back(draft, side, old.at, takeback)
    witnesses = sorted(takeback.witnesses)
    undone = events.Undone(game.sides[side], "move", old)
    draft.tell([*draft.overseers, *map(audience, [side, *witnesses])], undone, unit=old.id)
    for other in witnesses:
        if not detected(draft, game.force(other), [new]):
            game.contacts[other].pop(old.id, None)
            game.last_seen[other].pop(old.id, None)
            if other in takeback.sightings:
                game.last_seen[other][old.id] = takeback.sightings[other]
    # A side that did not see the move, but sees the unit now, is shown a move and not an undo.
    for other in draft.settings.rivals_of(side):
        unaware = old.id in game.contacts[other] and other not in witnesses
        if unaware and detected(draft, game.force(other), [new]):
            draft.tell([audience(other)], events.moved(old, old.at, [new.at]), side=other)
    look_after(draft, old, new)
