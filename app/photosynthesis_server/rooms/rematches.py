"""An offer of a rematch spans two tables: it is answered at one, and seats people at the next."""

import contextlib
from collections.abc import Iterator

from sqlalchemy import select

from ..errors.refusals import Refusal
from ..storage.database import Database
from ..storage.schema import tables
from ..tables.events import Event
from ..tables.handlers import rematch
from ..tables.model import Guest, Table
from .chat import ChatService
from .registry import Rooms
from .room import Room


class Rematches:
    def __init__(self, database: Database, rooms: Rooms, chat: ChatService) -> None:
        self._database = database
        self._rooms = rooms
        self._chat = chat

    async def expired_table(self, table: Table) -> str | None:
        """The id of this one's rematch, if that has been deleted since."""
        gone = table.run.rematch and not await self._rooms.exists(table.run.rematch)
        return table.run.rematch if gone else None

    async def follow_answer(self, earlier: Room, guest: Guest) -> None:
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

    async def follow_lobby(self, room: Room) -> None:
        """After a change in what may be a rematch's lobby."""
        if room.table.origin != "rematch":
            return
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
