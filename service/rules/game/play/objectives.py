"""Who holds each objective, and who believes that they do.

A team's claims follow only what it sees, so they never show what an enemy took unseen.
"""

from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.state import Takeback
from service.rules.hexes import Hex


def take_by_moving(draft: Draft, unit: Unit) -> None:
    objective = draft.settings.objective_at(unit.hex)
    if objective is None:
        return
    hex, claims = objective.hex, draft.game.claims
    claimants = tuple(side for side in sorted(claims) if hex in claims[side])
    former = draft.game.holders.get(str(hex))
    draft.set_takeback(unit.side, took_objective=True, former_holder=former, claimants=claimants)
    take(draft, unit.side, hex)
    readers = *draft.overseers, *map(audience, draft.settings.friends_of(unit.side))
    draft.story.append(events.Told(dict.fromkeys(readers, events.MoveTookObjective(objective)), {}))
    if not draft.settings.fog:
        enemies = map(audience, draft.settings.enemies_of(unit.side))
        draft.tell(enemies, events.ObjectiveTaken(unit, hex, objective), unit=unit.id)


def occupy(draft: Draft, unit: Unit) -> None:
    """For a unit that starts, deploys or arrives."""
    if draft.settings.occupy and (objective := draft.settings.objective_at(unit.hex)):
        take(draft, unit.side, objective.hex)
        draft.tell_owner(unit, events.ObjectiveTaken(unit, objective.hex, objective))


def give_back(draft: Draft, side: str, hex: Hex, takeback: Takeback) -> None:
    """Undo the taking. Only the sides that are told of the undo get their claims back."""
    holders = draft.game.holders
    if holders.get(str(hex)) == side:
        del holders[str(hex)]
        if takeback.former_holder:
            holders[str(hex)] = takeback.former_holder
    _claim(draft, side, hex, side in takeback.claimants)
    for other in set(takeback.witnesses).intersection(takeback.claimants):
        _claim(draft, other, hex, True)


def give_up_claims(draft: Draft) -> None:
    """A side stops claiming an objective once it sees an enemy stand there alone."""
    game, pending = draft.game, draft.game.pending
    for side, claimed in game.claims.items():
        if not (claimed and game.contacts[side]):
            continue
        # The side that is asked to react knows that the mover may be only passing through.
        asked = pending and not game.settings.hostile(pending.side, side)
        passing = pending.move.unit if pending and asked else None
        enemies = (game.units[id] for id in game.contacts[side] if id != passing)
        lost = {enemy.at for enemy in enemies if enemy.on_map and enemy.hex in claimed}
        for hex in lost and lost.difference(unit.at for unit in game.force(side)):
            _claim(draft, side, hex, False)


def take(draft: Draft, side: str, hex: Hex) -> None:
    draft.game.holders[str(hex)] = side
    _claim(draft, side, hex, True)


def _claim(draft: Draft, side: str, hex: Hex, held: bool) -> None:
    if claims := draft.game.claims:
        others = set(claims[side]) - {hex}
        claimed = tuple(sorted(others | {hex} if held else others))
        draft.set(claims=claims | dict.fromkeys(draft.settings.friends_of(side), claimed))
