"""Throughput, bytes and latency, side by side with the peer."""

import asyncio
import contextlib
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from ..postgres import Cluster
from .boardgame_io import Peer
from .driving import GAMES_AT_ONCE, STEADY_RATE, Figures, Target, close, flat_out, make, steadily
from .ours import Ours
from .programs import check_out, cpu_seconds
from .routing import Routed, caddy, nginx
from .wires import Match

WARM_UP_SECONDS = 3
SECONDS = 10
FIRST_RELEASE = "9cf4aa8"


async def race(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        entrants: dict[str, Ours | Routed | Peer] = {
            "PostgreSQL": Ours(cluster.new_database()),
            "PostgreSQL, two workers": Ours(cluster.new_database(), "--workers", "2"),
            "PostgreSQL, one server behind nginx": Routed(nginx, cluster.new_database(), servers=1),
            "PostgreSQL, two servers behind nginx": Routed(nginx, cluster.new_database()),
            "PostgreSQL, one server behind Caddy": Routed(caddy, cluster.new_database(), servers=1),
            "PostgreSQL, two servers behind Caddy": Routed(caddy, cluster.new_database()),
            "SQLite": Ours(f"sqlite:///{folder / 'games.db'}"),
            "boardgame.io in memory, diffs": Peer(diffs=True),
            "boardgame.io in memory, whole states": Peer(diffs=False),
            "boardgame.io on PostgreSQL": Peer(diffs=False, database_url=cluster.new_database()),
        }
        figures = await _side_by_side(entrants, cluster, stack, SECONDS)
        for name, entrant in entrants.items():
            yield name, figures[name] | await _steady(entrant)


async def first_release(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """A move must cost no more than it did then. It needs the project's git history."""
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        await asyncio.to_thread(check_out, FIRST_RELEASE, folder)
        entrants = {
            "now": Ours(cluster.new_database()),
            FIRST_RELEASE: Ours(cluster.new_database(), source=folder),
        }
        for named in (await _side_by_side(entrants, cluster, stack, 2 * SECONDS)).items():
            yield named


async def _side_by_side(
    entrants: Mapping[str, Ours | Routed | Peer],
    cluster: Cluster,
    stack: contextlib.AsyncExitStack,
    seconds: int,
) -> dict[str, Figures]:
    runners = {}
    for name, entrant in entrants.items():
        await stack.enter_async_context(entrant.running())
        runners[name] = _Runner(entrant, cluster)
        await runners[name].warm_up()
    # A shared machine's speed drifts, so they alternate, and each meets the same conditions.
    for _ in range(seconds):
        for runner in runners.values():
            await runner.run_a_second()
    for runner in runners.values():
        close(runner.matches)
    return {name: runner.figures() for name, runner in runners.items()}


class _Runner:
    def __init__(self, target: Target, cluster: Cluster) -> None:
        self.matches: list[Match] = []
        self._made = 0
        self._target = target
        self._cluster = cluster
        self._moves = 0
        self._seconds = 0.0
        self._spent: Figures = defaultdict(float)

    async def warm_up(self) -> None:
        for _ in range(WARM_UP_SECONDS):
            await self._top_up()
            await flat_out(self.matches, 1)

    async def run_a_second(self) -> None:
        await self._top_up()
        before, began = self._meters(), time.perf_counter()
        self._moves += await flat_out(self.matches, 1)
        self._seconds += time.perf_counter() - began
        for name, reading in self._meters().items():
            self._spent[name] += reading - before[name]

    def figures(self) -> Figures:
        a_move = {name: spent / self._moves for name, spent in self._spent.items()}
        return {"moves a second": self._moves / self._seconds, **a_move}

    async def _top_up(self) -> None:
        """Twice as many games as are played at once, so that another is ready when one ends."""
        close([match for match in self.matches if match.over])
        self.matches = [match for match in self.matches if not match.over]
        wanted, first = 2 * GAMES_AT_ONCE - len(self.matches), self._made
        self.matches += await make(wanted, lambda number: self._target.match(first + number))
        self._made += wanted

    def _meters(self) -> Figures:
        return {
            "bytes a player": sum(match.bytes_heard for match in self.matches) / 4,
            "server µs": 1e6 * self._target.cpu_seconds(),
            "PostgreSQL µs": 1e6 * cpu_seconds(self._cluster.pid),
            "generator µs": 1e6 * sum(os.times()[:2]),
        }


async def _steady(target: Target) -> Figures:
    matches = await make(GAMES_AT_ONCE, target.match)
    await steadily(matches, 1)
    before = target.cpu_seconds()
    latency = await steadily(matches, SECONDS)
    a_move = (target.cpu_seconds() - before) / (SECONDS * STEADY_RATE)
    close(matches)
    return {**latency, "steady server µs": 1e6 * a_move}
