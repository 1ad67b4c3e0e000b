"""Whatever a battle or a campaign puts into words is safe to paste into a chat."""

import re

from tests.support.campaigns import Campaign
from tests.support.logs import start
from tests.support.planets import with_odds

LOUD = "@everyone **x** <b>"


def unsafe(answer, name=""):
    if isinstance(answer, dict):
        return [text for key, inner in answer.items() for text in unsafe(inner, key)]
    if isinstance(answer, list):
        return [text for inner in answer for text in unsafe(inner, name)]
    return [answer] if name in ("text", "undoes") and re.search("[@*<]", answer or "") else []


def play(owner, url, commands):
    for command in commands:
        assert unsafe(owner.post(f"{url}/commands", command)) == []
        assert unsafe(owner.get(url)) == []
    assert unsafe(owner.get(f"{url}/events")) == []


def test_a_campaign(owner):
    campaign = Campaign(owner, name=LOUD)
    commands = [
        {"type": "explore", "faction": "blue", "name": LOUD},
        {"type": "add_planet", "planet": {"name": LOUD, "description": LOUD}},
        {
            "type": "edit_planet",
            "planet": "p1",
            "name": f"{LOUD}!",
            "notes": LOUD,
            "stargate": True,
        },
        {"type": "add_faction", "faction": {"id": "green", "name": LOUD, "balance": 1}},
        {"type": "colonize", "planet": "p1", "faction": "green"},
        {"type": "transfer", "planet": "p1", "to": "blue"},
        {"type": "grant", "faction": "blue", "amount": 1, "reason": LOUD},
        {"type": "spend", "faction": "blue", "amount": 1, "reason": LOUD},
        {"type": "end_turn"},
        *[{"type": "undo"}] * 8,
    ]
    play(owner, campaign.url, commands)
    assert campaign.view["undoes"].startswith("the finding of \uff20everyone")
    fight = campaign.fight("battle", stakes={"planet": True})
    fight.do({"type": "end_battle", "winners": ["blue"]})
    play(owner, campaign.url, [{"type": "end_campaign"}])


def test_a_battle(owner):
    table = with_odds(6)
    for trait in table["traits"]:
        trait |= {"name": LOUD, "effect": LOUD}
    traits = ["airless", "low-g", "misty", "really-cold", "predators", "meteors", "blizzards"]
    units = [
        {"id": id, "side": "red", "kind": kind, "name": LOUD}
        for id, kind in [("tank", "vehicle"), ("foot", "infantry")]
    ]
    battle = start(
        owner,
        "battle",
        planet={"name": LOUD, "type": "jungle", "traits": traits},
        table=table,
        sides=[{"id": "red", "name": LOUD}],
        units=units,
    )
    assert battle.created["units"][1]["reason"].startswith("\uff20everyone")
    commands = [
        *[{"type": "start_turn"}] * 2,
        {"type": "place_predator"},
        {"type": "start_player_turn"},
        {"type": "night_sight", "unit": "tank", "distance": 3},
        {"type": "mark", "unit": "tank"},
        {"type": "add_unit", "unit": units[1] | {"id": "late"}},
        {"type": "edit_unit", "unit": "foot", "faction": LOUD},
        {"type": "remove_unit", "unit": "tank"},
        *[{"type": "undo"}] * 5,
        {"type": "end_battle", "winners": ["red"], "reason": LOUD},
    ]
    play(owner, battle.url, commands)
