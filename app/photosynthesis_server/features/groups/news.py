"""Telling a group's members of its new table."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select

from ...platform import DAY, HOUR
from ...platform.config.languages import translate
from ...platform.outbox.queue import Message
from ...platform.storage import Write
from ...rooms import Rooms
from ...tables import Envelope, Table
from ...tables.events import Created
from ...tables.options import Slow
from ..push import words
from ..push.protocol import Notification
from ..push.service import Push
from .schema import group_members
from .service import Groups

KIND = "group_table"


def has_opened(line: Envelope, table: Table) -> bool:
    """A rematch is for those who are at the table already."""
    return isinstance(line.event, Created) and table.origin == "lobby" and table.group is not None


def stale_at(line: Envelope, table: Table) -> int:
    return line.at + (DAY if isinstance(table.options.pace, Slow) else HOUR)


def wants_players(table: Table) -> bool:
    free = 0 < len(table.seats) < table.options.seats
    return table.status == "lobby" and (free or any(seat.held for seat in table.seats))


def opening_of(table: Table, language: str) -> str:
    if any(seat.held for seat in table.seats):
        key = "news.final" if table.is_final else "news.split"
        return translate(language, key, players=words.names_of(table.seats, language))
    host = (table.host and table.own_seat(table.host)) or table.seats[0]
    return translate(language, "news.opened", name=words.name_of(host, language))


@dataclass
class NewTableNotifications:
    _push: Push
    _rooms: Rooms
    _groups: Groups

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if not has_opened(line, after):
            return
        member = group_members.c
        told = select(member.guest_id).where(member.group_id == after.group, member.notify)
        # A split's table is for those whose seats it holds.
        held = [seat.guest for seat in after.seats if seat.held]
        told = told.where(member.guest_id.in_(held) if held else member.guest_id != after.host)
        yield self._push.enqueue(KIND, told, expires_at=stale_at(line, after), table_id=after.id)

    async def write(self, message: Message, language: str) -> Notification | None:
        assert message.table_id
        assert message.guest_id
        async with self._rooms.visit(message.table_id) as room:
            table = room.table
        group = await self._groups.find(table.group, message.guest_id)
        seated = any(not seat.held for seat in table.seats_of(message.guest_id))
        if not group or not group.notify or seated or not wants_players(table):
            return None
        text = opening_of(table, language)
        return Notification(group.name, text, f"/g/{group.id}", group.id, urgency="high")
