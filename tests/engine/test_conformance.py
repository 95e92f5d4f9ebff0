import pytest

import photosynthesis as ps
from tests.support.games import CONFORMANCE


@pytest.mark.parametrize("game", CONFORMANCE, ids=lambda game: game["shows"][0])
def test_whole_games(game):
    state = ps.new_game(game["players"], ps.Rules(**game["rules"]))
    for action, choices in zip(game["actions"], game["choices"], strict=True):
        assert len(state.legal_actions()) == choices
        state = state.play(action)
    assert state.to_dict() == game["final"]
    assert ps.State.from_dict(game["final"]) == state
    assert not state.legal_actions()


def test_the_number_of_action_sequences():
    # Equal states have equal futures, so each is kept once, with the number of ways to it.
    ways, counts = {ps.new_game(2): 1}, []
    for length in range(1, 6):
        counts.append(sum(count * len(state.legal_actions()) for state, count in ways.items()))
        following = {}
        for state, count in ways.items() if length < 5 else ():
            for after in map(state.play, state.legal_actions()):
                following[after] = following.get(after, 0) + count
        ways = following
    assert counts == [18, 306, 4_896, 73_440, 827_280]
