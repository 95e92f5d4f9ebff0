"""Throughput, bytes and latency, side by side with the peer."""

import contextlib
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from ..postgres import Cluster
from .boardgame_io import Peer
from .driving import GAMES_AT_ONCE, Figures, Target, close, flat_out, make, steadily
from .ours import Ours
from .programs import cpu_seconds
from .wires import Match

WARM_UP_SECONDS = 3
SECONDS = 10
MATCHES = 250


async def race(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        entrants: dict[str, Ours | Peer] = {
            "PostgreSQL": Ours(cluster.new_database()),
            "PostgreSQL, two workers": Ours(cluster.new_database(), "--workers", "2"),
            "SQLite": Ours(f"sqlite:///{folder / 'games.db'}"),
            "boardgame.io in memory, diffs": Peer(diffs=True),
            "boardgame.io in memory, whole states": Peer(diffs=False),
            "boardgame.io on PostgreSQL": Peer(diffs=False, database_url=cluster.new_database()),
        }
        runners = {}
        for name, entrant in entrants.items():
            await stack.enter_async_context(entrant.running())
            matches = await make(MATCHES, entrant.match)
            await flat_out(matches, WARM_UP_SECONDS)
            runners[name] = _Runner(entrant, matches, cluster)
        # A shared machine's speed drifts, so they take turns, and each meets the same conditions.
        for _ in range(SECONDS):
            for runner in runners.values():
                await runner.run_a_second()
        for runner in runners.values():
            close(runner.matches)
        for name, entrant in entrants.items():
            yield name, runners[name].figures() | await _steady(entrant)


class _Runner:
    def __init__(self, target: Target, matches: Sequence[Match], cluster: Cluster) -> None:
        self.matches = matches
        self._target = target
        self._cluster = cluster
        self._moves = 0
        self._seconds = 0.0
        self._spent: Figures = defaultdict(float)

    async def run_a_second(self) -> None:
        before, began = self._meters(), time.perf_counter()
        self._moves += await flat_out(self.matches, 1)
        self._seconds += time.perf_counter() - began
        for name, reading in self._meters().items():
            self._spent[name] += reading - before[name]

    def figures(self) -> Figures:
        a_move = {name: spent / self._moves for name, spent in self._spent.items()}
        return {"moves a second": self._moves / self._seconds, **a_move}

    def _meters(self) -> Figures:
        return {
            "bytes a player": sum(match.bytes_heard for match in self.matches) / 4,
            "server µs": 1e6 * self._target.program.cpu_seconds(),
            "PostgreSQL µs": 1e6 * cpu_seconds(self._cluster.pid),
            "generator µs": 1e6 * sum(os.times()[:2]),
        }


async def _steady(target: Target) -> Figures:
    matches = await make(GAMES_AT_ONCE, target.match)
    await steadily(matches, 1)
    figures = await steadily(matches, SECONDS)
    close(matches)
    return figures
