from types import SimpleNamespace

import msgspec

from service.operations.runtime.caches import remember, state_of


class Frozen(msgspec.Struct, frozen=True):
    turn: int
    notes: str = ""


class Changing(msgspec.Struct):
    turn: int


def saved(id, state):
    return SimpleNamespace(id=id, state=msgspec.json.encode(state))


def test_a_kept_state_serves_only_the_snapshot_that_it_was_saved_as():
    state = Frozen(2)
    remember(saved("a", state), state)
    assert state_of(saved("a", state), Frozen) is state
    assert state_of(saved("a", Frozen(1)), Frozen) == Frozen(1)  # the command was never stored
    assert state_of(saved("a", Frozen(3)), Frozen) == Frozen(3)  # another process has moved on


def test_a_state_that_is_changed_in_place_or_is_huge_is_read_anew():
    for state in Changing(1), Frozen(1, "n" * 5 * 2**20):
        remember(log := saved("b", state), state)
        read = state_of(log, type(state))
        assert read == state
        assert read is not state
