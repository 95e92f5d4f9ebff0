"""Looking past a turn, at the rivals' replies and the turns after those.

The tree grows one turn deeper at a time, all its lines in one batch. Only the lines closest to
everyone's best play go on, so it is as wide as the choice is open.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ._batch import end_turn, in_last_round, in_last_turn
from ._layout import Floats, Ints
from ._network import evaluate, lead
from ._turns import best_turns

# The weight of what follows a turn, against the network's own view of it. Errors of the network
# along a line partly cancel, so a blend is surer than the line's last position alone.
_TRUST = 0.8


class Effort(NamedTuple):
    """Counts bound the search, never the clock, so it is the same on every run."""

    depth: int  # turns to look ahead
    lines: int  # lines that go on at each depth
    replies: int  # turns tried from each line


@dataclass
class _Layer:
    """The turns at one depth. Scores are as the player who made these turns sees the seats."""

    positions: Ints
    parents: Ints  # in rising order
    mover: int  # this player's seat, as the layer before sees it
    judged: Floats
    scores: Floats


def look_ahead(positions: Ints, effort: Effort, *, pinned: int = 0) -> Floats:
    """The final scores that each of seat 0's finished turns leads to.

    The first `pinned` turns are followed up however poor they look.
    """
    judged = evaluate(positions)
    layers = [_Layer(positions, np.zeros(positions.shape[1], np.int64), 0, judged, judged)]
    # The last round is not estimated, so a line that enters it is played to the end.
    while not in_last_turn(positions) and (len(layers) <= effort.depth or in_last_round(positions)):
        going = np.arange(positions.shape[1])
        if not in_last_round(positions):
            going = np.sort(np.argsort(_regrets(layers, pinned), kind="stable")[: effort.lines])
        batch, mover = end_turn(positions.take(going, axis=1))
        replies = 1 if in_last_round(batch) else effort.replies
        turns = best_turns(batch, max(replies, 2), evaluate)
        if replies == 1:
            turns = turns.pick(_firsts(turns.origins))
        positions = turns.positions
        layers.append(_Layer(positions, going[turns.origins], mover, turns.scores, turns.scores))
        _back_up(layers)
    return layers[0].scores


def _firsts(parents: Ints) -> Ints:
    return np.nonzero(np.diff(parents, prepend=-1))[0]


def _back_up(layers: list[_Layer]) -> None:
    """From the deepest layer up, every player takes the turn that is best for them."""
    for above, below in zip(layers[-2::-1], layers[:0:-1], strict=True):
        best = np.lexsort((-lead(below.scores), below.parents))[_firsts(below.parents)]
        parents, following = below.parents[best], np.roll(below.scores[:, best], below.mover, 0)
        trust = 1 if in_last_round(above.positions) else _TRUST
        above.scores = above.judged.copy()
        above.scores[:, parents] += trust * (following - above.judged[:, parents])


def _regrets(layers: list[_Layer], pinned: int) -> Floats:
    """For each of the deepest lines, the points that its players give away along it."""
    regrets = np.zeros(1, np.float32)
    for layer in layers:
        leads = lead(layer.scores)
        best = np.full(len(regrets), -np.inf, np.float32)
        np.maximum.at(best, layer.parents, leads)
        regrets = (regrets + best)[layer.parents] - leads
        if layer is layers[0]:
            regrets[:pinned] = 0
    return regrets
