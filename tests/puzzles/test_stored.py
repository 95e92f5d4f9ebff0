"""The puzzles that the server sends."""

import re
from collections import Counter

import pytest

import photosynthesis as ps
from tests.puzzles.plain import PUZZLES, best, reached, start, value

GOALS, GRADES = ("light", "lead", "score"), range(1, 6)
KINDS = [("light", 1), ("lead", 1), ("score", 2), ("score", 3)]


def of_kind(goal, turns):
    return [puzzle for puzzle in PUZZLES if (puzzle["goal"], puzzle["turns"]) == (goal, turns)]


def test_there_are_enough_of_each_goal_grade_and_length():
    assert len(PUZZLES) >= 400
    pairs = Counter((puzzle["goal"], puzzle["grade"]) for puzzle in PUZZLES)
    assert set(pairs) == {(goal, grade) for goal in GOALS for grade in GRADES}
    assert min(pairs.values()) >= 20
    kinds = Counter((puzzle["goal"], puzzle["turns"]) for puzzle in PUZZLES)
    assert set(kinds) == set(KINDS)
    assert min(kinds.values()) >= 40


def test_every_week_has_all_goals_and_most_grades():
    for day in range(len(PUZZLES)):
        week = (PUZZLES + PUZZLES)[day : day + 7]
        assert {puzzle["goal"] for puzzle in week} == set(GOALS)
        assert len({puzzle["grade"] for puzzle in week}) >= 4


def test_no_id_and_no_forest_comes_twice():
    assert all(re.fullmatch("[a-z2-7]{8}", puzzle["id"]) for puzzle in PUZZLES)
    assert len({puzzle["id"] for puzzle in PUZZLES}) == len(PUZZLES)
    assert len({frozenset(start(puzzle).board.items()) for puzzle in PUZZLES}) == len(PUZZLES)


def test_each_begins_at_the_start_of_a_turn_of_a_plain_game():
    for puzzle in PUZZLES:
        state = start(puzzle)
        assert state.to_dict() == puzzle["game"]
        assert (state.phase, state.used, state.rules) == ("play", (), ps.Rules())
        assert not any(state.handicaps)
        assert state.round < state.rules.rounds
    assert sum(len(puzzle["game"]["players"]) == 4 for puzzle in PUZZLES) < len(PUZZLES) / 5


def test_the_solution_reaches_the_target_and_the_obvious_line_misses():
    for puzzle in PUZZLES:
        passing, obvious, solution = (
            reached(puzzle, line)
            for line in (["end"] * puzzle["turns"], puzzle["obvious"], puzzle["solution"])
        )
        assert passing <= obvious < solution == puzzle["target"], puzzle["id"]


def test_taking_the_first_step_that_gains_most_misses():
    def steps(state):
        buys = [action for action in state.legal_actions() if action.verb == "buy"]
        for ready in (state, *map(state.play, buys)):
            yield from (
                ready.play(action)
                for action in ready.legal_actions()
                if action.verb in ("grow", "collect")
            )

    for puzzle in of_kind("light", 1) + of_kind("lead", 1):
        state = start(puzzle)
        while True:
            ranked = [
                (-value(puzzle, after), after.used, after) for after in (state, *steps(state))
            ]
            loss, _, after = min(ranked, key=lambda entry: entry[:2])
            if -loss == value(puzzle, state):
                break
            state = after
        assert value(puzzle, state) < puzzle["target"], puzzle["id"]


def prove(puzzles, **options):
    for puzzle in puzzles:
        found = best(puzzle, **options)
        assert found == (puzzle["target"], len(puzzle["solution"])), puzzle["id"]


def poorest(count, goal, turns):
    """With little light there are few lines."""
    by_light = sorted(of_kind(goal, turns), key=lambda p: start(p).players[start(p).turn].light)
    return by_light[:count]


def no_seeds(state, action):
    return action.verb != "plant" and action.piece != "seed"


def no_seeds_in_the_last_round(state, action):
    return state.round < state.rules.rounds or no_seeds(state, action)


@pytest.mark.parametrize("goal", ["light", "lead"])
def test_no_turn_at_all_is_better_or_shorter(goal):
    prove(poorest(2, goal, 1))


@pytest.mark.parametrize("turns", [2, 3])
def test_no_harvest_without_seeds_is_better_or_shorter(turns):
    prove(poorest(3, "score", turns), tried=no_seeds)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "turns", "count"),
    [("light", 1, 140), ("lead", 1, 140), ("score", 2, 50), ("score", 3, 15)],
)
def test_a_plain_search_proves_many(goal, turns, count):
    prove(of_kind(goal, turns)[:count], tried=no_seeds)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "turns", "count"), [("light", 1, 20), ("lead", 1, 3), ("score", 2, 2)]
)
def test_seeds_do_not_help(goal, turns, count):
    prove(poorest(count, goal, turns), tried=no_seeds_in_the_last_round)
