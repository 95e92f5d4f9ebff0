"""Seeded games between bots, as the source of positions."""

import random
from collections.abc import Iterator

import photosynthesis as ps
from photosynthesis import bots

# Small forests suit a phone.
_PLAYERS = (2, 2, 2, 2, 2, 3, 3, 3, 3, 4)
_LEVELS = bots.LADDER[: bots.LADDER.index("strong") + 1]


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
