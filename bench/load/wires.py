"""The generator's sockets. They read no JSON, so that the generator stays light."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from photosynthesis_server.features.guests.dependencies import COOKIE

from .scripts import Script

# Given a socket and a message that arrived on it.
Hearer = Callable[["Wire", bytes], None]


class Wire(WSListener):
    def __init__(self, hear: Hearer) -> None:
        self.hear = hear

    @classmethod
    async def open(cls, url: str, hear: Hearer, token: str | None = None, **more: Any) -> "Wire":
        wire = cls(hear)
        await ws_connect(
            lambda: wire,
            url.replace("http", "ws", 1),
            extra_headers={"Cookie": f"{COOKIE}={token}"} if token else None,
            websocket_handshake_timeout=60,
            read_buffer_init_size=4096,
            **more,
        )
        return wire

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.hear(self, frame.get_payload_as_bytes())
        elif frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()

    def send(self, message: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, message)

    def close(self) -> None:
        self.transport.send_close()
        self.transport.disconnect()


class Match:
    """One script being played at one table. The first four wires are the seats'."""

    def __init__(
        self, script: Script, command: Callable[[int], bytes], greeting: bytes, patch: bytes
    ) -> None:
        """`greeting` and `patch` are how a socket's first state, and a move's message, begin."""
        self.script = script
        self.wires: list[Wire] = []
        self.step = 0
        self.bytes_heard = 0
        self._command = command
        self._greeting = greeting
        self._patch = patch
        self._waiting_for = 0
        self._all_heard: asyncio.Future[None] | None = None
        self._greetings = asyncio.Semaphore(0)

    @property
    def over(self) -> bool:
        return self.step == len(self.script.actions)

    async def greeted(self) -> None:
        """Wait until one more socket has had its first state."""
        await self._greetings.acquire()

    async def move(self) -> float:
        """Send the next move, and return the seconds until every socket has it."""
        self._waiting_for = len(self.wires)
        self._all_heard = asyncio.get_running_loop().create_future()
        mover = self.wires[self.script.states[self.step].turn or 0]
        message, began = self._command(self.step), time.perf_counter()
        mover.send(message)
        await self._all_heard
        self.step += 1
        return time.perf_counter() - began

    def hear(self, _wire: Wire, message: bytes) -> None:
        self.bytes_heard += len(message)
        if message.startswith(self._patch):
            self._waiting_for -= 1
            if not self._waiting_for and self._all_heard and not self._all_heard.done():
                self._all_heard.set_result(None)
        elif message.startswith(self._greeting):
            self._greetings.release()
        elif message.startswith(b'{"type":"refused"') and self._all_heard:
            self._all_heard.set_exception(RuntimeError(message.decode()))

    def close(self) -> None:
        for wire in self.wires:
            wire.close()
