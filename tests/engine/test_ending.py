import pytest

import photosynthesis as ps
from tests.support.positions import drawn, forest


def last_turn(picture, **more):
    """Seat 0 is the last to play in the last round."""
    return drawn(picture, round=6 * more.get("revolutions", 3), turn=0, **more)


def test_the_game_ends_with_the_last_turn_and_no_more_light():
    state = last_turn(forest(a1="A3", g1="B1"), light=8)
    assert (state.winners, state.next_sun, state.next_leader) == ((), None, None)
    end = state.play("end")
    assert (end.phase, end.turn, end.round, end.sun) == ("over", None, 18, 5)
    assert [player.score for player in end.players] == [2, 2]
    with pytest.raises(ps.IllegalAction) as refused:
        end.play("end")
    assert refused.value.code == "game_over"


def test_last_light_shines_once_more_before_scoring():
    end = last_turn(forest(a1="A3", g1="B1"), light=6, last_light=True).play("end")
    assert (end.sun, [player.light for player in end.players], end.winners) == (0, [9, 7], (0,))


def test_four_revolutions_are_24_rounds():
    assert drawn(forest(), round=18, turn=0, revolutions=4).play("end").round == 19
    assert last_turn(forest(), revolutions=4).play("end").phase == "over"


@pytest.mark.parametrize(
    ("pieces", "taken", "winners"),
    [
        ({"a1": "A3", "a2": "A3"}, {1: 1}, (1,)),
        ({"a1": "A3", "g1": "B0", "g2": "B0"}, {}, (1,)),
        ({"a1": "A3", "g1": "B0"}, {}, (0, 1)),
    ],
    ids=["score", "pieces break a tie", "shared"],
)
def test_who_wins(pieces, taken, winners):
    assert last_turn(forest(**pieces), taken=taken).play("end").winners == winners
