"""Faults of clients and their sockets."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from photosynthesis_server.platform.text import MAX_CHAT

from ..client import Client, open_socket
from ..ledger import Guest
from ..tables import require_acknowledged
from ..waiting import happens, require, until, waiting_for
from .scene import Scene

# About 200 KB in all, which is more than a narrow connection's buffers take.
FLOOD = ["\N{WAVING HAND SIGN}\N{EMOJI MODIFIER FITZPATRICK TYPE-4}" * MAX_CHAT] * 50


async def drop(scene: Scene) -> float | None:
    """A player's connection breaks between a command and its answer."""
    players = scene.chance.choice(scene.lanes).players
    for player in players:
        player.drops_next = True
    struck = await happens(lambda: not all(player.drops_next for player in players), within=2)
    for player in players:
        player.drops_next = False
    return time.monotonic() if struck else None


async def stall(scene: Scene) -> float | None:
    """A player reads nothing for a while, and the table moves on meanwhile."""
    lane = scene.chance.choice(scene.lanes)
    player, spectators = scene.chance.choice(lane.players), lane.spectators
    transport = (await player.connected()).transport
    transport.pause_reading()
    await asyncio.sleep(scene.chance.uniform(0.2, scene.outage))
    struck = await happens(lambda: any(s.version > player.version for s in spectators), within=1)
    transport.resume_reading()
    return time.monotonic() if struck else None


async def repeat(scene: Scene) -> float | None:
    """Commands from any time in the run, and so from before restarts, reach both servers again."""
    stage = scene.stage
    settled = [command for command in stage.ledger.commands if command.versions]
    for command in scene.chance.sample(settled, min(10, len(settled))):
        for server in stage.servers:
            require_acknowledged(await stage.post(command, server))
    return time.monotonic() if settled else None


async def never_read(scene: Scene) -> float:
    """A spectator at a game in play stops reading, and chat fills their connection."""
    stage, server = scene.stage, scene.pick_servers()[0]
    table_id = scene.chance.choice(scene.lanes).players[0].table_id
    idler, talker = await stage.new_guest(), await stage.new_guest()
    async with (
        stage.client(table_id, talker, server) as neighbour,
        unread_socket(server.port, table_id, idler) as unread,
    ):
        await until(lambda: neighbour.sees_watching(idler), "a spectator to be shown")
        began = time.monotonic()
        for number, text in enumerate(FLOOD):
            await _chat(scene, neighbour, f"flood {number}", text)
        async with waiting_for("a spectator who never reads to be cut off"):
            while await is_open(unread):
                await _chat(scene, neighbour, stage.ledger.new_id(), "Still here?")
                await asyncio.sleep(0.2)
        scene.note("Until a spectator who never reads is cut off", time.monotonic() - began)
        cut = time.monotonic()
        await until(lambda: neighbour.sees_watching(idler) is False, "that spectator to go")
    return cut


@contextlib.asynccontextmanager
async def unread_socket(
    port: int, table_id: str, guest: Guest | None
) -> AsyncIterator[ClientConnection]:
    """As narrow as a phone's. On plain loopback the kernel would take megabytes."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", port))
    connection = await open_socket(port, table_id, guest, through=narrow)
    connection.transport.pause_reading()
    try:
        yield connection
    finally:
        connection.transport.abort()


async def is_open(connection: ClientConnection) -> bool:
    """Found out without reading: writing fails once the other end has let go of its socket."""
    with contextlib.suppress(ConnectionClosed):
        await connection.pong()
    return not connection.transport.is_closing()


async def _chat(scene: Scene, client: Client, command_id: str, text: str) -> None:
    sent = time.monotonic()
    async with waiting_for("an answer to a chat message"):
        answer = await client.ask({"type": "chat", "id": command_id, "text": text})
    require(answer and answer["type"] == "ack", f"a slow reader's neighbour got {answer}")
    scene.note("An ack at that spectator's table meanwhile", time.monotonic() - sent)
