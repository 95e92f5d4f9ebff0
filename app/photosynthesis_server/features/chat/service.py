"""Saying and pointing. Both stand outside the log, so they never make a move stale."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, Row, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import Clock, Declared, Guest, Refusal, limits
from ...platform.channels.subscriber import Subscriber, encode
from ...platform.config.languages import DEFAULT_LANGUAGE, translate
from ...platform.jobs.background import Background
from ...platform.storage import Database, PubSub, chunks
from ...rooms import Room, Rooms
from ...rooms.receipts import command_key
from ...tables import Table, TableRefusal
from ...tables.checks import find_speaker, is_welcome, require_voice
from ...tables.commands import Chat, Point
from ...tables.shown_names import named
from ...tables.turns import plies_at
from .schema import chat

PAGE = 50
LONGEST_PAGE = 500
MAX_MESSAGES_A_TABLE = 10_000
CARRIED_OVER = 200
# Characters of text after which a frame is ended. Clients limit the size of a frame.
_FRAME_TEXT = 32_000
# Counted by guest.
CHAT = limits.Rate("chat", 20, 60)


class ChatRefusal(Refusal):
    catalogue: ClassVar = {
        "chat_full": (409, "This table's chat has reached its limit of {limit} messages.")
    }


class OnChat(NamedTuple):
    """Runs in the transaction that stores a message. Given its table, its guest and its number."""

    step: Callable[[AsyncConnection, Table, str, int], Awaitable[object]]


@dataclass(slots=True)
class _Told:
    """The last message that a room's sockets have had."""

    number: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class ChatService:
    _database: Database
    _pubsub: PubSub
    _rooms: Rooms
    _limiter: limits.Limiter
    _clock: Clock
    _background: Background
    _declared: Declared

    def __post_init__(self) -> None:
        self._told: WeakKeyDictionary[Room, _Told] = WeakKeyDictionary()
        self._pubsub.subscribe("chat", self._hear_chat)
        self._pubsub.subscribe("point", self._hear_point)

    async def greeting(self, room: Room, subscriber: Subscriber) -> bytes:
        """The latest messages, up to where the room's other sockets are."""
        told = self._told.setdefault(room, _Told())
        async with told.lock:
            latest = await self.history(room, told.number + 1 if room.subscribers else None)
            told.number = latest[-1]["number"] if latest else 0
        return _frames(latest) if is_welcome(room.table, subscriber.guest_id) else b""

    async def history(
        self, room: Room, before: int | None = None, count: int = PAGE
    ) -> list[dict[str, Any]]:
        older = [] if before is None else [chat.c.number < before]
        return await self._latest(room, count, *older)

    async def say(self, room: Room, guest: Guest, command: Chat) -> None:
        speaker = await self._speaker(room, guest, command)
        key = command_key(guest.id, command.id)
        said = {"text": command.text or "", "phrase": command.phrase}
        row = {
            "table_id": room.id,
            "at": self._clock(),
            "guest_id": guest.id,
            "command_key": key,
            "version": room.table.version,
            **speaker,
            **said,
        }
        here = chat.c.table_id == room.id
        insert = self._database.insert(chat).on_conflict_do_nothing().returning(chat.c.number)
        number = None
        # Another process may take the number first.
        while number is None:
            async with self._database.transaction() as connection:
                sent = select(chat.c.text, chat.c.phrase).where(here, chat.c.command_key == key)
                if earlier := (await connection.execute(sent)).first():
                    if earlier._asdict() != said:
                        raise TableRefusal("id_reused")
                    break
                last = await connection.scalar(select(func.max(chat.c.number)).where(here)) or 0
                if last >= MAX_MESSAGES_A_TABLE:
                    raise ChatRefusal("chat_full", limit=MAX_MESSAGES_A_TABLE)
                if number := await connection.scalar(insert, {**row, "number": last + 1}):
                    await self._pubsub.publish(connection, [("chat", room.id, number)])
                    for hook in self._declared.of(OnChat):
                        await hook.step(connection, room.table, guest.id, number)
        await self._deliver(room)

    async def carry_over(self, earlier_id: str, room: Room) -> None:
        """Copy an earlier table's latest messages to its rematch, less those copied before."""
        here = chat.c.table_id == room.id
        latest = select(chat).where(chat.c.table_id == earlier_id).order_by(chat.c.number.desc())
        source = latest.limit(CARRIED_OVER).subquery()
        copied = select(chat.c.number).where(here, chat.c.command_key == source.c.command_key)
        last = select(func.coalesce(func.max(chat.c.number), 0)).where(here).scalar_subquery()
        rows = select(
            literal(room.id).label("table_id"),
            (last + func.row_number().over(order_by=source.c.number)).label("number"),
            # Not the seat or the version, which mean something else at the next table.
            *source.c["at", "guest_id", "command_key", "name", "text", "phrase"],
        ).where(~copied.exists())
        copy = self._database.insert(chat).from_select(rows.selected_columns.keys(), rows)
        async with self._database.transaction() as connection:
            added = await connection.scalars(copy.on_conflict_do_nothing().returning(chat.c.number))
            if number := max(added, default=0):
                await self._pubsub.publish(connection, [("chat", room.id, number)])
        await self._deliver(room)

    async def point(self, room: Room, guest: Guest, command: Point) -> None:
        speaker = await self._speaker(room, guest, command)
        pointing = {"space": command.space, "guest": guest.id, **speaker}
        pointing |= named(speaker["name"])
        async with self._database.connection() as connection:
            await self._pubsub.publish(connection, [("point", room.id, pointing)])
        self._hear_point(room.id, pointing)

    async def sweep(self) -> None:
        """Deliver messages whose notification was missed."""
        for chunk in chunks([room.id for room in self._rooms if room.subscribers]):
            query = select(chat.c.table_id, func.max(chat.c.number)).group_by(chat.c.table_id)
            for table_id, last in await self._database.fetch(
                query.where(chat.c.table_id.in_(chunk))
            ):
                self._hear_chat(table_id, last)

    def _hear_chat(self, table_id: str, number: int) -> None:
        room = self._rooms.loaded(table_id)
        if room and room in self._told and self._told[room].number < number:
            self._background.spawn(self._deliver(room))

    def _hear_point(self, table_id: str, pointing: dict[str, Any]) -> None:
        if room := self._rooms.loaded(table_id):
            room.tell_company(encode({"type": "point", **pointing}))

    async def _deliver(self, room: Room) -> None:
        if not (told := self._told.get(room)):
            return
        async with told.lock:
            newer = chat.c.number > told.number
            if fresh := await self._latest(room, MAX_MESSAGES_A_TABLE, newer):
                told.number = fresh[-1]["number"]
                room.tell_company(_frames(fresh))

    async def _speaker(self, room: Room, guest: Guest, command: Chat | Point) -> dict[str, Any]:
        self._limiter.spend(CHAT, guest.id)
        await room.refresh()
        require_voice(room.table, guest.id)
        seat = find_speaker(room.table, guest.id, command.seat_id)
        return {"name": (seat or guest).name, "seat_id": seat and seat.id}

    async def _latest(
        self, room: Room, count: int, *conditions: ColumnElement[bool]
    ) -> list[dict[str, Any]]:
        query = select(chat).where(chat.c.table_id == room.id, *conditions)
        rows = await self._database.fetch(query.order_by(chat.c.number.desc()).limit(count))
        plies = plies_at(room.table, [row.version for row in rows if row.version is not None])
        return [
            {
                "number": row.number,
                "guest": row.guest_id,
                **named(row.name),
                "seat_id": row.seat_id,
                "text": words_of(row, DEFAULT_LANGUAGE),
                "phrase": row.phrase,
                "deleted": not (row.text or row.phrase),
                "time": row.at,
                "ply": plies.get(row.version),
            }
            for row in reversed(rows)
        ]


def words_of(line: Row[Any], language: str) -> str:
    """What a stored line says to a reader of this language."""
    key = f"phrase.{line.phrase}" if line.phrase else "chat.deleted"
    return line.text or translate(language, key)


def _frames(messages: list[dict[str, Any]]) -> bytes:
    """One frame, unless the messages are very long."""
    ends = itertools.accumulate(len(message["text"]) for message in messages)
    parts = itertools.groupby(zip(ends, messages, strict=True), lambda pair: pair[0] // _FRAME_TEXT)
    return b"".join(
        encode({"type": "chat", "messages": [message for _, message in part]}) for _, part in parts
    )
