"""One socket's queue of outgoing messages. Adding to it never waits."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from ..refusals import Refusal
from ..tables.model import Guest

MAX_BACKLOG = 256


class Subscriber:
    __slots__ = ("_backlog", "_news", "busy", "closed", "guest", "reason")

    def __init__(self, guest: Guest | None) -> None:
        self.guest = guest
        self.closed = False
        # Whether a command of this socket is being carried out.
        self.busy = False
        self.reason: Refusal | None = None
        self._backlog: deque[str] = deque()
        self._news: asyncio.Future[None] | None = None

    def send(self, text: str) -> None:
        if self.closed:
            return
        if len(self._backlog) >= MAX_BACKLOG:
            self._backlog.clear()
            self.close(Refusal("too_slow"))
            return
        self._backlog.append(text)
        self._wake()

    def close(self, reason: Refusal | None = None) -> None:
        """Stop once what is queued has been sent."""
        if self.closed:
            return
        self.closed, self.reason = True, reason
        self._wake()

    async def deliver(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Write messages until closed."""
        try:
            while self._backlog or not self.closed:
                if self._backlog:
                    await write(self._backlog.popleft())
                else:
                    self._news = asyncio.get_running_loop().create_future()
                    await self._news
        finally:
            self.closed = True

    def _wake(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)
