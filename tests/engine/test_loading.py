import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import photosynthesis as ps
from tests.support.games import CONFORMANCE, conformance_game, play
from tests.support.strategies import JSON, paths_in, put

MIDDLE = play(conformance_game(2)[:80]).to_dict()
SETUP = play(["place a1", "place a2", "place a3"]).to_dict()
OVER = CONFORMANCE[0]["final"]
RIVALS = next(space for space, piece in MIDDLE["board"].items() if piece["seat"] != MIDDLE["turn"])


@pytest.mark.parametrize(
    ("game", "path", "value", "cause"),
    [
        (MIDDLE, ["players"], MIDDLE["players"][:1], "2 to 4 players"),
        (MIDDLE, ["phase"], "lunch", "phase must be"),
        (MIDDLE, ["round"], 19, "round must be from 1 to 18"),
        (MIDDLE, ["round"], True, "round has the wrong type"),
        (MIDDLE, ["sun"], (MIDDLE["sun"] + 1) % 6, "the sun cannot stand"),
        (MIDDLE, ["turn"], 2, "turn must be from 0 to 1"),
        (MIDDLE, ["board", "h1"], {"seat": 0, "piece": "seed"}, '"h1" is not a space'),
        (MIDDLE, ["board", "a1"], {"seat": 2, "piece": "seed"}, "seat must be"),
        (MIDDLE, ["board", "a1"], {"seat": 0, "piece": "shrub"}, "not a piece"),
        (MIDDLE, ["used"], [RIVALS], "another player's piece"),
        (MIDDLE, ["used"], ["a1", "a1"], "used twice"),
        (MIDDLE, ["players", 0, "light"], 21, "light must be from 0 to 20"),
        (MIDDLE, ["players", 0, "stock", "tall"], 3, "tall must be from 0 to 2"),
        (MIDDLE, ["players", 0, "available", "seed"], 6, "cannot have"),
        (MIDDLE, ["players", 0, "tokens"], [22], "not those missing"),
        (MIDDLE, ["players", 0, "score"], 99, "score does not match"),
        (MIDDLE, ["stacks", "4"], [22, 21, 20], "a stack holds"),
        (MIDDLE, ["stacks", "3"], [17, 19], "a stack holds"),
        (MIDDLE, ["winners"], [0], "winners does not match"),
        (SETUP, ["turn"], 0, "do not fit set-up"),
        (SETUP, ["players", 0, "light"], 1, "what set-up gives"),
        (SETUP, ["phase"], "play", "lacks its starting trees"),
        (OVER, ["turn"], 0, "nobody is on turn"),
        (OVER, ["round"], 12, "over before its last round"),
        (OVER, ["winners"], [1], "winners does not match"),
        (OVER, ["rules", "revolutions"], 5, "revolutions must be 2, 3 or 4"),
        (OVER, ["rules", "last_light"], "no", "last_light must be true or false"),
    ],
)
def test_an_impossible_state_is_refused_with_its_cause(game, path, value, cause):
    assert ps.State.from_dict(game).to_dict() == game
    with pytest.raises(ps.InvalidState, match=cause):
        ps.State.from_dict(put(game, path, value))


@given(st.sampled_from(paths_in(MIDDLE)), JSON)
def test_any_damage_is_refused_or_leaves_a_playable_state(path, value):
    try:
        state = ps.State.from_dict(put(MIDDLE, path, value))
    except ps.InvalidState:
        return
    for action in state.legal_actions():
        assert ps.State.from_dict(state.play(action).to_dict()) == state.play(action)


@pytest.mark.parametrize("players", [1, 5, "2", 2.0, None])
def test_a_game_needs_two_to_four_players(players):
    with pytest.raises(ps.InvalidState, match="2 to 4 players"):
        ps.new_game(players)


def test_a_state_cannot_be_changed():
    state = ps.State.from_dict(json.loads(json.dumps(MIDDLE)))
    state.to_dict()["players"][0]["tokens"].append(99)
    state.players[0].stock["tall"] = 99
    state.play(state.legal_actions()[0])
    with pytest.raises((AttributeError, TypeError)):
        state.round = 1
    assert copy.deepcopy(state).to_dict() == MIDDLE
