"""The rooms of this process: loaded on demand, kept current while in use, dropped when idle."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..platform import MINUTE, Clock, Refusal, logs, metrics
from ..platform.jobs.background import Background
from ..platform.secret_codes import read_table_id
from ..platform.storage import PubSub
from ..platform.storage.appends import EventRow
from ..tables import Envelope, TableRefusal
from ..tables.folding import begin
from .codec import decode
from .room import Room
from .store import TableStore

IDLE_FOR = 2 * MINUTE
MAX_IDLE_ROOMS = 200


@dataclass(slots=True)
class _Slot:
    room: Room | None = None
    visitors: int = 0
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    # The newest version that other processes have announced, and whether it is being fetched.
    announced: int = 0
    fetching: bool = False
    # Events that came with their notification, and so need not be read.
    arrived: list[Envelope] = field(default_factory=list)

    def lacks(self, version: int) -> bool:
        return self.room is not None and self.room.table.version < version


class Rooms:
    def __init__(
        self, store: TableStore, pubsub: PubSub, clock: Clock, background: Background
    ) -> None:
        self._store = store
        self._clock = clock
        self._background = background
        self._slots: dict[str, _Slot] = {}
        # When each room that has no visitors lost its last one, oldest first.
        self._idle: dict[str, int] = {}
        pubsub.subscribe("log", self._hear_event)

    def __iter__(self) -> Iterator[Room]:
        return iter([slot.room for slot in self._slots.values() if slot.room])

    def loaded(self, table_id: str) -> Room | None:
        slot = self._slots.get(table_id)
        return slot.room if slot else None

    async def refresh(self, table_id: str) -> None:
        """For events that this process has stored past the table's room."""
        if room := self.loaded(table_id):
            await room.refresh()

    async def exists(self, table_id: str) -> bool:
        return bool(await self._store.log.heads([table_id]))

    @contextlib.asynccontextmanager
    async def visit(self, table_id: str, *, fresh: bool = True) -> AsyncIterator[Room]:
        """Keep a room in memory. `fresh` re-reads its log, which `Room.change` does not need."""
        known_id = read_table_id(table_id)
        if known_id is None:
            raise TableRefusal("unknown_table")
        slot = self._slots.get(known_id) or self._slots.setdefault(known_id, _Slot())
        slot.visitors += 1
        self._idle.pop(known_id, None)
        try:
            if slot.room is None:
                await self._load(known_id, slot)
            elif fresh or slot.lacks(slot.announced):
                await slot.room.refresh()
            if slot.room is None or slot.room.deleted:
                raise TableRefusal("unknown_table")
            yield slot.room
        finally:
            slot.visitors -= 1
            if not slot.visitors:
                self._mark_idle(known_id, slot)

    async def sweep(self) -> None:
        """Drop idle rooms, and make up for any notification that was missed."""
        long_ago = self._clock() - IDLE_FOR
        for table_id in [table_id for table_id, since in self._idle.items() if since <= long_ago]:
            self._drop(table_id)
        rooms = list(self)
        metrics.TABLES.set(len(rooms))
        heads = await self._store.log.heads([room.table.id for room in rooms])
        for room in rooms:
            if room.table.id in heads:
                self._hear(room.table.id, heads[room.table.id])
            else:
                room.close()

    def drop_idle(self) -> None:
        for table_id in list(self._idle):
            self._drop(table_id)
        metrics.TABLES.set(len(self._slots))

    async def _load(self, table_id: str, slot: _Slot) -> None:
        waited = slot.loading.locked()
        async with slot.loading:
            if slot.room is None and (rows := await self._store.log.read(table_id)):
                try:
                    first = begin(table_id, decode(rows[0]))
                    room = Room(first, self._store, self._clock)
                    await room.receive(map(decode, rows[1:]))
                    slot.room = room
                except Exception as error:
                    logs.failure("log does not replay", error, table=logs.short(table_id))
                    raise Refusal("internal_error") from None
                self._hear(table_id, slot.announced)
                return
        if waited and slot.room:
            await slot.room.refresh()

    def _hear_event(self, table_id: str, published: list[Any]) -> None:
        slot, version = self._slots.get(table_id), published[0]
        wanted = slot and slot.visitors and slot.lacks(version)
        if slot and wanted and (row := EventRow.from_published(published)):
            slot.arrived.append(decode(row))
        self._hear(table_id, version)

    def _hear(self, table_id: str, version: int) -> None:
        """An idle room only notes that it is behind: its game is being played elsewhere."""
        if slot := self._slots.get(table_id):
            slot.announced = max(slot.announced, version)
            if slot.room and slot.visitors and slot.lacks(slot.announced) and not slot.fetching:
                slot.fetching = True
                self._background.spawn(self._fetch(slot, slot.room))

    async def _fetch(self, slot: _Slot, room: Room) -> None:
        try:
            while room.table.version < (wanted := slot.announced):
                arrived, slot.arrived = slot.arrived, []
                await room.receive(arrived)
                if room.table.version < wanted:
                    await room.refresh()
                if room.table.version < wanted:
                    return
        finally:
            slot.fetching = False

    def _mark_idle(self, table_id: str, slot: _Slot) -> None:
        self._idle[table_id] = self._clock()
        if slot.room is None or slot.room.deleted:
            self._drop(table_id)
        elif len(self._idle) > MAX_IDLE_ROOMS:
            self._drop(next(iter(self._idle)))

    def _drop(self, table_id: str) -> None:
        del self._idle[table_id], self._slots[table_id]
