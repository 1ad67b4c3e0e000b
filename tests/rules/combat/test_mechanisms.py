"""Steps, pools, several effects, combined and indirect fire, and cover by edge and by class."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from msgspec.structs import replace

from service.errors import Invalid
from service.formats.documents.rulesets import RULESET
from service.rules.combat.odds import Prospect, backlash, hit_chance, odds, prospect
from service.rules.combat.shot import Combatant, Support, aim, fire
from service.rules.combat.units import Profile
from service.rules.dice import TableDice
from service.rules.editions import FIRST
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.support.boards import board, drawn
from tests.support.clients import faults

EFFECTS = [
    {"id": "loss", "damage": 1},
    {"id": "rout", "damage": 2, "retreat": 2},
    {"id": "back", "retreat": 1},
    {"id": "pinned", "disrupts": True},
    {"id": "jammed", "ew_loss": 1},
    {"id": "dead", "destroys": True},
    {"id": "bloodied", "damage": 1, "on": "firer"},
    {"id": "repulsed", "retreat": 1, "disrupts": True, "on": "firer"},
]
CHART = {
    "terrain": [
        {"keys": ["field"], "detect": 0},
        {"keys": ["wood"], "detect": 1, "defense": 1, "defense_by_class": {"foot": 2}},
        {"keys": ["wall"], "detect": 0, "defense": 1, "defense_by_class": {"tank": 0}},
        {"keys": ["chasm"], "detect": 0, "impassable": True},
    ]
}


def faces(*effects, first=1):
    """Results for each total in turn."""
    rows = [{"up_to": total, "effect": effect} for total, effect in enumerate(effects, first)]
    return [*rows[:-1], {"effect": effects[-1]}]


def rules(table, **more):
    classes = [{"id": "foot"}, {"id": "tank"}]
    return {"firing_table": table, "effects": EFFECTS, "classes": classes} | more


POOL = rules(
    {
        "dice": "1d6",
        "by": "pool",
        "columns": [
            {"class": "foot", "results": faces("none", "none", "back", "loss", "loss", "loss")},
            {"results": faces("none", "none", "none", "none", "back", "loss")},
        ],
    },
    combined_fire=True,
)
RATIO = rules(
    {
        "dice": "1d6",
        "by": "ratio",
        "below_first": "none",
        "columns": [
            {"ratio": "1:1", "results": faces("repulsed", "none", ["loss", "bloodied"], "back")},
            {"ratio": "2:1", "results": faces("back", "dead")},
        ],
    },
    combined_fire=True,
)


def request(ruleset, row="field field", firer=None, target=None, map=None, **more):
    units = {
        "firer": {"hex": "0,0", "attack": 3} | (firer or {}),
        "target": {"hex": f"{len(row.split()) - 1},0", "defense": 0} | (target or {}),
    }
    if "firers" in more:
        del units["firer"]
    return {"map": {"rows": [row]} | (map or {}), "chart": CHART, "ruleset": ruleset} | units | more


def chances(shot):
    return {name: Fraction(x["numerator"], x["denominator"]) for name, x in shot["odds"].items()}


def terms(shot):
    return [(term["reason"], term["value"]) for term in shot["terms"] if term["value"]]


def any_ruleset(random, by):
    ids = ["none", "none", *(effect["id"] for effect in EFFECTS)]

    def results(count, first):
        cells = (random.choices(ids, k=random.choice([1, 1, 2, 3])) for _ in range(count))
        return faces(*cells, first=first)

    if by == "pool":
        return rules({"dice": "1d4", "by": "pool", "columns": [{"results": results(4, 1)}]})
    if by == "ratio":
        column = {"ratio": "1:1", "results": results(5, 2)}
        return rules({"dice": "2d3", "by": "ratio", "columns": [column]})
    table = {"dice": "1d5", "counts_ew": False, "columns": [{"differential": 0, "hits": [2, 5]}]}
    return rules(table, classes=[{"id": "foot", "dice": "2d2", "on_hit": results(4, 1)}])


def every_outcome(shot, sides, thrown=()):
    """Each with its chance. The resolver says when it wants another die."""
    try:
        yield fire(shot, TableDice(thrown)), Fraction(1)
    except Invalid:
        count = sides(len(thrown))
        for face in range(1, count + 1):
            for outcome, chance in every_outcome(shot, sides, (*thrown, face)):
                yield outcome, chance / count


def expected_of(outcomes, on, steps):
    """From the effects one by one, as a player would add them up."""
    sums = [0] * 5
    for outcome, chance in outcomes:
        got = [effect for effect in outcome.effects if effect.on == on]
        lost = sum(effect.damage for effect in got)
        harms = [any(getattr(x, harm) for x in got) for harm in ("disrupts", "ew_loss", "retreat")]
        dead = lost >= steps or any(effect.destroys for effect in got)
        for n, value in enumerate([1, 0, 0, 0, 0] if dead else [0, lost, *harms]):
            sums[n] += value * chance
    return Prospect(*sums)


@pytest.mark.parametrize("by", ["pool", "ratio", "difference"])
def test_odds_equal_the_resolver_run_over_every_throw(by):
    ground, sides = board(drawn("y y b")), {"pool": 4, "ratio": 3}.get(by)
    for seed in range(25):
        random = Random(seed)
        ruleset, steps = RULESET.read(any_ruleset(random, by)).value, random.randint(1, 5)
        ruleset.classes["foot"] = replace(ruleset.classes["foot"], rolls=random.randint(1, 2))
        firer = Profile(unit_class="foot", ew=9, attack=random.randint(2, 3))
        target = Profile(unit_class="foot", defense=0, steps=steps)
        supports = [Support(Hex(1, 0), replace(firer, attack=2), 1)] * random.randint(0, 1)
        units = Combatant(Hex(0, 0), firer), Combatant(Hex(2, 0), target)
        shot = aim(Sight(ground, Hexside.DEFENDER), ruleset, *units, 1, supports=supports)
        outcomes = list(every_outcome(shot, lambda n: sides or (2 if n else 5)))
        theirs, counted = expected_of(outcomes, "target", steps), Counter()
        for outcome, chance in outcomes:
            for name in {effect.id for effect in outcome.effects} or {"none"}:
                counted[name] += chance
            counted["hit"] += chance * outcome.hit
            counted["destroyed"] += chance * outcome.on_target.kills(steps)
            if by != "difference":
                assert outcome.hit == any(effect.on == "target" for effect in outcome.effects)
        assert Counter(odds(shot)) == counted
        assert (counted["destroyed"], counted["hit"]) == (theirs.destroyed, hit_chance(shot))
        assert prospect(shot) == pytest.approx(theirs)
        assert backlash(shot, 2) == pytest.approx(expected_of(outcomes, "firer", 2))


@pytest.mark.parametrize(("unit_class", "losses", "hits"), [("foot", 3, 4), ("tank", 1, 2)])
@pytest.mark.parametrize(("attack", "dice"), [(1, 1), (4, 4), (20, 20), (99, 20)])
def test_a_pools_odds_equal_icepools(anyone, unit_class, losses, hits, attack, dice):
    target = {"class": unit_class, "steps": 4}
    shot = anyone.post("/v1/fire/odds", request(POOL, firer={"attack": attack}, target=target))
    lost, got = dice @ (icepool.d6 <= losses), chances(shot)
    assert (shot["pool"], shot["differential"]) == (dice, attack)
    assert got["destroyed"] == lost.probability(">=", 4)
    assert got["loss"] == lost.probability(">=", 1)
    assert got["back"] == (dice @ (icepool.d6 == 1)).probability(">=", 1)
    assert got["hit"] == 1 - got["none"] == (dice @ (icepool.d6 <= hits)).probability(">=", 1)
    assert all(chance["denominator"] < 2**53 for chance in shot["odds"].values())


def test_a_pools_effects_add_up(anyone):
    body = request(POOL, "field wood", {"attack": 6, "ew": 1}, {"steps": 4}, dice=[4, 1, 3, 6])
    shot = anyone.post("/v1/fire", body)
    assert (shot["effects"], shot["effect"]) == (["loss", "back", "loss"], "loss")
    assert (shot["pool"], shot["roll"], shot["hits_on"]) == (4, None, [3, 4, 5, 6])
    assert shot["text"].splitlines() == [
        "The unit at 0,0 fires on the target at 1,0: hit, 2 x loss and back; 2 steps left.",
        "Rolled 4, 1, 3, 6; each of 4d6 hits on 3-6 (98.8%).",
        "4 dice: +6 attack, -2 cover: wood.",
    ]


def test_a_pool_of_no_dice_is_no_shot(anyone):
    shot = anyone.post("/v1/fire", request(POOL, target={"defense": 3}))
    assert (shot["reason"], shot["pool"], shot["dice"]) == ("too_weak", 0, [])
    assert shot["text"].endswith("+3 attack, -3 target defense, which leaves no dice.")


@pytest.mark.parametrize(
    ("die", "hit", "effects", "words"),
    [
        (1, False, ["repulsed"], "miss. To the firer: repulsed."),
        (2, False, [], "miss."),
        (3, True, ["loss", "bloodied"], "hit, loss; destroyed. To the firer: bloodied."),
    ],
)
def test_a_result_may_cost_the_firer(anyone, die, hit, effects, words):
    shot = anyone.post("/v1/fire", request(RATIO, target={"defense": 3}, dice=[die]))
    assert (shot["hit"], shot["effects"], shot["effect"]) == (hit, effects, [*effects, "none"][0])
    assert shot["text"].splitlines()[0].endswith(words)
    assert (chances(shot)["hit"], chances(shot)["destroyed"]) == (Fraction(4, 6), Fraction(1, 6))


def attackers(*changes):
    return [{"hex": f"{n},0", "attack": 2} | change for n, change in enumerate(changes)]


def test_firers_that_are_too_weak_alone_add_their_attack(anyone):
    def shot(*changes):
        body = request(RATIO, "field " * 4, target={"defense": 3}, firers=attackers(*changes))
        return anyone.post("/v1/fire/odds", body)

    assert shot({})["reason"] == "too_weak"
    assert shot({}, {})["ratio"] == "1:1"
    assert shot({}, {}, {})["text"].endswith("attack 2 + 2 + 2 = 6 against defense 3 is 2:1.")
    assert shot({}, {"attack": 0}, {})["text"].startswith("The unit at 1,0 detects the target")
    far = shot({}, {"range": 1})
    assert (far["reason"], chances(far)["hit"]) == ("out_of_range", 0)
    assert far["text"].endswith(
        "at 1,0 detects the target at 3,0 but cannot fire: it is 2 hexes away, over range 1."
    )


def test_the_first_firer_gives_the_ew_and_the_bonuses(anyone):
    ruleset = anyone.get("/v1/rulesets/standard") | {"combined_fire": True}
    firers = [{"hex": "0,0", "type": "zeta7"}, {"hex": "1,0", "type": "chi1"}]
    body = request(ruleset, "field field field", target={"type": "xi2"}, firers=firers)
    assert terms(anyone.post("/v1/fire/odds", body)) == [
        ("firer EW", 4),
        ("attack", 6),
        ("attack from 1,0", 4),
        ("bolts against grav", 1),
        ("target EW", -5),
    ]


def test_each_firer_needs_its_own_line(anyone):
    firers = [{"hex": "2,0", "attack": 1}, {"hex": "0,0", "attack": 1}]
    body = request(POOL, "field wood field field", firers=firers)
    assert anyone.post("/v1/fire/odds", body)["reason"] == "not_detected"
    firers[1]["indirect"] = True  # the first spots for it
    assert anyone.post("/v1/fire/odds", body)["pool"] == 2


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"firer": {"hex": "0,0"}}, "/firer"),
        ({"firers": None}, "/firer"),
        ({"firers": attackers({}, {"attack": None})}, "/firers/1/attack"),
        ({"firers": attackers({}, {"hex": "9,9"})}, "/firers/1/hex"),
        ({"firers": attackers({}) * 11}, "/firers"),
        ({"ruleset": POOL | {"combined_fire": False}}, "/firers"),
        ({"spotter": {"hex": "9,9"}}, "/spotter/hex"),
        (
            {"ruleset": POOL | {"bonuses": [{"reason": "x", "value": 1, "per": "own_defense"}]}},
            "/firers/0/defense",
        ),
    ],
)
def test_bad_firers_get_a_pointer(anyone, change, pointer):
    body = request(POOL, "field field field", firers=attackers({}, {})) | change
    assert list(faults(anyone.post("/v1/fire/odds", body, 422))) == [pointer]


def test_an_indirect_unit_fires_on_what_its_spotter_detects(anyone):
    smoke = {"reason": "woods on the way", "value": -1, "per": "line_total"}
    ruleset = POOL | {"bonuses": [smoke], "range_in": "terrain"}
    wall = {"edges": [{"between": ["2,0", "3,0"], "terrain": "wall"}]}

    def shot(spotter="2,0", **values):
        firer = {"attack": 5, "indirect": True, "range": 3} | values
        body = request(ruleset, "field wood field field", firer, map=wall)
        return anyone.post("/v1/fire/odds", body | {"spotter": spotter and {"hex": spotter}})

    lobbed = shot()
    assert (terms(lobbed), lobbed["indirect"]) == ([("attack", 5)], True)
    assert (lobbed["detection"]["detected"], lobbed["spotter"]["detected"]) == (False, True)
    assert terms(shot(ew=1)) == [("attack", 5), ("woods on the way", -1), ("cover: wall", -1)]
    assert shot(range=2)["reason"] == shot(range=2, ew=1)["reason"] == "out_of_range"
    for blind in shot(None), shot("0,0"), shot(indirect=False):
        assert blind["reason"] == "not_detected"


@pytest.mark.parametrize(("unit_class", "dice"), [("foot", 2), ("tank", 4)])
def test_cover_goes_by_class_in_the_hex_and_on_the_last_edge(anyone, unit_class, dice):
    edges = [{"between": [f"{n},0", f"{n + 1},0"], "terrain": "wall"} for n in (0, 1)]
    units = {"attack": 5, "ew": 1}, {"class": unit_class}
    body = request(POOL, "field field wood", *units, {"edges": edges})
    assert anyone.post("/v1/fire/odds", body)["pool"] == dice


@pytest.mark.parametrize(("levels", "dice"), [("1 0", 4), ("1 1", 3), ("0 1", 3)])
def test_a_bonus_for_the_higher_firer(anyone, levels, dice):
    ruleset = POOL | {"bonuses": [{"reason": "downhill", "value": 1, "firer_higher": True}]}
    body = request(ruleset, firer={"height": 3}, map={"levels": [levels]})
    assert anyone.post("/v1/fire/odds", body)["pool"] == dice


@pytest.mark.parametrize(("ours", "theirs", "seen"), [(1, 1, False), (2, 1, True), (1, 2, True)])
def test_a_tall_unit_sees_and_is_seen_over_a_ridge(anyone, ours, theirs, seen):
    units = {"height": ours}, {"height": theirs}
    body = request(POOL, "field field field", *units, {"levels": ["0 1 0"]})
    assert anyone.post("/v1/detection", body)["detected"] == seen
    assert anyone.post("/v1/fire/odds", body)["can_fire"] == seen


@pytest.mark.parametrize(
    ("switches", "others", "side", "columns"),
    [
        ({}, {"enemies": ["2,1"]}, None, [1, 2, 3, 4]),
        ({"zones_of_control": True}, {"enemies": ["2,1"]}, None, [1, 2]),
        ({"zones_of_control": True}, {"enemies": ["2,1"]}, "chasm", [1, 2, 3]),
        ({}, {"friends": ["2,0"]}, None, [1]),
        ({"pass_through_friends": True}, {"friends": ["2,0"]}, None, [1, 3, 4]),
    ],
)
def test_movement_among_other_units(anyone, switches, others, side, columns):
    edges = [{"between": ["2,0", "2,1"], "terrain": side}] if side else []
    body = {
        "map": {"rows": ["field " * 5, ". . chasm . ."], "edges": edges},
        "chart": CHART,
        "ruleset": POOL | {"stacking_limit": 1} | switches,
        "unit": {"hex": "0,0", "move": 4},
        "to": f"{columns[-1]},0",
    }
    found = anyone.post("/v1/movement", body | others)
    assert [each["hex"]["col"] for each in found["reachable"]] == columns
    assert [hex["col"] for hex in found["path"]] == [*range(1, columns[-1] + 1)]


def test_a_type_has_a_name_and_without_ew_it_has_0(owner):
    types = [{"id": "inf", "name": "Rifles", "cost": 3, "attack": 1, "defense": 1}]
    ruleset = owner.get("/v1/rulesets/standard") | {"unit_types": types}
    id = owner.post("/v1/rulesets", ruleset, 201)["id"]
    shot = owner.post("/v1/fire/odds", request(id, firer={"type": "inf"}, target={"type": "inf"}))
    assert shot["text"].startswith(
        "Rifles at 0,0 can fire on Rifles at 1,0 (terrain 0, within EW 0"
    )


def changed(ruleset, pointer, value):
    *path, last = (int(step) if step.isdigit() else step for step in pointer.split("/")[1:])
    inner = ruleset = deepcopy(ruleset)
    for step in path:
        inner = inner[step]
    inner[last] = value
    return ruleset


COLUMN = "/firing_table/columns/0"


@pytest.mark.parametrize(
    ("field", "value", "pointer"),
    [
        ("/firing_table/dice", "2d6", ""),
        ("/firing_table/dice", "1d8", ""),
        ("/firing_table/counts_ew", True, ""),
        ("/firing_table/below_first", "first", ""),
        (f"{COLUMN}/class", "boat", ""),
        (f"{COLUMN}/differential", 1, ""),
        (f"{COLUMN}/results", None, ""),
        (f"{COLUMN}/class", None, "/firing_table/columns/1/class"),
        ("/firing_table/columns", POOL["firing_table"]["columns"][:1], ""),
        (f"{COLUMN}/results/0/effect", ["loss", "lost"], f"{COLUMN}/results/0/effect/1"),
        (f"{COLUMN}/results/0/effect", [], ""),
        ("/effects", [*EFFECTS, {"id": "none", "retreat": 1}], "/effects/8/id"),
    ],
)
def test_a_pool_that_contradicts_itself_is_refused(anyone, field, value, pointer):
    refusal = anyone.post("/v1/fire/odds", request(changed(POOL, field, value)), 422)
    assert list(faults(refusal)) == [f"/ruleset{pointer or field}"]


COIN = {
    "firing_table": {"dice": "1d6", "columns": [{"differential": 0, "hits": [4, 5, 6]}]},
    "effects": [{"id": "dead", "destroys": True}],
    "classes": [{"id": "foot", "on_hit": [{"effect": "dead"}]}],
    "unit_types": [{"id": "inf", "attack": 0, "defense": 1, "range": 0}],
}


@pytest.mark.parametrize(
    ("ruleset", "pointer"),
    [
        (changed(COIN, "/unit_types/0/attack", None), "/unit_types/0/attack"),
        (changed(COIN, "/unit_types/0/defense", None), "/unit_types/0/defense"),
        (changed(COIN, f"{COLUMN}/hits", []), "/firing_table/columns"),
        (changed(COIN, "/classes/0/on_hit/0/effect", "none"), "/classes/0/on_hit"),
        (COIN | {"always_in_range": 0}, "/unit_types/0/range"),
        (RATIO | {"unit_types": COIN["unit_types"]}, "/unit_types/0/attack"),
        (POOL | {"unit_types": COIN["unit_types"]}, "/unit_types/0/attack"),
        (POOL | {"effects": [*EFFECTS, {"id": "destroyed"}]}, "/effects/8/id"),
    ],
)
def test_a_ruleset_that_could_never_be_played_is_not_stored_but_opens(owner, ruleset, pointer):
    stored = owner.post("/v1/rulesets", COIN, 201)["id"]
    assert list(faults(owner.post("/v1/rulesets", ruleset, 422))) == [pointer]
    assert list(faults(owner.put(f"/v1/rulesets/{stored}", ruleset, 422))) == [pointer]
    assert RULESET.restore(RULESET.read(ruleset).body).value.classes


@pytest.mark.parametrize(("destroys", "first_edition"), list(product([True, False], repeat=2)))
def test_an_older_effect_named_destroyed_keeps_its_own_odds(destroys, first_edition):
    table = {"dice": "1d6", "counts_ew": False}
    table["columns"] = [{"differential": 0, "results": faces("destroyed", "dead", "dead", "none")}]
    effects = [*EFFECTS, {"id": "destroyed", "destroys": destroys}]
    ruleset = RULESET.read(rules(table, effects=effects)).value
    unit = Combatant(Hex(0, 0), Profile(unit_class="foot", attack=0, defense=0))
    shot = aim(
        Sight(board(drawn("y")), Hexside.DEFENDER),
        ruleset.as_of(FIRST) if first_edition else ruleset,
        unit,
        unit,
        0,
    )
    assert odds(shot)["destroyed"] * 6 == (3 if destroys and not first_edition else 1)


def test_a_way_tells_what_each_step_costs(anyone):
    edges = [{"between": ["1,0", "2,0"], "terrain": "wall"}]
    map = {"rows": ["field field field"], "levels": ["0 2 2"], "edges": edges}
    body = {"map": map, "chart": CHART, "unit": {"hex": "0,0", "move": 9}, "to": "2,0"}
    way = anyone.post("/v1/movement", body)
    parts = [(step["terrain"], step["edge"], step["climb"], step["cost"]) for step in way["steps"]]
    assert (parts, way["cost"]) == ([(1, 0, 2, 3), (1, 1, 0, 2)], 5)
    assert "2 for climbing" in way["text"]


def test_a_large_pools_extreme_odds_stay_readable(anyone):
    body = request(POOL, firer={"attack": 20}, target={"steps": 20})
    assert anyone.post("/v1/fire/odds", body)["text"].splitlines()[1] == (
        "over 99.9% to hit (each of 20d6 hits on 3-6): over 99.9% loss and 97.4% back."
        " With 20 steps, under 0.01% destroyed."
    )


@pytest.mark.parametrize("id", ["standard", "classic-odds", "classic-pool", "classic-hills"])
def test_a_built_in_ruleset_can_be_copied_and_played(owner, id):
    copy = owner.post("/v1/rulesets", owner.get(f"/v1/rulesets/{id}"), 201)["id"]
    scenario = "first-contact" if id == "standard" else id
    game = owner.post("/v1/games", {"scenario": scenario, "ruleset": copy}, 201)["id"]
    assert owner.get(f"/v1/games/{game}/documents")["ruleset"]["id"] == copy
