"""Ways to play many matches: flat out, or at a steady rate."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from .wires import Match

GAMES_AT_ONCE = 50
STEADY_RATE = 150

Figures = dict[str, float]
_Made = TypeVar("_Made")


class Target(Protocol):
    def cpu_seconds(self) -> float: ...

    async def match(self, number: int) -> Match: ...


async def make(count: int, one: Callable[[int], Awaitable[_Made]]) -> list[_Made]:
    """A few at a time, so that setting up is no test of its own."""
    places = asyncio.Semaphore(8)

    async def in_turn(number: int) -> _Made:
        async with places:
            return await one(number)

    return await asyncio.gather(*map(in_turn, range(count)))


async def flat_out(matches: Sequence[Match], seconds: float) -> int:
    """Fifty games at once, each moving as soon as all four have its last move. Returns the moves.

    It stops early if the matches run out, so that there are never fewer than fifty.
    """
    waiting, stop_at = iter(matches), time.perf_counter() + seconds
    before = sum(match.step for match in matches)

    async def lane() -> None:
        nonlocal stop_at
        for match in waiting:
            while not match.over:
                if time.perf_counter() > stop_at:
                    return
                await match.move()
        stop_at = 0

    await asyncio.gather(*(lane() for _ in range(GAMES_AT_ONCE)))
    return sum(match.step for match in matches) - before


async def steadily(matches: Sequence[Match], seconds: float) -> Figures:
    delays = await steady_delays(matches, seconds, seed=1)
    return {"p50 ms": statistics.median(delays), "p99 ms": statistics.quantiles(delays, n=100)[98]}


async def steady_delays(matches: Sequence[Match], seconds: float, seed: int) -> list[float]:
    """Moves at random moments, 150 a second in all, whether or not the server keeps up."""
    dice, began, delays = random.Random(seed), time.perf_counter(), []
    count = round(seconds * STEADY_RATE / len(matches))

    async def lane(match: Match, moments: list[float]) -> None:
        for moment in moments:
            # A move that is held up by the one before it has its wait counted.
            late = max(0, time.perf_counter() - began - moment)
            await asyncio.sleep(began + moment - time.perf_counter())
            delays.append(1000 * (late + await match.move()))

    plans = [sorted(dice.uniform(0, seconds) for _ in range(count)) for _ in matches]
    # A full collection stops this process for up to 0.2 s, which would count against the server.
    gc.disable()
    try:
        await asyncio.gather(*map(lane, matches, plans))
    finally:
        gc.enable()
    return delays


def close(matches: Sequence[Match]) -> None:
    for match in matches:
        match.close()
