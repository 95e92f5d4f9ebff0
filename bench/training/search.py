"""The bots' beam search over one turn, compiled, with the first layer updated move by move."""

import math
from typing import NamedTuple

import numpy as np

from photosynthesis._forest import EDGE, FOREST
from photosynthesis._pieces import SMALL, TALL
from photosynthesis.bots._features import SEAT_FLAGS, SEAT_NUMBERS, SHARED_NUMBERS
from photosynthesis.bots._layout import (
    FULL,
    LIGHT,
    ORDER,
    OWN,
    PLACING,
    POINTS,
    REACH,
    ROUNDS_LEFT,
    SEAT_FIELDS,
    SEATS,
    SHADE_BLOCKS,
    SIZES,
    STOCK,
    USED,
    Floats,
    Ints,
)
from photosynthesis.bots._network import OUTPUT_POINTS, RIVALRY, STAGE, Network
from photosynthesis.bots._pairs import KINDS, PAIRS
from photosynthesis.bots._terms import SEAT_TERMS

from . import rules
from .compiler import compiled

UNITS, UPPER_UNITS = 192, 32
BEAM = 3
_MAX_TURNS = 4096
_SAME_LEAD = 1e-4


class Turns(NamedTuple):
    """Room for the turns tried from one position, which is in row 1.

    Row 0 stays zero, but for what the handicaps add to the sums and the scores.
    """

    positions: Ints
    flags: Ints
    numbers: Ints
    pairs: Ints  # without columns, for a network that does not see them
    sums: Floats  # the first layer, before its ReLU
    scores: Floats
    leads: Floats
    expanded: Ints
    beam: Ints  # rows, best first; 0 for none
    hidden: Floats
    kinds: Ints
    terms: Floats


def make_room(network: Network) -> Turns:
    seats = network.seats
    return Turns(
        positions=np.zeros((_MAX_TURNS, SEATS + seats * SEAT_FIELDS), np.int64),
        flags=np.zeros((_MAX_TURNS, seats * SEAT_FLAGS + 1), np.int64),
        numbers=np.zeros((_MAX_TURNS, seats * SEAT_NUMBERS + SHARED_NUMBERS), np.int64),
        pairs=np.zeros((_MAX_TURNS, PAIRS * network.sees_pairs), np.int64),
        sums=np.zeros((_MAX_TURNS, UNITS), np.float32),
        scores=np.zeros((_MAX_TURNS, seats), np.float32),
        leads=np.full(_MAX_TURNS, -1e9, np.float32),
        expanded=np.zeros(_MAX_TURNS, np.int64),
        beam=np.zeros(BEAM, np.int64),
        hidden=np.zeros(UNITS, np.float32),
        kinds=np.zeros(KINDS, np.int64),
        terms=np.zeros(seats * SEAT_TERMS, np.float32),
    )


@compiled
def _add(sums: Floats, weights: Floats, amount: int) -> None:
    factor = np.float32(amount)
    for unit in range(UNITS):
        sums[unit] += factor * weights[unit]


@compiled
def _add_changes(sums: Floats, weights: Floats, counts: Ints, before: Ints) -> None:
    for index in range(len(counts)):
        if counts[index] != before[index]:
            _add(sums, weights[index], counts[index] - before[index])


@compiled
def _weigh(terms: Floats, weights: Floats, sums: Floats) -> None:
    for unit in range(len(sums)):
        sums[unit] = 0
        for term in range(len(terms)):
            sums[unit] += terms[term] * weights[term, unit]


@compiled
def _shift(turns: Turns, network: Network) -> None:
    rules.write_terms(turns.positions[1], turns.terms)
    stage = STAGE[turns.positions[1, ROUNDS_LEFT]]
    _weigh(turns.terms, network.first_shift[stage], turns.sums[0])
    _weigh(turns.terms, network.last_shift[stage], turns.scores[0])


@compiled
def _evaluate(turns: Turns, network: Network, row: int, parent: int) -> None:
    """`network.first` has a row for all 64 bits of each flag, then one for each number and pair."""
    position, scores = turns.positions[row], turns.scores[row]
    flags, numbers, sums, hidden = (
        turns.flags[row],
        turns.numbers[row],
        turns.sums[row],
        turns.hidden,
    )
    if not position[ROUNDS_LEFT]:
        for seat in range(len(scores)):
            scores[seat] = rules.final_score(position, seat)
        return

    rules.describe(position, flags, numbers)
    for unit in range(UNITS):
        sums[unit] = turns.sums[parent, unit]
    for word in range(len(flags)):
        changed = flags[word] ^ turns.flags[parent, word]
        while changed:
            bit = rules.first_index(changed)
            _add(sums, network.first[word * 64 + bit], 2 * (flags[word] >> bit & 1) - 1)
            changed &= changed - 1
    _add_changes(sums, network.first[len(flags) * 64 :], numbers, turns.numbers[parent])
    if turns.pairs.shape[1]:
        rules.count_pairs(flags, turns.kinds, turns.pairs[row])
        _add_changes(sums, network.first[-PAIRS:], turns.pairs[row], turns.pairs[parent])

    stage, zero = STAGE[position[ROUNDS_LEFT]], np.float32(0)
    for unit in range(UNITS):
        hidden[unit] = max(sums[unit], zero)
    for upper in range(UPPER_UNITS):
        total = zero
        for unit in range(UNITS):
            total += network.second[stage, upper, unit] * hidden[unit]
        turns.sums[-1, upper] = max(total + network.second_bias[stage, upper], zero)
    for seat in range(len(scores)):
        total = network.last_bias[stage, seat] + turns.scores[0, seat]
        for upper in range(UPPER_UNITS):
            total += network.last[stage, seat, upper] * turns.sums[-1, upper]
        scores[seat] = position[SEATS + seat * SEAT_FIELDS + POINTS] + OUTPUT_POINTS * total


