"""A beam search for the best whole turns, from many positions at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import _moves
from ._layout import ORDER, PLACING, SEAT_FIELDS, SEATS, USED, Floats, Ints
from ._network import lead

Judge = Callable[[Ints], Floats]

# Turns that differ only in the spaces used have the same worth, and so the same hash.
_HASH = np.random.default_rng(0).integers(1 << 62, size=SEATS + 4 * SEAT_FIELDS) | 1
_HASH[USED] = 0


class Turns(NamedTuple):
    """One turn a column."""

    positions: Ints  # as the turn leaves them, before its `end`
    origins: Ints  # the column of the batch that it started from
    scores: Floats
    leads: Floats
    codes: Ints  # its moves, first to last, then -1

    def pick(self, columns: Ints) -> "Turns":
        return Turns._make(field.take(columns, axis=-1) for field in self)

    def moves(self, column: int) -> list[int]:
        return [code for code in self.codes[:, column].tolist() if code >= 0]


def best_turns(batch: Ints, width: int, judge: Judge) -> Turns:
    """Up to `width` turns from each position, in order of origin and then best first.

    A part of a turn is judged as if the turn ended there, so every entry of the beam is a turn.
    """
    if batch[ORDER, 0] >= PLACING:
        after, origins, codes = _moves.places(batch)
        turns = _judged(after, origins, codes[None], judge)
        return turns.pick(_best(turns, width))

    size = batch.shape[1]
    beam = _judged(batch, np.arange(size), np.empty((0, size), np.int64), judge)
    for step in (_moves.advances, _moves.plants, _moves.buys):
        fresh = np.arange(len(beam.origins))
        while len(fresh):
            known = len(beam.origins)
            beam = _extended(beam, fresh, step(beam.positions.take(fresh, axis=1)), judge)
            kept = _best(beam, width)
            beam, fresh = beam.pick(kept), np.nonzero(kept >= known)[0]
    return beam


def _judged(positions: Ints, origins: Ints, codes: Ints, judge: Judge) -> Turns:
    scores = judge(positions)
    return Turns(positions, origins, scores, lead(scores), codes)


def _extended(beam: Turns, fresh: Ints, moves: _moves.Moves, judge: Judge) -> Turns:
    """The beam, and after it the moves that lead somewhere new."""
    if not len(moves.parents):
        return beam
    known, parents = len(beam.origins), fresh[moves.parents]
    weights = _HASH[: len(beam.positions)]
    hashes = np.concatenate([weights @ beam.positions, weights @ moves.positions])
    hashes += np.concatenate([beam.origins, beam.origins[parents]])
    firsts = np.unique(hashes, return_index=True)[1]
    new = np.sort(firsts[firsts >= known]) - known
    if not len(new):
        return beam
    codes = np.vstack([beam.codes[:, parents[new]], moves.codes[new]])
    added = _judged(moves.positions.take(new, axis=1), beam.origins[parents[new]], codes, judge)
    beam = beam._replace(codes=np.vstack([beam.codes, np.full(known, -1)]))
    return Turns._make(np.hstack([beam[field], added[field]]) for field in range(len(beam)))


def _best(turns: Turns, width: int) -> Ints:
    """The columns of each origin's best turns. Of equals, the shorter turn comes first."""
    order = np.lexsort((-turns.leads, turns.origins))
    origins = turns.origins[order]
    return order[np.arange(len(order)) - np.searchsorted(origins, origins) < width]
