"""A position as a column of integers, so that NumPy can work on thousands at once.

A position is always seen by the player on turn, who is seat 0, and the forest is turned so that
the sun stands at position 0. Set-up counts as a round before the first, one sun position earlier.
"""

import numpy as np
from numpy.typing import NDArray

from .._forest import BIT, LEAVES, SPACES, SUN_CORNERS, WITHIN, behind, each
from .._game import Game, leader, occupied
from .._handicaps import MAX_HANDICAP, extra_in_round
from .._pieces import FULL_STOCK, HEIGHTS, first_stacks, price

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

# The fields of a position. SIZES and TOKENS_LEFT are four each; the seats follow from SEATS on.
SIZES, USED, TOKENS_LEFT = 0, 4, 5
ROUNDS_LEFT, ORDER, SHADE_BLOCKS, LAST_LIGHT, SEATS = 9, 10, 11, 12, 13
# The fields of a seat. AVAILABLE and STOCK are four each.
OWN, LIGHT, POINTS, HANDICAP, AVAILABLE, STOCK, SEAT_FIELDS = 0, 1, 2, 3, 4, 8, 12
# ORDER counts the turns already taken in this round; in set-up it starts from PLACING.
PLACING = 4

SUNS = len(SUN_CORNERS)
BITS = 56
_CENTRE = BIT["d4"]


def _turned(index: int) -> int:
    """Where a space goes when the forest is turned one corner anticlockwise."""
    row, column = divmod(index, 8)
    return (6 - column) * 8 + row + column - 3


def _token_row(stack: tuple[int, ...]) -> list[int]:
    return [0, *reversed(stack)] + [0] * (9 - len(stack))


INDEXES = np.array([BIT[space].bit_length() - 1 for space in SPACES])
RAYS = np.array([behind(_CENTRE, sun).bit_length() - _CENTRE.bit_length() for sun in range(SUNS)])
RINGS = np.array([sum(BIT[s] for s in SPACES if LEAVES[s] == leaves) for leaves in (1, 2, 3, 4)])
FULL = np.array(FULL_STOCK)
# TOP_TOKEN[ring, tokens left]; 0 for an empty stack.
TOP_TOKEN = np.array([_token_row(stack) for stack in first_stacks(4)])
# PRICE[height, pieces in stock]; more than anyone can pay for an empty stock.
PRICE = np.array(
    [[price(h, left) if 0 < left <= FULL_STOCK[h] else 99 for left in range(5)] for h in HEIGHTS]
)
# EXTRA[handicap, rounds left]: the next round's extra light. Every revolution has the same.
EXTRA = np.array(
    [
        [0] + [extra_in_round(handicap, -left % SUNS + 1) for left in range(1, 4 * SUNS + 1)]
        for handicap in range(MAX_HANDICAP + 1)
    ]
)

# By the index of a space's bit.
TURNED = np.zeros(BITS, np.int64)
TURNED[INDEXES] = [_turned(index) for index in INDEXES]
RING = np.zeros(BITS, np.int64)
RING[INDEXES] = [LEAVES[space] - 1 for space in SPACES]
REACH = np.zeros((len(HEIGHTS), BITS), np.int64)
REACH[:, INDEXES] = [[WITHIN[BIT[space]][height] for space in SPACES] for height in HEIGHTS]


def seen_from(game: Game, spaces: int) -> int:
    """A set of the game's spaces, in the turned forest."""
    indexes = np.array([space.bit_length() - 1 for space in each(spaces)], np.int64)
    return int((1 << turned_indexes(game, indexes)).sum())


def turned_indexes(game: Game, indexes: Ints) -> Ints:
    for _ in range(SUNS - 1 if game.phase == "setup" else game.sun):
        indexes = TURNED[indexes]
    return indexes


def pack(game: Game) -> Ints:
    """A batch of one position."""
    seats = len(game.players)
    if game.phase == "setup":
        rounds_left, order = game.rules.rounds, PLACING + occupied(game).bit_count()
    else:
        rounds_left = game.rules.rounds - game.round
        order = (game.turn - leader(game, game.round)) % seats
    fields = [seen_from(game, spaces) for spaces in (*game.sizes, game.used)]
    fields += [len(stack) for stack in game.stacks]
    fields += [rounds_left, order, game.rules.shade_blocks, game.rules.last_light]
    for seat in (*range(game.turn, seats), *range(game.turn)):
        player, handicap = game.players[seat], game.handicaps[seat] if game.handicaps else 0
        fields += [seen_from(game, player.spaces), player.light, sum(player.tokens), handicap]
        fields += [*player.available, *player.stock]
    return np.array(fields, np.int64)[:, None]


def seat_count(batch: Ints) -> int:
    return (len(batch) - SEATS) // SEAT_FIELDS


def per_seat(batch: Ints, field: int) -> Ints:
    """A view of one field of every seat: seats by positions."""
    return batch[SEATS + field :: SEAT_FIELDS]
