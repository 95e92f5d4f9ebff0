"""What the lock that NOTIFY holds through a commit costs, on PostgreSQL alone."""

import asyncio
import time
from collections.abc import AsyncIterator

import asyncpg

from ..postgres import Cluster, run_sql
from .driving import Figures

WRITERS = 10
SECONDS = 3

_STATEMENTS = {
    "without NOTIFY": "INSERT INTO log VALUES (1)",
    "with NOTIFY": "INSERT INTO log VALUES (1) RETURNING pg_notify('news', 'a move')",
}


async def commits(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    url = cluster.new_database()
    run_sql(url, "CREATE TABLE log (number integer)")
    for name, statement in _STATEMENTS.items():
        counts = await asyncio.gather(*(_write(url, statement) for _ in range(WRITERS)))
        yield f"{WRITERS} writers {name}", {"commits a second": sum(counts) / SECONDS}


async def _write(url: str, statement: str) -> int:
    connection = await asyncpg.connect(url)
    count, stop_at = 0, time.perf_counter() + SECONDS
    while time.perf_counter() < stop_at:
        await connection.fetch(statement)
        count += 1
    await connection.close()
    return count
