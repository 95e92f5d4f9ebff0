"""How long the browser's bots think, in Chromium: `python -m bench.twins.speed`.

The same turns are timed in the worker and on the page's own thread, as Chromium may slow only that.
"""

import asyncio
import itertools
import shutil
import statistics
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Annotated

import typer
from playwright.async_api import Browser, async_playwright

import photosynthesis as ps
from photosynthesis_server.cli.matches import Entrant, play_match

from ..load.ours import Ours
from ..load.programs import ROOT
from .node import LEVELS

SLOWED = 4

# A level, and a game at the start of one of its turns.
Turn = tuple[str, dict[str, object]]


def turns_of(levels: list[str], players: int, games: int, seed: int) -> list[Turn]:
    """From games among the engine's bots of each level."""
    turns: list[Turn] = []
    for level in levels:
        for record in play_match([Entrant.of_level(level)] * players, games, ps.Rules(), seed):
            states = record.states()
            begun = [True, *(action.ends_turn for action in record.actions)]
            turns += [(level, state.to_dict()) for state in itertools.compress(states[:-1], begun)]
    return turns


@cache
def packed_timer() -> bytes:
    esbuild, timer = ROOT / "node_modules/.bin/esbuild", Path(__file__).with_name("timer.js")
    return subprocess.check_output(
        [esbuild, timer, "--bundle", "--format=esm", "--minify", "--target=safari16"]
    )


async def time_turns(
    browser: Browser, url: str, turns: list[Turn], thread: str, rate: int
) -> list[float]:
    """Milliseconds, in a new page. The first turn also loads the weights."""
    async with await browser.new_context(service_workers="block") as context:
        page = await context.new_page()
        await page.route(
            "**/timer.js",
            lambda route: route.fulfill(body=packed_timer(), content_type="text/javascript"),
        )
        await page.goto(url, wait_until="networkidle")
        module = await page.evaluate_handle("import('/timer.js')")
        session = await context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        times: list[float] = await module.evaluate(
            "({ time }, [turns, thread]) => time(turns, thread)", [turns, thread]
        )
        return times


async def measure(folder: str, turns: dict[int, list[Turn]]) -> None:
    print("| Players | Thread | CPU slowed | Turns | First, with loading | Median | Slowest |")
    print("|---|---|---|---|---|---|---|")
    async with (
        Ours(f"sqlite:///{folder}/games.db").running() as server,
        async_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program)
        for players, thread, rate in itertools.product(turns, ("worker", "page"), (1, SLOWED)):
            first, *rest = await time_turns(browser, server.url, turns[players], thread, rate)
            print(
                f"| {players} | {thread} | {rate}× | {1 + len(rest)} | {first:.0f} ms "
                f"| {statistics.median(rest):.0f} ms | {max(rest):.0f} ms |",
                flush=True,
            )
        await browser.close()


def speed(
    levels: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    games: Annotated[int, typer.Option(help="Of each level.")] = 2,
    seed: int = 2027,
) -> None:
    """Print the time that a turn takes, as a table."""
    # The strongest is first, as the beginner loads no weights.
    chosen = levels or LEVELS[::-1]
    turns = {players: turns_of(chosen, players, games, seed) for players in (2, 4)}
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(folder, turns))


if __name__ == "__main__":
    typer.run(speed)
