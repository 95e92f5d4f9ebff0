"""One socket, as its channel sees it. Sending never waits, so a slow reader delays nobody."""

import asyncio
from typing import Any

import orjson
from websockets.frames import Frame, Opcode

from ..errors import Refusal
from ..guest import Guest
from .protocol import SocketProtocol

MAX_BACKLOG_BYTES = 256 * 1024


def encode(message: dict[str, Any]) -> bytes:
    """A whole websocket frame, which is made once however many sockets get it."""
    return Frame(Opcode.TEXT, orjson.dumps(message)).serialize(mask=False)


class Subscriber:
    def __init__(self, outlet: SocketProtocol) -> None:
        self.guest: Guest | None = None
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # Whether a command of this socket is being carried out.
        self.busy = False
        self.reason: Refusal | None = None
        self._outlet = outlet
        self._gathered = b""
        self._most_unsent = MAX_BACKLOG_BYTES

    @property
    def guest_id(self) -> str | None:
        return self.guest and self.guest.id

    def send(self, frame: bytes) -> None:
        if self.closed.done():
            return
        # Writes wait for the rest of the batch of moves, which runs faster without system calls
        # in between. A patch and its ack also share a packet this way.
        if not self._gathered:
            self._outlet.loop.call_soon(self._flush)
        self._gathered += frame

    def close(self, reason: Refusal | None = None) -> None:
        if not self.closed.done():
            self.reason = reason
            self.closed.set_result(None)

    def _flush(self) -> None:
        frames, self._gathered = self._gathered, b""
        if not (unsent := self._outlet.unsent_bytes):
            # One long write, such as a snapshot with its chat, does not make a reader slow.
            self._most_unsent = len(frames) + MAX_BACKLOG_BYTES
        if unsent > self._most_unsent:
            self.close(Refusal("too_slow"))
        else:
            self._outlet.send_frame(frames)
