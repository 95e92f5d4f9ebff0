"""What only the master's network is told: which pieces stand within a shadow's reach of each other.

A piece's kind is its height and whether it is seat 0's. For each of the forest's three lines and
each distance, one count says how often one kind stands that far behind another.
"""

import numpy as np

from .._forest import FOREST
from ._features import SEAT_FLAGS, Bytes
from ._layout import RAYS, Ints

LINES = RAYS[RAYS > 0]
LONGEST_SHADOW, KINDS = 3, 8
PAIRS = len(LINES) * LONGEST_SHADOW * KINDS * KINDS


def pairs(flags: Ints) -> Bytes:
    """By line, distance, kind and the kind behind it; one column a position."""
    size = flags.shape[1]
    pieces = flags[:-1].reshape(-1, SEAT_FLAGS, size)[:, :4]
    kinds = np.concatenate([pieces[0], np.bitwise_or.reduce(pieces[1:])])
    counts = np.empty((len(LINES), LONGEST_SHADOW, KINDS, KINDS, size), np.uint8)
    for line, ray in enumerate(LINES):
        behind = kinds
        for distance in range(LONGEST_SHADOW):
            behind = behind << ray & FOREST
            np.bitwise_count(behind[:, None] & kinds, out=counts[line, distance])
    return counts.reshape(PAIRS, size)
