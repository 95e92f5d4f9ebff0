"""A table's socket: its snapshot, and then its commands."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from starlette.websockets import WebSocket

from ...platform import Clock, Declared, Refusal, limits, logs, metrics
from ...platform.channels.channel import Channel
from ...platform.channels.subscriber import Subscriber, encode
from ...platform.parsing import read_json
from ...platform.secret_codes import read_table_id
from ...platform.web.assets import Assets
from ...platform.web.sockets import Answer
from ...rooms import Dispatcher, Room, Rooms
from ...tables import Table, require_access, view_of
from ...tables.commands import MAX_ID, read_command
from ..guests.dependencies import identify_device
from ..guests.socket_watch import SocketWatch


class Greeting(NamedTuple):
    """Frames for an arriving socket. It misses what is sent while a later one of these waits."""

    frames: Callable[[Room, Subscriber], Awaitable[bytes]]


class OnLeaving(NamedTuple):
    """A guest's socket has closed. Given their id, and the table when they came and now."""

    note: Callable[[str, Table, Table], None]


@dataclass
class TableSockets:
    _rooms: Rooms
    _dispatcher: Dispatcher
    _watch: SocketWatch
    _limiter: limits.Limiter
    _assets: Assets
    _declared: Declared
    _clock: Clock

    @contextlib.asynccontextmanager
    async def admit(
        self, socket: WebSocket, table_id: str, subscriber: Subscriber
    ) -> AsyncIterator[tuple[Channel, Answer]]:
        channel_id = read_table_id(table_id) or ""
        async with (
            self._watch.identified(subscriber, identify_device(socket), channel_id),
            self._rooms.visit(table_id) as room,
        ):
            await self._dispatcher.greet(room, subscriber.guest)
            more = [await each.frames(room, subscriber) for each in self._declared.of(Greeting)]
            subscriber.send(b"".join([self._snapshot(room, subscriber.guest_id), *more]))
            found = room.table
            try:
                yield room, partial(self._answer, room, subscriber)
            finally:
                for hook in self._declared.of(OnLeaving) if subscriber.guest else ():
                    hook.note(str(subscriber.guest_id), found, room.table)

    def _snapshot(self, room: Room, guest: str | None) -> bytes:
        table = room.table
        require_access(table, guest)
        crowded = self._limiter.enabled and len(room.subscribers) >= limits.SOCKETS_A_TABLE
        if crowded and guest not in table.members:
            raise Refusal("too_many_sockets")
        snapshot = {"type": "snapshot", "version": table.version, "view": view_of(table)}
        return encode(
            snapshot | {"time": self._clock(), "build": self._assets.build, "guest": guest}
        )

    async def _answer(self, room: Room, subscriber: Subscriber, content: str | bytes) -> bool:
        message = None
        try:
            message = read_json(content)
            command = read_command(message)
            if subscriber.guest is None:
                raise Refusal("no_guest")
            version = await self._dispatcher.submit(room, subscriber.guest, command)
        except Refusal as refusal:
            return _refuse(subscriber, message, refusal)
        except Exception as error:
            logs.failure("command failed", error, table=logs.short(room.id))
            return _refuse(subscriber, message, Refusal("internal_error"))
        subscriber.send(encode({"type": "ack", "id": command.id, "version": version}))
        return True


def _refuse(subscriber: Subscriber, message: object, refusal: Refusal) -> bool:
    sent_id = message.get("id") if isinstance(message, dict) else None
    command_id = sent_id[: 2 * MAX_ID] if isinstance(sent_id, str) else None
    metrics.REFUSALS.labels(refusal.code).inc()
    subscriber.send(encode({"type": "refused", "id": command_id, **refusal.to_dict()}))
    return False
