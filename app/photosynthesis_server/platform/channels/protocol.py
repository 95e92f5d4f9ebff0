"""uvicorn's websocket protocol, which takes whole frames, and cuts off a reader that is stuck."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

# Where in a socket's state its protocol is found.
OUTLET = "outlet"
STUCK_SECONDS = 5


class SocketProtocol(WebSocketsSansIOProtocol):
    _next_look: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Writing pauses as soon as the kernel's own buffer is full.
        self.transport.set_write_buffer_limits(0)

    async def run_asgi(self) -> None:
        self.scope["state"][OUTLET] = self
        await super().run_asgi()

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
