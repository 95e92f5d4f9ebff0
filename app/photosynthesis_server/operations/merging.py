"""Merging one guest into another, all or nothing."""

from collections.abc import Awaitable, Callable

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from ..errors.refusals import Refusal
from ..groups import membership
from ..guests.changes import GuestChanges
from ..guests.claims import Claim
from ..guests.devices import Device, drop_surplus_devices, lock_guests, owner_of
from ..guests.service import Guests
from ..projections.mentions import tables_naming
from ..rooms.registry import Rooms
from ..rooms.store import TableStore
from ..runtime.clock import MINUTE, Clock
from ..runtime.pacing import in_slices
from ..storage import schema
from ..storage.appends import Append
from ..storage.database import Database
from ..tables.consequences import with_consequences
from ..tables.events import Envelope, Merged
from ..tables.merging import holds_anything
from ..tables.model import Table

MAX_TABLES = 500
_ATTEMPTS = 20
# Longer than any request can have been under way.
_STRAGGLERS_AFTER = MINUTE

# Given the guest who goes, and the one who stays.
Step = Callable[[AsyncConnection, str, str], Awaitable[object]]


def pass_on(column: sa.Column[str]) -> Step:
    async def step(connection: AsyncConnection, giver: str, heir: str) -> None:
        rows = sa.update(column.table).where(column == giver)
        await connection.execute(rows.values({column: heir}))

    return step


# All that hangs on a guest outside the tables' logs. A feature adds its line here.
STEPS: tuple[Step, ...] = (
    pass_on(schema.tokens.c.guest_id),
    pass_on(schema.push_subscriptions.c.guest_id),
    pass_on(schema.outbox.c.guest_id),
    pass_on(schema.links.c.guest_id),
    pass_on(schema.recovery_keys.c.guest_id),
    pass_on(schema.passkeys.c.guest_id),
    pass_on(schema.chat.c.guest_id),
    pass_on(schema.departures.c.heir_id),
    membership.merge_guest,
)


class _Overtaken(Exception):
    """Another event took a version that the merge wanted."""


class Merger:
    def __init__(
        self,
        database: Database,
        store: TableStore,
        rooms: Rooms,
        guests: Guests,
        changes: GuestChanges,
        clock: Clock,
    ) -> None:
        self._database = database
        self._store = store
        self._rooms = rooms
        self._changes = changes
        self._clock = clock
        self._steps = (*STEPS, guests.pass_on_passphrase, self._retire)

    async def merge(self, caller: Device, token: str, claim: Claim) -> None:
        """All that the caller's guest has passes to the claim's, and so does the caller's token."""
        event = Merged(caller.guest.id, claim.guest.id)
        tables: dict[str, Table] = {}
        for _ in range(_ATTEMPTS):
            # The slow part is done first, since a transaction on SQLite holds up every move.
            async with self._database.connection() as connection:
                appends = await self._prepare(connection, event, tables, {})
            try:
                await self._commit(caller, token, claim, tables, appends)
            except _Overtaken:
                continue
            for table_id in tables:
                await self._rooms.refresh(table_id)
            return
        raise Refusal("server_busy")

    async def merge_stragglers(self, giver: str, heir: str, since: int) -> None:
        """A request that was under way during a merge may have seated the guest who went."""
        tables = schema.tables.c
        recent = tables.id.in_(tables_naming(giver)), tables.updated_at > since - _STRAGGLERS_AFTER
        event = Merged(giver, heir)
        for (table_id,) in await self._database.fetch(sa.select(tables.id).where(*recent)):
            async with self._rooms.visit(table_id) as room:
                await room.change(lambda table, _: event if holds_anything(table, giver) else None)
        async with self._changes.changing(giver) as connection:
            for step in STEPS:
                await step(connection, giver, heir)

    async def _commit(
        self,
        caller: Device,
        token: str,
        claim: Claim,
        tables: dict[str, Table],
        prepared: dict[str, Append],
    ) -> None:
        giver, heir = caller.guest.id, claim.guest.id
        async with self._changes.changing(giver, heir) as connection:
            await lock_guests(connection, giver, heir)
            await claim.spend(connection)
            owner = await owner_of(connection, caller)
            if owner == heir:
                return
            if owner != giver:
                raise Refusal("bad_token")
            appends = await self._prepare(connection, Merged(giver, heir), tables, prepared)
            if not await self._store.log.append_all(connection, list(appends.values())):
                raise _Overtaken
            for step in self._steps:
                await step(connection, giver, heir)
            await drop_surplus_devices(connection, heir, spared=token)

    async def _prepare(
        self,
        connection: AsyncConnection,
        event: Merged,
        tables: dict[str, Table],
        prepared: dict[str, Append],
    ) -> dict[str, Append]:
        """The event for each log that names the guest. It brings `tables` up to date."""
        if event.guest == event.into:
            return {}
        logs = schema.events.c
        head = sa.select(sa.func.max(logs.version)).where(logs.table_id == schema.tables.c.id)
        query = sa.select(schema.tables.c.id, head.scalar_subquery())
        query = query.where(schema.tables.c.id.in_(tables_naming(event.guest)))
        heads = (await connection.execute(query)).all()
        if len(heads) > MAX_TABLES:
            raise Refusal("too_much_to_merge", limit=MAX_TABLES)
        appends = {}
        async for table_id, version in in_slices(heads, 4):
            table = tables.get(table_id)
            if table is None or table.version < version:
                table = await self._store.load(connection, table_id, table)
            elif table_id in prepared:
                appends[table_id] = prepared[table_id]
                continue
            if table:
                tables[table_id] = table
                line = Envelope(table.version + 1, self._clock(), None, event)
                appends[table_id] = self._store.prepare(table, *with_consequences(table, line))
        return appends

    async def _retire(self, connection: AsyncConnection, giver: str, heir: str) -> None:
        now = self._clock()
        departure = {"guest_id": giver, "heir_id": heir, "left_at": now}
        await connection.execute(
            schema.departures.insert(), {**departure, "due_at": now + _STRAGGLERS_AFTER}
        )
        await connection.execute(sa.delete(schema.guests).where(schema.guests.c.id == giver))
