"""Work that runs beside requests, and ends with the server."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple

from sqlalchemy import Select

from .. import logs
from ..errors import Refusal

HOURLY = 60 * 60
# Told how much of a long piece of work is done, and of how much.
Progress = Callable[[int, int], None]


class Job(NamedTuple):
    """Work that every process does again and again."""

    work: Callable[[], Awaitable[object]]
    seconds: float
    # Set to have it done sooner.
    wake: asyncio.Event | None = None
    # An idle process does no jobs, and wakes at the time that this query gives, if it gives one.
    # It may use the parameter `now`.
    due: Select[Any] | None = None
    while_idle: bool = False


class Sweep(NamedTuple):
    """Looks every few seconds for what pub/sub has missed, and at once after it has failed."""

    work: Callable[[], Awaitable[object]]


class OnStart(NamedTuple):
    """Before the first request."""

    work: Callable[[], Awaitable[object]]


class OnStop(NamedTuple):
    """After the last request and job."""

    work: Callable[[], Awaitable[object]]


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        # Regular jobs wait while this is clear, which is while the process is idle.
        self.awake = asyncio.Event()
        self.awake.set()

    def spawn(self, work: Coroutine[object, object, object]) -> None:
        task = asyncio.create_task(survive(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # Work that is cancelled before it starts must still be closed.
        task.add_done_callback(lambda _: work.close())

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=1)

    async def repeat(self, job: Job) -> None:
        wake = job.wake or asyncio.Event()
        while True:
            if not job.while_idle:
                await self.awake.wait()
            wake.clear()
            await survive(job.work())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(job.seconds):
                    await wake.wait()


async def survive(work: Awaitable[object]) -> None:
    """Its failure is logged, and keeps no other work from being done."""
    try:
        await work
    except Refusal as refusal:
        # The world moved on, or the database is away; the work is found again if it still matters.
        logs.debug("background work refused", code=refusal.code)
    except Exception as error:
        logs.failure("background work failed", error)
