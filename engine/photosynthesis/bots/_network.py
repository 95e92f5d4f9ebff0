"""The learned evaluation: the final scores that a position leads to."""

from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np

from ._batch import final_scores, in_last_round
from ._features import Bytes, describe, flag_bits, inputs, number_scales
from ._layout import HANDICAP, OWN, POINTS, ROUNDS_LEFT, Floats, Ints, per_seat, seat_count
from ._pairs import PAIRS, pairs
from ._terms import SEAT_TERMS, write_terms
from ._threads import one_thread

# A tree's worth changes with the rounds left, so each stage of the game has its own upper layers.
STAGE = np.array([0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7] + [8] * 10)
STAGES = int(STAGE.max()) + 1
OUTPUT_POINTS = 10
# Rivals within about this many points of the best of them all count as threats.
RIVALRY = 10
_TIE_BREAK = 0.01
# Positions evaluated together: few enough for their inputs to stay in the processor's cache.
_CHUNK = 256


class Network(NamedTuple):
    """Three layers. The outputs are each seat's points still to come, less the seats' mean."""

    first: Floats  # inputs by units; the calendar's flags serve as its bias
    second: Floats  # stages by units by the first layer's units
    second_bias: Floats
    last: Floats  # stages by seats by the second layer's units
    last_bias: Floats
    # What handicaps add to the first layer and to the outputs: stages by terms by units, or seats.
    first_shift: Floats
    last_shift: Floats

    @property
    def seats(self) -> int:
        return int(self.last.shape[1])

    @property
    def sees_pairs(self) -> bool:
        return len(self.first) > len(flag_bits(self.seats)) + len(number_scales(self.seats))

    def inputs(self, flags: Ints, numbers: Bytes) -> Floats:
        if not self.sees_pairs:
            return inputs(flags, numbers)
        values = inputs(flags, numbers, spare=PAIRS)
        values[-PAIRS:] = pairs(flags)
        return values

    def points_to_come(self, values: Floats, terms: Floats, stage: int) -> Floats:
        """`terms` are the same for all positions, and so act as biases."""
        first_bias = terms @ self.first_shift[stage]
        last_bias = self.last_bias[stage] + terms @ self.last_shift[stage]
        hidden = np.maximum(self.first.T @ values + first_bias[:, None], 0)
        hidden = np.maximum(self.second[stage] @ hidden + self.second_bias[stage][:, None], 0)
        points: Floats = self.last[stage] @ hidden + last_bias[:, None]
        return points * np.float32(OUTPUT_POINTS)


def no_shifts(seats: int, units: int) -> dict[str, Floats]:
    """Those of a network that knows nothing of handicaps. Its file leaves them out."""
    shape = STAGES, seats * SEAT_TERMS
    return {
        "first_shift": np.zeros((*shape, units), np.float32),
        "last_shift": np.zeros((*shape, seats), np.float32),
    }


def read(file: IO[bytes]) -> Network:
    with np.load(file, allow_pickle=False) as arrays:
        layers = {name: layer.astype(np.float32) for name, layer in arrays.items()}
    return Network(**no_shifts(layers["last"].shape[1], layers["first"].shape[1]) | layers)


def file_name(seats: int, master: bool, handicaps: bool = False) -> str:
    return f"{seats}-players{'-master' * master}{'-handicaps' * handicaps}.npz"


@cache
def load(seats: int, master: bool = False, handicaps: bool = False) -> Network:
    with (files(__package__) / "weights" / file_name(seats, master, handicaps)).open("rb") as file:
        return read(file)


def evaluate(batch: Ints, master: bool = False) -> Floats:
    """Each seat's final score, give or take a constant, if seat 0 ends the turn here.

    In the last round this is the exact score as things stand, which leaves out the turns to come.
    """
    if in_last_round(batch):
        pieces = np.bitwise_count(per_seat(batch, OWN))
        return (final_scores(batch) + _TIE_BREAK * pieces).astype(np.float32)
    network = load(seat_count(batch), master, bool(per_seat(batch, HANDICAP)[:, 0].any()))
    stage, terms = STAGE[batch[ROUNDS_LEFT, 0]], np.empty(network.seats * SEAT_TERMS, np.float32)
    write_terms(batch[:, 0], terms)
    flags, numbers = describe(batch)
    scores = per_seat(batch, POINTS).astype(np.float32)
    with one_thread():
        for start in range(0, batch.shape[1], _CHUNK):
            part = np.s_[:, start : start + _CHUNK]
            values = network.inputs(flags[part], numbers[part])
            scores[part] += network.points_to_come(values, terms, stage)
    return scores


def lead(scores: Floats) -> Floats:
    """What seat 0 plays for: its points ahead of its rivals, the best of them counting most."""
    threat = np.log(np.exp((scores[1:] - scores[0]) / RIVALRY).mean(axis=0))
    ahead: Floats = -RIVALRY * threat
    return ahead
