"""Leaving the database alone while there is nothing to do, so that it can sleep too."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from .. import logs
from ..clock import DAY, MINUTE, SECOND, Clock
from ..parts import Declared
from ..storage import Database, PubSub, Unavailable
from ..storage.liveness import BEAT_SECONDS, Liveness
from .background import Background, Job

UNUSED_AFTER = 10 * SECOND
SHORTEST_IDLE = MINUTE
LONGEST_IDLE = DAY


class OnIdle(NamedTuple):
    """Forgets what nothing would keep current."""

    forget: Callable[[], None]


@dataclass
class Idling:
    _database: Database
    _pubsub: PubSub
    _liveness: Liveness
    _background: Background
    _declared: Declared
    _clock: Clock

    def __post_init__(self) -> None:
        self._awake = self._background.awake
        self._changing = asyncio.Lock()
        self._visitors = 0
        self._needed_at = self._clock()
        self._until = 0
        self._pubsub.on_activity = self.note_activity

    @contextlib.asynccontextmanager
    async def kept_awake(self) -> AsyncIterator[None]:
        """For a request or a socket."""
        self._visitors += 1
        try:
            await self.wake()
            yield
        finally:
            self._visitors -= 1
            self.note_activity()

    def note_activity(self) -> None:
        """If this process is idle, it wakes with the next tick."""
        self._needed_at, self._until = self._clock(), 0

    async def wake(self) -> None:
        self.note_activity()
        if self._awake.is_set():
            return
        async with self._changing:
            pass  # If it is just going idle, that must finish first.
        if not self._awake.is_set():
            # Whatever needs the database will meet its failure, and the beat is tried again.
            with contextlib.suppress(Unavailable):
                await self._liveness.beat(unless_within=BEAT_SECONDS)
            self._awake.set()

    async def tick(self) -> None:
        """Write the regular beat, or go idle, stay so, or wake."""
        if self._awake.is_set():
            await self._liveness.beat(unless_within=BEAT_SECONDS / 2)
            if self._may_begin():
                await self._begin()
        elif self._clock() >= self._until or not self._liveness.stay_idle():
            await self.wake()

    @property
    def is_unused(self) -> bool:
        return not self._visitors and self._clock() - self._needed_at >= UNUSED_AFTER

    def _may_begin(self) -> bool:
        return self.is_unused and self._awake.is_set()

    async def _begin(self) -> None:
        queries = (job.due for job in self._declared.of(Job) if job.due is not None)
        agenda = select(*(query.scalar_subquery() for query in queries))
        (due_times,) = await self._database.fetch(agenda, {"now": self._clock()})
        now = self._clock()
        until = min(at for at in (now + LONGEST_IDLE, *due_times) if at is not None)
        if until - now < SHORTEST_IDLE or not self._may_begin():
            return
        async with self._changing:
            self._awake.clear()
            self._until = until
            await self._liveness.begin_idling()
            for hook in self._declared.of(OnIdle):
                hook.forget()
            # A router may drop an idle connection unseen.
            await self._database.until_idle(5)
            await self._database.close()
        logs.debug("idle", seconds=(until - now) // SECOND)
