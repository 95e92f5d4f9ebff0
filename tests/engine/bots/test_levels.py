import itertools
import subprocess
import sys
from types import SimpleNamespace

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis.bots import _lookahead, _network, _player
from tests.engine.bots.positions import play, records, sample, steps
from tests.support.positions import drawn, forest

QUICK_LEVELS = ("beginner", "casual", "strong")


def play_turn(state, turn):
    """Play actions that must be one whole turn."""
    ends = [number for number, action in enumerate(turn, 1) if action.verb in ("place", "end")]
    assert ends == [len(turn)]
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


def in_last_round(state):
    return state.round == state.rules.rounds


def margin(state, seat):
    return state.players[seat].score - state.players[1 - seat].score


def best_margin(state, seat):
    """How far ahead a seat ends the last round, if both collect as well as they can."""
    if state.phase == "over":
        return margin(state, seat)
    ways = [action for action in state.legal_actions() if action.verb in ("collect", "end")]
    best = max if state.turn == seat else min
    return best(best_margin(state.play(action), seat) for action in ways)


@pytest.mark.slow("master", "veteran")
@pytest.mark.parametrize("level", bots.LADDER)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_finishes_a_turn_from_any_point_of_a_game(level, seats):
    states = sample(15 if level in QUICK_LEVELS else 2, lambda state: len(state.players) == seats)
    assert {state.phase for state in states} == {"setup", "play"}
    for state in states:
        play_turn(state, bots.create(level, seed=1).choose_turn(state))


@pytest.mark.parametrize(("lower", "higher"), list(itertools.pairwise(QUICK_LEVELS)))
def test_each_level_up_to_strong_beats_the_one_below(lower, higher):
    assert play_game(ps.new_game(), [lower, higher]).winners == (1,)


@pytest.mark.parametrize("seats", [3, 4])
def test_the_network_wins_with_more_players_and_every_option(seats):
    rules = ps.Rules(revolutions=4, shade_blocks=True, last_light=True)
    final = play_game(ps.new_game(seats, rules), ["strong"] + ["beginner"] * (seats - 1))
    assert final.winners == (0,)
    assert all(player.tokens for player in final.players)


def test_the_last_turn_scores_all_that_it_can():
    def last(state):
        return in_last_round(state) and not state.rules.last_light

    for state in sample(12, last):
        for level in ("beginner", "strong"):
            after = play(state, bots.create(level, 1).choose_turn(state)[:-1])
            assert after.players[state.turn].score == best_last_score(state)


def test_the_expert_plays_the_last_round_out():
    def duel(state):
        return in_last_round(state) and len(state.players) == 2 and not state.rules.last_light

    states = [state for state, _, _ in steps() if duel(state)]
    assert any(action.verb == "collect" for state in states for action in state.legal_actions())
    for state in states:
        final = play_game(state, ["expert"] * 2)
        assert margin(final, state.turn) == best_margin(state, state.turn)


def test_in_the_last_round_the_expert_takes_the_smaller_token_to_leave_its_rival_less():
    """B can pay for one tree. Taking 17 leaves A the 16, and taking the 16 leaves A a 14."""
    state = drawn(forest(c3="B3", b2="B3", f2="A3"), round=18, turn=1, light=4, taken={3: 3, 2: 2})
    for level, tokens in (("strong", [16, 17]), ("expert", [14, 16])):
        final = play_game(state, [level] * 2)
        assert [player.tokens[-1] for player in final.players] == tokens


def test_the_experts_last_turn_is_legal_with_any_players_and_rules():
    for state in sample(8, in_last_round):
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


@pytest.mark.slow("expert")
@pytest.mark.parametrize("level", [*QUICK_LEVELS, "expert"])
def test_a_seed_makes_a_bot_repeatable_whatever_it_was_asked_before(level):
    states, bot = sample(8), bots.create(level, seed=-7)
    turns = [bot.choose_turn(state) for state in states]
    assert turns == [bots.create(level, seed=-7).choose_turn(state) for state in states]


def test_a_bot_stops_looking_ahead_when_its_time_is_up(monkeypatch):
    state, depths = sample(1, lambda state: state.round == 6)[0], []
    end_turn = _lookahead.end_turn
    monkeypatch.setattr(_lookahead, "end_turn", lambda batch: depths.append(1) or end_turn(batch))
    # Each turn of depth takes one second.
    clock = SimpleNamespace(monotonic=lambda: len(depths))
    for module in (_player, _lookahead):
        monkeypatch.setattr(module, "time", clock)
    hurried = bots.create("expert", 1, seconds=0).choose_turn(state)
    assert (hurried, depths) == (bots.create("strong", 1).choose_turn(state), [])
    play_turn(state, bots.create("expert", 1, seconds=2).choose_turn(state))
    assert len(depths) == 2


def test_a_bot_thinks_on_one_thread_and_leaves_the_programs_own_limit_as_it_was(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen, inputs = set(), _network.inputs
    monkeypatch.setattr(_network, "inputs", lambda *parts: seen.update(threads()) or inputs(*parts))
    with threadpool_limits(2, "blas"):
        bots.create("strong").choose_turn(ps.new_game())
        assert (seen, threads()) == ({1}, {2})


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
    with pytest.raises(bots.UnknownLevel, match=", ".join(bots.LADDER)) as caught:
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
