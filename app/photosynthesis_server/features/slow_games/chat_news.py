"""Telling a slow game's players of what one of them has said."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, MINUTE, Clock
from ...platform.config.languages import translate
from ...platform.outbox.queue import Message
from ...platform.storage import Database
from ...rooms import Rooms
from ...tables import Table
from ...tables.options import Slow
from ...tables.shown_names import named
from ..chat.schema import chat
from ..chat.service import words_of
from ..push import words
from ..push.protocol import Notification
from ..push.service import Push
from .schema import slow_settings

KIND = "chat"
# Of someone's lines that follow each other more closely, only the first rings.
QUIET = 5 * MINUTE
_LOOK_BACK = 50
_SHOWN = 200


@dataclass
class ChatNews:
    _database: Database
    _rooms: Rooms
    _push: Push
    _clock: Clock

    async def said(
        self, connection: AsyncConnection, table: Table, guest_id: str, number: int
    ) -> None:
        """Spectators' lines are not told: they may be strangers."""
        if not isinstance(table.options.pace, Slow) or guest_id not in table.members:
            return
        now, line = self._clock(), chat.c
        own = select(line.number).where(line.table_id == table.id, line.guest_id == guest_id)
        lately = line.number.between(number - _LOOK_BACK, number - 1), line.at > now - QUIET
        if await connection.scalar(own.where(*lately).limit(1)):
            return
        others = table.members - {guest_id}
        unwilling = select(slow_settings.c.guest_id).where(
            slow_settings.c.guest_id.in_(others), ~slow_settings.c.chat
        )
        told = others.difference(await connection.scalars(unwilling))
        await self._push.enqueue(
            KIND, told, expires_at=now + DAY, table_id=table.id, number=number
        )(connection)

    async def write(self, message: Message, language: str) -> Notification | None:
        assert message.table_id
        async with self._rooms.visit(message.table_id) as room:
            table = room.table
        this = chat.c.table_id == table.id, chat.c.number == message.payload["number"]
        line = await self._database.fetch_one(select(chat).where(*this))
        if line is None or not {message.guest_id, line.guest_id} <= table.members:
            return None
        name = words.isolated(named(line.name, language=language)["name"])
        players, text = words.names_of(table.seats, language), words_of(line, language)
        return Notification(
            translate(language, "push.chat.title", name=name, players=players),
            text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…",
            f"/t/{table.id}",
            f"{table.id} chat",
        )
