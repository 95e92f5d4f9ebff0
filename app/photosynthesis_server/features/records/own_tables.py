"""A guest deleting a table of their own."""

from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.storage import Database
from ...platform.storage.event_store import read_log
from ...rooms import TableStore, codec
from ...tables import TableRefusal
from .deletion import may_delete
from .refusals import RecordRefusal


async def is_deletable(database: Database, table_id: str, guest_id: str) -> bool:
    async with database.connection() as connection:
        return await _judge(connection, table_id, guest_id)


async def delete_own_table(store: TableStore, table_id: str, guest_id: str) -> None:
    # First outside the transaction, which on SQLite holds up every move.
    if not await is_deletable(store.database, table_id, guest_id):
        raise RecordRefusal("cannot_delete")

    async def require_still_deletable(connection: AsyncConnection) -> None:
        if not await _judge(connection, table_id, guest_id):
            raise RecordRefusal("cannot_delete")

    await store.delete(table_id, require_still_deletable)


async def _judge(connection: AsyncConnection, table_id: str, guest_id: str) -> bool:
    if not (rows := await read_log(connection, table_id)):
        raise TableRefusal("unknown_table")
    log, past = zip(*codec.replayed(table_id, rows), strict=True)
    return may_delete(guest_id, log, past)
