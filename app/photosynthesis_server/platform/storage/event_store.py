"""The tables' logs: reading them, and appending to them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..secret_codes import new_invite
from .appends import Append, AppendQueue, EventRow
from .batches import WRITE_POSTGRES, postgres_arguments, write_sqlite
from .database import Database, chunks
from .pubsub import PubSub
from .schema import events, tables

_READ = (
    select(*(events.c[name] for name in EventRow._fields))
    .where(events.c.table_id == bindparam("table_id"), events.c.version >= bindparam("first"))
    .order_by(events.c.version)
)


async def read_log(connection: AsyncConnection, table_id: str, first: int = 1) -> list[EventRow]:
    rows = await connection.execute(_READ, {"table_id": table_id, "first": first})
    return [*map(EventRow._make, rows.all())]


class EventStore:
    def __init__(self, database: Database, pubsub: PubSub) -> None:
        self._database = database
        self._pubsub = pubsub
        # Apart, so that an event with no writes never waits for the pool or for others' writes.
        self._direct = AppendQueue(self._commit_directly, self._commit_in_transaction)
        self._other = AppendQueue(self._commit_in_transaction, self._commit_in_transaction)

    async def read(self, table_id: str, first: int = 1) -> list[EventRow]:
        async with self._database.connection() as connection:
            return await read_log(connection, table_id, first)

    async def heads(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The latest version of each of these tables that still exists."""
        head = select(func.max(events.c.version)).where(events.c.table_id == tables.c.id)
        found: dict[str, int] = {}
        for chunk in chunks(table_ids):
            query = select(tables.c.id, head.scalar_subquery()).where(tables.c.id.in_(chunk))
            found.update((row[0], row[1]) for row in await self._database.fetch(query))
        return found

    async def create(
        self,
        connection: AsyncConnection,
        table_id: str,
        log: Sequence[EventRow],
        listing: dict[str, Any],
    ) -> str:
        """Store a new table within the caller's transaction, and return its invite."""
        row = {"id": table_id, "created_at": log[0].at, **listing}
        insert = self._database.insert(tables).on_conflict_do_nothing(index_elements=["invite"])
        invite = None
        while invite is None:
            values = {**row, "invite": new_invite()}
            invite = await connection.scalar(insert.returning(tables.c.invite), values)
        await connection.execute(
            events.insert(), [{"table_id": table_id, **e._asdict()} for e in log]
        )
        return str(invite)

    async def append(self, append: Append) -> bool:
        """True once it is committed; False if another process took that version first.

        Raises `Unavailable` when the outcome is unknown.
        """
        direct = self._database.is_postgres and not append.writes
        return await (self._direct if direct else self._other).add(append)

    async def append_all(self, connection: AsyncConnection, appends: Sequence[Append]) -> bool:
        """One event a table, in the caller's transaction. If False, that must be rolled back."""
        batch = sorted(appends, key=lambda append: append.table_id)
        if batch and len(await self._write(connection, batch)) < len(batch):
            return False
        for write in (write for append in batch for write in append.writes):
            await write(connection)
        return True

    async def drain(self) -> None:
        await self._direct.drain()
        await self._other.drain()

    async def _commit_directly(self, batch: list[Append]) -> set[str]:
        rows = await self._database.fetch_directly(
            WRITE_POSTGRES, *postgres_arguments(batch, self._pubsub.process_id)
        )
        return {row[0] for row in rows}

    async def _commit_in_transaction(self, batch: list[Append]) -> set[str]:
        async with self._database.transaction() as connection:
            won = await self._write(connection, batch)
            for write in (w for each in batch if each.table_id in won for w in each.writes):
                await write(connection)
        return won

    async def _write(self, connection: AsyncConnection, batch: list[Append]) -> set[str]:
        if not self._database.is_postgres:
            return await write_sqlite(connection, batch)
        result = await connection.exec_driver_sql(
            WRITE_POSTGRES, [postgres_arguments(batch, self._pubsub.process_id)]
        )
        return set(result.scalars())
