"""Who is connected to each channel, across processes.

Each process stores its own people in the database. Its rows go when its liveness beat stops.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import orjson
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..clock import Clock
from ..storage import Database, PubSub, chunks
from ..storage.liveness import Liveness
from ..storage.schema import presence
from .channel import Channel, People
from .subscriber import Subscriber, encode

HEARTBEAT_SECONDS = 5
# Arrivals within this time share one write and one message.
_GATHER_SECONDS = 0.1
_TOPIC = "presence"


@dataclass
class Presence:
    _database: Database
    _pubsub: PubSub
    _liveness: Liveness
    _clock: Clock

    def __post_init__(self) -> None:
        # Those that have subscribers.
        self.channels: dict[str, Channel] = {}
        self.changed = asyncio.Event()
        self._heartbeats: dict[str, asyncio.TimerHandle] = {}
        self._to_write: set[str] = set()
        self._to_read: set[str] = set()
        self._registrations = 1
        self._pubsub.subscribe(_TOPIC, lambda channel_id, _: self._recheck(channel_id))

    def arrive(self, channel: Channel, subscriber: Subscriber) -> None:
        if not channel.subscribers:
            self.channels[channel.id] = channel
            self._beat_later(channel)
        channel.subscribers.add(subscriber)
        if channel.last_presence:
            subscriber.send(channel.last_presence)
        self.note_change(channel.id)

    def depart(self, channel: Channel, subscriber: Subscriber) -> None:
        channel.subscribers.remove(subscriber)
        if not channel.subscribers:
            channel.elsewhere, channel.last_presence = [], None
            del self.channels[channel.id]
            self._heartbeats.pop(channel.id).cancel()
        self.note_change(channel.id)

    def note_change(self, channel_id: str) -> None:
        """The people who are connected to it here have changed."""
        self._to_write.add(channel_id)
        self.changed.set()

    async def announce(self, connection: AsyncConnection, channel_id: str) -> None:
        """After this transaction, every process makes the channel's presence message anew."""
        await self._pubsub.announce(connection, _TOPIC, channel_id)

    async def look_up(self, *channel_ids: str) -> set[str]:
        """The guests who are connected right now, also if none of them is here."""
        elsewhere = await self._read(channel_ids) if channel_ids else {}
        everywhere = [people for found in elsewhere.values() for people in found]
        everywhere += (each.here() for each in filter(None, map(self.channels.get, channel_ids)))
        return {guest for people in everywhere for guest in people["names"]}

    async def sweep(self) -> None:
        self._to_read.update(self.channels)
        self.changed.set()

    async def publish(self) -> None:
        """Store what changed here, fetch what changed elsewhere, and tell the sockets."""
        if self._registrations != self._liveness.registrations:
            self._registrations = self._liveness.registrations
            self._to_write.update(self.channels)
        if not self._to_write and not self._to_read:
            return
        await asyncio.sleep(_GATHER_SECONDS)
        writing, reading = self._to_write, self._to_read | self._to_write
        self._to_write, self._to_read = set(), set()
        try:
            for chunk in chunks(list(writing)):
                await self._write(chunk)
        except BaseException:
            self._to_write |= writing
            raise
        for chunk in chunks(list(reading)):
            found = await self._read(chunk)
            for channel in filter(None, map(self.channels.get, chunk)):
                channel.elsewhere = found[channel.id]
                if (frame := encode(await channel.presence())) != channel.last_presence:
                    channel.last_presence = frame
                    channel.broadcast(frame)

    def _recheck(self, channel_id: str) -> None:
        if channel_id in self.channels:
            self._to_read.add(channel_id)
            self.changed.set()

    def _beat_later(self, channel: Channel) -> None:
        def beat() -> None:
            self._beat_later(channel)
            if frame := channel.heartbeat(self._clock()):
                channel.broadcast(frame)

        loop = asyncio.get_running_loop()
        self._heartbeats[channel.id] = loop.call_later(HEARTBEAT_SECONDS, beat)

    async def _write(self, channel_ids: Sequence[str]) -> None:
        process = self._liveness.process_id
        rows = [
            {
                "table_id": each.id,
                "process_id": process,
                "people": orjson.dumps(each.here()).decode(),
            }
            for each in filter(None, map(self.channels.get, channel_ids))
        ]
        own = presence.c.process_id == process, presence.c.table_id.in_(channel_ids)
        async with self._database.transaction() as connection:
            await connection.execute(delete(presence).where(*own))
            if rows:
                await connection.execute(presence.insert(), rows)
            await self._pubsub.publish(connection, [(_TOPIC, each, None) for each in channel_ids])

    async def _read(self, channel_ids: Sequence[str]) -> dict[str, list[People]]:
        found: dict[str, list[People]] = defaultdict(list)
        query = select(presence.c.table_id, presence.c.people).where(
            presence.c.table_id.in_(channel_ids), presence.c.process_id != self._liveness.process_id
        )
        for channel_id, people in await self._database.fetch(query):
            found[channel_id].append(orjson.loads(people))
        return found
