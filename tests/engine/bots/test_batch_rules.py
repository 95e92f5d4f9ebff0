"""The bots' fast copy of the rules agrees with the engine."""

import numpy as np
import pytest

import photosynthesis as ps
from photosynthesis._effects import apply
from photosynthesis._forest import BIT, behind
from photosynthesis.bots import _batch, _features, _moves, _pairs
from photosynthesis.bots._layout import RAYS, SEAT_FIELDS, SEATS, TOKENS_LEFT, USED, pack
from tests.engine.bots.positions import play, sample, steps


def playing(state):
    return state.phase == "play"


def has_light(state):
    return playing(state) and state.players[state.turn].light >= 2


def from_turn(state, by_seat):
    return [*by_seat[state.turn :], *by_seat[: state.turn]]


def test_every_move_is_legal_and_does_what_the_engine_does():
    for state in sample(50, has_light):
        for step in (_moves.advances, _moves.plants, _moves.buys):
            moves = step(pack(state._game))
            for position, code in zip(moves.positions.T, moves.codes.tolist(), strict=True):
                after = play(state, _moves.spell(state._game, [code]))
                assert position.tolist() == pack(after._game)[:, 0].tolist()


def test_every_legal_action_is_a_move_but_for_the_tree_that_a_seed_falls_from():
    def outcome(position):
        return tuple(np.delete(position, USED).tolist())

    for state in sample(50, has_light):
        found = {
            outcome(position)
            for step in (_moves.advances, _moves.plants, _moves.buys)
            for position in step(pack(state._game)).positions.T
        }
        for action in state.legal_actions()[:-1]:
            assert outcome(pack(apply(state._game, action))[:, 0]) in found


def test_a_batch_gives_the_moves_of_each_of_its_positions():
    state = max(sample(50, has_light), key=lambda state: len(state.legal_actions()))
    batch = _moves.buys(pack(state._game)).positions
    for step in (_moves.advances, _moves.plants, _moves.buys):
        together = step(batch)
        for column in range(batch.shape[1]):
            alone = step(batch[:, [column]]).positions
            assert np.array_equal(together.positions[:, together.parents == column], alone)


def test_collecting_takes_the_engines_token():
    collections = [step for step in steps() if step[1].verb == "collect"]
    assert any(state.token(action.spaces[0]) is None for state, action, _ in collections)
    for state, _, after in collections:
        positions = _moves.advances(pack(state._game)).positions
        assert (positions == pack(after._game)).all(axis=0).any()


def test_a_token_can_come_from_three_stacks_down():
    position = pack(ps.new_game(4)._game)
    position[TOKENS_LEFT + 1 : TOKENS_LEFT + 4] = 0
    assert _batch.paying_tokens(position)[:, 0].tolist() == [14] * 4


def test_placing_and_ending_a_turn_lead_to_the_engines_next_position():
    for state, action, after in steps():
        position = pack(state._game)
        if action.verb == "place":
            moves = _moves.places(position)
            spelled = [_moves.spell(state._game, [code])[0] for code in moves.codes.tolist()]
            assert set(spelled) == set(state.legal_actions())
            position = moves.positions[:, [spelled.index(action)]]
        elif action.verb != "end":
            continue
        assert _batch.in_last_turn(position) == (after.phase == "over")
        if after.phase == "over":
            scores = from_turn(state, [player.score for player in after.players])
            assert _batch.final_scores(position)[:, 0].tolist() == scores
        else:
            following, mover = _batch.end_turn(position)
            assert np.array_equal(following, pack(after._game))
            assert (state.turn + mover) % len(state.players) == after.turn


def test_the_network_is_told_the_engines_incomes():
    for state in sample(100, playing):
        _, numbers = _features.describe(pack(state._game))
        by_seat = numbers[: -_features.SHARED_NUMBERS].reshape(len(state.players), -1)
        suns_left = state.rules.rounds - state.round + state.rules.last_light
        for ahead in range(6):
            light = np.add(state.income(state.sun + ahead + 1), state.extra_light(ahead + 1))
            earned = light * (ahead < suns_left)
            assert by_seat[:, _features.INCOME + ahead].tolist() == from_turn(state, earned)


def test_the_master_is_told_which_pieces_stand_behind_which():
    for state in sample(60, playing):
        kinds = {
            BIT[space]: piece.height + 4 * (piece.seat != state.turn)
            for space, piece in state.board.items()
        }
        expected = np.zeros((3, 3, 8, 8), int)
        for line, ahead in enumerate(np.nonzero(RAYS > 0)[0].tolist()):
            for space, kind in kinds.items():
                further = space
                for distance in range(3):
                    further = behind(further, (state.sun + ahead) % 6)
                    if further in kinds:
                        expected[line, distance, kind, kinds[further]] += 1
        flags, _ = _features.describe(pack(state._game))
        assert _pairs.pairs(flags)[:, 0].tolist() == expected.ravel().tolist()


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_flag_that_is_set_is_an_input(seats):
    for state in sample(20, lambda state: len(state.players) == seats):
        position = pack(state._game)
        assert len(position) == SEATS + seats * SEAT_FIELDS
        flags, numbers = _features.describe(position)
        bits = _features.inputs(flags, numbers)[: -len(numbers)]
        assert bits.sum() == np.bitwise_count(flags).sum()
