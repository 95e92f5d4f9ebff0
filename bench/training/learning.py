"""Gradient descent on the network."""

from collections.abc import Sequence

import numpy as np

from photosynthesis.bots._features import SEAT_NUMBERS, flag_bits, number_scales
from photosynthesis.bots._layout import Floats
from photosynthesis.bots._network import STAGE, STAGES, Network, no_shifts
from photosynthesis.bots._pairs import PAIRS

from .search import UNITS, UPPER_UNITS
from .selfplay import Samples

_MOMENTUM, _MEMORY, _WEIGHT_DECAY = 0.9, 0.995, 0.02


def untrained(seats: int, rng: np.random.Generator) -> Network:
    bits = len(flag_bits(seats))
    first = rng.normal(0, 0.1, (bits + len(number_scales(seats)), UNITS))
    first[:bits] *= 0.2
    # The stages start alike, so that they ask the same of the first layer.
    second = np.tile(rng.normal(0, UNITS**-0.5, (UPPER_UNITS, UNITS)), (STAGES, 1, 1))
    last = np.tile(rng.normal(0, 0.05, (seats, UPPER_UNITS)), (STAGES, 1, 1))
    layers = first, second, np.full((STAGES, UPPER_UNITS), 0.1), last, np.zeros((STAGES, seats))
    return Network(*(layer.astype(np.float32) for layer in layers), **no_shifts(seats, UNITS))


def with_pairs(network: Network) -> Network:
    """The same judgement, with room to learn from the pairs of pieces."""
    return network._replace(first=np.vstack([network.first, np.zeros((PAIRS, UNITS), np.float32)]))


def with_another_seat(network: Network) -> Network:
    """A start for one more player: each rival is judged like the old ones nearest in turn order."""
    seats = network.seats
    places = np.linspace(1, seats - 1, seats)
    blend = np.array([np.interp([0, *places], range(seats), old) for old in np.eye(seats)]).T
    # The rivals together weigh what they did.
    shares = blend * np.array([1] + [(seats - 1) / seats] * seats)[:, None]

    def widened(rows: Floats) -> Floats:
        wide: Floats = (shares @ rows.reshape(seats, -1)).reshape(-1, rows.shape[1])
        return wide

    bits = len(flag_bits(seats))
    seat_bits = seats * (len(flag_bits(seats + 1)) - bits)
    seat_rows = bits + seats * SEAT_NUMBERS
    flags, calendar, numbers, shared = np.split(network.first, [seat_bits, bits, seat_rows])
    first = np.vstack([widened(flags), calendar, widened(numbers), shared])
    last, last_bias = blend @ network.last, network.last_bias @ blend.T
    layers = network._replace(
        first=first, last=last, last_bias=last_bias, **no_shifts(seats + 1, UNITS)
    )
    return Network(*(layer.astype(np.float32) for layer in layers))


def gradient(network: Network, samples: Samples) -> tuple[Network, float]:
    """Half the squared error, as a mean over the samples, and its gradient."""
    values = network.inputs(*map(np.ascontiguousarray, (samples.flags.T, samples.numbers.T)))
    sums = values.T @ network.first
    slopes = Network(*(np.zeros_like(layer) for layer in network))
    hidden_slopes = np.empty_like(sums)
    bounds = np.searchsorted(STAGE[samples.numbers[:, -1]], np.arange(STAGES + 1))
    loss = 0.0
    for stage in range(STAGES):
        rows = slice(bounds[stage], bounds[stage + 1])
        terms = samples.terms[rows]
        hidden = np.maximum(sums[rows] + terms @ network.first_shift[stage], 0)
        upper = np.maximum(hidden @ network.second[stage].T + network.second_bias[stage], 0)
        points = upper @ network.last[stage].T + network.last_bias[stage]
        error = points + terms @ network.last_shift[stage] - samples.targets[rows]
        loss += float((error**2).sum()) / 2 / len(sums)
        error /= len(sums)
        upper_slopes = (error @ network.last[stage]) * (upper > 0)
        slopes.last[stage], slopes.last_bias[stage] = error.T @ upper, error.sum(axis=0)
        slopes.second[stage] = upper_slopes.T @ hidden
        slopes.second_bias[stage] = upper_slopes.sum(axis=0)
        hidden_slopes[rows] = (upper_slopes @ network.second[stage]) * (hidden > 0)
        slopes.first_shift[stage] = terms.T @ hidden_slopes[rows]
        slopes.last_shift[stage] = terms.T @ error
    return slopes._replace(first=values @ hidden_slopes), loss


class AdamW:
    """Changes some of a network's layers in place."""

    def __init__(self, network: Network, names: Sequence[str]) -> None:
        self._layers = {name: getattr(network, name) for name in names}
        self._means = [np.zeros_like(layer) for layer in self._layers.values()]
        self._squares = [np.zeros_like(layer) for layer in self._layers.values()]
        self._steps = 0

    def step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for (name, layer), mean, square in zip(
            self._layers.items(), self._means, self._squares, strict=True
        ):
            slope = getattr(slopes, name)
            # The tiny terms keep idle weights clear of subnormal floats, which are slow.
            mean += (1 - _MOMENTUM) * (slope + 1e-15 - mean)
            square += (1 - _MEMORY) * (slope * slope + 1e-14 - square)
            layer *= 1 - rate * _WEIGHT_DECAY
            layer -= rate * unbiased * mean / np.sqrt(square)
