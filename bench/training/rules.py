"""The bots' batch rules and features again, one position at a time, for Numba to compile."""

from photosynthesis._forest import FOREST
from photosynthesis._pieces import (
    COLLECT_COST,
    LIGHT_PER_POINT,
    MAX_LIGHT,
    PLANT_COST,
    SEED,
    SMALL,
    STARTING_TREES,
    TALL,
)
from photosynthesis.bots import _features as feature
from photosynthesis.bots import _terms
from photosynthesis.bots._layout import (
    AVAILABLE,
    EXTRA,
    FULL,
    HANDICAP,
    LAST_LIGHT,
    LIGHT,
    ORDER,
    OWN,
    PLACING,
    POINTS,
    PRICE,
    RAYS,
    RING,
    RINGS,
    ROUNDS_LEFT,
    SEAT_FIELDS,
    SEATS,
    SHADE_BLOCKS,
    SIZES,
    STOCK,
    SUNS,
    TOKENS_LEFT,
    TOP_TOKEN,
    TURNED,
    USED,
    Ints,
    seat_count,
)
from photosynthesis.bots._pairs import KINDS, LINES, LONGEST_SHADOW

from .compiler import compiled

count_seats = compiled(seat_count)
write_terms = compiled(_terms.write_terms)


@compiled
def count(spaces: int) -> int:
    total = 0
    while spaces:
        spaces &= spaces - 1
        total += 1
    return total


@compiled
def first_index(spaces: int) -> int:
    return count((spaces & -spaces) - 1)


@compiled
def copy(source: Ints, target: Ints) -> None:
    for field in range(len(source)):
        target[field] = source[field]


@compiled
def _behind(spaces: int, ray: int) -> int:
    return (spaces << ray if ray > 0 else spaces >> -ray) & FOREST


@compiled
def shadow(position: Ints, sun: int) -> tuple[int, int, int]:
    """Where a small, a medium and a tall tree would be shaded."""
    ray = RAYS[sun % SUNS]
    small, medium, tall = position[SIZES + 1], position[SIZES + 2], position[SIZES + 3]
    under_tall = _behind(tall | _behind(tall | _behind(tall, ray), ray), ray)
    under_medium = under_tall | _behind(medium | _behind(medium, ray), ray)
    return under_medium | _behind(small, ray), under_medium, under_tall


@compiled
def _income(position: Ints, own: int, under: tuple[int, int, int]) -> int:
    return (
        count(own & position[SIZES + 1] & ~under[0])
        + 2 * count(own & position[SIZES + 2] & ~under[1])
        + 3 * count(own & position[SIZES + 3] & ~under[2])
    )


@compiled
def _next_light(position: Ints, seat: int) -> int:
    at = SEATS + seat * SEAT_FIELDS
    earned = _income(position, position[at + OWN], shadow(position, 1))
    light: int = position[at + LIGHT] + EXTRA[position[at + HANDICAP], position[ROUNDS_LEFT]]
    return min(light + earned, MAX_LIGHT)


@compiled
def final_score(position: Ints, seat: int) -> int:
    at = SEATS + seat * SEAT_FIELDS
    light = _next_light(position, seat) if position[LAST_LIGHT] else position[at + LIGHT]
    score: int = position[at + POINTS] + light // LIGHT_PER_POINT
    return score


@compiled
def _paying_ring(position: Ints, ring: int) -> int:
    while ring and not position[TOKENS_LEFT + ring]:
        ring -= 1
    return ring


@compiled
def buy(position: Ints, height: int) -> None:
    """Here and below, a move that cannot be paid for leaves the light below zero."""
    in_stock = position[SEATS + STOCK + height]
    position[SEATS + LIGHT] -= PRICE[height, in_stock]
    position[SEATS + STOCK + height] = max(0, in_stock - 1)
    position[SEATS + AVAILABLE + height] += 1


@compiled
def _put(position: Ints, height: int, space: int) -> None:
    if not position[SEATS + AVAILABLE + height]:
        buy(position, height)
    position[SEATS + AVAILABLE + height] -= 1
    position[SIZES + height] |= space
    position[SEATS + OWN] |= space


@compiled
def place(position: Ints, space: int) -> None:
    _put(position, SMALL, space)


@compiled
def plant(position: Ints, tree: int, space: int) -> None:
    _put(position, SEED, space)
    position[SEATS + LIGHT] -= PLANT_COST
    position[USED] |= tree | space


@compiled
def advance(position: Ints, height: int, space: int) -> None:
    """Grow a piece, or collect it if it is tall."""
    position[SIZES + height] ^= space
    position[USED] |= space
    position[SEATS + STOCK + height] = min(position[SEATS + STOCK + height] + 1, FULL[height])
    if height < TALL:
        _put(position, height + 1, space)
        position[SEATS + LIGHT] -= height + 1
        return
    ring = _paying_ring(position, RING[first_index(space)])
    left = position[TOKENS_LEFT + ring]
    position[SEATS + POINTS] += TOP_TOKEN[ring, left]
    position[TOKENS_LEFT + ring] = max(0, left - 1)
    position[SEATS + OWN] ^= space
    position[SEATS + LIGHT] -= COLLECT_COST


