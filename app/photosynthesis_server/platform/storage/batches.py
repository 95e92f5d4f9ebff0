"""Writing many tables' events at once, each with its listing if the event wins its place."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Column, bindparam, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from .appends import Append
from .pubsub import notify_sql, pack
from .schema import LISTING, events, tables

_EVENT = tuple(events.c)
_LISTING = (events.c.table_id, *LISTING)


def _names(columns: Sequence[Column[Any]]) -> str:
    return ", ".join(column.name for column in columns)


def _arrays(columns: Sequence[Column[Any]], first: int) -> str:
    """A parameter for each column, which takes that column's values for the whole batch."""
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    types = (column.type.compile(dialect) for column in columns)
    return ", ".join(f"${number}::{type}[]" for number, type in enumerate(types, first))


_ITEMS = "unnest($4, $2::text[], $3::int[]) AS items (table_id, item, payload)"
_PUBLISH_WINNERS = notify_sql("$1::text", f"{_ITEMS} JOIN won USING (table_id)")

# Gives the tables whose events won. It is one statement, since a round trip costs more than a move.
# Only the winners are published, since other processes apply them without reading the log.
WRITE_POSTGRES = f"""
WITH won AS (
    INSERT INTO events ({_names(_EVENT)}) SELECT * FROM unnest({_arrays(_EVENT, 4)})
    ON CONFLICT DO NOTHING RETURNING table_id
), relisted AS (
    UPDATE tables SET {", ".join(f"{column.name} = listing.{column.name}" for column in LISTING)}
    FROM won JOIN unnest({_arrays(_LISTING, 4 + len(_EVENT))}) AS listing ({_names(_LISTING)})
    USING (table_id)
    WHERE id = table_id AND id = ANY(${4 + len(_EVENT)})
)
SELECT table_id FROM won
WHERE (SELECT count(*) FROM ({_PUBLISH_WINNERS}) AS published) > 0
"""
_LISTED = itemgetter(*(column.name for column in LISTING))
_SQLITE_INSERT = sqlite.insert(events).on_conflict_do_nothing().returning(events.c.table_id)
_SQLITE_RELIST = update(tables).where(tables.c.id == bindparam("table_id"))


def postgres_arguments(batch: Sequence[Append], process_id: str) -> tuple[object, ...]:
    items = [("log", each.table_id, each.event.published()) for each in batch]
    rows = [(each.table_id, *each.event) for each in batch]
    listings = [(each.table_id, *_LISTED(each.listing)) for each in batch if each.listing]
    listed = zip(*listings, strict=True) if listings else [()] * len(_LISTING)
    return process_id, *pack(items), *zip(*rows, strict=True), *listed


async def write_sqlite(connection: AsyncConnection, batch: Sequence[Append]) -> set[str]:
    rows = [{"table_id": each.table_id, **each.event._asdict()} for each in batch]
    won = set(await connection.scalars(_SQLITE_INSERT, rows))
    listings = [{"table_id": each.table_id, **each.listing} for each in batch if each.listing]
    if winning := [row for row in listings if row["table_id"] in won]:
        await connection.execute(_SQLITE_RELIST, winning)
    return won
