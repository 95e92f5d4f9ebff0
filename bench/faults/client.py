"""A websocket client that does as docs/api.md says: it applies patches, reconnects to any server,
and sends a command again until it has an answer."""

import asyncio
import contextlib
import random
from collections.abc import Sequence
from socket import SocketType

import jsonpatch
import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from .ledger import Command, Guest, Json, Ledger, fingerprint
from .servers import Server
from .waiting import PATIENCE, require, until, waiting_for

RETRY_SECONDS = 0.2
# None is a connection that broke without a word.
_WORTH_RECONNECTING = (None, 1012, 1013, 4408)


def open_socket(
    port: int, table_id: str, guest: Guest | None, through: SocketType | None = None
) -> connect:
    return connect(
        f"ws://127.0.0.1:{port}/api/v1/tables/{table_id}/socket",
        additional_headers={"authorization": f"Bearer {guest.token}"} if guest else {},
        sock=through,
        proxy=None,
        open_timeout=PATIENCE,
        ping_interval=None,
        max_queue=None,
    )


class Client:
    def __init__(
        self, ledger: Ledger, servers: Sequence[Server], table_id: str, guest: Guest | None
    ) -> None:
        self.table_id = table_id
        self.guest = guest
        self.view: Json = {}
        self.version = 0
        # These two are None between connections.
        self.socket: ClientConnection | None = None
        self.presence: Json | None = None
        self.close_codes: list[int | None] = []
        self.changed = asyncio.Event()
        # When true, the connection is dropped right after the next command has been sent.
        self.drops_next = False
        self._ledger = ledger
        self._servers = servers
        self._answers: dict[str, asyncio.Future[Json | None]] = {}

    async def stay_connected(self) -> None:
        while True:
            with contextlib.suppress(OSError, InvalidHandshake):
                await self._follow(
                    await open_socket(random.choice(self._servers).port, self.table_id, self.guest)
                )
            await asyncio.sleep(random.uniform(0.5, 1.5) * RETRY_SECONDS)

    async def connected(self) -> ClientConnection:
        await until(lambda: self.socket, "a client to connect")
        assert self.socket
        return self.socket

    def sees_watching(self, guest: Guest) -> bool | None:
        """None if it has not been told who is there."""
        if self.presence is None:
            return None
        return any(one["guest"] == guest.id for one in self.presence["spectators"])

    def draft(self, kind: str, **fields: object) -> Command:
        assert self.guest
        return self._ledger.enter(self.table_id, self.guest, {"type": kind, **fields})

    def draft_move(self) -> Command:
        return self.draft("act", step=self.view["step"], actions=self.view["legal"][:1])

    def draft_rename(self) -> Command:
        """No step guards a change of name, so only its id keeps it from being applied twice."""
        assert self.guest
        seat = next(seat for seat in self.view["seats"] if seat["guest"] == self.guest.id)
        return self.draft("set_seat", seat_id=seat["id"], name=f"Name {self._ledger.new_id()}")

    async def send(self, command: Command) -> Command:
        """Return once it has been acknowledged or refused."""
        async with waiting_for(f"an answer to {command.body}"):
            while True:
                if (answer := await self.ask(command.body)) and command.settle(answer):
                    return command
                await asyncio.sleep(RETRY_SECONDS)

    async def ask(self, body: Json) -> Json | None:
        """Send once. None if the connection ends before the answer comes."""
        socket = await self.connected()
        answer = self._answers[body["id"]] = asyncio.Future[Json | None]()
        with contextlib.suppress(ConnectionClosed):
            await socket.send(orjson.dumps(body), text=True)
            if self.drops_next:
                self.drops_next = False
                socket.transport.abort()
        return await answer

    async def _follow(self, socket: ClientConnection) -> None:
        try:
            while True:
                self._take(orjson.loads(await socket.recv()))
                self.socket = socket
        except ConnectionClosed as closed:
            code = closed.rcvd.code if closed.rcvd else None
            require(code in _WORTH_RECONNECTING, f"a client was turned away: {closed}")
            self.close_codes.append(code)
        finally:
            socket.transport.abort()
            self.socket = self.presence = None
            for command_id in list(self._answers):
                self._answer(command_id, None)

    def _take(self, message: Json) -> None:
        kind, version = message["type"], message.get("version", 0)
        surprise = f"a client at version {self.version} got a {kind} of version {version}"
        require(self.socket or kind == "snapshot", f"a connection began with a {kind}")
        if kind == "snapshot":
            require(version >= self.version, surprise)
            self._see(version, message["view"])
        elif kind == "patch":
            require(version == self.version + 1, surprise)
            self._see(version, jsonpatch.apply_patch(self.view, message["ops"], in_place=True))
        elif kind == "heartbeat":
            require(version == self.version, surprise)
        elif kind == "presence":
            self.presence = message
        elif kind in ("ack", "refused"):
            require(version <= self.version, surprise)
            self._answer(message["id"], message)

    def _see(self, version: int, view: Json) -> None:
        self.version, self.view = version, view
        self._ledger.views[self.table_id, version].add(fingerprint(view))
        self.changed.set()

    def _answer(self, command_id: str, answer: Json | None) -> None:
        if (waiting := self._answers.pop(command_id, None)) and not waiting.done():
            waiting.set_result(answer)
