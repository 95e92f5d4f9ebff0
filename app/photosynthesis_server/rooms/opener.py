"""Storing a new table, once however often its request is sent."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import delete, select

from ..platform import Clock, Refusal
from ..platform.secret_codes import digest, new_table_id
from ..platform.storage import Database, tables
from ..tables import Event
from .schema import idempotency_keys
from .store import TableStore

FirstEvents = Callable[[], Awaitable[Sequence[Event]]]


class IdempotencyKey(NamedTuple):
    """Hashes of who sent which key, and of what they asked for with it."""

    digest: bytes
    request: bytes

    @classmethod
    def of(cls, sender: str, key: str, path: str, body: bytes) -> "IdempotencyKey":
        return cls(digest(f"{sender} {key}"), hashlib.sha256(digest(path) + body).digest())


@dataclass
class Opener:
    _database: Database
    _store: TableStore
    _clock: Clock

    async def open(self, first_events: FirstEvents, key: IdempotencyKey | None) -> str:
        """The new table's id. For a key that has opened one, `first_events` is not called."""
        if key and (earlier := await self._opened_with(key)):
            return earlier
        table_id, opening = new_table_id(), await first_events()
        while not await self._store_unless_key_taken(table_id, opening, key):
            if key and (earlier := await self._opened_with(key)):
                return earlier
        return table_id

    async def _opened_with(self, key: IdempotencyKey) -> str | None:
        query = select(idempotency_keys).where(idempotency_keys.c.digest == key.digest)
        row = await self._database.fetch_one(query)
        if row and row.request != key.request:
            raise Refusal("key_reused")
        return row.table_id if row else None

    async def _store_unless_key_taken(
        self, table_id: str, opening: Sequence[Event], key: IdempotencyKey | None
    ) -> bool:
        """The key's row decides between two requests that arrive at once."""
        async with self._database.transaction() as connection:
            await self._store.create(connection, table_id, opening, self._clock())
            if key is None:
                return True
            claim = self._database.insert(idempotency_keys).on_conflict_do_nothing()
            row = {"table_id": table_id, **key._asdict()}
            if await connection.scalar(claim.returning(idempotency_keys.c.table_id), row):
                return True
            await connection.execute(delete(tables).where(tables.c.id == table_id))
            return False
