"""Games of the network against itself, and the TD(lambda) targets that they give."""

from typing import NamedTuple

import numpy as np

from photosynthesis._pieces import STARTING_TREES
from photosynthesis.bots._features import Bytes, flag_bits, number_scales
from photosynthesis.bots._layout import (
    ORDER,
    POINTS,
    ROUNDS_LEFT,
    SEAT_FIELDS,
    SEATS,
    Floats,
    Ints,
    pack,
)
from photosynthesis.bots._network import OUTPUT_POINTS, Network

from . import rules
from .compiler import compiled
from .openings import Opening
from .search import Turns, make_room, search

LAMBDA = 0.7
# The share of turns that explore, and the points of noise with which those are chosen.
EXPLORING_TURNS, EXPLORING_PLACES, NOISE = 0.12, 0.6, 1.0
# Some games have far more noise, so that the network also knows the forests of weak players.
WILD_GAMES, WILD_TURNS, WILD_NOISE = 0.1, 0.5, 2.5
_MAX_GAME_TURNS = 4 * 26


class Samples(NamedTuple):
    """A ring buffer of positions at the end of a turn, one a row."""

    flags: Ints
    numbers: Bytes
    terms: Floats
    targets: Floats


class _Log(NamedTuple):
    """One game, turn by turn. Scores go by the real seat, not by the seat as the mover sees it."""

    movers: Ints
    best: Floats
    played: Floats


class _Luck(NamedTuple):
    """One game's chance: for each turn how strong its noise is, and where that noise starts."""

    strengths: Floats
    starts: Ints
    noise: Floats


@compiled
def _choose(turns: Turns, rows: int, strength: float, noise: Floats) -> int:
    chosen: int = turns.beam[0]
    if strength and turns.positions[1, ROUNDS_LEFT]:
        top = -1e8
        for row in range(1, rows):
            if turns.leads[row] + strength * noise[row] > top:
                chosen, top = row, turns.leads[row] + strength * noise[row]
    return chosen


@compiled
def _play(turns: Turns, network: Network, log: _Log, samples: Samples, at: int, luck: _Luck) -> int:
    """Play out the position in row 1, storing samples from `at` on. Return how many."""
    seats, capacity = turns.scores.shape[1], len(samples.targets)
    mover = stored = 0
    while True:
        noise = luck.noise[luck.starts[stored] :]
        chosen = _choose(turns, search(turns, network), luck.strengths[stored], noise)
        position = turns.positions[chosen]
        for seat in range(seats):
            log.best[stored, (mover + seat) % seats] = turns.scores[turns.beam[0], seat]
            log.played[stored, (mover + seat) % seats] = turns.scores[chosen, seat]
        if position[ROUNDS_LEFT]:
            slot = (at + stored) % capacity
            rules.copy(turns.flags[chosen], samples.flags[slot])
            rules.copy(turns.numbers[chosen], samples.numbers[slot])
            rules.write_terms(position, samples.terms[slot])
            for seat in range(seats):
                samples.targets[slot, seat] = -position[SEATS + seat * SEAT_FIELDS + POINTS]
            log.movers[stored] = mover
            stored += 1
        elif position[ORDER] == seats - 1:
            break
        mover = (mover + rules.end_turn(position, turns.positions[0])) % seats
        rules.copy(turns.positions[0], turns.positions[1])

    # The return is corrected by what each exploring turn gave away, so it values the best play.
    expected = log.played[stored]
    for turn in range(stored - 1, -1, -1):
        for seat in range(seats):
            real = (log.movers[turn] + seat) % seats
            samples.targets[(at + turn) % capacity, seat] += expected[real]
            surprise = expected[real] - log.played[turn, real]
            expected[real] = log.best[turn, real] + LAMBDA * surprise
    return stored


def spread_out(network: Network) -> Network:
    """The network with its first layer as the compiled search wants it."""
    seats = network.seats
    bits, scales = flag_bits(seats), number_scales(seats)
    words = bits[-1] // 64 + 1
    flags, counts = np.split(network.first, [len(bits)])
    first = _aligned((words * 64 + len(counts), network.first.shape[1]))
    first[bits], first[words * 64 :] = flags, counts
    first[words * 64 :][: len(scales)] *= scales[:, None]
    second = _aligned(network.second.shape)
    second[:] = network.second
    return network._replace(first=first, second=second)


def _aligned(shape: tuple[int, ...]) -> Floats:
    """Zeros that start on a cache line, which vector instructions read much faster."""
    size = int(np.prod(shape))
    room = np.zeros(size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    return room[start : start + size].reshape(shape)


class SelfPlay:
    """Plays games, and keeps their latest positions to learn from."""

    def __init__(self, network: Network, capacity: int, rng: np.random.Generator) -> None:
        seats = network.seats
        self._seats, self._rng, self.stored = seats, rng, 0
        turns = make_room(network)
        self._turns = turns._replace(
            sums=_aligned(turns.sums.shape), hidden=_aligned(turns.hidden.shape)
        )
        self._noise = rng.gumbel(size=1 << 18).astype(np.float32)
        scores = np.zeros((_MAX_GAME_TURNS, seats), np.float32)
        self._log = _Log(np.zeros(_MAX_GAME_TURNS, np.int64), scores, scores.copy())
        self._samples = Samples(
            np.zeros((capacity, turns.flags.shape[1]), np.int64),
            np.zeros((capacity, turns.numbers.shape[1]), np.uint8),
            np.zeros((capacity, len(turns.terms)), np.float32),
            np.zeros((capacity, seats), np.float32),
        )

    def play(self, network: Network, games: int, opening: Opening) -> None:
        network = spread_out(network)
        for _ in range(games):
            self.play_out(network, pack(opening(self._seats, self._rng)._game)[:, 0])

    def play_out(self, spread: Network, position: Ints) -> None:
        self._turns.positions[1] = position
        self.stored += _play(
            self._turns, spread, self._log, self._samples, self.stored, self._luck()
        )

    def draw(self, size: int) -> Samples:
        """Random samples, in order of rounds left, with targets as the network should give them."""
        flags, numbers, terms, targets = self._samples
        rows = self._rng.integers(min(self.stored, len(targets)), size=size)
        rows = rows[np.argsort(numbers[rows, -1], kind="stable")]
        points = targets[rows] - targets[rows].mean(axis=1, keepdims=True)
        return Samples(flags[rows], numbers[rows], terms[rows], points / OUTPUT_POINTS)

    def _luck(self) -> _Luck:
        wild = self._rng.random() < WILD_GAMES
        shares = np.full(_MAX_GAME_TURNS, WILD_TURNS if wild else EXPLORING_TURNS)
        shares[: STARTING_TREES * self._seats] = EXPLORING_PLACES
        exploring = self._rng.random(_MAX_GAME_TURNS) < shares
        strengths = exploring.astype(np.float32) * (WILD_NOISE if wild else NOISE)
        starts = self._rng.integers(len(self._noise) // 2, size=_MAX_GAME_TURNS)
        return _Luck(strengths, starts, self._noise)
