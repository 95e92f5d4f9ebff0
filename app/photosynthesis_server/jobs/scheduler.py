"""Playing the bots' turns and enforcing the deadlines that are due.

What is due follows from stored state, so any process can do it, also after a restart. A claim only
keeps two processes from both thinking; the log is what makes each effect happen once.
"""

import asyncio
from functools import partial

from sqlalchemy import select, update

from ..bots.players import Players
from ..rooms.dispatcher import Dispatcher
from ..rooms.presence import Presence
from ..rooms.registry import Rooms
from ..rooms.room import Room
from ..runtime.background import Background
from ..runtime.clock import SECOND, Clock
from ..storage.database import Database
from ..storage.schema import tables
from ..tables import timers
from ..tables.events import Envelope
from ..tables.model import Table

POLL_SECONDS = 0.5
MAX_AT_ONCE = 200
_CLAIM = 2 * SECOND


class Scheduler:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        dispatcher: Dispatcher,
        presence: Presence,
        players: Players,
        clock: Clock,
        background: Background,
    ) -> None:
        self.wake = asyncio.Event()
        self._database = database
        self._rooms = rooms
        self._dispatcher = dispatcher
        self._presence = presence
        self._players = players
        self._clock = clock
        self._background = background
        # When each of this process's claims lapses.
        self._claims: dict[str, int] = {}

    def observe(self, _before: Table, line: Envelope, after: Table) -> None:
        if line.guest and (timers.bot_on_turn(after) or after.run.rematch):
            self.wake.set()

    async def poll(self) -> None:
        now = self._clock()
        if lapsing := [id for id, until in self._claims.items() if until < now + _CLAIM // 2]:
            await self._set_claims(lapsing, now + _CLAIM)
            self._claims.update((id, now + _CLAIM) for id in lapsing if id in self._claims)
        due = tables.c.due_at <= now, tables.c.claimed_until <= now
        room_for = MAX_AT_ONCE - len(self._claims)
        query = select(tables.c.id).where(*due).order_by(tables.c.due_at).limit(room_for)
        found = [row.id for row in await self._database.fetch(query) if row.id not in self._claims]
        if not found:
            return
        free = select(tables.c.id).where(tables.c.id.in_(found), *due)
        claim = update(tables).where(
            tables.c.id.in_(free.with_for_update(key_share=True, skip_locked=True))
        )
        async with self._database.transaction() as connection:
            claimed = await connection.scalars(
                claim.values(claimed_until=now + _CLAIM).returning(tables.c.id)
            )
        for table_id in claimed:
            self._claims[table_id] = now + _CLAIM
            self._background.spawn(self._run_claimed(table_id))

    async def free_claims(self) -> None:
        """On starting and stopping, so that an interrupted bot carries on at once.

        Some may be another process's, which at worst has one turn thought about twice.
        """
        now = self._clock()
        held = select(tables.c.id).where(tables.c.due_at <= now, tables.c.claimed_until > now)
        await self._set_claims([row.id for row in await self._database.fetch(held)], 0)

    async def _run_claimed(self, table_id: str) -> None:
        """After a failure the claim is left to lapse, which spaces out the next tries."""
        try:
            async with self._rooms.visit(table_id) as room:
                await self._do_what_is_due(room)
        finally:
            del self._claims[table_id]
        await self._set_claims([table_id], 0)
        if timers.bot_on_turn(room.table):
            self.wake.set()

    async def _do_what_is_due(self, room: Room) -> None:
        await self._dispatcher.make_up_for_outages(room)
        change = partial(self._dispatcher.change, room)
        if timers.bot_on_turn(room.table):
            await self._players.play_turn(room.table, change)
        else:
            online = await self._presence.look_up_online(room)
            await change(lambda table, now: timers.after_deadline(table, now, online))

    async def _set_claims(self, table_ids: list[str], until: int) -> None:
        """A row at a time: holding one while waiting for another could deadlock with moves."""
        for table_id in table_ids:
            # A renewal that comes after the release must not hold up the table's next turn.
            held = tables.c.id == table_id, tables.c.claimed_until > 0
            async with self._database.transaction() as connection:
                await connection.execute(update(tables).where(*held).values(claimed_until=until))
