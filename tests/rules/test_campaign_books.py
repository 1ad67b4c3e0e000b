"""Whatever the order of commands, a campaign's books add up."""

import random
from collections import Counter

import msgspec

from service.errors import Refusal
from service.formats.documents.built_ins import built_ins
from service.formats.documents.planet_tables import PLANET_TABLE
from service.operations.play.campaigns import CAMPAIGN
from service.rules.campaign.events import LEDGER_EVENTS
from service.rules.dice import streams
from service.rules.log import EVERYONE, REFEREE
from service.rules.playthrough import Playthrough

FACTIONS = ["a", "b", "c", "d"]


def any_command(rng, view, number):
    faction, planet = rng.choice(FACTIONS), f"p{rng.randint(1, 5)}"
    fight = rng.choice(view["fights"][-4:] or [{"id": "none", "sides": FACTIONS}])
    winners = rng.sample(fight["sides"], rng.randint(0, 2))
    sides = rng.sample(FACTIONS, rng.randint(2, 4))
    start = {"kind": "game", "id": f"game-{number}", "planet": planet, "sides": sides}
    start["stakes"] = {"planet": rng.random() < 0.7, "gu": rng.randint(0, 5)}
    start["teams"] = [sides[:2]] * rng.randint(0, 1)
    weighted = [
        (8, "start_fight", start),
        (8, "end_fight", {"id": fight["id"], "status": "finished", "winners": winners}),
        (1, "end_fight", {"id": fight["id"], "status": "deleted"}),
        (2, "call_off", {"fight": fight["id"]}),
        (8, "correct_fight", {"fight": fight["id"], "winners": winners}),
        (2, "explore", {}),
        (2, "colonize", {"planet": planet, "faction": faction}),
        (2, "transfer", {"planet": planet, "to": faction}),
        (6, "spend", {"faction": faction, "amount": rng.randint(1, 15)}),
        (2, "grant", {"faction": faction, "amount": 5}),
        (1, "end_turn", {}),
        (1, "edit_planet", {"planet": planet, "tons_per_turn": rng.randint(0, 3)}),
        (1, "edit_faction", {"faction": faction, "name": rng.choice("wxyz")}),
        (0.5, "retire_faction", {"faction": faction}),
        (0.5, "remove_planet", {"planet": planet}),
        (4, "undo", {}),
    ]
    ((_, type, fields),) = rng.choices(weighted, [each[0] for each in weighted])
    return {"type": type, **fields}


def due(fight):
    """What a fight should have come to for each faction, however it got its result."""
    gu, sides, won = fight["stakes"]["gu"], fight["sides"], set(fight["winners"])
    amounts = Counter(dict.fromkeys(sides, -gu))
    if fight["status"] == "playing":
        return amounts
    if len(won) != 1 and won not in map(set, fight["teams"]):
        return Counter()
    takers = [side for side in sides if side in won]
    amounts.update(dict.fromkeys(takers, gu * len(sides) // len(takers)))
    amounts[takers[0]] += gu * len(sides) % len(takers)
    return amounts


def play_at_random(seed, seen):
    rules = CAMPAIGN.rules({"table": built_ins(PLANET_TABLE)["standard"]})
    setup = {"factions": [{"id": id, "balance": 10} for id in FACTIONS], "edition": 2}
    rng, dice = random.Random(seed), streams(str(seed))
    play = Playthrough(rules, dice, rules.begin(CAMPAIGN.read_setup(setup), dice))
    sums, by_fight = Counter(dict.fromkeys(FACTIONS, 10)), {}
    view = rules.view(play.state, REFEREE)
    for number in range(150):
        command = any_command(rng, view, number)
        try:
            events = play.give(REFEREE, CAMPAIGN.read_command(command))
        except Refusal:
            continue
        seen[command["type"]] += bool(events)
        for line in (event.shown[EVERYONE] for event in events if event.type in LEDGER_EVENTS):
            sums[line["faction"]] += line["amount"]
            by_fight.setdefault(line.get("fight"), Counter())[line["faction"]] += line["amount"]
            assert line["balance"] == sums[line["faction"]]
            assert line["balance"] >= 0 or line["type"] not in ("spent", "staked")
            seen["debt"] += line["balance"] < 0
        view = rules.view(play.state, REFEREE)
        assert {each["id"]: each["balance"] for each in view["factions"]} == sums
        for fight in view["fights"]:
            assert by_fight.get(fight["id"], Counter()) == due(fight)
        assert not any(each["retired"] and each["income"] for each in view["factions"])
        rules.check(play.state)
    saved = msgspec.json.encode(play.state)
    assert msgspec.json.decode(saved, type=rules.state_type) == play.state


def test_a_factions_lines_sum_to_its_balance_and_a_fights_to_its_result():
    seen = Counter()
    for seed in range(20):
        play_at_random(seed, seen)
    assert len(+seen) == 16  # each kind of command took effect, and a debt arose
