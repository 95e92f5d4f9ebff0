import itertools
import json

import jsonpatch
import pytest
from hypothesis import given
from hypothesis import strategies as st

import photosynthesis as ps
from photosynthesis_server.platform.patches import diff
from tests.support.games import conformance_game

KEYS = st.sampled_from(["a", "b", "c/d", "~1", "0", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from("xy"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=4)


@given(OBJECTS, OBJECTS)
def test_another_library_gets_from_the_old_to_the_new(old, new):
    patched = jsonpatch.apply_patch(old, diff(old, new))
    assert json.dumps(patched, sort_keys=True) == json.dumps(new, sort_keys=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (0, False),
        (True, 1),
        ([0], [False]),
        ([1], [True, 2]),
        ([0, 2], [False]),
        ([{"b": 0}], [{"b": False}]),
    ],
)
def test_numbers_and_truth_values_differ_at_any_depth(old, new):
    patched = jsonpatch.apply_patch({"a": old}, diff({"a": old}, {"a": new}))
    assert json.dumps(patched["a"]) == json.dumps(new)


def by_seat(state):
    """With the players as an object, so that `diff` looks inside them."""
    return state | {"players": {str(seat): each for seat, each in enumerate(state["players"])}}


def test_the_differences_of_any_two_states_patch_one_into_the_other():
    states = [*itertools.accumulate(conformance_game(3), ps.State.play, initial=ps.new_game(3))]
    others = [*states[::9], ps.new_game(2), ps.new_game(3, ps.Rules(revolutions=4))]
    for old, new in [*itertools.pairwise(states), *itertools.permutations(others, 2)]:
        assert jsonpatch.apply_patch(old.to_dict(), old.patch_to(new)) == new.to_dict()
        before, after = (by_seat(state.to_dict()) for state in (old, new))
        assert jsonpatch.apply_patch(before, diff(*map(by_seat, old.differences(new)))) == after


def test_only_what_changed_is_sent():
    old = {"list": [1, 2], "clock": {"a": 1, "b": 1}, "gone": 1, "same": [1]}
    new = {"list": [1, 3], "clock": {"a": 1, "b": 2}, "same": [1]}
    assert diff(old, new) == [
        {"op": "remove", "path": "/gone"},
        {"op": "add", "path": "/list", "value": [1, 3]},
        {"op": "add", "path": "/clock/b", "value": 2},
    ]
