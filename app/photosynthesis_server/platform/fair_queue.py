"""The one queue at the edge, in which a flood from one address waits behind itself."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

# Pieces of work that one address may have under way.
PLACES = 2
# A longer piece, such as a hint, then goes on beside the next.
LONGEST_STAY_SECONDS = 0.2


class FairQueue:
    def __init__(self) -> None:
        self._by_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def place(self, address: str) -> AsyncIterator[None]:
        """For one request, the opening of one socket, or one message."""
        if (places := self._by_address.get(address)) is None:
            places = self._by_address[address] = asyncio.Semaphore(PLACES)
        await places.acquire()
        loop, taken = asyncio.get_running_loop(), [places]

        def leave() -> None:
            if taken:
                taken.pop().release()

        overdue = loop.call_later(LONGEST_STAY_SECONDS, leave)
        try:
            yield
        finally:
            overdue.cancel()
            # Not at once, or pieces that never wait would run back to back.
            loop.call_soon(leave)
