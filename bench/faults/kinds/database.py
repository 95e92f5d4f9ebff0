"""Faults of the database, and of the way to it."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

from ..database import EVERY_TABLE
from ..tables import on_both_servers, open_game, require_acknowledged
from ..waiting import require, until
from .processes import strike_at_commit
from .scene import Scene


async def restart(scene: Scene, mode: str) -> float:
    cluster = scene.stage.database.cluster

    @contextlib.asynccontextmanager
    async def stopped() -> AsyncIterator[None]:
        await asyncio.to_thread(cluster.stop, mode)
        try:
            yield
        finally:
            await asyncio.to_thread(cluster.start)

    return await _outage(scene, stopped())


async def read_only(scene: Scene) -> float:
    return await _outage(scene, scene.stage.database.read_only())


async def disk_full(scene: Scene) -> float:
    return await _outage(scene, scene.stage.database.refusing(EVERY_TABLE))


async def _outage(scene: Scene, fault: AbstractAsyncContextManager[None]) -> float:
    stage = scene.stage
    table = await open_game(stage)
    async with on_both_servers(table, table.guests) as (mover, other):
        async with fault:
            await stage.await_readiness(503)
            await asyncio.sleep(scene.chance.uniform(0.2, scene.outage))
            commands = mover.draft_move(), other.draft_rename()
            sending = [stage.spawn(mover.send(commands[0])), stage.spawn(other.send(commands[1]))]
            await until(
                lambda: all(c.put_off for c in commands) or any(s.done() for s in sending),
                "players to be told to wait",
            )
            require(not any(s.done() for s in sending), "a command was settled with no database")
        lifted = time.monotonic()
        for command in await asyncio.gather(*sending):
            require_acknowledged(command)
    return lifted


async def cut_listener(scene: Scene) -> float | None:
    proxy = scene.pick_servers()[0].proxy
    if not (listener := proxy.listener):
        return None
    listener.cut()
    cut = time.monotonic()
    await until(lambda: proxy.listener not in (None, listener), "the server to listen again")
    return cut


async def lose_commit_answer(scene: Scene) -> float | None:
    struck = await strike_at_commit(scene.pick_servers()[0], lambda: None)
    return time.monotonic() if struck else None


async def bad_write(scene: Scene) -> float | None:
    """One table's event is refused in the same statement as another table's move."""
    stage, server = scene.stage, scene.pick_servers()[0]
    tables = [await open_game(stage) for _ in range(3)]
    async with contextlib.AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(stage.client(table.id, table.guests[0], server))
            for table in tables
        ]
        ahead, innocent, refused = moves = [client.draft_move() for client in clients]
        spoiled = await stage.database.spoiled_batches()
        async with stage.database.refusing(refused.table_id):
            sending = []
            # The first move keeps the writer waiting, so the other two gather in one batch.
            with server.proxy.holding_writes():
                for client, move in zip(clients, moves, strict=True):
                    sending.append(stage.spawn(client.send(move)))
                    await asyncio.sleep(0.07)
            await asyncio.gather(*sending[:2])
            await until(lambda: refused.put_off or sending[2].done(), "the bad write to fail")
            require(not ahead.put_off + innocent.put_off, "a bad write failed another table's move")
        lifted = time.monotonic()
        for move in await asyncio.gather(*sending):
            require_acknowledged(move)
    return lifted if await stage.database.spoiled_batches() > spoiled else None
