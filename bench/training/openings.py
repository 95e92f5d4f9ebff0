"""The games that self-play starts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

import photosynthesis as ps

Opening = Callable[[int, np.random.Generator], ps.State]

# The share of games with each option on.
OPTION_SHARE = 0.22
# The share of games with handicaps that are short, and in which every seat may have one.
SHORT_SHARE, ALL_SEATS_SHARE = 0.25, 0.1


def by_the_book(seats: int, rng: np.random.Generator) -> ps.State:
    longer, shade_blocks, last_light = (rng.random(3) < OPTION_SHARE).tolist()
    rules = ps.Rules(revolutions=3 + longer, shade_blocks=shade_blocks, last_light=last_light)
    return ps.new_game(seats, rules)


def with_handicaps(seats: int, rng: np.random.Generator) -> ps.State:
    """As at real tables, small handicaps are the commonest."""
    rules = by_the_book(seats, rng).rules
    if rng.random() < SHORT_SHARE:
        rules = replace(rules, revolutions=2)
    handicaps = ((ps.MAX_HANDICAP + 1) * rng.random(seats) ** 2).astype(int)
    handicaps[rng.integers(seats)] *= rng.random() < ALL_SEATS_SHARE
    return ps.new_game(seats, rules, handicaps.tolist())
