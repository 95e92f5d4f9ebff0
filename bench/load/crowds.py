"""Many sockets: idle ones, spectators, and all of them coming back at once."""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import AsyncIterator

from picows import WSError

from ..postgres import Cluster, free_port
from .driving import GAMES_AT_ONCE, Figures, close, make, steadily
from .ours import Ours
from .programs import Program
from .scripts import script
from .wires import Match, Wire

IDLE_SOCKETS = 10_000
SPECTATORS = 1_000
RETURNING = 2_000
FRIENDS_AN_ADDRESS = 20


async def idle(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """Four to a table, so each socket's memory includes a quarter of a table's."""
    async with Ours(cluster.new_database()).running() as server:
        playing = await make(GAMES_AT_ONCE, server.match)
        await steadily(playing, 1)
        before = server.program.resident_bytes()
        waiting = await make(IDLE_SOCKETS // 4, server.match)
        # Long enough for every kind of regular round: sweeps, heartbeats and pings.
        latency = await steadily(playing, 20)
        each = (server.program.resident_bytes() - before) / IDLE_SOCKETS / 1024
        close(playing + waiting)
    yield f"{IDLE_SOCKETS:,} idle sockets", {"KiB a socket": each, **latency}


async def spectators(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    async with Ours(cluster.new_database()).running() as server:
        table = await server.new_table()
        match = await server.match(0, table)
        await make(SPECTATORS, lambda _: server.follow(match, table))
        # The last arrivals' presence messages are not part of a move.
        await asyncio.sleep(1)
        heard = match.bytes_heard
        ours = await _time_moves(match)
        size = (match.bytes_heard - heard) // match.step // len(match.wires)
    yield f"{SPECTATORS:,} spectators", ours

    port = free_port()
    bare = Program([sys.executable, "-m", "bench.load.bare", str(port)], port, "/")
    async with bare.running():
        match = Match(script(0), lambda _: b"x" * size, b"hello", b"x")
        match.wires = await make(SPECTATORS + 4, lambda _: Wire.open(bare.url, match.hear))
        await make(SPECTATORS + 4, lambda _: match.greeted())
        yield "a bare broadcast loop", await _time_moves(match)


async def _time_moves(match: Match) -> Figures:
    delays = []
    while not match.over:
        delays.append(1000 * await match.move())
        await asyncio.sleep(0.01)
    match.close()
    return {"p50 ms": statistics.median(delays), "worst ms": max(delays)}


async def restart(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """Half-played games, whose players come back with the limits on, twenty to an address."""
    url = cluster.new_database()
    async with Ours(url).running() as server:
        tables = await make(RETURNING // 4, lambda number: _half_play(server, number))
    seats = [seat for table in tables for seat in table]
    async with Ours(url, rate_limit=True).running() as server:
        clients = [_Returner(server, number, *seat) for number, seat in enumerate(seats)]
        await make(len(clients), lambda number: clients[number].connect())
        returns = asyncio.gather(*(client.come_back() for client in clients))
        began = time.perf_counter()
        await server.program.stop()
        await server.program.start()
        ready = time.perf_counter() - began
        await returns
        figures = {
            "seconds until the server is ready": ready,
            "seconds until all have caught up": time.perf_counter() - began,
            "turned away": sum(client.turned_away for client in clients),
        }
    yield f"{RETURNING:,} clients through a restart", figures


async def _half_play(server: Ours, number: int) -> list[tuple[str, str, int]]:
    """For each seat: the table, the player's token, and the version that the game has reached."""
    players = await server.new_players()
    table = await server.new_table(players)
    match = await server.match(number, table, players)
    while match.step < len(match.script.actions) // 2:
        await match.move()
    match.close()
    version = (await server.call("GET", f"/tables/{table}"))["version"]
    return [(table, token, version) for token in players]


class _Returner:
    """Comes back as the page does: after a wait that doubles up to five seconds, with jitter."""

    def __init__(self, server: Ours, number: int, table: str, token: str, version: int) -> None:
        self.turned_away = 0
        self._url, self._token = server.socket_url(table), token
        self._address = f"127.0.1.{1 + number // FRIENDS_AN_ADDRESS}"
        self._current = b'{"type":"snapshot","version":%d,' % version
        self._dice = random.Random(number)

    async def connect(self) -> bool:
        caught_up = asyncio.Event()

        def hear(_: Wire, message: bytes) -> None:
            if message.startswith(self._current):
                caught_up.set()

        self._wire = await Wire.open(self._url, hear, self._token, local_addr=(self._address, 0))
        waits = [
            asyncio.ensure_future(caught_up.wait()),
            asyncio.ensure_future(self._wire.transport.wait_disconnected()),
        ]
        _, pending = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in pending:
            wait.cancel()
        self.turned_away += not caught_up.is_set()
        return caught_up.is_set()

    async def come_back(self) -> None:
        await self._wire.transport.wait_disconnected()
        for failures in range(30):
            await asyncio.sleep(min(0.25 * 2**failures, 5) * (0.5 + self._dice.random()))
            try:
                if await self.connect():
                    return
            except (OSError, WSError):
                continue
        raise RuntimeError("a client never got back in")
