"""Checking that each stored log replays, and gives the projections that are stored beside it."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import Declared, logs
from ...platform.jobs.background import Progress
from ...platform.storage import Database, tables
from ...platform.storage.event_store import read_log
from ...rooms.codec import DamagedLog, replayed
from ...rooms.listing import listing_differences
from ...rooms.projections import Projection
from ...tables import Table, view_of
from ...tables.erasure import Wanted
from .access import snapshot
from .leftovers import names_left_at

# Tables to a snapshot. One long snapshot would keep the database from tidying up.
_PAGE = 50


class Verdict(NamedTuple):
    table_id: str
    fault: str | None = None
    # Whether the log is sound, so that `rebuild` can mend the fault.
    mendable: bool = False
    names_left: Sequence[Wanted] = ()


async def verify(
    database: Database, declared: Declared, progress: Progress
) -> AsyncIterator[Verdict]:
    ((total,),) = await database.fetch(select(func.count()).select_from(tables))
    done, after = 0, ""
    while verdicts := await _verify_page(database, declared, after):
        for verdict in verdicts:
            yield verdict
        done, after = done + len(verdicts), verdicts[-1].table_id
        progress(done, max(done, total))


async def replay_stored(connection: AsyncConnection, table_id: str) -> Table:
    if not (past := [*replayed(table_id, await read_log(connection, table_id))]):
        raise DamagedLog("its log is empty")
    _, table = past[-1]
    try:
        view_of(table)
    except Exception as error:
        raise DamagedLog(f"it cannot be shown ({logs.describe(error)})") from None
    return table


async def _verify_page(database: Database, declared: Declared, after: str) -> list[Verdict]:
    page = select(tables.c.id).where(tables.c.id > after).order_by(tables.c.id).limit(_PAGE)
    async with snapshot(database) as connection:
        return [
            await _verify(connection, declared, each) for each in await connection.scalars(page)
        ]


async def _verify(connection: AsyncConnection, declared: Declared, table_id: str) -> Verdict:
    try:
        table = await replay_stored(connection, table_id)
    except DamagedLog as damage:
        return Verdict(table_id, str(damage))
    wrong = await listing_differences(connection, table)
    for projection in declared.of(Projection):
        wrong += await projection.differences(connection, table)
    faults = [f"its listing differs from its log in {', '.join(wrong)}"] if wrong else []
    if names_left := await names_left_at(connection, table):
        faults.append("a seat has the name of someone who was deleted")
    return Verdict(table_id, "; ".join(faults) or None, bool(faults), names_left)
