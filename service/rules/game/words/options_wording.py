"""A unit's options, as JSON and in words."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import get_args

from msgspec import Struct

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, some
from service.rules.combat.odds import hit_chance
from service.rules.combat.wording import Names, arithmetic, odds_text, percent
from service.rules.declarations import type_of
from service.rules.game.commands import Deploy, Move, SetReaction
from service.rules.game.pieces import Counter, Reaction
from service.rules.game.view.options import Options, Target
from service.rules.game.view.views import View
from service.rules.game.words.wording import described, explained
from service.rules.hexes import Hex
from service.rules.movement import Reach


def options_json(view: View, options: Options) -> Json:
    unit, barred = options.unit, options.barred
    reasons = {kind: explained(barred[kind], view, unit.side, unit) for kind in barred}
    why = reasons.get(Deploy if view.status == "deploying" else Move)
    can = list(_abilities(options))
    text = f"{described(unit)} can {listed(can) or 'do nothing now'}."
    json = {
        "unit": unit.id,
        "commands": [type_of(kind) for kind in options.commands],
        "barred": {type_of(k): {"code": barred[k].code, "detail": reasons[k]} for k in barred},
        "deployment": [hex.json() for hex in options.deployment],
        "reachable": reachable_json(options.reachable),
        "targets": [_target_json(each, unit, each.enemy) for each in options.targets],
        "combined": [_target_json(each, unit, each.enemy) for each in options.combined],
        "reactions": [] if SetReaction in barred else list(get_args(Reaction)),
        "text": clipped(f"{text} {why}" if why and not can else text),
    }
    if options.threats is None:
        return json
    threats = [_target_json(threat, threat.enemy, unit) for threat in options.threats]
    shots = f"could fire on {_with_odds(options.targets) or 'no known enemy'}"
    danger = f"{_with_odds(options.threats) or 'no known enemy'} could fire on it"
    text = f"From {options.standing_at}, {unit.label} {shots}, and {danger}."
    return json | {"threats": threats, "text": clipped(text)}


class _Place(Struct, gc=False):
    col: int
    row: int


class ReachableHex(Struct, gc=False, omit_defaults=True):
    """Encodes as a dict would, and is built and freed in half the time."""

    hex: _Place
    cost: int
    via: _Place
    through: tuple[_Place, ...] = ()


def reachable_json(found: Mapping[Hex, Reach]) -> list[ReachableHex]:
    return [
        ReachableHex(
            _Place(col, row),
            reach.cost,
            _Place(reach.via[0], reach.via[1]),
            tuple(starmap(_Place, reach.through)) if reach.through else (),
        )
        for (col, row), reach in found.items()
    ]


def _abilities(options: Options) -> Iterator[str]:
    if options.deployment:
        yield f"deploy in {counted(len(options.deployment), 'hex', 'hexes')}"
    if options.reachable:
        yield f"move to {counted(len(options.reachable), 'hex', 'hexes')}"
    if options.targets:
        yield f"fire on {_with_odds(options.targets)}"
    if options.combined:
        yield f"fire with others on {some(dict.fromkeys(x.enemy.label for x in options.combined))}"


def _with_odds(targets: list[Target]) -> str:
    return some(f"{each.enemy.label} ({percent(hit_chance(each.shot))} to hit)" for each in targets)


def _target_json(target: Target, firer: Counter, fired_on: Counter) -> Json:
    enemy, shot = target.enemy, target.shot
    names = Names([unit.label for unit in target.units or [firer]], fired_on.label)
    return {
        **({"units": [unit.id for unit in target.units]} if target.units else {}),
        **({"indirect": True} if shot.indirect else {}),
        "id": enemy.id,
        "hex": enemy.at.json(),
        "distance": shot.distance,
        "total": shot.total,
        **arithmetic(shot),
        "text": clipped(odds_text(shot, names)),
        "shared": [
            {"targets": count, "differential": each.differential, "odds": arithmetic(each)["odds"]}
            for count, each in enumerate(target.shared, 2)
        ],
    }
