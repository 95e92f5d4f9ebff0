"""The one queue at the edge, in which a flood from one address waits behind itself."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from contextvars import ContextVar
from weakref import WeakValueDictionary

# Pieces of work that one address may have under way.
PLACES = 2
# A longer piece, such as a slow download, then goes on beside the next.
LONGEST_STAY_SECONDS = 0.2

# The place that the running piece of work has, until it gives that up.
_taken: ContextVar[list[asyncio.Semaphore]] = ContextVar("taken")


class FairQueue:
    def __init__(self) -> None:
        self._by_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def place(self, address: str) -> AsyncIterator[None]:
        """For one request, the opening of one socket, or one message."""
        if (places := self._by_address.get(address)) is None:
            places = self._by_address[address] = asyncio.Semaphore(PLACES)
        await places.acquire()
        _taken.set(taken := [places])
        overdue = asyncio.get_running_loop().call_later(LONGEST_STAY_SECONDS, _leave, taken)
        try:
            yield
        finally:
            overdue.cancel()
            step_aside()


def step_aside() -> None:
    """Let the address's next piece of work begin, since this one is about to wait for long."""
    # Not at once, or pieces that never wait would run back to back.
    asyncio.get_running_loop().call_soon(_leave, _taken.get([]))


def _leave(taken: list[asyncio.Semaphore]) -> None:
    if taken:
        taken.pop().release()
