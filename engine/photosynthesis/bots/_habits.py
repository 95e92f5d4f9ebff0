"""How a newcomer judges a forest. The lower levels play by it, wholly or in part."""

import numpy as np

from .._pieces import LIGHT_PER_POINT, SEED, TALL
from ._batch import in_last_round, incomes, shadow
from ._layout import (
    LIGHT,
    OWN,
    POINTS,
    RINGS,
    ROUNDS_LEFT,
    SEATS,
    SIZES,
    Floats,
    Ints,
    per_seat,
)
from ._network import evaluate
from ._turns import Judge

_PIECE_POINTS = (0.9, 2.2, 4.2, 7.0)
_INCOME_POINTS, _LEAF_POINTS = 0.5, 0.15
# How often each lapse colours a turn.
_FORGETS_THE_SUN, _CRAVES_SEEDS, _CLINGS_TO_TREES = 0.7, 0.4, 0.4


def newcomer(share: float, rng: np.random.Generator) -> Judge:
    """A judge for one turn: `share` of it a newcomer's, and the rest the network's.

    The newcomer thinks of its own trees only, and plants and grows as if the game had no end.
    On some turns it also forgets that the sun moves, plants too much, or cannot bear to collect.
    On the others it collects as soon as it can.
    """
    sun = 0 if rng.random() < _FORGETS_THE_SUN else 1
    worth = np.array(_PIECE_POINTS)
    worth[SEED] += rng.random() < _CRAVES_SEEDS
    clinging = rng.random() < _CLINGS_TO_TREES
    # A liking for some spaces over others, which settles its choice among equals.
    whims = rng.integers(1 << 56, size=3)

    def judge(batch: Ints) -> Floats:
        if in_last_round(batch):
            return evaluate(batch)
        own = batch[SEATS + OWN]
        pieces = np.bitwise_count(own & batch[SIZES : SIZES + 4])
        scores = per_seat(batch, POINTS).astype(np.float32)
        scores[0] += batch[SEATS + LIGHT] / LIGHT_PER_POINT + worth @ pieces
        scores[0] += _INCOME_POINTS * incomes(batch, ~shadow(batch, sun)[None])[0, 0]
        scores[0] += _LEAF_POINTS * np.arange(4) @ np.bitwise_count(own & RINGS[:, None])
        scores[0] += 0.03 * np.bitwise_count(own & whims[:, None]).sum(axis=0)
        if clinging and batch[ROUNDS_LEFT, 0] > 2:
            scores[0] += 12 * np.minimum(pieces[TALL], 2)
        return scores if share == 1 else scores * share + evaluate(batch) * (1 - share)

    return judge
