"""Putting messages into the outbox."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Select, delete, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..secret_codes import new_public_id
from ..storage import PubSub, Write
from ..storage.schema import outbox


class Message(NamedTuple):
    recipient: str
    guest_id: str | None
    table_id: str | None
    payload: dict[str, Any]
    expires_at: int


class Retry(NamedTuple):
    # The milliseconds for which the recipient has asked to be left alone.
    after: int = 0
    # False if the message was only put off, which does not lengthen its back-off.
    tried: bool = True


class Courier(NamedTuple):
    """Delivers one kind of message. Any process may call it, and more than once."""

    name: str
    # Tries once. None means that the message is done with: delivered, refused, or outdated.
    deliver: Callable[[Message], Awaitable[Retry | None]]


class Outbox:
    def __init__(self, pubsub: PubSub) -> None:
        # Set when any process has stored a message.
        self.wake = asyncio.Event()
        self._pubsub = pubsub
        pubsub.subscribe("outbox", lambda *_: self.wake.set())

    def enqueue(
        self,
        courier: str,
        recipients: str | Select[*tuple[Any, ...]],
        payload: dict[str, Any],
        *,
        due_at: int,
        expires_at: int,
        table_id: str | None = None,
    ) -> Write:
        """Stores the message once for each recipient. It is deleted with its table or its guest.

        A query has the column `recipient`, and may have `guest_id`.
        """
        if isinstance(recipients, str):
            recipients = select(literal(recipients).label("recipient"))
        values = {
            "id": new_public_id(),
            "channel": courier,
            "table_id": table_id,
            "payload": orjson.dumps(payload).decode(),
            "due_at": due_at,
            "expires_at": expires_at,
        }
        rows = recipients.add_columns(*(literal(v, outbox.c[n].type) for n, v in values.items()))
        insert = outbox.insert().from_select([*recipients.selected_columns.keys(), *values], rows)

        async def write(connection: AsyncConnection) -> None:
            if (await connection.execute(insert.returning(outbox.c.id))).all():
                await self._pubsub.announce(connection, "outbox", courier)

        return write

    def withdraw(self, courier: str, table_id: str) -> Write:
        """Drops a courier's unsent messages about a table."""
        unsent = delete(outbox).where(outbox.c.table_id == table_id, outbox.c.channel == courier)
        return lambda connection: connection.execute(unsent)
