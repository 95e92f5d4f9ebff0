"""uvicorn's websocket protocol, with a paced way in, a short way out, and no patience."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import http11
from websockets.protocol import State

from ..runtime.pacing import Lanes
from ..security.limits import MAX_HEAD_BYTES

# A handshake has already passed as a request. The library's own limits are lower, and other
# programs' cookies for the same host can exceed them.
http11.MAX_LINE_LENGTH = http11.MAX_NUM_HEADERS = MAX_HEAD_BYTES

# Where in a socket's state its protocol is found.
OUTLET = "outlet"
STUCK_SECONDS = 5
# A move is shorter than this, and is read at once. Handshakes and longer messages take turns.
_BULK_BYTES = 256
_SLICE_BYTES = 1_024

_bulk_reading = Lanes()


class SocketProtocol(WebSocketsSansIOProtocol):
    _next_look: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Writing pauses as soon as the kernel's own buffer is full.
        self.transport.set_write_buffer_limits(0)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser is in cycles, and a socket is old enough to outlast all but a full collection.
        self.conn.parser.close()
        self.conn.parser_exc = None

    async def run_asgi(self) -> None:
        self.scope["state"][OUTLET] = self
        try:
            await super().run_asgi()
        finally:
            # Without this cycle, its memory is free before the next collection.
            del self.scope["state"][OUTLET]

    def data_received(self, data: bytes) -> None:
        if len(data) < _BULK_BYTES and self.handshake_complete:
            super().data_received(data)
            return
        self.transport.pause_reading()
        task = self.loop.create_task(self._read_in_slices(data))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _read_in_slices(self, data: bytes) -> None:
        """However many sockets an address sends on, the loop parses one slice at a time."""
        sender = self.loop, self.client and self.client[0]
        for start in range(0, len(data), _SLICE_BYTES):
            async with _bulk_reading.turn(sender):
                if self.transport.is_closing():
                    return
                super().data_received(data[start : start + _SLICE_BYTES])
                # Or uvicorn would read on as soon as this slice's messages are taken.
                self.read_paused = False
        self.read_paused = not (self.queue.empty() or self.close_sent)
        if not (self.read_paused or self.transport.is_closing()):
            self.transport.resume_reading()

    @property
    def unsent_bytes(self) -> int:
        return self.transport.get_write_buffer_size()

    def send_frame(self, frame: bytes) -> None:
        """ASGI's own `send` would cost a task switch, and framing anew, for every socket."""
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(frame)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._require_progress(float("inf"))

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._next_look:
            self._next_look.cancel()

    def _require_progress(self, unsent_before: float) -> None:
        """Closing is not enough: a closed transport stays open until its last bytes are taken."""
        if (unsent := self.unsent_bytes) < unsent_before:
            self._next_look = self.loop.call_later(STUCK_SECONDS, self._require_progress, unsent)
        else:
            self.transport.abort()
