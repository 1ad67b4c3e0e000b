import copy
import gzip
import json
import random
import tracemalloc
from functools import partial

import msgspec
import pytest
from click.testing import CliRunner

from service import limits
from service.cli import main
from tests.support.games import unit
from tests.support.logs import ROLLS, SETUPS, start

every_kind = pytest.mark.parametrize("kind", SETUPS)
OWN = ("id", "created_at", "dice_commitment", "seeded", "imported")


def played_out(owner, kind):
    played = start(owner, kind, seed="europa", external_id="channel", meta={"guild": "secret"})
    for _ in range(3):
        played.roll()
    return played


def verify(export):
    # No database: the setting would stop any command that opened one.
    result = CliRunner(env={"GRAVLINE_DATABASE_URL": "none"}).invoke(
        main, ["verify", "-"], json.dumps(export)
    )
    return result.exit_code, result.output


@every_kind
def test_an_import_shows_every_caller_the_same_state_and_events(owner, kind):
    played = played_out(owner, kind)
    export = played.export()
    assert "gravline_token" not in str(export)
    zipped = owner.post(
        f"/v1/{kind}s/import", data=gzip.compress(json.dumps(export).encode()), status=201
    )
    again = played.imported(export)
    assert zipped["version"] == again.created["version"]
    for who in "referee", "red", "blue", "spectator":
        old, new = (each.seat(who).get(each.url) | dict.fromkeys(OWN) for each in (played, again))
        assert old == new
        old, new = (each.seat(who).get(f"{each.url}/events") for each in (played, again))
        assert old == new
    assert again.created["dice_commitment"] != played.created["dice_commitment"]


@every_kind
def test_a_finished_export_verifies_also_after_an_import(owner, kind):
    played = played_out(owner, kind)
    assert verify(played.export())[0] == 1  # its seed is still secret
    played.end()
    for export in played.export(), played.imported(played.export()).export():
        code, output = verify(export)
        assert code == 0, output
        assert output.startswith("Verified: 5 commands and ")
        assert "Unverifiable" not in output
        assert played.created["dice_commitment"] in output


@every_kind
def test_a_players_export_holds_no_ones_meta_and_still_verifies(owner, kind):
    played = played_out(owner, kind)
    if kind == "game":
        played.do({"type": "edit_unit", "unit": "r1", "meta": {"z": "another secret", "a": 1}})
        played.do({"type": "undo"})
    played.end()
    assert "secret" in str(played.export())
    export = played.seat("blue").get(f"{played.url}/export")
    assert "secret" not in str(export)
    assert verify(export)[0] == 0


def test_rolls_from_before_an_import_are_unverifiable(owner):
    played = played_out(owner, "game")
    again = played.imported(played.export())
    again.roll()
    again.end()
    code, output = verify(again.export())
    assert code == 0
    assert "Verified: 2 commands and 1 roll " in output
    assert "Unverifiable: 3 rolls in the first 4 commands." in output


def reroll(export):
    dice = export["commands"][2]["events"][0]["facts"]["dice"]
    dice[0] = dice[0] % 6 + 1


def retell(export):
    export["commands"][1]["events"][0]["shown"][0]["event"]["differential"] += 1


@pytest.mark.parametrize(
    ("doctor", "words"),
    [
        (reroll, "Command 2 (fire, by referee), event 6 (fired): the roll is"),
        (retell, "Command 1 (fire, by referee), event 5 (fired): shown/"),
        (lambda e: e["dice"].update(seed="io"), "does not match the dice commitment"),
        (lambda e: e["commands"].pop(1), "Command 1 (fire"),
        (lambda e: e["commands"].pop(), "stop before the game ends"),
        (
            lambda e: e["commands"][3]["command"].update(target="hidden"),
            "Command 3 (fire, by referee) is not allowed",
        ),
        (lambda e: e["commands"][3]["events"][0]["facts"].pop("dice"), "Command 3"),
    ],
)
def test_verify_names_the_first_thing_that_differs(owner, doctor, words):
    played = played_out(owner, "game")
    played.end()
    export = played.export()
    doctor(export)
    code, output = verify(export)
    assert code == 1
    assert words in output


@pytest.mark.parametrize(
    "doctor",
    [
        lambda units: units.pop("r1"),
        lambda units: units.update(text=None),
        lambda units: units["text"].update(status="active"),
    ],
    ids=["a shot is not spent", "a wreck vanishes", "a unit called text survives"],
)
def test_verify_notices_an_outcome_that_is_left_out_or_slipped_in(owner, doctor):
    units = [unit("r1", "0,0", attack=50), unit("b1", "1,0"), unit("b2", "2,0") | {"id": "text"}]
    played = start(owner, mode="strict", units=units)
    assert played.do({"type": "fire", "unit": "r1", "target": "text"})["events"][0]["hit"]
    played.end()
    export = played.export()
    assert verify(export)[0] == 0
    doctor(export["commands"][1]["events"][-1]["facts"]["changes"]["units"])
    code, output = verify(export)
    assert code == 1
    assert "Command 1 (fire" in output


