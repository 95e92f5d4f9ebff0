"""Gradient descent on the network."""

import numpy as np

from photosynthesis.bots._features import SEAT_NUMBERS, flag_bits, number_scales
from photosynthesis.bots._layout import Floats
from photosynthesis.bots._network import STAGE, Network
from photosynthesis.bots._pairs import PAIRS

from .search import UNITS, UPPER_UNITS
from .selfplay import Samples

_STAGES = int(STAGE.max()) + 1
_MOMENTUM, _MEMORY, _WEIGHT_DECAY = 0.9, 0.995, 0.02


def untrained(seats: int, rng: np.random.Generator) -> Network:
    bits = len(flag_bits(seats))
    first = rng.normal(0, 0.1, (bits + len(number_scales(seats)), UNITS))
    first[:bits] *= 0.2
    # The stages start alike, so that they ask the same of the first layer.
    second = np.tile(rng.normal(0, UNITS**-0.5, (UPPER_UNITS, UNITS)), (_STAGES, 1, 1))
    last = np.tile(rng.normal(0, 0.05, (seats, UPPER_UNITS)), (_STAGES, 1, 1))
    layers = first, second, np.full((_STAGES, UPPER_UNITS), 0.1), last, np.zeros((_STAGES, seats))
    return Network(*(layer.astype(np.float32) for layer in layers))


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
    layers = network._replace(first=first, last=last, last_bias=last_bias)
    return Network(*(layer.astype(np.float32) for layer in layers))


def gradient(network: Network, samples: Samples) -> tuple[Network, float]:
    """Half the squared error, as a mean over the samples, and its gradient."""
    values = network.inputs(*map(np.ascontiguousarray, (samples.flags.T, samples.numbers.T)))
    hidden = np.maximum(values.T @ network.first, 0)
    slopes = Network(*(np.zeros_like(layer) for layer in network))
    hidden_slopes = np.empty_like(hidden)
    bounds = np.searchsorted(STAGE[samples.numbers[:, -1]], np.arange(_STAGES + 1))
    loss = 0.0
    for stage in range(_STAGES):
        rows = slice(bounds[stage], bounds[stage + 1])
        upper = np.maximum(hidden[rows] @ network.second[stage].T + network.second_bias[stage], 0)
        error = upper @ network.last[stage].T + network.last_bias[stage] - samples.targets[rows]
        loss += float((error**2).sum()) / 2 / len(hidden)
        error /= len(hidden)
        upper_slopes = (error @ network.last[stage]) * (upper > 0)
        slopes.last[stage], slopes.last_bias[stage] = error.T @ upper, error.sum(axis=0)
        slopes.second[stage] = upper_slopes.T @ hidden[rows]
        slopes.second_bias[stage] = upper_slopes.sum(axis=0)
        hidden_slopes[rows] = upper_slopes @ network.second[stage]
    return slopes._replace(first=values @ (hidden_slopes * (hidden > 0))), loss


class AdamW:
    """Changes a network in place."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._means = [np.zeros_like(layer) for layer in network]
        self._squares = [np.zeros_like(layer) for layer in network]
        self._steps = 0

    def step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for layer, slope, mean, square in zip(
            self._network, slopes, self._means, self._squares, strict=True
        ):
            # The tiny terms keep idle weights clear of subnormal floats, which are slow.
            mean += (1 - _MOMENTUM) * (slope + 1e-15 - mean)
            square += (1 - _MEMORY) * (slope * slope + 1e-14 - square)
            layer *= 1 - rate * _WEIGHT_DECAY
            layer -= rate * unbiased * mean / np.sqrt(square)
