"""Throughput, bytes and latency, side by side with the peer."""

import os
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from ..postgres import Cluster
from .boardgame_io import Peer
from .driving import GAMES_AT_ONCE, Figures, close, flat_out, make, steadily
from .ours import Ours
from .programs import cpu_seconds

WARM_UP_SECONDS = 2
SECONDS = 10
MATCHES = 300


async def race(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    with tempfile.TemporaryDirectory() as folder:
        entrants: dict[str, Ours | Peer] = {
            "PostgreSQL": Ours(cluster.new_database()),
            "PostgreSQL, two workers": Ours(cluster.new_database(), "--workers", "2"),
            "SQLite": Ours(f"sqlite:///{Path(folder) / 'games.db'}"),
            "boardgame.io in memory, diffs": Peer(diffs=True),
            "boardgame.io in memory, whole states": Peer(diffs=False),
            "boardgame.io on PostgreSQL": Peer(diffs=False, database_url=cluster.new_database()),
        }
        for name, entrant in entrants.items():
            async with entrant.running():
                yield name, await _flat_out(entrant, cluster) | await _steady(entrant)


async def _flat_out(target: Ours | Peer, cluster: Cluster) -> Figures:
    def spent() -> list[float]:
        return [target.program.cpu_seconds(), cpu_seconds(cluster.pid), sum(os.times()[:2])]

    matches = await make(MATCHES, target.match)
    await flat_out(matches, WARM_UP_SECONDS)
    before, began = spent(), time.perf_counter()
    heard = sum(match.bytes_heard for match in matches)
    moves = await flat_out(matches, SECONDS)
    seconds = time.perf_counter() - began
    costs = [1e6 * (now - then) / moves for now, then in zip(spent(), before, strict=True)]
    heard = sum(match.bytes_heard for match in matches) - heard
    close(matches)
    return {
        "moves a second": moves / seconds,
        "bytes a player a move": heard / moves / 4,
        **dict(zip(("server µs", "PostgreSQL µs", "generator µs"), costs, strict=True)),
    }


async def _steady(target: Ours | Peer) -> Figures:
    matches = await make(GAMES_AT_ONCE, target.match)
    await steadily(matches, 1)
    figures = await steadily(matches, SECONDS)
    close(matches)
    return figures
