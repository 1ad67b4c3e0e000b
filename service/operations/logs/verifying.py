"""Run a finished log's commands again with its revealed seed, and compare. Needs no database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from service.errors import Invalid, Refusal, require_known
from service.formats.exports import Entry, Export, read_export, unzipped
from service.json_values import as_json
from service.operations.logs.exporting import damaged
from service.operations.logs.kind import Kind
from service.rules.dice import Streams, commitment, streams
from service.rules.log import FINISHED, GIVEN, Event, Rules, State, fold
from service.rules.playthrough import Playthrough


@dataclass
class Verdict:
    commands: int = 0
    rolls: int = 0
    unverifiable_commands: int = 0
    unverifiable_rolls: int = 0
    given_rolls: int = 0  # rolled at a real table, so the seed says nothing of them
    reworded: int = 0  # events whose outcome agrees but whose `text` does not
    difference: str | None = None


def verify(data: bytes, kinds: Mapping[str, Kind[Any]]) -> tuple[Export, Verdict]:
    file = read_export(unzipped(data))
    require_known("kind", file.kind, kinds, "/kind")
    seed, salt = file.dice.seed, file.dice.salt
    if seed is None or salt is None:
        raise Invalid(
            f"This {file.kind} was still running, so its seed is secret. Export it after the end."
        )
    if commitment(salt, seed) != file.dice.commitment:
        return file, Verdict(difference="The revealed seed does not match the dice commitment.")
    return file, _replay(file, kinds[file.kind], streams(seed))


def _replay(file: Export, kind: Kind[State], dice: Streams) -> Verdict:
    documents = kind.read_documents(file.pinned(kind.slots))
    with damaged("/documents"):
        rules = kind.rules(documents)
    verdict, state, events_before = Verdict(), None, 0
    for number, entry in enumerate(file.entries()):
        recorded = [event.event() for event in entry.events]
        rolls = sum(bool(event.facts.get("dice")) for event in recorded)
        with damaged(f"/commands/{number}"):
            if number < file.dice.from_command:
                state = fold(rules, state, recorded)
                verdict.unverifiable_commands += 1
                verdict.unverifiable_rolls += rolls
            else:
                name = f"Command {number} ({entry.command.get('type', 'set-up')}, by {entry.by})"
                try:
                    again = _run_again(kind, rules, state, entry, dice)
                except Refusal as refusal:
                    verdict.difference = f"{name} is not allowed: {refusal.detail}"
                    return verdict
                if difference := _compare(recorded, again, events_before, verdict):
                    verdict.difference = f"{name}, {difference}"
                    return verdict
                # A fact that the file leaves out shows only in what its events lead to.
                expected = fold(rules, state, map(_worded_as, recorded, again))
                state = fold(rules, state, recorded)
                if state != expected:
                    verdict.difference = (
                        f"{name}, event {events_before + len(recorded)} ({recorded[-1].type}):"
                        f" the file leaves the {kind.name} in another state than the rules give."
                    )
                    return verdict
                verdict.commands += 1
                given = sum(GIVEN in event.facts for event in recorded)
                verdict.rolls += rolls - given
                verdict.given_rolls += given
        events_before += len(recorded)
    if state is None or rules.standing(state).status != FINISHED:
        verdict.difference = f"The commands stop before the {kind.name} ends."
    return verdict


def _run_again(
    kind: Kind[State], rules: Rules[State], state: State | None, entry: Entry, dice: Streams
) -> Sequence[Event]:
    at = int(entry.at.timestamp())
    if state is None:
        return rules.begin(kind.read_setup(entry.command) | {"at": at}, dice)
    play = Playthrough(rules, dice, [], state)
    return play.give(entry.by, kind.read_command(entry.command), at)


def _worded_as(old: Event, new: Event) -> Event:
    """A state may keep an event's words, and a later release may choose others."""
    if "text" not in old.facts:
        return new
    return replace(new, facts=new.facts | {"text": old.facts["text"]})


def _compare(
    recorded: Sequence[Event], again: Sequence[Event], before: int, verdict: Verdict
) -> str | None:
    for number, (old, new) in enumerate(zip_longest(recorded, again), before + 1):
        if old is None or new is None or old.type != new.type:
            has, gives = (event.type if event else "nothing" for event in (old, new))
            return f"event {number}: the file has {has}, but the rules give {gives}."
        # Dice first: when a roll was changed, that is the cause, and the rest follows from it.
        ours = as_json([new.facts, new.shown])
        difference = (
            _differs(old.facts.get("dice"), ours[0].get("dice"), "the roll")
            or _differs(GIVEN in old.facts, GIVEN in new.facts, GIVEN)
            or _differs(old.facts, ours[0], "facts")
            or _differs(sorted(old.shown), sorted(ours[1]), "the audience")
            or _differs(old.shown, ours[1], "shown")
        )
        if difference:
            return f"event {number} ({old.type}): {difference}"
        verdict.reworded += any(
            old.shown[to].get("text") != ours[1][to]["text"] for to in old.shown
        )
    return None


def _differs(old: Any, new: Any, where: str) -> str | None:
    """A later release may add fields and reword `text`; what the file records must agree."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(old[name], new.get(name), f"{where}/{name}") for name in old if name != "text"]
    elif (
        isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and not _flat(old)
    ):
        pairs = [(a, b, f"{where}/{i}") for i, (a, b) in enumerate(zip(old, new, strict=True))]
    elif old == new:
        return None
    else:
        has, gives = (msgspec.json.encode(value).decode()[:200] for value in (old, new))
        return f"{where} is {has} in the file, but the rules give {gives}."
    return next(filter(None, (_differs(*pair) for pair in pairs)), None)


def _flat(values: list[Any]) -> bool:
    return not any(isinstance(value, dict | list) for value in values)
