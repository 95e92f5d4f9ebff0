"""How each finished game ended, for each of its seats and people."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from sqlalchemy import CompoundSelect, bindparam, func, select, union
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.elements import ColumnElement

from ..platform.storage import Database, tables
from ..tables.model import Status
from ..tables.results import Result, results_of
from .projections import Projection
from .schema import members, results

RESULTS = Projection(
    results,
    rows=lambda table: [{"number": n, **row._asdict()} for n, row in enumerate(results_of(table))],
    source=lambda table: table.ending.result and (table.ending.result, table.parts, table.ruling),
)

COLUMNS = tuple(results.c[name] for name in Result._fields)

_OF_TABLES = (
    select(results.c.table_id, *COLUMNS)
    .where(results.c.table_id.in_(bindparam("tables", expanding=True)))
    .order_by(results.c.number)
)


async def read_results(database: Database, table_ids: Sequence[str]) -> dict[str, list[Result]]:
    if not table_ids:
        return defaultdict(list)
    async with database.connection() as connection:
        return await results_at(connection, table_ids)


async def results_at(
    connection: AsyncConnection, table_ids: Sequence[str]
) -> dict[str, list[Result]]:
    found: dict[str, list[Result]] = defaultdict(list)
    for table_id, *values in await connection.execute(_OF_TABLES, {"tables": table_ids}):
        found[table_id].append(Result(*values))
    return found


def own_tables(guest_id: str | ColumnElement[str]) -> CompoundSelect[str]:
    """Those where the guest has a seat, and the finished games that they played."""
    return union(
        select(members.c.table_id).where(members.c.guest_id == guest_id),
        select(results.c.table_id).where(results.c.guest == guest_id),
    )


async def totals_of(database: Database, guest_id: str) -> dict[str, int]:
    """How many of the guest's tables have each status."""
    query = select(tables.c.status, func.count()).group_by(tables.c.status)
    rows = await database.fetch(query.where(tables.c.id.in_(own_tables(guest_id))))
    return dict.fromkeys(get_args(Status), 0) | {row[0]: row[1] for row in rows}
