import itertools
import subprocess
import sys

import pytest

import photosynthesis as ps
from photosynthesis import bots
from tests.engine.bots.positions import play, records, sample


def play_turn(state, turn):
    """Play actions that must be one whole turn."""
    assert [action.verb in ("place", "end") for action in turn] == [False] * (len(turn) - 1) + [
        True
    ]
    return play(state, turn)


def play_game(state, levels, seed=1):
    players = [bots.create(level, seed) for level in levels]
    while state.turn is not None:
        state = play_turn(state, players[state.turn].choose_turn(state))
    return state


def best_last_score(state):
    """By trying every way of collecting, which is all that can score in the last round."""
    ways = [state.play(action) for action in state.legal_actions() if action.verb == "collect"]
    return max([state.players[state.turn].score, *map(best_last_score, ways)])


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_finishes_a_turn_from_any_point_of_a_game(level, seats):
    states = sample(2 if level == "expert" else 15, lambda state: len(state.players) == seats)
    assert {state.phase for state in states} == {"setup", "play"}
    for state in states:
        play_turn(state, bots.create(level, seed=1).choose_turn(state))


@pytest.mark.parametrize(("lower", "higher"), list(itertools.pairwise(bots.LEVELS[:3])))
def test_a_level_beats_the_one_below(lower, higher):
    assert play_game(ps.new_game(), [lower, higher]).winners == (1,)


@pytest.mark.parametrize("seats", [3, 4])
def test_the_network_wins_with_more_players_and_every_option(seats):
    rules = ps.Rules(revolutions=4, shade_blocks=True, last_light=True)
    final = play_game(ps.new_game(seats, rules), ["strong"] + ["beginner"] * (seats - 1))
    assert final.winners == (0,)
    assert all(player.tokens for player in final.players)


def test_the_last_turn_scores_all_that_it_can():
    def last(state):
        return state.round == state.rules.rounds and not state.rules.last_light

    for state in sample(12, last):
        for level in ("beginner", "strong"):
            after = play(state, bots.create(level, 1).choose_turn(state)[:-1])
            assert after.players[state.turn].score == best_last_score(state)


def test_the_expert_plays_the_last_round_out():
    for state in sample(8, lambda state: state.round == state.rules.rounds):
        play_turn(state, bots.create("expert", 1).choose_turn(state))


def test_a_purchase_comes_right_before_its_use_or_at_the_end():
    purchases = 0
    for state in sample(60, lambda state: state.players[state.turn].light >= 6):
        turn = bots.create("strong", 1).choose_turn(state)
        for number, action in enumerate(turn):
            user = next(later for later in turn[number:] if later.verb != "buy")
            if action.verb == "buy" and user.verb != "end":
                purchases += 1
                height = -1 if user.verb == "plant" else state.board[user.spaces[0]].height
                # The piece that is put down, or the kind that is about to need room in its stock.
                assert ps.PIECES.index(action.piece) in (height + 1, height)
    assert purchases > 10


@pytest.mark.parametrize("level", bots.LEVELS[:3])
def test_a_seed_makes_a_bot_repeatable_whatever_it_was_asked_before(level):
    states, bot = sample(8), bots.create(level, seed=-7)
    turns = [bot.choose_turn(state) for state in states]
    assert turns == [bots.create(level, seed=-7).choose_turn(state) for state in states]


def test_seeds_vary_the_opening():
    places = {bots.create("strong", seed).choose_turn(ps.new_game())[0] for seed in range(30)}
    assert len(places) > 1


def test_a_level_is_read_in_any_case():
    state = ps.new_game()
    assert bots.create(" CaSual\n", 3).choose_turn(state) == bots.create("casual", 3).choose_turn(
        state
    )


@pytest.mark.parametrize("level", ["grandmaster", "", None])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(bots.UnknownLevel, match="beginner, casual, strong or expert") as caught:
        bots.create(level)
    assert caught.value.code == "unknown_level"


def test_a_finished_game_has_no_turn():
    with pytest.raises(ps.IllegalAction) as caught:
        bots.create("expert").choose_turn(records()[0].states()[-1])
    assert caught.value.code == "game_over"


def test_numpy_is_not_loaded_until_a_bot_is_made():
    script = (
        "import sys; from photosynthesis import bots; print('numpy' in sys.modules); "
        "bots.create('casual'); print('numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False", "True"]
