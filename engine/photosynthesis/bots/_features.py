"""What the network is told about a position in which seat 0 is about to end the turn.

`flags` are words whose bits are inputs: for each seat four sets of spaces and its holdings, then
the calendar. `numbers` are small counts: SEAT_NUMBERS for each seat, then the token stacks.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._forest import FOREST
from .._pieces import MAX_LIGHT
from ._batch import extra_light, incomes, paying_tokens, shadows
from ._layout import (
    AVAILABLE,
    LAST_LIGHT,
    LIGHT,
    ORDER,
    OWN,
    PLACING,
    RINGS,
    ROUNDS_LEFT,
    SEAT_FIELDS,
    SEATS,
    SHADE_BLOCKS,
    SIZES,
    STOCK,
    SUNS,
    TOKENS_LEFT,
    Floats,
    Ints,
    per_seat,
    seat_count,
)

Bytes = NDArray[np.uint8]

SEAT_FLAGS = 5
# Where each count's one-hot bits start, in a seat's holdings and in the calendar.
STOCK_BIT = np.array([21, 26, 31, 35])
AVAILABLE_BIT = np.array([38, 41, 44, 47])
ORDER_BIT, SHADE_BLOCKS_BIT, LAST_LIGHT_BIT = 25, 37, 38
_HOLDINGS_BITS, _CALENDAR_BITS = 50, 39

# A seat's numbers: light now and at its next turn; income under each coming sun, with its extra
# light; by height its pieces, their leaves and those available; by height the suns that would
# reach its pieces once grown; its seeds in the next sun; the tokens that its medium and its tall
# trees stand on.
HELD, SPENDABLE, INCOME, PIECES, LEAVES, READY = 0, 1, 2, 8, 12, 16
PROSPECT, LIT_SEEDS, WORTH, SEAT_NUMBERS = 20, 23, 24, 26
SHARED_NUMBERS = 9
_SEAT_UNITS = [5] * 2 + [4] * 6 + [2] * 4 + [4] * 4 + [2] * 4 + [8] * 3 + [2] + [20] * 2
_SHARED_UNITS = [10] * 4 + [4] * 4 + [8]


def describe(batch: Ints) -> tuple[Ints, Bytes]:
    """The flags and the numbers of a batch, one column a position."""
    seats, size = seat_count(batch), batch.shape[1]
    rounds_left, order, shade_blocks, last_light = (
        int(batch[field, 0]) for field in (ROUNDS_LEFT, ORDER, SHADE_BLOCKS, LAST_LIGHT)
    )
    holdings = batch[SEATS:].reshape(seats, SEAT_FIELDS, size)
    available, stock = holdings[:, AVAILABLE:STOCK], holdings[:, STOCK:]
    pieces = per_seat(batch, OWN)[:, None] & batch[SIZES : SIZES + 4]
    suns = min(SUNS, rounds_left + last_light)
    lit = ~shadows(batch, suns)
    tokens = paying_tokens(batch)

    numbers = np.zeros((seats * SEAT_NUMBERS + SHARED_NUMBERS, size), np.uint8)
    seat = numbers[:-SHARED_NUMBERS].reshape(seats, SEAT_NUMBERS, size)
    seat[:, INCOME : INCOME + suns] = incomes(batch, lit) + extra_light(batch, suns)
    light = per_seat(batch, LIGHT)
    spendable = np.minimum(light + seat[:, INCOME], MAX_LIGHT)
    if order < PLACING:
        spendable[1 : seats - order] = light[1 : seats - order]
    by_ring = np.bitwise_count(pieces[:, :, None] & RINGS[:, None])
    seat[:, HELD], seat[:, SPENDABLE] = light, spendable
    for ring in range(4):
        seat[:, PIECES : PIECES + 4] += by_ring[:, :, ring]
        seat[:, LEAVES : LEAVES + 4] += by_ring[:, :, ring] * (ring + 1)
        seat[:, WORTH : WORTH + 2] += by_ring[:, 2:, ring] * tokens[ring].astype(np.uint8)
    seat[:, READY : READY + 4] = available
    for sun in range(suns):
        seat[:, PROSPECT : PROSPECT + 3] += np.bitwise_count(pieces[:, :3] & lit[sun])
    if suns:
        seat[:, LIT_SEEDS] = np.bitwise_count(pieces[:, 0] & lit[0, 0])
    numbers[-9:-5], numbers[-5:-1] = tokens, batch[TOKENS_LEFT : TOKENS_LEFT + 4]
    numbers[-1] = rounds_left

    flags = np.empty((seats * SEAT_FLAGS + 1, size), np.int64)
    seat_flags = flags[:-1].reshape(seats, SEAT_FLAGS, size)
    seat_flags[:, :4] = pieces
    counts = 1 << (stock + STOCK_BIT[:, None])
    counts |= 1 << (np.minimum(available, 2) + AVAILABLE_BIT[:, None])
    seat_flags[:, 4] = counts.sum(axis=1) | 1 << spendable
    flags[-1] = (
        1 << rounds_left
        | 1 << (ORDER_BIT + order)
        | shade_blocks << SHADE_BLOCKS_BIT
        | last_light << LAST_LIGHT_BIT
    )
    return flags, numbers


@cache
def flag_bits(seats: int) -> Ints:
    """The bits of the flags that can ever be set, counted through all the words."""
    masks = ([FOREST] * 4 + [(1 << _HOLDINGS_BITS) - 1]) * seats + [(1 << _CALENDAR_BITS) - 1]
    return np.array(
        [word * 64 + bit for word, mask in enumerate(masks) for bit in range(64) if mask >> bit & 1]
    )


@cache
def number_scales(seats: int) -> Floats:
    """What brings each number to about the size of a flag."""
    return np.array([1 / unit for unit in _SEAT_UNITS * seats + _SHARED_UNITS], np.float32)


def inputs(flags: Ints, numbers: Bytes, spare: int = 0) -> Floats:
    """The network's inputs, one column a position, with `spare` rows left unset after them."""
    seats, size = len(flags) // SEAT_FLAGS, flags.shape[1]
    bits = flag_bits(seats)
    words = np.ascontiguousarray(flags, "<i8").view(np.uint8).reshape(-1, size, 8)
    octets = words.transpose(0, 2, 1).reshape(-1, size)
    known = len(bits) + len(numbers)
    values = np.empty((known + spare, size), np.float32)
    values[: len(bits)] = (octets[bits >> 3] & (1 << (bits & 7)).astype(np.uint8)[:, None]) > 0
    np.multiply(numbers, number_scales(seats)[:, None], out=values[len(bits) : known])
    return values