def test_a_deeply_nested_value_does_not_break_a_players_export(owner):
    deep = json.loads("[" * 600 + "]" * 600)
    played = start(owner)
    played.end()
    export = played.export()
    export["commands"][0]["command"]["description"] = deep
    for each in played, played.imported(export):
        assert "secret" not in str(each.seat("blue").get(f"{each.url}/export"))


def test_the_wrong_file_is_refused_with_its_cause(owner, monkeypatch):
    export = start(owner).export()

    def refused(status, body=None, **options):
        return owner.post("/v1/games/import", body, status, **options)["detail"]

    assert "not a Gravline export" in refused(422, SETUPS["game"])
    assert "Upgrade" in refused(422, export | {"format_version": 2})
    assert "export of a game" in refused(422, start(owner, "campaign").export())
    assert "damaged" in refused(422, export | {"commands": []})
    assert "cut short" in refused(400, data=gzip.compress(json.dumps(export).encode())[:-20])
    monkeypatch.setattr(limits, "EXPORT_BYTES", 2**20)
    assert "1 MB" in refused(413, data=gzip.compress(b" " * (2**20 + 1)))
    assert len(owner.get("/v1/games")["items"]) == 1


@pytest.mark.parametrize(
    ("field", "text", "status", "words"),
    [
        ("commands", [{"by": 0, "at": 0, "command": 0, "events": 0}] * 300_000, 413, "50,000"),
        ("commands", [{"by": 0, "at": 0, "command": 0, "events": [{}] * 10**6}], 413, "50,000"),
        ("commands", [{"by": 0, "at": 0, "command": [[]] * 10**6, "events": []}], 413, "500,000"),
        ("documents", dict.fromkeys(range(500_000), 0), 413, "100 `documents`"),
        ("documents", {"map": {"rows": [[]] * 10**6}}, 413, "500,000"),
        ("meta", [[]] * 10**6, 413, "256 KB"),
    ],
    ids=["commands", "events", "lists", "documents", "a document's lists", "meta"],
)
def test_a_crowd_of_tiny_values_is_refused_before_it_is_built(owner, field, text, status, words):
    data = msgspec.json.encode(start(owner).export() | {field: text})
    tracemalloc.start()
    try:
        refused = owner.post("/v1/games/import", status=status, data=data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in refused["detail"]
    assert peak < 6 * len(data)  # built, they would take 8 to 30 times their text


def test_a_document_that_games_do_not_pin_is_refused(owner):
    export = start(owner).export()
    export["documents"]["rules"] = {}
    assert "pins only: map, chart" in owner.post("/v1/games/import", export, 422)["detail"]


def test_brackets_in_text_are_not_counted_as_lists(owner):
    export = start(owner).export()
    export["commands"][0]["command"]["note"] = ["\\", '"' + "[{" * 10**6]
    owner.post("/v1/games/import", export, 201)


def test_a_file_cannot_grow_a_state_without_end(owner):
    export = start(owner).export()
    export["commands"].append(added := copy.deepcopy(export["commands"][0]))
    unit = added["events"][0]["facts"]["game"]["units"]["r1"] | {"name": "n" * 2**22}
    added["events"] = [{"type": "x", "facts": {"changes": {"units": {"a": unit}}}, "shown": []}]
    export["commands"].append(json.loads(json.dumps(added).replace('"a":', '"b":')))
    assert "far more than play" in owner.post("/v1/games/import", export, 422)["detail"]


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], dict | list) and key not in ("documents", "shown"):
            yield from places(value[key])


@every_kind
def test_a_doctored_export_is_refused_or_playable_but_never_a_crash(owner, kind):
    export, rng, refused = played_out(owner, kind).export(), random.Random(kind), 0
    # Not our own client: a doctored value may be shown as it is, outside the documented range.
    post = partial(
        owner.app.test_client().post, headers={"Authorization": f"Bearer {owner.secret}"}
    )
    for _ in range(60):
        doctored = copy.deepcopy(export)
        holder, key = rng.choice(list(places(doctored)))
        holder[key] = rng.choice([None, -1, 10**12, "", "x\0", [], {}, [[]], True, 0.5])
        response = post(f"/v1/{kind}s/import", json=doctored)
        assert response.status_code in (201, 422)
        refused += response.status_code == 422
        if response.status_code == 201:
            command = post(f"{response.headers['Location']}/commands", json=ROLLS[kind])
            assert command.status_code in (200, 409, 422)
    assert refused > 20
