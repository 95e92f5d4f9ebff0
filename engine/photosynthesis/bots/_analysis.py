"""One turn held against the expert's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._actions import Action
from .._state import State
from ._candidates import Candidate, after, batch_of, candidates, distinct
from ._layout import ROUNDS_LEFT, Floats, Ints, pack
from ._levels import STYLES, Effort
from ._lookahead import look_ahead
from ._network import evaluate, lead
from ._order import cheapest_order
from ._player import Player
from ._turns import best_turns

_TURNS, _EFFORT = 16, Effort(depth=6, lines=32, replies=3)
# By number of players, how many points a score may be off with no round left, and how that grows
# with the square root of the rounds left. `python -m bench.chances` fits them.
UNCERTAINTY = {2: (1.0, 0.85), 3: (0.7, 1.25), 4: (1.9, 0.7)}


class Analysis(NamedTuple):
    best: tuple[Action, ...]
    chances: list[float]  # by real seat, before the turn
    points_lost: float
    chance_lost: float


def analyse(state: State, played: Sequence[Action]) -> Analysis:
    """With no turn `played`, nothing is lost."""
    game = state._game
    position = pack(game)
    turns = candidates(game, best_turns(position, _TURNS, evaluate))
    if played:
        # The played turn goes first, so that it is followed up and wins a tie.
        orders = list(played), cheapest_order(game, played)
        turns = distinct([*(Candidate(order, after(game, order)) for order in orders), *turns])
    columns, scores = look_ahead(batch_of(turns), _EFFORT, keep_first=True)
    leads = lead(scores)
    best = int(np.argmax(leads))
    chances = win_chances(scores, int(position[ROUNDS_LEFT, 0]), UNCERTAINTY[len(scores)])
    return Analysis(
        # The search's error can put a wasteful played turn first.
        tuple(cheapest_order(game, turns[columns[best]].actions)),
        np.roll(chances[:, best], game.turn).tolist(),
        float(leads[best] - leads[0]) if played else 0,
        max(0, float(chances[0, best] - chances[0, 0])) if played else 0,
    )


def against_the_obvious(state: State, played: Sequence[Action]) -> tuple[tuple[Action, ...], float]:
    """The beginner's turn, and the points that the played one gains over it, at first sight."""
    obvious = Player(STYLES["beginner"], seed=0).choose_turn(state)
    leads = lead(evaluate(np.hstack([after(state._game, turn) for turn in (played, obvious)])))
    return tuple(obvious), float(leads[0] - leads[1])


def win_chances(
    scores: Floats, rounds_left: int | Ints, uncertainty: tuple[float, float]
) -> Floats:
    """Each seat's expected result, from its expected score. Seats run down the first axis."""
    spread = uncertainty[0] + uncertainty[1] * np.sqrt(rounds_left)
    weights = np.exp((scores - scores.max(axis=0)) / spread)
    chances: Floats = weights / weights.sum(axis=0)
    return chances
