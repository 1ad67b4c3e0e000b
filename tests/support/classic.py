"""A ruleset with every classic mechanism, in which one die picks the result."""

MISS, HIT, BACK, ROUT, EXCHANGE, REPULSE, PIN, KILL = ([face] for face in range(1, 9))

_EFFECTS = {
    "loss": {"damage": 1},
    "back": {"retreat": 1},
    "rout": {"retreat": 2},
    "cost": {"damage": 1, "on": "firer"},
    "repulse": {"retreat": 1, "on": "firer"},
    "pin": {"disrupts": True},
    "kill": {"destroys": True},
}
_BY_FACE = ["none", "loss", "back", "rout", ["loss", "cost"], "repulse", "pin"]
_RESULTS = [{"up_to": n, "effect": x} for n, x in enumerate(_BY_FACE, 1)] + [{"effect": "kill"}]
_FOOT = {"ew": 3, "attack": 2, "defense": 2, "move": 4, "steps": 2}
TYPES = {
    "foot": _FOOT | {"cost": 10},
    "giant": _FOOT | {"height": 3, "attack": 4, "cost": 25},
    "gun": _FOOT | {"indirect": True, "range": 6, "cost": 15},
    "hero": _FOOT,
}


def classic(**rules):
    columns = [{"ratio": ratio, "results": _RESULTS} for ratio in ("1:2", "1:1", "2:1")]
    return {
        "firing_table": {"dice": "1d8", "by": "ratio", "columns": columns},
        "effects": [{"id": id} | effect for id, effect in _EFFECTS.items()],
        "classes": [{"id": "foot"}],
        "unit_types": [{"id": id} | values for id, values in TYPES.items()],
        "stacking_limit": 1,
        "reactions": False,
        "combined_fire": True,
    } | rules
