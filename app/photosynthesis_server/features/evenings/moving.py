"""Someone who sits down at a group's table gives up their seats in its other lobbies.

Slow games are left out, since people play several of them at once, and so is a season's final.
"""

import contextlib
from dataclasses import dataclass

from sqlalchemy import select

from ...platform import Guest, Refusal
from ...platform.storage import Database, tables
from ...rooms import Room, Rooms
from ...rooms.schema import members
from ...tables import Event, Join, Table
from ...tables.events import Unseated
from ...tables.options import Slow


@dataclass
class Mover:
    _database: Database
    _rooms: Rooms

    async def follow(self, room: Room, before: Table, guest: Guest, command: object) -> None:
        seats = before.seats_of(guest.id)
        if type(command) is Join and (not seats or seats[0].held):
            await self._move(room.table, guest.id)

    async def after_opening(self, table_ids: list[str], guest_id: str) -> None:
        """Whoever opens tables with held seats has sat down at theirs."""
        for table_id in table_ids:
            with contextlib.suppress(Refusal):
                async with self._rooms.visit(table_id) as room:
                    await self._move(room.table, guest_id)

    async def _move(self, to: Table, guest_id: str) -> None:
        seated = any(not seat.held for seat in to.seats_of(guest_id))
        if not (seated and to.group) or isinstance(to.options.pace, Slow):
            return

        def give_up(table: Table, _: int) -> Event | None:
            stays = (
                table.status != "lobby" or table.is_final or isinstance(table.options.pace, Slow)
            )
            seat_ids = tuple(seat.id for seat in table.seats_of(guest_id))
            return Unseated(seat_ids) if seat_ids and not stays else None

        lobbies = tables.c.group_id == to.group, tables.c.finished_at.is_(None)
        others = select(tables.c.id).join(members).where(*lobbies, tables.c.status == "lobby")
        query = others.where(members.c.guest_id == guest_id, tables.c.id != to.id)
        for (table_id,) in await self._database.fetch(query):
            # It may be gone, and they have their new seat either way.
            with contextlib.suppress(Refusal):
                async with self._rooms.visit(table_id, fresh=False) as room:
                    await room.change(give_up, guest_id)
