"""Requests' work that takes more than a moment, done in another process so that no move waits."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from .. import logs
from ..compression import Body
from ..errors import Refusal
from ..fair_queue import step_aside
from .process_pool import JobFailed, ProcessPool

# Enough for twenty friends at once, and it leaves most of the queue to others.
MAX_WAITING_AN_ADDRESS = 32
MAX_CACHED = 128
_PATIENCE_SECONDS = 30


class Compute:
    most_waiting = 96

    def __init__(self) -> None:
        self.pool = ProcessPool(1, _PATIENCE_SECONDS)
        self._waiting: Counter[str] = Counter()
        # Each sender has one job at a time in the pool's own queue, so senders alternate.
        self._one_each: dict[str, asyncio.Lock] = {}
        self._bodies: OrderedDict[Hashable, asyncio.Future[Body]] = OrderedDict()

    async def run(self, sender: str, task: Callable[..., Any], *arguments: object) -> Any:
        """A sender is whoever must not crowd out the others, such as an address."""
        full = self._waiting.total() >= self.most_waiting
        if full or self._waiting[sender] >= MAX_WAITING_AN_ADDRESS:
            raise Refusal("server_busy")
        self._waiting[sender] += 1
        step_aside()
        try:
            async with self._one_each.setdefault(sender, asyncio.Lock()):
                return await self.pool.run(task, *arguments)
        except JobFailed as error:
            logs.failure("computing failed", error, task=task.__name__)
            raise Refusal("internal_error") from None
        finally:
            self._waiting[sender] -= 1
            if not self._waiting[sender]:
                del self._waiting[sender], self._one_each[sender]

    async def body(
        self,
        sender: str,
        task: Callable[..., Any],
        key: Hashable,
        arguments: Callable[[], Sequence[object]],
    ) -> Body:
        """A task's response. Those who ask with the same key share one job, and then its result."""
        key = task, key
        if key not in self._bodies:
            job = asyncio.ensure_future(self.run(sender, task, *arguments()))
            job.add_done_callback(lambda _: self._forget_if_failed(key, job))
            self._bodies[key] = job
            if len(self._bodies) > MAX_CACHED:
                self._bodies.popitem(last=False)
        self._bodies.move_to_end(key)
        return await asyncio.shield(self._bodies[key])

    def _forget_if_failed(self, key: Hashable, job: asyncio.Future[Body]) -> None:
        if job.cancelled() or job.exception():
            self._bodies.pop(key, None)
