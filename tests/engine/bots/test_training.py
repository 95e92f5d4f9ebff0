"""The trainer agrees with the engine and with the bots. It runs here uncompiled."""

import os
from functools import partial

import numpy as np
import pytest

import photosynthesis as ps
from photosynthesis import bots
from photosynthesis._forest import BIT
from photosynthesis.bots import _features, _network, _pairs, _terms
from photosynthesis.bots._layout import ROUNDS_LEFT, pack, seen_from
from photosynthesis.bots._turns import best_turns
from tests.engine.bots.positions import play, sample, steps

os.environ.setdefault("NUMBA_DISABLE_JIT", "1")

from bench.training import learning, rules, search, selfplay


def packed(state):
    return pack(state._game)[:, 0]


def terms_of(state):
    terms = np.zeros(len(state.players) * _terms.SEAT_TERMS, np.float32)
    _terms.write_terms(packed(state), terms)
    return terms


def points_to_come(network, state):
    values = network.inputs(*_features.describe(pack(state._game)))
    stage = _network.STAGE[packed(state)[ROUNDS_LEFT]]
    return network.points_to_come(values, terms_of(state), stage)[:, 0]


def estimated(state):
    return state.round < state.rules.rounds


def samples_of(states, rng):
    """With random targets. The states are in order of rounds left."""
    described = [_features.describe(pack(state._game)) for state in states]
    flags, numbers = (np.hstack(part) for part in zip(*described, strict=True))
    terms = np.array([terms_of(state) for state in states])
    targets = rng.normal(size=(len(states), len(states[0].players))).astype(np.float32)
    return selfplay.Samples(flags.T, numbers.T, terms, targets)


def test_the_trainers_rules_replay_whole_games():
    for state, action, after in steps():
        position = packed(state)
        spaces = [seen_from(state._game, BIT[space]) for space in action.spaces]
        if action.verb == "place":
            rules.place(position, *spaces)
        elif action.verb == "plant":
            rules.plant(position, *spaces)
        elif action.verb == "buy":
            rules.buy(position, ("seed", "small", "medium", "tall").index(action.piece))
        elif action.verb != "end":
            rules.advance(position, state.board[action.spaces[0]].height, *spaces)
        if after.phase == "over":
            for seat, player in enumerate(after.players):
                seen_as = (seat - state.turn) % len(state.players)
                assert rules.final_score(position, seen_as) == player.score
            continue
        if action.verb in ("place", "end"):
            rules.end_turn(position.copy(), position)
        assert position.tolist() == packed(after).tolist()


def test_the_trainer_describes_positions_as_the_bots_do():
    for state in sample(120):
        expected = [part[:, 0].tolist() for part in _features.describe(pack(state._game))]
        flags, numbers = (np.zeros(len(part), np.int64) for part in expected)
        rules.describe(packed(state), flags, numbers)
        assert [flags.tolist(), numbers.tolist()] == expected
        pairs = np.zeros(_pairs.PAIRS, np.int64)
        rules.count_pairs(flags, np.zeros(_pairs.KINDS, np.int64), pairs)
        assert pairs.tolist() == _pairs.pairs(flags[:, None])[:, 0].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("handicaps", [False, True])
@pytest.mark.parametrize("master", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_trainer_finds_the_bots_turn_and_values_it_the_same(seats, master, handicaps):
    def wanted(state):
        light = state.players[state.turn].light
        return len(state.players) == seats and estimated(state) and 3 <= light <= 6

    network = _network.load(seats, master, handicaps)
    turns, judge = search.make_room(network), partial(_network.evaluate, master=master)
    for state in sample(3, lambda state: wanted(state) and any(state.handicaps) == handicaps):
        turns.positions[1] = packed(state)
        search.search(turns, selfplay.spread_out(network))
        expected = best_turns(pack(state._game), search.BEAM, judge)
        assert turns.scores[turns.beam[0]] == pytest.approx(expected.scores[:, 0], abs=0.01)


@pytest.mark.slow
def test_the_target_of_the_last_estimated_turn_is_the_points_that_followed_it():
    state = next(
        state
        for state, _, _ in steps()
        if (state.round, state.turn, len(state.legal_actions())) == (17, state.next_leader, 1)
        and len(state.players) == 2
        and state.rules == ps.Rules()
    )
    games = selfplay.SelfPlay(_network.load(2), capacity=4, rng=np.random.default_rng(1))
    games.play_out(selfplay.spread_out(_network.load(2)), packed(state))
    final = state
    while final.turn is not None:
        final = play(final, bots.create("strong").choose_turn(final))
    gains = [a.score - sum(b.tokens) for a, b in zip(final.players, state.players, strict=True)]
    (target,) = games.draw(1).targets * _network.OUTPUT_POINTS
    assert games.stored == 1
    assert target[0] - target[1] == pytest.approx(gains[state.turn] - gains[1 - state.turn])


def test_a_network_that_is_given_the_pairs_starts_with_the_same_judgement():
    plain = _network.load(2)
    widened = learning.with_pairs(plain)
    assert widened.sees_pairs
    assert not plain.sees_pairs
    for state in sample(10, lambda state: len(state.players) == 2):
        before, after = (points_to_come(net, state) for net in (plain, widened))
        assert after == pytest.approx(before, abs=0.001)


@pytest.mark.parametrize("master", [False, True])
def test_a_network_for_one_more_player_starts_with_the_same_sense_of_a_good_turn(master):
    state = play(ps.new_game(3), "place a1,place a4,place d7,place d1,place g1,place g4")
    network = learning.with_another_seat(_network.load(2, master))

    def own_points(actions):
        return points_to_come(network, play(state, actions))[0]

    assert own_points(["grow a1"]) > own_points(["buy seed", "buy seed"])


@pytest.mark.slow
def test_learning_fits_the_network_that_the_bots_evaluate():
    states = sample(24, lambda state: len(state.players) == 3 and estimated(state))
    states.sort(key=lambda state: packed(state)[ROUNDS_LEFT])
    rng = np.random.default_rng(1)
    samples, network = samples_of(states, rng), learning.untrained(3, rng)
    optimiser = learning.AdamW(network, network._fields)
    for _ in range(200):
        optimiser.step(learning.gradient(network, samples)[0], 0.002)
    for state, target in zip(states, samples.targets, strict=True):
        points = points_to_come(network, state)
        assert points / _network.OUTPUT_POINTS == pytest.approx(target, abs=0.2)


@pytest.mark.parametrize("layer", ["first_shift", "last_shift"])
def test_one_layer_can_learn_from_handicaps_while_the_others_stay(layer):
    states = sample(4, lambda state: state.handicaps == (0, 7) and estimated(state))[::-1]
    network = _network.Network(*(each.copy() for each in _network.load(2)))
    samples = samples_of(states, np.random.default_rng(1))
    optimiser = learning.AdamW(network, [layer])
    for _ in range(300):
        optimiser.step(learning.gradient(network, samples)[0], 0.03)
    for state, target in zip(states, samples.targets - samples.targets[:, :1], strict=True):
        points = points_to_come(network, state) / _network.OUTPUT_POINTS
        assert points - points[0] == pytest.approx(target, abs=0.3)
    assert np.array_equal(network.first, _network.load(2).first)
