"""Publish and subscribe between processes, through PostgreSQL's NOTIFY.

It only saves time: whatever is published here is also found by the regular sweep.
"""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import orjson
from sqlalchemy.ext.asyncio import AsyncConnection

from .. import logs
from ..secret_codes import new_public_id
from .database import FAILURES, Database, connect_postgres
from .postgres_urls import Postgres

CHANNEL = "photosynthesis"
# A payload may have 8,000 bytes, and an item up to 3,000.
_PAYLOAD_BYTES = 4_500
_PING_SECONDS = 5

# (topic, the id of what it is about, a JSON value)
Item = tuple[str, str, Any]


def pack(items: Sequence[Item]) -> tuple[list[str], list[int]]:
    """Each item as JSON, and the number of the payload that it goes into."""
    encoded = [*map(orjson.dumps, items)]
    ends = itertools.accumulate(len(item) + 1 for item in encoded)
    return [item.decode() for item in encoded], [end // _PAYLOAD_BYTES for end in ends]


def notify_sql(process_id: str, items: str) -> str:
    """A query that publishes `items`, a relation with the columns `item` and `payload`."""
    text = f"{process_id} || '[' || string_agg(item, ',') || ']'"
    return f"SELECT pg_notify('{CHANNEL}', {text}) FROM {items} GROUP BY payload"


_NOTIFY = notify_sql("$1::text", "unnest($2::text[], $3::int[]) AS items (item, payload)")


class PubSub:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.process_id = new_public_id()
        self._subscribers: dict[str, Callable[[str, Any], None]] = {}
        # Set after a time without a listener, so that the sweep runs at once.
        self.missed = asyncio.Event()
        # Told whenever another process has published anything.
        self.on_activity: Callable[[], None] = lambda: None

    def subscribe(self, topic: str, subscriber: Callable[[str, Any], None]) -> None:
        self._subscribers[topic] = subscriber

    async def publish(self, connection: AsyncConnection, items: Sequence[Item]) -> None:
        """Other processes hear it if and when the connection's transaction commits."""
        if self._database.is_postgres:
            await connection.exec_driver_sql(_NOTIFY, [(self.process_id, *pack(items))])

    async def announce(self, connection: AsyncConnection, topic: str, *ids: str) -> None:
        """As `publish`, and this process hears it too, when the transaction has ended."""
        await self.publish(connection, [(topic, each, None) for each in ids])
        for each in ids:
            self._database.after_transaction(connection, partial(self._tell, topic, each, None))

    async def listen(self, awake: asyncio.Event) -> None:
        """Listen until the connection fails, checking it while `awake`. The caller repeats this."""
        location = self._database.location
        if not isinstance(location, Postgres):
            await asyncio.Future()
            return
        try:
            connection = await connect_postgres(location, "listener")
        except FAILURES:
            return
        lost = asyncio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            await connection.add_listener(CHANNEL, self._hear)
            self.missed.set()
            while not lost.is_set():
                try:
                    await asyncio.wait_for(lost.wait(), _PING_SECONDS)
                except TimeoutError:
                    if awake.is_set():
                        await connection.execute("SELECT 1")
        except FAILURES as error:
            logs.warning("stopped hearing other processes", cause=logs.describe(error))
        finally:
            connection.terminate()

    def _hear(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        text = str(payload)
        if not text.startswith(self.process_id):
            self.on_activity()
            for item in orjson.loads(text[len(self.process_id) :]):
                self._tell(*item)

    def _tell(self, topic: str, about: str, value: object) -> None:
        if subscriber := self._subscribers.get(topic):
            subscriber(about, value)
