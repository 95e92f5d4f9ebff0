"""Chooses among the drafts for variety, and puts them in the order of the days."""

import itertools
import random
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import photosynthesis as ps

from .puzzle import Puzzle, tried_by_bots
from .task import GOALS, Goal

# Three goals and five grades take turns, so any 15 days in a row have each pair once.
_GRADES = (1, 3, 5, 2, 4)
_CYCLE = len(GOALS) * len(_GRADES)


class TooFew(Exception):
    """The games hold too few puzzles of a goal."""


class _Entry(NamedTuple):
    puzzle: Puzzle
    grade: int
    # Each is taken at most once.
    sources: frozenset[Hashable]
    theme: Hashable
    blemished: bool
    pattern: Hashable


def choose(games: Iterable[list[Puzzle]], count: int, seed: int) -> list[Puzzle]:
    """At most one puzzle from each game."""
    pools: dict[Goal, list[_Entry]] = {goal: [] for goal in GOALS}
    for number, drafts in enumerate(games):
        for puzzle in drafts:
            sources = frozenset([number, _forest(puzzle)])
            blemished = bool(puzzle.luck or puzzle.points_from_light)
            pools[puzzle.task.goal].append(
                _Entry(puzzle, puzzle.grade, sources, _theme(puzzle), blemished, _pattern(puzzle))
            )
    taken: Counter[Hashable] = Counter()
    days = []
    for day in range(count):
        goal, grade = GOALS[day % len(GOALS)], _GRADES[day % len(_GRADES)]
        if not (chosen := _take(pools[goal], grade, taken)):
            raise TooFew(f"These games hold only {day // len(GOALS)} puzzles for {goal}.")
        days.append(chosen)
    # The rare kinds were taken first, and should last the year.
    chance = random.Random(seed)
    for day in range(_CYCLE):
        alike = days[day::_CYCLE]
        days[day::_CYCLE] = chance.sample(alike, len(alike))
    return days


def _take(pool: list[_Entry], grade: int, taken: Counter[Hashable]) -> Puzzle | None:
    """The freshest puzzle of the nearest grade. Bots are slow, so they try only these."""
    pool.sort(
        key=lambda entry: (
            abs(entry.grade - grade),
            taken[entry.theme],
            entry.blemished,
            taken[entry.pattern],
        )
    )
    while pool:
        entry = pool.pop(0)
        if entry.sources.isdisjoint(taken) and (puzzle := tried_by_bots(entry.puzzle)):
            taken.update([*entry.sources, entry.theme, entry.pattern])
            return puzzle
    return None


def _forest(puzzle: Puzzle) -> Hashable:
    """The same for forests that differ only in their seeds, their seats, or by a symmetry."""
    trees = [
        (piece.seat == puzzle.task.seat, piece.height, ps.LEAVES[space])
        for space, piece in puzzle.task.start.board.items()
        if piece.height
    ]
    return tuple(sorted(trees))


def _theme(puzzle: Puzzle) -> Hashable:
    """Most drafts collect a tall tree to buy it back, and many others buy another piece back."""
    first_turn = itertools.takewhile(lambda action: not action.ends_turn, puzzle.solution.actions)
    collects = any(action.verb == "collect" for action in first_turn)
    return puzzle.task.goal, puzzle.task.turns, collects, puzzle.buys_back


def _pattern(puzzle: Puzzle) -> Hashable:
    """What each step does, and for one turn what it gains, wherever on the forest that is."""
    task, actions = puzzle.task, puzzle.solution.actions
    steps = []
    for action, state in zip(actions, task.states(actions), strict=True):
        if action.spaces:
            gain = task.measure(state.play(action)) - task.measure(state) if task.turns == 1 else 0
            steps.append((task.turns_left(state), state.board[action.spaces[0]].height, gain))
    return task.goal, *sorted(steps)
