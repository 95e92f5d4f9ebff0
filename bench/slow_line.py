"""A slow network in front of a server. It carries TCP, so it slows sockets and handshakes too."""

import asyncio
import contextlib
import re
import time
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

_PACKET = 1460
_REQUEST = re.compile(rb"^[A-Z]+ /\S* HTTP/1\.1\r$", re.MULTILINE)


class _Direction:
    """All connections share its rate."""

    def __init__(self, delay: float, bits_a_second: float) -> None:
        self.bytes = self.requests = 0
        self._delay, self._rate = delay, bits_a_second / 8
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with contextlib.suppress(OSError):
            while packet := await source.read(_PACKET):
                now = time.monotonic()
                self.bytes += len(packet)
                self.requests += len(_REQUEST.findall(packet))
                self._free_at = max(self._free_at, now) + len(packet) / self._rate
                loop.call_at(self._free_at + self._delay, _deliver, sink, packet)
                # Other connections take turns with this one. A timer that is late loses no rate.
                await asyncio.sleep(self._free_at - now - 0.02)
        loop.call_at(max(self._free_at, time.monotonic()) + self._delay + 0.001, sink.close)


def _deliver(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


class SlowLine:
    def __init__(self, server_url: str, round_trip: float, bits_a_second: float) -> None:
        self.up = _Direction(round_trip / 2, bits_a_second)
        self.down = _Direction(round_trip / 2, bits_a_second)
        self._port, self._round_trip = urlsplit(server_url).port, round_trip
        self._connections: list[asyncio.Task[None]] = []

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[str]:
        """The server's address by this line."""
        listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        try:
            yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        finally:
            listener.close()
            for connection in self._connections:
                connection.cancel()
            await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, asks: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        self._connections.append(asyncio.create_task(self._relay(asks, browser)))

    async def _relay(self, asks: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        with contextlib.closing(browser):
            # TCP's handshake.
            await asyncio.sleep(self._round_trip)
            answers, server = await asyncio.open_connection("127.0.0.1", self._port)
            with contextlib.closing(server):
                await asyncio.gather(self.up.carry(asks, server), self.down.carry(answers, browser))
                await asyncio.sleep(self._round_trip)
