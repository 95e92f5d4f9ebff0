"""Faults of a server process. The other one carries on, so recovery counts from the signal."""

import time
from collections.abc import Callable

from ..client import open_socket
from ..ledger import Guest
from ..servers import Server
from ..tables import open_table
from ..waiting import happens, require, until
from .scene import Scene


async def kill(scene: Scene, *, at_commit: bool) -> float | None:
    """`at_commit` is when the database has committed and the server has yet to tell anyone."""
    stage = scene.stage
    victim, survivor = scene.pick_servers()
    table = await open_table(stage, people=1, seats=2)
    ghost = await stage.new_guest()
    async with (
        stage.client(table.id, None, survivor) as witness,
        open_socket(victim.port, table.id, ghost),
    ):
        await until(lambda: witness.sees_watching(ghost), "presence to cross processes")
        if not at_commit:
            victim.process.kill()
        elif not await strike_at_commit(victim, victim.process.kill):
            return None
        killed = time.monotonic()
    scene.lingering.append(stage.spawn(_watch_ghost_go(scene, table.id, ghost, killed)))
    await victim.relaunch()
    return killed


async def terminate(scene: Scene) -> float:
    stage = scene.stage
    victim, _ = scene.pick_servers()
    table = await open_table(stage, people=1, seats=2)
    async with stage.client(table.id, None, victim) as witness:
        victim.process.terminate()
        signalled = time.monotonic()
        await until(lambda: witness.close_codes, "SIGTERM to close a socket")
        require(witness.close_codes[0] == 1012, f"SIGTERM closed with {witness.close_codes[0]}")
    await victim.relaunch()
    scene.note("From SIGTERM until the process has ended", time.monotonic() - signalled)
    return signalled


async def strike_at_commit(server: Server, strike: Callable[[], object]) -> bool:
    """False if no game moves through this server just now."""
    server.proxy.at_commit = strike
    struck = await happens(lambda: not server.proxy.at_commit, within=2)
    server.proxy.at_commit = None
    return struck


async def _watch_ghost_go(scene: Scene, table_id: str, ghost: Guest, killed: float) -> None:
    async with scene.stage.client(table_id, None) as witness:
        await until(lambda: witness.sees_watching(ghost) is False, "a dead process's guest to go")
    scene.note("From a kill until its guests are shown as gone", time.monotonic() - killed)
