import pytest

from tests.support.games import play
from tests.support.positions import drawn, forest

SUN_IN_THE_WEST = 6  # the round in which it stands at d1


@pytest.mark.parametrize(
    ("sun", "covered"),
    [
        (0, ("e4", "f4", "g4")),
        (1, ("e3", "f2", "g1")),
        (2, ("d1", "d2", "d3")),
        (3, ("a1", "b2", "c3")),
        (4, ("a4", "b4", "c4")),
        (5, ("d5", "d6", "d7")),
    ],
)
def test_shadows_fall_away_from_the_suns_corner(sun, covered):
    assert drawn(forest(d4="A3")).shadows(sun) == {"d4": covered}


def test_a_shadow_is_as_long_as_its_tree_is_high_and_ends_at_the_edge():
    state = drawn(
        """
              A0  ..  ..  A3
            A1  ..  ..  ..  ..
          A2  ..  ..  ..  ..  ..
        ..  ..  ..  ..  ..  B3  ..
          ..  ..  ..  ..  ..  ..
            ..  ..  ..  ..  ..
              ..  ..  ..  ..
        """,
        round=SUN_IN_THE_WEST,
    )
    assert state.shadows() == {"a4": (), "b1": ("b2",), "c1": ("c2", "c3"), "d6": ("d7",)}


def test_only_a_tree_at_least_as_tall_shades_whoever_owns_it():
    state = drawn(
        """
              A1  A1  ..  ..
            A1  B2  ..  ..  ..
          B2  B0  A2  A1  ..  ..
        ..  ..  ..  ..  ..  ..  ..
          B0  A0  ..  ..  ..  ..
            B1  ..  A1  ..  ..
              ..  ..  ..  ..
        """,
        round=SUN_IN_THE_WEST,
    )
    assert state.shaded() == ("a2", "c2", "c3", "c4")
    assert state.shaded_by() == {"a2": ("a1",), "c2": ("c1",), "c3": ("c1",), "c4": ("c3",)}
    assert state.income() == (3, 5)


def test_a_shaded_tree_still_casts_its_shadow():
    state = drawn(forest(d1="A3", d4="B3", d7="A2"), round=SUN_IN_THE_WEST)
    assert state.shaded() == ("d4", "d7")
    assert state.income() == (3, 0)


def test_round_one_earns_light_without_moving_the_sun():
    state = play(["place a1", "place g4", "place a2", "place g3"])
    assert (state.phase, state.round, state.sun, state.turn) == ("play", 1, 0, 0)
    assert [player.light for player in state.players] == [2, 2]


def test_a_new_round_moves_the_sun_and_the_lead():
    state = drawn(forest(d1="A2", d2="B1"), players=3, round=5, turn=0, light=0)
    assert (state.leader, state.next_leader, state.next_sun) == (1, 2, 5)
    after = state.play("end")
    assert (after.round, after.sun, after.turn, after.revolution) == (6, 5, 2, 1)
    assert [player.light for player in after.players] == [2, 0, 0]
    assert after.dawned_since(state)
    assert not after.play("end").dawned_since(after)


def test_light_stops_at_twenty():
    state = drawn(forest(a1="A3", g1="B1"), round=7, turn=1, light=19)
    assert state.spill() == (2, 0)
    assert [player.light for player in state.play("end").players] == [20, 20]
