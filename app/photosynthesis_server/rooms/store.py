"""Tables in the database: each event is stored in one transaction with all that follows from it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..platform import Declared, Refusal, logs
from ..platform.secret_codes import new_invite
from ..platform.storage import Database, Write, tables
from ..platform.storage.appends import Append
from ..platform.storage.event_store import EventStore, read_log
from ..tables import Envelope, Event, Table, timers
from ..tables.folding import history
from . import codec
from .listing import listing_of
from .projections import Projection


class Effect(NamedTuple):
    """More to write with an event, such as outbox messages. `rebuild` does not repeat it."""

    # Given the table before and after. For a table's first event, both are the table that it makes.
    # It is not asked about a plain move, and nor is a projection.
    writes: Callable[[Table, Envelope, Table], Iterable[Write]]


class OnTableDeleted(NamedTuple):
    """Given the id of a table that is being deleted, while its rows are there."""

    step: Callable[[AsyncConnection, str], Awaitable[object]]


class LobbyMoved(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable")


class TableStore:
    def __init__(self, database: Database, log: EventStore, declared: Declared) -> None:
        self.log = log
        # Set when a bot has come on turn, so that it need not wait to be found.
        self.bot_due = asyncio.Event()
        self.database = database
        self._declared = declared

    async def read(self, table_id: str, first: int = 1) -> list[Envelope]:
        return [*map(codec.decode, await self.log.read(table_id, first))]

    async def load(
        self, connection: AsyncConnection, table_id: str, earlier: Table | None = None
    ) -> Table | None:
        """A table for work outside its room."""
        rows = await read_log(connection, table_id, earlier.version + 1 if earlier else 1)
        try:
            past = [table for _, table in codec.replayed(table_id, rows, earlier)]
        except codec.DamagedLog as error:
            logs.failure("log does not replay", error, table=logs.short(table_id))
            raise
        return past[-1] if past else earlier

    async def create(
        self,
        connection: AsyncConnection,
        table_id: str,
        opening: Sequence[Event],
        at: int,
        opener: str | None = None,
    ) -> str:
        """Store a table from its first events, and return its invite.

        Effects are told that `opener` sent these events, or else the host.
        """
        log = [Envelope(version, at, None, event) for version, event in enumerate(opening, 1)]
        past = [*history(table_id, log)]
        table = past[-1]
        rows = [*map(codec.encode, log)]
        invite = await self.log.create(connection, table_id, rows, listing_of(table))
        for projection in self._declared.of(Projection):
            await projection.write(table)(connection)
        for before, line, after in zip([past[0], *past], log, past, strict=False):
            for write in self._effects_of(before, line._replace(guest=opener or table.host), after):
                await write(connection)
        if timers.bot_on_turn(table):
            self.database.after_transaction(connection, self.bot_due.set)
        return invite

    async def append(self, before: Table, line: Envelope, after: Table) -> bool:
        """False if another process took that version first."""
        won = await self.log.append(self.prepare(before, line, after))
        if not after.plain_move and line.guest and timers.bot_on_turn(after):
            self.bot_due.set()
        return won

    def prepare(self, before: Table, line: Envelope, after: Table) -> Append:
        if after.plain_move:
            return Append(after.id, codec.encode(line))
        updates = (each.update(before, after) for each in self._declared.of(Projection))
        writes = [*filter(None, updates), *self._effects_of(before, line, after)]
        if after.invite_version != before.invite_version:
            writes.append(partial(_renew_invite, after.id))
        return Append(after.id, codec.encode(line), listing_of(after), writes)

    async def delete(self, table_id: str, check: Write | None = None) -> None:
        """A server that has the table in memory closes it at its next sweep. `check` may refuse."""
        this = tables.c.id == table_id
        async with self.database.transaction() as connection:
            # With its row locked, the table takes no more events.
            await connection.execute(select(tables.c.id).where(this).with_for_update())
            if check:
                await check(connection)
            for hook in self._declared.of(OnTableDeleted):
                await hook.step(connection, table_id)
            await connection.execute(delete(tables).where(this))

    async def drop_lobbies(self, connection: AsyncConnection, table_ids: Sequence[str]) -> None:
        """For a transaction that has read them as lobbies, and holds locks that their events need.

        So it cannot wait for one that is taking an event, and raises `LobbyMoved` instead.
        """
        lobbies = select(tables.c.id).where(tables.c.id.in_(table_ids), tables.c.status == "lobby")
        if len((await connection.scalars(lobbies.with_for_update(skip_locked=True))).all()) < len(
            table_ids
        ):
            raise LobbyMoved
        await connection.execute(delete(tables).where(tables.c.id.in_(table_ids)))

    def _effects_of(self, before: Table, line: Envelope, after: Table) -> list[Write]:
        effects = self._declared.of(Effect)
        return [write for effect in effects for write in effect.writes(before, line, after)]


async def _renew_invite(table_id: str, connection: AsyncConnection) -> None:
    await connection.execute(
        update(tables).where(tables.c.id == table_id).values(invite=new_invite())
    )
