"""The built-in classic games, played by a client that knows only what the service offers."""

import json

import pytest

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.games import Match


def march(match, side, unit, goal):
    """Go to the offered hex that is nearest the goal on the page."""

    def gap(hex):
        return abs(hex["col"] - goal["col"]) + abs(hex["row"] - goal["row"])

    options = match.get(side, f"/units/{unit['id']}/options")
    if "move" not in options["commands"] or options["targets"]:
        return []
    best = min((each["hex"] for each in options["reachable"]), key=gap)
    return match.do(side, "move", unit=unit["id"], to=best) if gap(best) < gap(unit["hex"]) else []


def best_shot(match, side):
    shots = [
        {"units": [options["unit"]]} | target
        for options in match.get(side, "/options")["items"]
        if "fire" in options["commands"]
        for target in options["targets"] + options["combined"]
    ]
    return max(shots, key=lambda shot: shot["odds"]["hit"]["percent"], default=None)


@pytest.mark.parametrize(
    ("id", "told"),
    [
        ("classic-odds", [" fire on ", "Column ", " retreats ", "in its own attack"]),
        ("classic-pool", [" dice: ", "3 steps left", " retreats ", "-2 cover: village"]),
        ("classic-hills", ["fires indirectly", "medium range", "firing downhill"]),
    ],
    ids=["odds", "pool", "hills"],
)
def test_it_is_played_to_its_end_and_its_export_verifies(owner, id, told):
    match, events = Match(owner, {"scenario": id, "seed": "classic"}), []
    while not (view := match.get("referee"))["result"]:
        side = view["active_side"]
        mine = [unit for unit in match.get(side)["units"] if unit["side"] == side]
        for number, unit in enumerate(mine):
            events += march(match, side, unit, view["objectives"][number % 3]["hex"])
        while shot := best_shot(match, side):
            events += match.do(side, "fire", units=shot["units"], target=shot["id"])
        if "end_turn" in match.get(side)["commands"]:
            match.do(side, "end_turn")
    story = "\n".join(event["text"] for event in events)
    assert [words for words in told if words not in story] == []
    _, verdict = verify(json.dumps(match.get("red", "/export")).encode(), KINDS)
    assert (verdict.difference, verdict.commands > 50) == (None, True)
