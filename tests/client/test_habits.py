"""The coach names a habit only when it recurs, and counts it as the engine does."""

from itertools import pairwise

import pytest

import photosynthesis as ps
from tests.client.coach import STRONG, call, game_between, mixed_game


def habits(tmp_path, record, turning_points=()):
    states = record.states()
    log = [
        {
            "seat": was.turn,
            "round": was.round,
            "actions": [str(action)],
            "spilled": was.spill() if now.dawned_since(was) else [],
        }
        for was, action, now in zip(states, record.actions, states[1:], strict=False)
    ]
    history = {"games": [state.to_dict() for state in states], "log": log}
    cases = [[history, turning_points, seat] for seat in range(len(record.players))]
    return call(tmp_path, "habits", "habitOf", cases)


def left(record, seat, *pieces):
    board = record.states()[-1].board
    return [space for space, each in board.items() if each.seat == seat and each.piece in pieces]


def test_light_left_to_spill_is_counted_and_the_strong_rival_has_no_habit(tmp_path):
    record = game_between([lambda state: ["end"] if state.round > 4 else STRONG(state), STRONG])
    dawns = [was for was, now in pairwise(record.states()) if now.dawned_since(was)]
    spills = [state.spill()[0] for state in dawns if state.spill()[0]]
    own, rival = habits(tmp_path, record)
    assert (own["code"], own["count"], own["total"]) == ("spill", len(spills), sum(spills))
    assert rival is None


def test_tall_trees_count_as_left_standing_only_if_the_game_was_played_out(tmp_path):
    def clinging(state):
        """It spends like a strong bot, but never collects."""
        turn = []
        for action in STRONG(state):
            if action.verb != "collect" and action in state.legal_actions():
                state, turn = state.play(action), [*turn, action]
        return turn

    record = game_between([clinging, STRONG], ps.Rules(revolutions=2))
    own, _ = habits(tmp_path, record)
    assert (own["code"], own["count"]) == ("tall", len(left(record, 0, "tall")))
    cut = ps.Record(players=record.players, rules=record.rules, actions=record.actions[:-1])
    assert (habits(tmp_path, cut)[0] or {}).get("code") != "tall"


@pytest.mark.parametrize(("rounds", "named"), [([14, 9, 11], [9, 11, 14]), ([9, 11, 18], None)])
def test_collecting_too_soon_takes_three_turns_before_the_last(tmp_path, rounds, named):
    turns = {"seat": 0, "played": ["collect a1", "end"], "better": ["end"], "points_lost": 5}
    mistakes = [turns | {"round": each} for each in rounds]
    mistakes.append(turns | {"round": 12, "better": ["collect b1", "end"]})
    own, rival = habits(tmp_path, game_between([STRONG, STRONG]), mistakes)
    assert (own and own["rounds"], rival) == (named, None)


def grown_into_shade(record, seat):
    """For each growth before the last round, whether its turn left it in the next sun's shade."""
    shaded, grown = [], []
    for state, action in zip(record.states(), record.actions, strict=False):
        if state.turn == seat and state.round < state.rules.rounds:
            grown += action.spaces * (action.verb == "grow")
            if action.verb == "end":
                shaded += [space in state.shaded(state.next_sun) for space in grown]
                grown = []
    return shaded


@pytest.mark.slow
def test_the_habits_of_weak_bots_have_true_counts_and_words(tmp_path):
    found = []
    for record in map(mixed_game, range(24)):
        last = next(state for state in record.states() if state.round == record.rules.rounds)
        for seat, habit in enumerate(habits(tmp_path, record)):
            if not habit or habit["code"] == "spill":
                continue
            shaded = grown_into_shade(record, seat)
            count = {
                "shade": sum(shaded),
                "tall": len(left(record, seat, "tall")),
                "unfinished": len(left(record, seat, "medium", "tall")),
                "seeds": len({*left(record, seat, "seed")} & {*last.board}),
            }[habit["code"]]
            assert (habit["count"], habit.get("total", len(shaded))) == (count, len(shaded))
            found.append(habit)
    assert {habit["code"] for habit in found} >= {"shade", "unfinished", "seeds"}
    for language in ("en", "de"):
        texts = call(tmp_path, "words", "habitText", [[habit] for habit in found], language)
        assert all(str(each["count"]) in text for each, text in zip(found, texts, strict=True))
