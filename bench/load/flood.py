"""Other tables' moves, while one address spends its whole allowance on each route in turn."""

import asyncio
import itertools
import multiprocessing
import os
import statistics
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ..postgres import Cluster
from . import flooding
from .driving import STEADY_RATE, Figures, close, make, steady_delays
from .ours import Ours
from .wires import Match

QUIET_SECONDS = 5
FRIENDS_AN_ADDRESS = 20
# A shared host stalls by itself. Quiet spells among the floods show how often.
_FLOODS_A_CONTROL = 10
# A game makes a move every other second, so these outlast the longest flood.
_MOVES_IN_HAND = 60
# The ten that delay other tables most, at the median or at p99, as `every-flood` finds them.
COSTLIEST = (
    "GET /",
    "GET /api/v1/tables/{id}",
    "GET /api/v1/tables/{id}/replay",
    "POST /api/v1/records",
    "new sockets",
    "socket: chat",
    "socket: point",
    "socket: 30 KB of nonsense",
    "DELETE /api/v1/me/devices/{id}",
    "DELETE /api/v1/me",
)


def flood(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    return every_flood(cluster, only=COSTLIEST)


async def every_flood(
    cluster: Cluster, only: Sequence[str] = ()
) -> AsyncIterator[tuple[str, Figures]]:
    url = cluster.new_database()
    async with Ours(url).running() as server:
        supplies = await flooding.prepare(server)
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, flooding.give_way) as sender:
        async with Ours(url, rate_limit=True).running() as server:
            matches, seeds = await _new_games(server, url), itertools.count()
            halves = itertools.cycle((matches[::2], matches[1::2]))
            # Any job starts the sender's process, which must not happen during a measurement.
            await asyncio.wrap_future(sender.submit(os.getpid))
            await server.warm_up()
            await steady_delays(next(halves), 1, next(seeds))
            quiet = await steady_delays(next(halves), QUIET_SECONDS, next(seeds))
            figures = partial(_figures, quiet=statistics.median(quiet))
            yield "quiet", figures(quiet, 0, 0)

            everything: list[float] = []
            sent = served = 0
            for number, name in enumerate(only or await flooding.targets(server), 1):
                if any(len(m.script.actions) - m.step < _MOVES_IN_HAND for m in matches):
                    close(matches)
                    matches = await _new_games(server, url)
                    halves = itertools.cycle((matches[::2], matches[1::2]))
                # A new address each time has its whole allowance again.
                job = sender.submit(flooding.run, server.url, f"127.0.2.{number}", name, supplies)
                delays: list[float] = []
                while not job.done():
                    delays += await steady_delays(next(halves), 1, next(seeds))
                count, accepted = job.result()
                yield name, figures(delays, count, accepted)
                everything, sent, served = everything + delays, sent + count, served + accepted
                if number % _FLOODS_A_CONTROL == 0:
                    control = await steady_delays(next(halves), QUIET_SECONDS, next(seeds))
                    yield f"quiet after {number}", figures(control, 0, 0)
            close(matches)
    yield "all of them", figures(everything, sent, served)


async def _new_games(server: Ours, url: str) -> list[Match]:
    """A second server opens the tables, since this one's limits would refuse so many."""
    async with Ours(url).running() as opener:
        tables = await make(STEADY_RATE * 2, lambda _: _table_of_friends(opener))

    async def sit_down(number: int) -> Match:
        address = f"127.0.1.{1 + 4 * number // FRIENDS_AN_ADDRESS}"
        return await server.match(number, *tables[number], address=address)

    return await make(len(tables), sit_down)


async def _table_of_friends(server: Ours) -> tuple[str, list[str]]:
    players = await server.new_players()
    return await server.new_table(players), players


def _figures(delays: list[float], sent: int, served: int, *, quiet: float) -> Figures:
    p99 = statistics.quantiles(delays, n=100, method="inclusive")[98]
    return {
        "sent": sent,
        "not refused": served,
        "p50 ms": statistics.median(delays),
        "p99 ms": p99,
        "times the quiet median": p99 / quiet,
    }
