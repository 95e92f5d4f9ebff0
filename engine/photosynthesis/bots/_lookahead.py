"""Looking past a turn, at the rivals' replies and the turns after those.

The tree grows one turn deeper at a time, all its lines in one batch. Only the lines closest to
everyone's best play go on. The rest are cut out of the tree, because their values lack whatever
the deeper turns reveal about the position as a whole, and so cannot be compared.
"""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ._batch import end_turn, in_last_round, in_last_turn
from ._layout import Floats, Ints
from ._levels import Effort
from ._network import evaluate, lead
from ._turns import Judge, best_turns

# The weight of what follows a turn, against the network's own view of it. Errors of the network
# along a line partly cancel, so a blend is surer than the line's last position alone.
_TRUST = 0.8


class Finalists(NamedTuple):
    """The turns that were followed to the full depth, and the final scores that they lead to."""

    columns: Ints
    scores: Floats


@dataclass
class _Layer:
    """The turns at one depth. Scores are as the player who made these turns sees the seats."""

    columns: Ints
    parents: Ints  # places in the layer before, in rising order
    mover: int  # this player's seat, as the layer before sees it
    trust: float
    judged: Floats
    scores: Floats


def look_ahead(
    positions: Ints,
    effort: Effort,
    judge: Judge = evaluate,
    *,
    keep_first: bool = False,
    until: float = math.inf,
) -> Finalists:
    """Follow up seat 0's finished turns; with `keep_first`, the first however poor it looks.

    It goes no deeper once `time.monotonic()` has passed `until`.
    """
    layers = [_layer(positions, np.zeros(positions.shape[1], np.int64), 0, judge(positions))]
    # The last round is not estimated, so a line that enters it is played to the end.
    while not in_last_turn(positions):
        if not in_last_round(positions):
            settled = len(layers[0].columns) == 1 and not keep_first
            if settled or len(layers) > effort.depth or time.monotonic() >= until:
                break
            _keep(
                layers, np.sort(_regrets(layers, keep_first).argsort(kind="stable")[: effort.lines])
            )
        batch, mover = end_turn(positions.take(layers[-1].columns, axis=1))
        turns = best_turns(batch, effort.replies, judge)
        if in_last_round(batch):
            turns = turns.pick(_firsts(turns.origins))
        positions = turns.positions
        layers.append(_layer(positions, turns.origins, mover, turns.scores))
        _back_up(layers)
    return Finalists(layers[0].columns, layers[0].scores)


def _layer(positions: Ints, parents: Ints, mover: int, judged: Floats) -> _Layer:
    trust = 1 if in_last_round(positions) else _TRUST
    return _Layer(np.arange(len(parents)), parents, mover, trust, judged, judged)


def _firsts(parents: Ints) -> Ints:
    return np.nonzero(np.diff(parents, prepend=-1))[0]


def _keep(layers: list[_Layer], places: Ints) -> None:
    """Cut the tree down to some of its deepest turns and those that lead to them."""
    for layer in reversed(layers):
        layer.columns = layer.columns[places]
        layer.judged, layer.scores = layer.judged[:, places], layer.scores[:, places]
        places, layer.parents = np.unique(layer.parents[places], return_inverse=True)


def _back_up(layers: list[_Layer]) -> None:
    """From the deepest layer up, every player takes the turn that is best for them."""
    for above, below in zip(layers[-2::-1], layers[:0:-1], strict=True):
        best = np.lexsort((-lead(below.scores), below.parents))[_firsts(below.parents)]
        following = np.roll(below.scores[:, best], below.mover, axis=0)
        above.scores = above.judged + above.trust * (following - above.judged)


def _regrets(layers: list[_Layer], keep_first: bool) -> Floats:
    """For each of the deepest lines, the points that its players give away along it."""
    regrets: Floats = np.zeros(1, np.float32)
    for layer in layers:
        leads = lead(layer.scores)
        best = np.maximum.reduceat(leads, _firsts(layer.parents))
        regrets = regrets[layer.parents]
        regrets += best[layer.parents] - leads
        if keep_first and layer is layers[0]:
            regrets[0] = 0
    return regrets