@compiled
def _turned(spaces: int) -> int:
    turned = 0
    while spaces:
        turned |= 1 << TURNED[first_index(spaces)]
        spaces &= spaces - 1
    return turned


@compiled
def end_turn(position: Ints, after: Ints) -> int:
    """Write the position as the next player sees it; return which seat that player was."""
    seats, order = count_seats(position), position[ORDER]
    sun_moves = order == seats - 1 or order == PLACING + STARTING_TREES * seats - 1
    mover = 2 % seats if order == seats - 1 else 1
    copy(position, after)
    after[USED] = 0
    after[ORDER] += 1
    for seat in range(seats):
        was = (seat + mover) % seats
        at = SEATS + seat * SEAT_FIELDS
        for field in range(SEAT_FIELDS):
            after[at + field] = position[SEATS + was * SEAT_FIELDS + field]
        if sun_moves:
            after[at + LIGHT] = _next_light(position, was)
            after[at + OWN] = _turned(after[at + OWN])
    if sun_moves:
        for height in range(4):
            after[SIZES + height] = _turned(position[SIZES + height])
        after[ROUNDS_LEFT] -= 1
        after[ORDER] = 0
    return mover


@compiled
def describe(position: Ints, flags: Ints, numbers: Ints) -> None:
    seats, order, rounds_left = count_seats(position), position[ORDER], position[ROUNDS_LEFT]
    for index in range(len(numbers)):
        numbers[index] = 0
    shared = seats * feature.SEAT_NUMBERS
    for ring in range(4):
        paying = _paying_ring(position, ring)
        numbers[shared + ring] = TOP_TOKEN[paying, position[TOKENS_LEFT + paying]]
        numbers[shared + 4 + ring] = position[TOKENS_LEFT + ring]
    numbers[shared + 8] = rounds_left
    flags[seats * feature.SEAT_FLAGS] = (
        1 << rounds_left
        | 1 << (feature.ORDER_BIT + order)
        | position[SHADE_BLOCKS] << feature.SHADE_BLOCKS_BIT
        | position[LAST_LIGHT] << feature.LAST_LIGHT_BIT
    )

    for sun in range(min(SUNS, rounds_left + position[LAST_LIGHT])):
        under = shadow(position, sun + 1)
        for seat in range(seats):
            own, out = position[SEATS + seat * SEAT_FIELDS + OWN], seat * feature.SEAT_NUMBERS
            seeds = count(own & position[SIZES] & ~under[0])
            extra = EXTRA[position[SEATS + seat * SEAT_FIELDS + HANDICAP], rounds_left - sun]
            numbers[out + feature.INCOME + sun] = _income(position, own, under) + extra
            numbers[out + feature.PROSPECT] += seeds
            numbers[out + feature.PROSPECT + 1] += count(own & position[SIZES + 1] & ~under[1])
            numbers[out + feature.PROSPECT + 2] += count(own & position[SIZES + 2] & ~under[2])
            if sun == 0:
                numbers[out + feature.LIT_SEEDS] = seeds

    for seat in range(seats):
        at, out = SEATS + seat * SEAT_FIELDS, seat * feature.SEAT_NUMBERS
        spendable = position[at + LIGHT]
        if not 0 < seat < seats - order:
            spendable = min(spendable + numbers[out + feature.INCOME], MAX_LIGHT)
        numbers[out + feature.HELD] = position[at + LIGHT]
        numbers[out + feature.SPENDABLE] = spendable
        holdings = 1 << spendable
        for height in range(4):
            pieces = position[at + OWN] & position[SIZES + height]
            available = position[at + AVAILABLE + height]
            flags[seat * feature.SEAT_FLAGS + height] = pieces
            holdings |= 1 << (feature.STOCK_BIT[height] + position[at + STOCK + height])
            holdings |= 1 << (feature.AVAILABLE_BIT[height] + min(available, 2))
            leaves = worth = 0
            for ring in range(4):
                in_ring = count(pieces & RINGS[ring])
                leaves += in_ring * (ring + 1)
                worth += in_ring * numbers[shared + ring]
            numbers[out + feature.READY + height] = available
            numbers[out + feature.PIECES + height] = count(pieces)
            numbers[out + feature.LEAVES + height] = leaves
            if height >= 2:
                numbers[out + feature.WORTH + height - 2] = worth
        flags[seat * feature.SEAT_FLAGS + 4] = holdings


@compiled
def count_pairs(flags: Ints, kinds: Ints, counts: Ints) -> None:
    """`kinds` is room to work in."""
    for height in range(4):
        kinds[height], kinds[4 + height] = flags[height], 0
        for seat in range(1, len(flags) // feature.SEAT_FLAGS):
            kinds[4 + height] |= flags[seat * feature.SEAT_FLAGS + height]
    for line in range(len(LINES)):
        for kind in range(KINDS):
            behind = kinds[kind]
            for distance in range(LONGEST_SHADOW):
                behind = _behind(behind, LINES[line])
                at = ((line * LONGEST_SHADOW + distance) * KINDS + kind) * KINDS
                for other in range(KINDS):
                    counts[at + other] = count(behind & kinds[other])
