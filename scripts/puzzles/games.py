"""Seeded games between bots, and the drafts of puzzles that they hold."""

import random
from collections.abc import Iterator

import photosynthesis as ps
from photosynthesis import bots

from .puzzle import Puzzle, draft
from .task import Task

# Small forests suit a phone.
_PLAYERS = (2, 2, 2, 2, 2, 3, 3, 3, 3, 4)
# Weaker levels leave few puzzles behind, and stronger ones take long.
_LEVELS = ("amateur", "hobbyist", "casual", "practised", "skilled", "strong")
# Harvests of three turns are slow to search and easy to find.
_LONG_HARVEST_EVERY = 5


def drafts(seed: int, number: int) -> list[Puzzle]:
    tasks = (task for state in turn_starts(seed, number) for task in _tasks(state, number))
    return [puzzle for task in tasks if (puzzle := draft(task))]


def turn_starts(seed: int, number: int) -> Iterator[ps.State]:
    """The position before each turn of one game, after set-up."""
    chance = random.Random(f"{seed} {number}")
    seats = [
        bots.create(chance.choice(_LEVELS), chance.getrandbits(32))
        for _ in range(chance.choice(_PLAYERS))
    ]
    state = ps.new_game(len(seats))
    while state.turn is not None:
        if state.phase == "play":
            yield state
        for action in seats[state.turn].choose_turn(state):
            state = state.play(action)


def _tasks(state: ps.State, number: int) -> Iterator[Task]:
    """The last round has none: no sun follows it, and taking the best tokens is always best."""
    if state.next_sun is None:
        return
    yield Task(state, "light")
    yield Task(state, "lead")
    harvest = Task(state, "score")
    if harvest.turns == 2 or (harvest.turns == 3 and number % _LONG_HARVEST_EVERY == 0):
        yield harvest
