"""Deleting a table or a guest, while servers may be running."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Column, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..errors.setup import SetupError
from ..groups import membership
from ..guests.changes import GuestChanges
from ..guests.devices import lock_guests
from ..monitoring import logs
from ..projections.groups import outdate_standings
from ..projections.mentions import tables_naming
from ..rooms.room import Room
from ..rooms.store import TableStore
from ..runtime.clock import MINUTE, Clock
from ..runtime.pacing import in_slices
from ..security.secret_codes import new_public_id
from ..storage import schema
from ..storage.appends import EventRow
from ..storage.database import Database
from ..storage.event_store import EventStore
from ..storage.liveness import running_processes
from ..storage.pubsub import PubSub
from ..storage.schema import chat, credits, departures, events, links, presence, processes, tables
from ..storage.writes import Write
from ..tables import codec, erasure
from ..tables.erasure import NO_NAME, Wanted
from ..tables.events import Envelope
from ..tables.folding import history
from ..tables.model import Table
from .access import Progress

NO_TEXT = "[deleted]"
# How long a deletion is left to whoever began it, before a server takes it up again.
CLAIM = 2 * MINUTE

_SOCKET_PATIENCE_SECONDS = 30

Step = Callable[[AsyncConnection, str], Awaitable[object]]


class _Traced(NamedTuple):
    """A stored log, the table that it gives, and what they hold of a guest."""

    rows: list[EventRow]
    log: list[Envelope]
    table: Table
    traces: erasure.Traces


def delete_rows(column: Column[str]) -> Step:
    return lambda connection, guest: connection.execute(delete(column.table).where(column == guest))


async def _delete_chat(connection: AsyncConnection, guest_id: str) -> None:
    other = chat.alias()
    newest = select(func.max(other.c.number)).where(other.c.table_id == chat.c.table_id)
    own = chat.c.guest_id == guest_id
    # A table's last message stays as a blank, or the next would reuse its number and be
    # dropped by the pages that have seen that number.
    await connection.execute(delete(chat).where(own, chat.c.number < newest.scalar_subquery()))
    await connection.execute(update(chat).where(own).values(name=NO_NAME, text=NO_TEXT))


async def _delete_merged_too(connection: AsyncConnection, guest_id: str) -> None:
    """What late requests leave to a guest who has just been merged now has nobody to go to."""
    merged = update(departures).where(departures.c.heir_id == guest_id)
    await connection.execute(merged.values(heir_id=None))


# All that hangs on a guest outside the tables' logs. A feature adds its line here. These run when
# the deletion begins and again when it ends, so each must be harmless the second time.
STEPS: tuple[Step, ...] = (
    delete_rows(schema.tokens.c.guest_id),
    delete_rows(schema.push_subscriptions.c.guest_id),
    delete_rows(schema.links.c.guest_id),
    delete_rows(schema.recovery_keys.c.guest_id),
    delete_rows(schema.passkeys.c.guest_id),
    _delete_chat,
    membership.erase_guest,
)


async def delete_table(database: Database, table_id: str, check: Write | None = None) -> None:
    """A server that has the table in memory closes it at its next sweep. `check` may refuse."""
    async with database.transaction() as connection:
        if check:
            await check(connection)
        deletion = delete(tables).where(tables.c.id == table_id).returning(tables.c.group_id)
        if group_id := await connection.scalar(deletion):
            await outdate_standings(connection, schema.groups.c.id == group_id)
        leading_there = update(links).where(links.c.table_id == table_id)
        await connection.execute(leading_there.values(table_id=None))


async def delete_guest(database: Database, guest_id: str, clock: Clock, progress: Progress) -> None:
    """For the operator, who waits for the end."""
    eraser = operators_eraser(database, clock)
    async with eraser.signing_out(guest_id, finish_at=clock() + CLAIM) as connection:
        await lock_guests(connection, guest_id)
    await eraser.finish(guest_id, progress)


def operators_eraser(database: Database, clock: Clock) -> "Eraser":
    """For work outside a server."""
    pubsub = PubSub(database, new_public_id())
    store = TableStore(EventStore(database, pubsub))
    return Eraser(database, store, GuestChanges(database, pubsub), clock)


class Eraser:
    def __init__(
        self, database: Database, store: TableStore, changes: GuestChanges, clock: Clock
    ) -> None:
        # Told of each table that has new events.
        self.observers: list[Callable[[str], Awaitable[object]]] = []
        self._database = database
        self._store = store
        self._changes = changes
        self._clock = clock

    @contextlib.asynccontextmanager
    async def signing_out(self, guest_id: str, finish_at: int) -> AsyncIterator[AsyncConnection]:
        """Begins a deletion, in the block's transaction. From `finish_at` on, servers end it."""
        departure = {"guest_id": guest_id, "left_at": self._clock(), "due_at": finish_at}
        async with self._changes.changing(guest_id) as connection:
            yield connection
            for step in STEPS:
                await step(connection, guest_id)
            insert = self._database.insert(departures).on_conflict_do_nothing()
            await connection.execute(insert, departure)

    async def finish(self, guest_id: str, progress: Progress) -> None:
        """The guest's own row goes last, so that a run that was cut short can be repeated."""
        await self._until_disconnected(guest_id)
        done: set[tuple[str, Wanted]] = set()
        damage = None
        # The others may start a rematch meanwhile, which copies the seats.
        while waiting := await self._places_of(guest_id) - done:
            total = len(done) + len(waiting)
            for place in sorted(waiting):
                try:
                    await self.erase_from_run(*place)
                except SetupError as error:
                    damage = error
                done.add(place)
                progress(len(done), total)
        if damage:
            raise damage
        async with self._changes.changing(guest_id) as connection:
            for step in (
                *STEPS,
                _delete_merged_too,
                delete_rows(departures.c.guest_id),
                delete_rows(schema.guests.c.id),
            ):
                await step(connection, guest_id)

    async def erase_from_run(self, table_id: str, wanted: Wanted) -> None:
        """From this table, and from the rematches to which others have carried the name.

        The last is rewritten first: after a crash, the earlier logs still lead to the rest.
        """
        run: list[tuple[str, Wanted]] = []
        while cleared := await self._erase_from_present(table_id, wanted):
            if cleared.table.opened_by == wanted.guest:
                # A record that they opened has names too, and nobody else could delete it.
                await delete_table(self._database, table_id)
                return
            run.append((table_id, wanted))
            if not (cleared.traces.borne and cleared.table.run.rematch):
                break
            table_id, wanted = (
                cleared.table.run.rematch,
                Wanted(wanted.guest, borne=cleared.traces.borne),
            )
        for table_id, wanted in reversed(run):
            while cleared := await self._erase_from_present(table_id, wanted):
                if await self._rewrite(table_id, cleared):
                    break

    async def _until_disconnected(self, guest_id: str) -> None:
        """An open socket could still write the name."""
        connected = (
            running_processes(is_postgres=self._database.is_postgres)
            .join(presence, presence.c.process_id == processes.c.id)
            .where(presence.c.people.contains(f'"{guest_id}":'))
        )
        deadline = time.monotonic() + _SOCKET_PATIENCE_SECONDS
        while (await self._database.fetch(connected))[0][0]:
            if time.monotonic() > deadline:
                raise SetupError("The guest is signed out, but still connected. Run this again.")
            await asyncio.sleep(0.1)

    async def _places_of(self, guest_id: str) -> set[tuple[str, Wanted]]:
        """The tables that name them, a guest just merged into them, or one whose place they got."""
        merged = select(departures.c.guest_id).where(departures.c.heir_id == guest_id)
        places = set()
        for guest in (*(row.guest_id for row in await self._database.fetch(merged)), guest_id):
            naming = await self._database.fetch(tables_naming(guest))
            places |= {(row.table_id, Wanted(guest)) for row in naming}
        inherited = await self._database.fetch(
            select(credits).where(credits.c.guest_id == guest_id)
        )
        return places | {
            (row.table_id, Wanted(guest_id, frozenset([row.giver]))) for row in inherited
        }

    async def _erase_from_present(self, table_id: str, wanted: Wanted) -> _Traced | None:
        """New events take the name off every server and page. None if the table is gone."""
        while rows := await self._store.log.read(table_id):
            traced = await _trace(table_id, rows, wanted)
            if not erasure.next_erasing_event(traced.table, traced.traces):
                return traced
            await self._erase_one(traced)
        return None

    async def _erase_one(self, traced: _Traced) -> None:
        room = Room(traced.table, self._store, self._clock, observers=())
        await room.change(lambda table, _: erasure.next_erasing_event(table, traced.traces))
        for observer in self.observers:
            await observer(traced.table.id)

    async def _rewrite(self, table_id: str, traced: _Traced) -> bool:
        """False if the deletion of another guest has rewritten one of these rows meanwhile."""
        rows, log, _, traces = traced
        lines = zip(rows, log, erasure.without_names(log, traces), strict=True)
        changed = [(row, new) async for row, old, new in in_slices(lines) if new != old]
        if not changed and not traces.borne:
            return True
        async with self._database.transaction() as connection:
            for row, new in changed:
                this = events.c.table_id == table_id, events.c.version == row.version
                rewrite = update(events).where(*this, events.c.data == row.data)
                rewrite = rewrite.values(data=codec.encode(new).data)
                if not (await connection.execute(rewrite)).rowcount:
                    await connection.rollback()
                    return False
            for guest, name in traces.borne:
                said = chat.c.table_id == table_id, chat.c.guest_id == guest, chat.c.name == name
                await connection.execute(update(chat).where(*said).values(name=NO_NAME))
        return True


async def _trace(table_id: str, rows: list[EventRow], wanted: Wanted) -> _Traced:
    try:
        log = [codec.decode(row) async for row in in_slices(rows)]
        past = [table async for table in in_slices(history(table_id, log))]
    except Exception as error:
        raise SetupError(
            f"The guest is signed out, but their table {table_id} does not replay "
            f"({logs.describe(error)}). Delete that table, and run this again."
        ) from error
    return _Traced(rows, log, past[-1], erasure.traces_of(wanted, log, past))
