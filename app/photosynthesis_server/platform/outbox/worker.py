"""Sending what is in the outbox. Any process can, so a message outlives the one that stored it."""

import asyncio
import contextlib
from dataclasses import dataclass

import orjson
from sqlalchemy import Delete, Update, delete, func, select, tuple_, update

from .. import logs
from ..clock import HOUR, MINUTE, SECOND, Clock
from ..errors import Refusal
from ..jobs.background import Background
from ..parts import Declared
from ..storage import AnyRow, Database
from ..storage.schema import outbox
from .queue import Courier, Message, Outbox, Retry

MAX_AT_ONCE = 16
# The wait after each failed try. The last is repeated until the message expires.
BACK_OFF = (10 * SECOND, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR)
# Longer than a try can take. If its process dies, the message is due again after this.
CLAIM = 30 * SECOND
# For a message that this process did not hear of, from one that has died since.
LONGEST_SLEEP = HOUR

NEXT_DUE = select(func.min(outbox.c.due_at))


@dataclass
class OutboxWorker:
    _queue: Outbox
    _database: Database
    _declared: Declared
    _clock: Clock
    _background: Background

    def __post_init__(self) -> None:
        self._sending = 0
        # Until when each courier's recipient has asked to be left alone.
        self._left_alone: dict[tuple[str, str], int] = {}

    async def work(self) -> None:
        """Send each message when it is due, until the database fails. The caller repeats this."""
        while True:
            await self._background.awake.wait()
            self._queue.wake.clear()
            sleep = await self._start_what_is_due()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(sleep / SECOND):
                    await self._queue.wake.wait()

    async def _start_what_is_due(self) -> int:
        """Returns how long to sleep. The end of each try wakes the worker."""
        next_due: int | None = (await self._database.fetch(NEXT_DUE))[0][0]
        now = self._clock()
        if next_due is None or self._sending == MAX_AT_ONCE:
            return LONGEST_SLEEP
        if next_due > now:
            return min(next_due - now, LONGEST_SLEEP)
        key = outbox.c.id, outbox.c.recipient
        due = select(*key).where(outbox.c.due_at <= now).order_by(outbox.c.due_at)
        due = due.limit(MAX_AT_ONCE - self._sending).with_for_update(skip_locked=True)
        claim = update(outbox).where(tuple_(*key).in_(due))
        claim = claim.values(due_at=now + CLAIM, attempts=outbox.c.attempts + 1)
        async with self._database.transaction() as connection:
            claimed = (await connection.execute(claim.returning(outbox))).all()
        for row in claimed:
            self._sending += 1
            self._background.spawn(self._send(row))
        # With none claimed, another process was quicker, and its claims are about to show.
        return 0 if claimed else SECOND

    async def _send(self, row: AnyRow) -> None:
        try:
            retry = await self._try(row)
            settle: Delete | Update = delete(outbox)
            if retry and (again := self._clock() + _wait(retry, row.attempts)) < row.expires_at:
                tries = row.attempts if retry.tried else row.attempts - 1
                settle = update(outbox).values(due_at=again, attempts=tries)
            elif retry:
                logs.warning("gave up on a message", courier=row.channel, tries=row.attempts)
            this = outbox.c.id == row.id, outbox.c.recipient == row.recipient
            await self._database.write(settle.where(*this))
        finally:
            self._sending -= 1
            self._queue.wake.set()

    async def _try(self, row: AnyRow) -> Retry | None:
        now = self._clock()
        if row.expires_at <= now:
            return None
        self._left_alone = {each: end for each, end in self._left_alone.items() if end > now}
        if (whom := (row.channel, row.recipient)) in self._left_alone:
            return Retry(self._left_alone[whom] - now, tried=False)
        retry = await self._call_courier(row)
        if retry and retry.after:
            self._left_alone[whom] = self._clock() + retry.after
        return retry

    async def _call_courier(self, row: AnyRow) -> Retry | None:
        payload = orjson.loads(row.payload)
        message = Message(row.recipient, row.guest_id, row.table_id, payload, row.expires_at)
        try:
            (courier,) = (each for each in self._declared.of(Courier) if each.name == row.channel)
            return await courier.deliver(message)
        except Refusal:
            # The database is away, or the table has just been deleted and the message with it.
            return Retry()
        except Exception as error:
            logs.failure("sending a message failed", error, courier=row.channel)
            return Retry()


def _wait(retry: Retry, attempts: int) -> int:
    return max(retry.after, BACK_OFF[:attempts][-1]) if retry.tried else retry.after
