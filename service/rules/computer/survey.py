"""What the computer works out about one board, and keeps: marches, and the worth of shots."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from service.rules.combat.odds import odds
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, aim
from service.rules.combat.units import Profile
from service.rules.hexes import Hex
from service.rules.movement import ANY_COST, search
from service.rules.sight.detection import Hexside
from service.rules.sight.totals import totals_between
from service.rules.terrain import Board

Numbers = NDArray[np.float64]
Counts = NDArray[np.intp]

_DISRUPTED, _BLINDED = 0.45, 0.15  # as shares of a unit destroyed
_LANDMARKS = 150
_MOST_MARCHES = 64  # each takes 8 bytes a hex


def harm(shot: Shot) -> float:
    """What a shot is expected to do, in units destroyed."""
    chances = odds(shot)
    return sum(
        float(chances[id])
        * (1 if x.destroys else _DISRUPTED * x.disrupts + _BLINDED * bool(x.ew_loss))
        for id, x in shot.ruleset.effects.items()
    )


class Places:
    """Some hexes, with what is known of each as arrays."""

    def __init__(self, survey: "Survey", hexes: Sequence[Hex]) -> None:
        self.hexes = hexes
        (col, row), width = survey.board.map.origin, survey.board.map.width
        self.cells = np.array([(hex[1] - row) * width + hex[0] - col for hex in hexes], np.intp)
        self.q, self.r, self.kind, self.detect, self.defense = survey.facts[:, self.cells]

    def distances(self, others: "Places") -> Counts:
        q, r = self.q[:, None] - others.q, self.r[:, None] - others.r
        found: Counts = (abs(q) + abs(r) + abs(q + r)) // 2
        return found


class Lines:
    """The totals and distances from each of some hexes to each of others."""

    def __init__(self, starts: Places, ends: Places, totals: Counts, distances: Counts) -> None:
        self.starts, self.ends, self.totals, self.distances = starts, ends, totals, distances

    def back(self) -> "Lines":
        """A line crosses the same hexes either way. Only the end that counts differs."""
        totals = self.totals - self.ends.detect + self.starts.detect[:, None]
        return Lines(self.ends, self.starts, totals.T, self.distances.T)


class Survey:
    """Nothing here depends on a position, so keeping one changes no decision."""

    def __init__(self, board: Board, ruleset: Ruleset, hexside: Hexside) -> None:
        self.board, self.ruleset, self.hexside = board, ruleset, hexside
        map, kinds = board.map, {keys: n for n, keys in enumerate(board.meanings)}
        hexes = [hex for hex, _ in map.hexes()]
        self.facts = np.zeros((5, map.width * map.height), np.intp)
        self.facts[:, Places(self, hexes).cells] = np.transpose(
            [
                (*board.layout.axial(h), kinds[(t := board[h]).keys], t.detect, t.defense)
                for h in hexes
            ]
        )
        # A prime stride spreads them over rows and columns alike, on maps of most widths.
        stride = next(n for n in (1, 3, 7, 13, 29, 61, 131, 271) if len(hexes) <= n * _LANDMARKS)
        self.landmarks = Places(self, hexes[::stride])
        self.murk = float((self.landmarks.detect > 0).mean())  # the share of hexes that hide
        self._harms: defaultdict[tuple[Profile, Profile], dict[int, float]] = defaultdict(dict)
        self._marches: dict[tuple[Hex, str, int], Numbers] = {}

    def lines(self, starts: Places, ends: Places) -> Lines:
        totals = totals_between(self.board, starts.hexes, ends.hexes, self.hexside)
        return Lines(starts, ends, totals.astype(np.intp), starts.distances(ends))

    def harms(self, lines: Lines, firers: Sequence[Profile], targets: Sequence[Profile]) -> Numbers:
        """`harm` along each line, given who stands at its start and at its end."""
        found = np.zeros(lines.totals.shape)
        ews = np.array([firer.ew for firer in firers])
        starts, ends = (lines.totals <= ews[:, None]).nonzero()
        totals = lines.totals[starts, ends]
        # Besides the two units, a shot depends on just these three.
        cases = (lines.ends.kind[ends] * 1024 + lines.distances[starts, ends]) * 128 + totals
        values, pair, known = [], None, {}
        for start, end, case in zip(starts.tolist(), ends.tolist(), cases.tolist(), strict=True):
            if pair is None or pair[0] is not firers[start] or pair[1] is not targets[end]:
                known = self._harms[pair := (firers[start], targets[end])]
            if case not in known:
                firer = Combatant(lines.starts.hexes[start], pair[0])
                target = Combatant(lines.ends.hexes[end], pair[1])
                known[case] = harm(aim(self.board, self.ruleset, firer, target, case % 128))
            values.append(known[case])
        found[starts, ends] = values
        return found

    def march(self, goal: Hex, unit: Profile) -> Numbers:
        """By cell, about how many moves it takes to `goal`: infinity if there is no way."""
        move = unit.move or 1
        if (moves := self._marches.get(key := (goal, unit.unit_class, move))) is None:
            if len(self._marches) >= _MOST_MARCHES:
                self._marches.clear()
            # Searched outwards from the goal, so each way pays for the wrong one of its two ends.
            found = search(self.board, goal, unit.unit_class, ANY_COST, (), dearest=move)
            last_step = min(self.board[goal].move, move)
            costs = [
                last_step + (found[x.via].cost if x.via != goal else 0) for x in found.values()
            ]
            moves = np.full(self.facts.shape[1], np.inf)
            moves[Places(self, [goal, *found]).cells] = np.array([0, *costs]) / move
            self._marches[key] = moves  # only once it is whole, since threads share a survey
        return moves
