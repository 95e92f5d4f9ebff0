"""Sharing the event loop, so that no sender and no long job holds up a move."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

# How long one piece of work keeps its sender's next piece waiting, at most.
MAX_HOLD_SECONDS = 0.02
# With more pieces than this in a lane, it is a flood, and each piece may hold it for longer.
FLOOD = 24
MAX_FLOOD_HOLD_SECONDS = 0.2
# A quick piece, such as a handshake, leaves work behind it that its own time does not show.
_MIN_REST_SECONDS = 0.002
MAX_SPREAD_SECONDS = 2
_SPREAD_AN_ITEM = 0.001

_Item = TypeVar("_Item")


async def in_slices(items: Iterable[_Item], size: int = 16) -> AsyncIterator[_Item]:
    """The items, with a turn for other tasks after every `size` of them.

    However many jobs are going on in slices, one turn of the loop has only one's next slice.
    """
    for count, item in enumerate(items, 1):
        yield item
        if count % size == 0:
            async with _next_slice(asyncio.get_running_loop()):
                await asyncio.sleep(0)


@lru_cache
def _next_slice(_: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


async def spread_out(items: Sequence[_Item], size: int = 4) -> AsyncIterator[_Item]:
    """For a regular round. A move takes many turns of the loop, so most of them are left free."""
    began, each = time.monotonic(), min(_SPREAD_AN_ITEM, MAX_SPREAD_SECONDS / max(1, len(items)))
    for count, item in enumerate(items, 1):
        yield item
        if count % size == 0:
            await asyncio.sleep(began + count * each - time.monotonic())


class Turnstile:
    """Lets a few jobs through in each turn of the loop. The rest wait, in the order they came."""

    def __init__(self, loop: asyncio.AbstractEventLoop, jobs_a_turn: int) -> None:
        self._loop = loop
        self._places = jobs_a_turn
        self._waiting: deque[Callable[[], None]] = deque()

    @property
    def is_open(self) -> bool:
        return self._places > 0

    def run(self, job: Callable[[], None]) -> None:
        if self.is_open:
            self._places -= 1
            self._use_place(job)
        else:
            self._waiting.append(job)

    def _use_place(self, job: Callable[[], None]) -> None:
        self._loop.call_soon(self._pass_place_on)
        job()

    def _pass_place_on(self) -> None:
        if self._waiting:
            self._use_place(self._waiting.popleft())
        else:
            self._places += 1


@dataclass(slots=True)
class _Lane:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0


class Lanes:
    """Each sender's work runs a piece at a time, so a burst of it queues behind only itself."""

    def __init__(self) -> None:
        self._lanes: dict[Hashable, _Lane] = {}

    @contextlib.asynccontextmanager
    async def turn(self, sender: Hashable) -> AsyncIterator[None]:
        """A piece that takes long, such as a hint, goes on beside the next.

        In a flood, the lane rests after each piece for as long as that took, which leaves the
        others at least half of the loop.
        """
        lane = self._lanes.get(sender) or self._lanes.setdefault(sender, _Lane())
        lane.users += 1
        try:
            await lane.lock.acquire()
            loop, began, flood = asyncio.get_running_loop(), time.monotonic(), lane.users > FLOOD
            held = contextlib.ExitStack()
            held.callback(lane.lock.release)
            timer = loop.call_later(
                MAX_FLOOD_HOLD_SECONDS if flood else MAX_HOLD_SECONDS, held.close
            )
            try:
                # Without this, work that never awaits would run back to back.
                await asyncio.sleep(0)
                yield
            finally:
                timer.cancel()
                if flood:
                    loop.call_later(max(time.monotonic() - began, _MIN_REST_SECONDS), held.close)
                else:
                    held.close()
        finally:
            lane.users -= 1
            if not lane.users:
                del self._lanes[sender]
