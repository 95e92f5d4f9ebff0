"""uvicorn's HTTP protocol, with the limits on a head that it lacks."""

import asyncio

import orjson
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .. import limits
from ..errors import Refusal


class BoundedProtocol(HttpToolsProtocol):
    # The bytes so far of a head that is still arriving.
    _head_bytes: int | None = 0
    _overdue: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # In slices, so that a head is measured even if it arrives at once with its body.
        while data and not self.transport.is_closing() and self.transport.get_protocol() is self:
            if self._head_bytes is None:
                super().data_received(data)
                return
            room = limits.MAX_HEAD_BYTES - self._head_bytes
            if not room:
                self._refuse(Refusal("too_large", limit=limits.MAX_HEAD_BYTES))
                return
            piece, data = data[:room], data[room:]
            self._head_bytes += len(piece)
            super().data_received(piece)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def on_message_begin(self) -> None:
        self._expect_head()
        super().on_message_begin()

    def _expect_head(self) -> None:
        if self._overdue is None:
            self._overdue = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._overdue:
            self._overdue.cancel()
            self._overdue = None

    def _refuse(self, refusal: Refusal) -> None:
        body = orjson.dumps(refusal.to_dict())
        self.transport.write(
            b"HTTP/1.1 %d Refused\r\ncontent-type: application/json\r\ncontent-length: %d\r\n"
            b"connection: close\r\n\r\n%s" % (refusal.status, len(body), body)
        )
        self.transport.close()
