"""One table in memory. An event is decided, then committed, and only then sent to sockets."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

import photosynthesis as ps

from ..platform import Clock, Refusal
from ..platform.channels.channel import Channel
from ..platform.channels.subscriber import Subscriber, encode
from ..platform.errors import GameRefusal
from ..tables import Envelope, Event, Table, TableRefusal
from ..tables.checks import is_welcome, require_access
from ..tables.consequences import with_consequences
from ..tables.events import Merged, Removed
from ..tables.folding import fold
from ..tables.view import patch_for
from .receipts import Receipts
from .store import TableStore

# Given the table and the time: the event to log, None for none, or a refusal.
Decide = Callable[[Table, int], Event | None]
MAX_NAMED_SPECTATORS = 50


class Room(Channel):
    def __init__(self, table: Table, store: TableStore, clock: Clock) -> None:
        super().__init__(table.id)
        self.table = table
        self.deleted = False
        self._store = store
        self._clock = clock
        self._lock = asyncio.Lock()
        self._receipts = Receipts()

    async def presence(self) -> dict[str, Any]:
        everywhere, members = (self.here(), *self.elsewhere), self.table.members
        names = {guest: name for people in everywhere for guest, name in people["names"].items()}
        spectators = sorted(names.keys() - members)
        return {
            "type": "presence",
            "online": sorted(names.keys() & members),
            "spectators": [
                {"guest": guest, "name": names[guest]}
                for guest in spectators[:MAX_NAMED_SPECTATORS]
            ],
            "spectator_count": len(spectators) + sum(people["anonymous"] for people in everywhere),
        }

    def heartbeat(self, now: int) -> bytes:
        return encode({"type": "heartbeat", "version": self.table.version, "time": now})

    def company(self) -> list[Subscriber]:
        """All but those who have been sent away, and may only look at a game of theirs."""
        return [each for each in self.subscribers if is_welcome(self.table, each.guest_id)]

    def tell_company(self, frame: bytes) -> None:
        for subscriber in self.company():
            subscriber.send(frame)

    async def change(
        self, decide: Decide, guest: str | None = None, receipt: bytes | None = None
    ) -> int:
        """Make one change, after those before it, and return the version that has it."""
        async with self._lock:
            while True:
                if self.deleted:
                    raise TableRefusal("unknown_table")
                if version := self._receipts.version_of(receipt):
                    return version
                try:
                    proposal = self._propose(decide, guest, receipt)
                except Refusal:
                    # Re-read the log before refusing: another process may have added to it.
                    if await self._catch_up():
                        continue
                    raise
                if proposal and await self._commit(*proposal):
                    return self.table.version
                if not await self._catch_up() and not proposal:
                    return self.table.version

    async def refresh(self) -> None:
        """Take in whatever has been committed elsewhere, without holding up moves to look."""
        if lines := await self._store.read(self.table.id, self.table.version + 1):
            await self.receive(lines)

    async def receive(self, lines: Iterable[Envelope]) -> None:
        """Apply what is committed already, as far as it follows on."""
        async with self._lock:
            self._apply(lines)

    def close(self) -> None:
        """The table is gone from the database."""
        self.deleted = True
        for subscriber in self.subscribers:
            subscriber.close(TableRefusal("unknown_table"))

    def _propose(
        self, decide: Decide, guest: str | None, receipt: bytes | None
    ) -> tuple[Envelope, Table] | None:
        now = self._clock()
        try:
            event = decide(self.table, now)
            if event is None:
                return None
            line = Envelope(self.table.version + 1, now, guest, event, receipt=receipt)
            return with_consequences(self.table, line)
        except ps.GameError as error:
            raise GameRefusal(error) from None

    async def _commit(self, line: Envelope, after: Table) -> bool:
        if won := await self._store.append(self.table, line, after):
            self._advance(line, after)
        return won

    async def _catch_up(self) -> bool:
        before = self.table.version
        self._apply(await self._store.read(self.table.id, before + 1))
        return self.table.version > before

    def _apply(self, lines: Iterable[Envelope]) -> None:
        for line in lines:
            if line.version == self.table.version + 1:
                self._advance(line, fold(self.table, line))

    def _advance(self, line: Envelope, table: Table) -> None:
        before, self.table = self.table, table
        self._receipts.add(line.receipt, line.version)
        if not self.subscribers:
            return
        if isinstance(line.event, Merged):
            # They come back as the right guest, and must not be told that they have no seat.
            self._close_sockets_of(line.event.guest, "guest_merged")
        elif isinstance(line.event, Removed):
            self._close_sockets_of(line.event.guest, "removed")
        if not table.plain_move:
            self._close_sockets_without_access()
        ops = patch_for(before, table)
        self.broadcast(encode({"type": "patch", "version": line.version, "ops": ops}))

    def _close_sockets_of(self, guest: str, code: str) -> None:
        for subscriber in self.subscribers:
            if subscriber.guest_id == guest:
                subscriber.close(TableRefusal(code))

    def _close_sockets_without_access(self) -> None:
        for subscriber in self.subscribers:
            try:
                require_access(self.table, subscriber.guest_id)
            except Refusal as refusal:
                subscriber.close(refusal)
