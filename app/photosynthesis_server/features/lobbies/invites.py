"""Giving a table's invite, and following one."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import select

from ...platform import Guest
from ...platform.secret_codes import read_invite, spell_code
from ...platform.storage import Database, tables
from ...rooms import Dispatcher, Rooms
from ...rooms.listing import summary
from ...tables import Join, TableRefusal, require_seated
from ..rematches.runs import Current, is_removed, last_of_run


class Invited(NamedTuple):
    table_id: str
    invite_version: int
    summary: dict[str, Any]
    rematch: str | None


@dataclass
class Invites:
    _database: Database
    _rooms: Rooms
    _dispatcher: Dispatcher

    async def to(self, table_id: str, guest: Guest) -> str:
        # Someone who is being removed at this moment must not be given the renewed invite.
        for _ in range(3):
            async with self._rooms.visit(table_id) as room:
                table = room.table
            require_seated(table, guest.id)
            current = tables.c.id == table.id, tables.c.invite_version == table.invite_version
            if row := await self._database.fetch_one(select(tables.c.invite).where(*current)):
                return spell_code(row.invite)
        raise TableRefusal("unknown_table")

    async def follow(self, invite: str) -> Invited:
        code = read_invite(invite)
        query = select(tables).where(tables.c.invite == code)
        if not code or not (row := await self._database.fetch_one(query)):
            raise TableRefusal("unknown_invite")
        return Invited(row.id, row.invite_version, summary(row), row.rematch)

    async def led_to(self, invited: Invited, guest: Guest | None) -> Current | None:
        """The last table of the invite's run of rematches, until someone has been shut out."""
        if not invited.rematch:
            return None
        last = await last_of_run(self._database, invited.table_id)
        shut_out = last.invite_renewed or await is_removed(self._rooms, last.table_id, guest)
        return None if shut_out or last.table_id == invited.table_id else last

    async def accept(self, invited: Invited, guest: Guest) -> str:
        last = await self.led_to(invited, guest)
        if last and not all(is_seated(each.summary, guest) for each in (invited, last)):
            return await self.join(last.table_id, guest, 0)
        return await self.join(invited.table_id, guest, invited.invite_version)

    async def join(self, table_id: str, guest: Guest, invite_version: int | None) -> str:
        async with self._rooms.visit(table_id) as room:
            await self._dispatcher.submit(room, guest, Join(invite_version))
        return room.id


def is_seated(summary: dict[str, Any], guest: Guest | None) -> bool:
    return guest is not None and any(seat["guest"] == guest.id for seat in summary["seats"])
