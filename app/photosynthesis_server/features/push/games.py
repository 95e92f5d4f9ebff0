"""Notifications of turns, deadlines and results.

A message holds no name and no text. It is worded from the table as that is when it is sent.
"""

import asyncio
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...platform import DAY, SECOND, Clock
from ...platform.channels.presence import Presence
from ...platform.jobs.background import Background
from ...platform.outbox.queue import Message, Outbox
from ...platform.storage import Database, Write
from ...rooms import Dispatcher, Rooms
from ...tables import Envelope, Table, clocks
from ...tables.events import Nudged
from . import words
from .notices import notice_of, only_if_away, person_on_turn, reminder_at
from .protocol import Notification
from .service import Push

# A reminder has a courier of its own, so that it reaches browsers that subscribe meanwhile.
REMINDERS = "reminder"
# Of a message that has no deadline: as long as the longest turn.
LIFE = 14 * DAY
# Time to come back from a reload or a tunnel.
GRACE = 20 * SECOND


@dataclass
class GameNotifications:
    _database: Database
    _outbox: Outbox
    _push: Push
    _rooms: Rooms
    _presence: Presence
    _dispatcher: Dispatcher
    _clock: Clock
    _background: Background

    def __post_init__(self) -> None:
        # A crowd that loses its sockets at once must not take all of the database's connections.
        self._storing = asyncio.Lock()

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        """An untimed game whose players are all connected writes nothing, and so costs nothing."""
        if notice := notice_of(before, after):
            guests = notice.guests - {line.guest}
            if only_if_away(after) and (room := self._rooms.loaded(after.id)):
                guests -= room.online()
            if guests:
                yield self._enqueue(notice.kind, guests, after)
        if isinstance(line.event, Nudged) and (guest := person_on_turn(after)):
            yield self._enqueue("nudge", [guest], after)
        due_at = reminder_at(after)
        if due_at and due_at > line.at and due_at != reminder_at(before):
            yield self._outbox.withdraw(REMINDERS, after.id)
            yield self._outbox.enqueue(
                REMINDERS,
                after.id,
                {},
                due_at=due_at,
                expires_at=self._expiry(after),
                table_id=after.id,
            )

    def left(self, guest: str, found: Table, table: Table) -> None:
        """A socket has closed. If the turn came while it was open, its guest was not told.

        A locked phone's socket stays open for a while, so they may not have seen it either.
        """
        if only_if_away(table) and person_on_turn(table) == guest and notice_of(found, table):
            self._background.spawn(self._store(self._enqueue("turn", [guest], table, GRACE)))

    def _enqueue(self, kind: str, guests: Collection[str], table: Table, delay: int = 0) -> Write:
        expiry = self._expiry(table)
        return self._push.enqueue(
            kind, guests, expires_at=expiry, table_id=table.id, delay=delay, step=table.moves.step
        )

    def _expiry(self, table: Table) -> int:
        return clocks.deadline(table) or self._clock() + LIFE

    async def _store(self, write: Write) -> None:
        async with self._storing, self._database.transaction() as connection:
            await write(connection)

    async def remind(self, message: Message) -> None:
        async with self._rooms.visit(message.recipient) as room:
            # This may put the deadline off, and the reminder with it.
            await self._dispatcher.make_up_for_outages(room)
            table = room.table
        guest, due_at = person_on_turn(table), reminder_at(table)
        if guest and due_at and due_at <= self._clock():
            await self._store(self._enqueue("reminder", [guest], table))

    async def write(self, message: Message, language: str) -> Notification | None:
        assert message.table_id
        async with self._rooms.visit(message.table_id) as room:
            online = await self._presence.look_up(room.id)
            table = room.table
        guest, kind = message.guest_id, message.payload["kind"]
        sees_it = only_if_away(table) and guest in online and kind != "nudge"
        if guest not in table.members or sees_it:
            return None
        if kind == "result":
            return words.result(table, language)
        if person_on_turn(table) != guest or table.moves.step != message.payload["step"]:
            return None
        return words.turn(table, language, kind)
