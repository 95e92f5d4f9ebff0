"""Events on their way into the log. Those that come while a commit is under way share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from .. import logs, metrics
from .database import Unavailable, Write

_MAX_BATCH = 500
# Characters of an event's data. Even as emoji, these fit into one notification.
_MAX_PUBLISHED = 500


class EventRow(NamedTuple):
    """One line of a table's log as it is stored. `rooms/codec.py` knows what it means."""

    version: int
    at: int
    guest_id: str | None
    receipt: bytes | None
    kind: str
    data: str

    def published(self) -> list[Any]:
        """What other processes are told: the row, or only its version if it is long."""
        if len(self.data) > _MAX_PUBLISHED:
            return [self.version]
        receipt = self.receipt.hex() if self.receipt else None
        return [self.version, self.at, self.guest_id, receipt, self.kind, self.data]

    @classmethod
    def from_published(cls, published: list[Any]) -> "EventRow | None":
        if len(published) == 1:
            return None
        version, at, guest_id, receipt, kind, data = published
        return cls(version, at, guest_id, bytes.fromhex(receipt) if receipt else None, kind, data)


class Append(NamedTuple):
    table_id: str
    event: EventRow
    # The table's new `LISTING` columns, which go into the same statement as the event.
    listing: dict[str, Any] | None = None
    writes: Sequence[Write] = ()


_Entry = tuple[Append, asyncio.Future[bool]]
# Stores a batch, and gives the tables whose events won their places.
_Commit = Callable[[list[Append]], Awaitable[set[str]]]


class AppendQueue:
    """Commits one batch at a time. After a failure, `retry` gets all its events side by side."""

    def __init__(self, commit: _Commit, retry: _Commit) -> None:
        self._commit = commit
        self._retry = retry
        self._waiting: list[_Entry] = []
        self._writer: asyncio.Task[None] | None = None

    def add(self, append: Append) -> Awaitable[bool]:
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, outcome))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
        return outcome

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _write_waiting(self) -> None:
        try:
            while batch := self._take_batch():
                await self._settle(batch, self._commit)
        finally:
            self._writer = None

    def _take_batch(self) -> list[_Entry]:
        """At most one event a table, since the winners are told apart by their tables."""
        batch: dict[str, _Entry] = {}
        waiting, self._waiting = self._waiting, []
        for append, outcome in waiting:
            if len(batch) >= _MAX_BATCH or append.table_id in batch:
                self._waiting.append((append, outcome))
            elif not outcome.cancelled():
                batch[append.table_id] = append, outcome
        # One order everywhere, so that two processes' batches cannot deadlock.
        return [batch[table_id] for table_id in sorted(batch)]

    async def _settle(self, batch: list[_Entry], commit: _Commit) -> None:
        try:
            with metrics.COMMIT_SECONDS.time():
                won = await commit([append for append, _ in batch])
        except Exception as error:
            fails_all = isinstance(error, Unavailable) and error.connection_failed
            if len(batch) > 1 and not fails_all:
                # One table's bad write must not fail the others.
                await asyncio.gather(*(self._settle([entry], self._retry) for entry in batch))
                return
            if not isinstance(error, Unavailable):
                logs.failure("write failed", error, table=logs.short(batch[0][0].table_id))
            for _, outcome in batch:
                if not outcome.done():
                    outcome.set_exception(Unavailable(error.__cause__ or error))
            return
        metrics.EVENTS.inc(len(won))
        for append, outcome in batch:
            if not outcome.done():
                outcome.set_result(append.table_id in won)
