"""An offer of a rematch spans two tables: it is answered at one, and seats people at the next."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select

from ...platform import Guest, Refusal, limits
from ...platform.storage import Database, Write, tables
from ...rooms import Room, Rooms, TableStore
from ...tables import Envelope, Event, Sender, Table, openings
from ...tables.commands import PlayAgain
from ...tables.events import RematchOffered
from ...tables.handlers import rematch
from ..chat.service import ChatService


@dataclass
class Rematches:
    _database: Database
    _store: TableStore
    _rooms: Rooms
    _chat: ChatService
    _limiter: limits.Limiter

    async def before_answer(self, table: Table, sender: Sender) -> Sender:
        self._limiter.spend(limits.NEW_TABLES, sender.guest.id)
        gone = table.run.rematch and not await self._rooms.exists(table.run.rematch)
        return sender._replace(expired_table=table.run.rematch) if gone else sender

    def open_next_table(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if isinstance(offer := line.event, RematchOffered):
            opening = openings.rematch(after, line.guest, offer)
            yield lambda db: self._store.create(db, offer.table, opening, line.at, line.guest)

    async def follow(self, room: Room, before: Table, guest: Guest, command: object) -> None:
        if before.status == "lobby" and before.origin == "rematch":
            await self._follow_lobby(room)
        elif type(command) is PlayAgain:
            await self._follow_answer(room, guest)

    async def _follow_answer(self, earlier: Room, guest: Guest) -> None:
        """Harmless to repeat, so a command that is resent after a crash finishes the job."""
        answered = earlier.table
        if not answered.run.offered_by or not answered.run.rematch:
            return
        with _unless_gone():
            async with self._rooms.visit(answered.run.rematch, fresh=False) as room:
                await room.change(
                    lambda table, _: rematch.follow_answer(table, guest.id, answered), guest.id
                )
                if guest.id in room.table.members:
                    await self._chat.carry_over(answered.id, room)
                await _keep_answers_true(earlier, room)

    async def _follow_lobby(self, room: Room) -> None:
        query = select(tables.c.id).where(tables.c.rematch == room.table.id)
        if row := await self._database.fetch_one(query):
            with _unless_gone():
                async with self._rooms.visit(row.id, fresh=False) as earlier:
                    await _keep_answers_true(earlier, room)


async def _keep_answers_true(earlier: Room, following: Room) -> None:
    def decide(table: Table, _: int) -> Event | None:
        return rematch.follow_lobby(table, following.table)

    # One event for those who stay, and one for those who do not.
    for _ in range(2):
        await earlier.change(decide)


@contextlib.contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "unknown_table":
            raise
