"""Many games: stored, and played one after another."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Sequence

from ..postgres import Cluster, run_sql
from .driving import GAMES_AT_ONCE, Figures, make
from .ours import Ours
from .scripts import GAMES

STORED = (10_000, 100_000)
IN_A_ROW = 5_000
_SAMPLES = 300

# Copies of the played games under new ids. Each copy has guests of its own, and one in a hundred
# is listed as public. Each table's events lie together, as those of a game played quickly do.
_COPY = (
    """CREATE TABLE copies AS
       SELECT left(translate(md5(n::text), '0189', 'wxyz'), 20) AS id, n, source
       FROM generate_series({first}, {last}) n
       JOIN unnest(ARRAY{sources}) WITH ORDINALITY AS s(source, place)
       ON place = n % {games} + 1""",
    """INSERT INTO tables SELECT c.id, c.id, 0, created_at - n, 0, updated_at - n, status,
       n % 100 = 0, turn_guest, due_at, live_clock, summary
       FROM copies c JOIN tables t ON t.id = source""",
    """INSERT INTO members SELECT left(md5(guest_id || n / 10), 12), c.id
       FROM copies c JOIN members ON table_id = source""",
    """INSERT INTO events SELECT c.id, e.version, at, guest_id, receipt, kind, data
       FROM (SELECT * FROM copies ORDER BY id) c,
       LATERAL (SELECT * FROM played WHERE table_id = source ORDER BY version) e""",
    "DROP TABLE copies",
    "VACUUM ANALYZE",
    "CHECKPOINT",
)


async def stored(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """Filling the database takes minutes, so this fills it once and measures three times."""
    url = cluster.new_database()
    async with Ours(url).running() as server:
        sources = await make(GAMES, lambda number: _play_whole(server, number))
    token, held = server.players[0], GAMES
    run_sql(url, "CREATE TABLE played AS SELECT * FROM events")
    run_sql(url, "CREATE INDEX ON played (table_id, version)")
    for count in STORED:
        # Checking the foreign keys of rows that are right by construction would triple the time.
        loading = f"{url}?session_replication_role=replica&maintenance_work_mem=1GB"
        for statement in _COPY:
            run_sql(
                loading, statement.format(first=held + 1, last=count, sources=sources, games=GAMES)
            )
        held = count
        ((size,),) = run_sql(
            url,
            "SELECT sum(pg_total_relation_size(name::regclass))::bigint "
            "FROM unnest(ARRAY['tables', 'events', 'members']) name",
        )
        tables = [row[0] for row in run_sql(url, "SELECT id FROM tables")]
        for run in range(3):
            some = random.Random(run).sample(tables, _SAMPLES)
            figures = await _use(Ours(url), token, some)
            yield f"{count:,} stored games", {**figures, "bytes a game": size / count}


async def _use(server: Ours, token: str, tables: Sequence[str]) -> Figures:
    async def milliseconds(paths: Sequence[str]) -> float:
        times = []
        for path in paths:
            began = time.perf_counter()
            await server.call("GET", path, token)
            times.append(1000 * (time.perf_counter() - began))
        return statistics.median(times)

    async with server.running():
        await server.program.stop()
        return {
            "start-up ms": 1000 * await server.program.start(),
            "public list ms": await milliseconds(["/tables"] * _SAMPLES),
            "own list ms": await milliseconds(["/me/tables"] * _SAMPLES),
            "opening a table ms": await milliseconds([f"/tables/{table}" for table in tables]),
        }


async def endurance(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    figures: Figures = {}
    numbers, done = iter(range(IN_A_ROW)), 0

    async def lane() -> None:
        nonlocal done
        for number in numbers:
            await _play_whole(server, number)
            done += 1
            if done % 1000 == 0:
                figures[f"MiB after {done:,}"] = server.program.resident_bytes() / 2**20

    async with Ours(cluster.new_database()).running() as server:
        await asyncio.gather(*(lane() for _ in range(GAMES_AT_ONCE)))
    yield f"{IN_A_ROW:,} games in a row", figures


async def _play_whole(server: Ours, number: int) -> str:
    table = await server.new_table()
    match = await server.match(number, table)
    while not match.over:
        await match.move()
    match.close()
    return table