@compiled
def _lead(scores: Floats) -> float:
    if len(scores) == 2:
        return float(scores[0] - scores[1])
    threat = 0.0
    for seat in range(1, len(scores)):
        threat += math.exp((scores[seat] - scores[0]) / RIVALRY)
    return -RIVALRY * math.log(threat / (len(scores) - 1))


@compiled
def _consider(turns: Turns, network: Network, row: int, parent: int) -> int:
    """Judge the turn in a row, if it can be paid for. Return the next free row."""
    if turns.positions[row, SEATS + LIGHT] < 0 or row == _MAX_TURNS - 2:
        return row
    _evaluate(turns, network, row, parent)
    lead = _lead(turns.scores[row])
    turns.leads[row], turns.expanded[row] = lead, -1
    for slot in range(BEAM):
        if abs(turns.leads[turns.beam[slot]] - lead) < _SAME_LEAD:
            return row
    entering = row
    for slot in range(BEAM):
        if turns.leads[entering] > turns.leads[turns.beam[slot]]:
            entering, turns.beam[slot] = turns.beam[slot], entering
    return row + 1


@compiled
def _able(position: Ints, height: int) -> int:
    """Own pieces of a height that may grow or drop a seed."""
    able: int = position[SEATS + OWN] & position[SIZES + height] & ~position[USED]
    if position[SHADE_BLOCKS]:
        able &= ~rules.shadow(position, 0)[max(height - 1, 0)]
    return able


@compiled
def _free(position: Ints) -> int:
    taken: int = position[USED]
    for height in range(4):
        taken |= position[SIZES + height]
    return FOREST & ~taken


@compiled
def _try_places(turns: Turns, network: Network, row: int, parent: int) -> int:
    free = _free(turns.positions[parent]) & EDGE
    while free:
        rules.copy(turns.positions[parent], turns.positions[row])
        rules.place(turns.positions[row], free & -free)
        row = _consider(turns, network, row, parent)
        free &= free - 1
    return row


@compiled
def _try_advances(turns: Turns, network: Network, row: int, parent: int) -> int:
    position = turns.positions[parent]
    for height in range(min(4, position[SEATS + LIGHT])):
        pieces = _able(position, height)
        if height == TALL:
            pieces = position[SEATS + OWN] & position[SIZES + TALL] & ~position[USED]
        while pieces:
            rules.copy(turns.positions[parent], turns.positions[row])
            rules.advance(turns.positions[row], height, pieces & -pieces)
            row = _consider(turns, network, row, parent)
            if position[SEATS + STOCK + height] == FULL[height]:
                child = turns.positions[row]
                rules.copy(position, child)
                rules.buy(child, height)
                rules.advance(child, height, pieces & -pieces)
                row = _consider(turns, network, row, parent)
            pieces &= pieces - 1
    return row


@compiled
def _try_plants(turns: Turns, network: Network, row: int, parent: int) -> int:
    position = turns.positions[parent]
    free = _free(position) if position[SEATS + LIGHT] else 0
    for height in range(SMALL, 4):
        trees = _able(position, height)
        while trees:
            spaces = REACH[height, rules.first_index(trees)] & free
            free &= ~spaces
            while spaces:
                rules.copy(turns.positions[parent], turns.positions[row])
                rules.plant(turns.positions[row], trees & -trees, spaces & -spaces)
                row = _consider(turns, network, row, parent)
                spaces &= spaces - 1
            trees &= trees - 1
    return row


@compiled
def _try_buys(turns: Turns, network: Network, row: int, parent: int) -> int:
    for height in range(4):
        rules.copy(turns.positions[parent], turns.positions[row])
        rules.buy(turns.positions[row], height)
        row = _consider(turns, network, row, parent)
    return row


@compiled
def search(turns: Turns, network: Network) -> int:
    """Fill rows with turns from the position in row 1, and the beam. Return the next free row."""
    for slot in range(BEAM):
        turns.beam[slot] = 0
    _shift(turns, network)
    row = _consider(turns, network, 1, 0)
    if turns.positions[1, ORDER] >= PLACING:
        turns.beam[0], turns.leads[1] = 0, turns.leads[0]
        return _try_places(turns, network, row, 1)
    for step in range(3):
        slot = 0
        while slot < BEAM and turns.beam[slot]:
            parent = turns.beam[slot]
            if turns.expanded[parent] == step:
                slot += 1
                continue
            turns.expanded[parent], slot = step, 0
            if step == 0:
                row = _try_advances(turns, network, row, parent)
            elif step == 1:
                row = _try_plants(turns, network, row, parent)
            else:
                row = _try_buys(turns, network, row, parent)
    return row
