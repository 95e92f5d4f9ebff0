"""Writing many tables' events at once, each with its listing if the event wins its place."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import bindparam, update
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from .appends import Append
from .pubsub import notify_sql, pack
from .schema import LISTING, events, tables

_ITEMS = "unnest($2::text[], $3::text[], $4::int[]) AS items (table_id, item, payload)"
_PUBLISH_WINNERS = notify_sql("$1::text", f"{_ITEMS} JOIN won USING (table_id)")

# Gives the tables whose events won. It is one statement, since a round trip costs more than a move.
# Only the winners are published, since other processes apply them without reading the log.
WRITE_POSTGRES = f"""
WITH won AS (
    INSERT INTO events SELECT * FROM json_populate_recordset(NULL::events, $5::text::json)
    ON CONFLICT DO NOTHING RETURNING table_id
), relisted AS (
    UPDATE tables SET {", ".join(f"{column.name} = listing.{column.name}" for column in LISTING)}
    FROM won JOIN json_populate_recordset(NULL::tables, $6::text::json) AS listing ON id = table_id
    WHERE tables.id = table_id AND tables.id = ANY($2)
)
SELECT table_id FROM won
WHERE (SELECT count(*) FROM ({_PUBLISH_WINNERS}) AS published) > 0
"""
_SQLITE_INSERT = sqlite.insert(events).on_conflict_do_nothing().returning(events.c.table_id)
_SQLITE_RELIST = update(tables).where(tables.c.id == bindparam("table_id"))


def postgres_arguments(batch: Sequence[Append], process_id: str) -> tuple[object, ...]:
    """Rows travel as JSON, which takes far less time to write than an array for each column."""
    items = [("log", each.table_id, each.event.published()) for each in batch]
    listings = [{"id": each.table_id, **each.listing} for each in batch if each.listing]
    rows = (orjson.dumps(each, _bytea).decode() for each in (_rows(batch), listings))
    return process_id, [each.table_id for each in batch], *pack(items), *rows


async def write_sqlite(connection: AsyncConnection, batch: Sequence[Append]) -> set[str]:
    won = set(await connection.scalars(_SQLITE_INSERT, _rows(batch)))
    listings = [{"table_id": each.table_id, **each.listing} for each in batch if each.listing]
    if winning := [row for row in listings if row["table_id"] in won]:
        await connection.execute(_SQLITE_RELIST, winning)
    return won


def _rows(batch: Sequence[Append]) -> list[dict[str, Any]]:
    return [{"table_id": each.table_id, **each.event._asdict()} for each in batch]


def _bytea(value: bytes) -> str:
    return f"\\x{value.hex()}"
