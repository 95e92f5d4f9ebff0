"""The rules of light and of ending a turn, on a batch of positions at the same point of a game."""

import numpy as np

from .._forest import FOREST
from .._pieces import LIGHT_PER_POINT, MAX_LIGHT, STARTING_TREES
from ._layout import (
    BITS,
    EXTRA,
    HANDICAP,
    INDEXES,
    LAST_LIGHT,
    LIGHT,
    ORDER,
    OWN,
    PLACING,
    POINTS,
    RAYS,
    ROUNDS_LEFT,
    SEAT_FIELDS,
    SEATS,
    SIZES,
    SUNS,
    TOKENS_LEFT,
    TOP_TOKEN,
    TURNED,
    USED,
    Ints,
    per_seat,
    seat_count,
)

_TURNED_BIT = np.zeros(BITS, np.int64)
_TURNED_BIT[INDEXES] = 1 << TURNED[INDEXES]
# _TURNED_ROW[row, the row's eight bits]: those spaces, turned.
_TURNED_ROW = _TURNED_BIT.reshape(-1, 8) @ (np.arange(256) >> np.arange(8)[:, None] & 1)


def shadow(batch: Ints, sun: int) -> Ints:
    """Where a small, a medium and a tall tree would be shaded under one sun."""
    ray = int(RAYS[sun % SUNS])
    step = np.left_shift if ray > 0 else np.right_shift
    under: Ints = step(batch[SIZES + 1 : SIZES + 4], abs(ray)) & FOREST
    second = step(under[1:], abs(ray)) & FOREST
    under[1:] |= second
    under[2] |= step(second[1], abs(ray)) & FOREST
    under[1] |= under[2]
    under[0] |= under[1]
    return under


def shadows(batch: Ints, suns: int) -> Ints:
    """`shadow` under each of the coming suns."""
    under = np.empty((suns, 3, batch.shape[1]), np.int64)
    for sun in range(suns):
        under[sun] = shadow(batch, sun + 1)
    return under


def incomes(batch: Ints, lit: Ints) -> Ints:
    """Seats by suns by positions, given the spaces outside each sun's `shadow`."""
    earning = lit & batch[SIZES + 1 : SIZES + 4]
    own = per_seat(batch, OWN)[:, None]
    # A tall tree is in both sets, and so earns 1 + 2.
    ones, twos = earning[:, 0] | earning[:, 2], earning[:, 1] | earning[:, 2]
    light: Ints = np.bitwise_count(own & ones) + 2 * np.bitwise_count(own & twos)
    return light


def extra_light(batch: Ints, suns: int) -> Ints:
    """What the handicaps add to `incomes`, which is the same in every position."""
    rounds_left = batch[ROUNDS_LEFT, 0] - np.arange(suns)
    extra: Ints = EXTRA[per_seat(batch, HANDICAP)[:, :1], rounds_left][:, :, None]
    return extra


def next_light(batch: Ints) -> Ints:
    """Each seat's light after the next photosynthesis."""
    earned = (incomes(batch, ~shadows(batch, 1)) + extra_light(batch, 1))[:, 0]
    light: Ints = np.minimum(per_seat(batch, LIGHT) + earned, MAX_LIGHT)
    return light


def paying_tokens(batch: Ints) -> Ints:
    """What collecting in each ring would score."""
    tokens: Ints = TOP_TOKEN[np.arange(4)[:, None], batch[TOKENS_LEFT : TOKENS_LEFT + 4]]
    for ring in (1, 2, 3):
        tokens[ring] = np.where(tokens[ring], tokens[ring], tokens[ring - 1])
    return tokens


def final_scores(batch: Ints) -> Ints:
    """Each seat's score, were this the end of the last round."""
    light = next_light(batch) if batch[LAST_LIGHT, 0] else per_seat(batch, LIGHT)
    return per_seat(batch, POINTS) + light // LIGHT_PER_POINT


def in_last_round(batch: Ints) -> bool:
    return bool(batch[ROUNDS_LEFT, 0] == 0)


def in_last_turn(batch: Ints) -> bool:
    return in_last_round(batch) and bool(batch[ORDER, 0] == seat_count(batch) - 1)


def end_turn(batch: Ints) -> tuple[Ints, int]:
    """The positions as the next player sees them, and which seat that player was until now."""
    seats, order = seat_count(batch), batch[ORDER, 0]
    after = batch.copy()
    after[USED] = 0
    after[ORDER] += 1
    if order in (seats - 1, PLACING + STARTING_TREES * seats - 1):
        per_seat(after, LIGHT)[:] = next_light(batch)
        after[SIZES : SIZES + 4] = _turned(batch[SIZES : SIZES + 4])
        per_seat(after, OWN)[:] = _turned(per_seat(batch, OWN))
        after[ROUNDS_LEFT] -= 1
        after[ORDER] = 0
    # The lead passes on, so the round's first player is skipped.
    mover = 2 % seats if order == seats - 1 else 1
    after[SEATS:] = np.roll(after[SEATS:], -mover * SEAT_FIELDS, axis=0)
    return after, mover


def _turned(spaces: Ints) -> Ints:
    turned = np.zeros_like(spaces)
    for row, table in enumerate(_TURNED_ROW):
        turned |= table[spaces >> 8 * row & 255]
    return turned
