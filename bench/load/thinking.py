"""The engine alone, and play beside thinking bots."""

import asyncio
import random
import time
from collections.abc import AsyncIterator

import photosynthesis as ps

from ..postgres import Cluster
from .driving import GAMES_AT_ONCE, Figures, close, make, steadily
from .ours import Ours

EXPERT_GAMES = 10


async def engine(_: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """List the legal actions, pick one and play it, through the public interface."""
    dice, actions, began = random.Random(1), 0, time.process_time()
    for _game in range(1_000):
        state = ps.new_game(4)
        while legal := state.legal_actions():
            state = state.play(dice.choice(legal))
            actions += 1
    yield "random games", {"actions a second": actions / (time.process_time() - began)}


async def bots(cluster: Cluster) -> AsyncIterator[tuple[str, Figures]]:
    """Three experts at each table, with no pauses, so that the pool is never idle."""
    async with Ours(cluster.new_database(), "--bot-pause", "0").running() as server:
        matches = await make(GAMES_AT_ONCE, server.match)
        turns = [0]
        games = [asyncio.create_task(_face_experts(server, turns)) for _ in range(EXPERT_GAMES)]
        await steadily(matches, 3)
        before = turns[0]
        latency = await steadily(matches, 15)
        for game in games:
            game.cancel()
        await asyncio.wait(games)
        close(matches)
    yield f"beside {EXPERT_GAMES} expert games", {**latency, "their rounds": turns[0] - before}


async def _face_experts(server: Ours, turns: list[int]) -> None:
    host = server.players[0]
    path = "/tables/" + (await server.call("POST", "/tables", host, {"seats": 4}))["id"]
    for _ in range(3):
        await server.call("POST", f"{path}/bots", host, {"level": "expert"})
    await server.call("POST", f"{path}/start", host)
    while (view := (await server.call("GET", path))["view"])["status"] == "playing":
        if view["seats"][view["game"]["turn"]]["bot"]:
            await asyncio.sleep(0.5)
            continue
        step = view["step"]
        command = {"type": "act", "id": str(step), "step": step, "actions": view["legal"][-1:]}
        await server.call("POST", f"{path}/commands", host, command)
        turns[0] += 1
