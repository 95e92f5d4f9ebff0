"""From an invite to the forest, on a slow line, beside an earlier commit: python -m bench.opening

A newcomer with an empty cache opens the invite, gives a name and sits down at once, and the host
starts at once. The line slows all that the browser sends and gets, its socket included.
"""

import argparse
import asyncio
import contextlib
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Browser, async_playwright

from .load.ours import Ours
from .load.programs import ROOT, check_out
from .slow_line import SlowLine

EARLIER = "d6aa970"
ROUND_TRIP, BITS_A_SECOND = 0.15, 1.6e6

# Playwright's locators look ever less often, which would add to the time.
_VISITOR = """(async () => {
  const find = () => document.querySelector("input[name=name], .surface [data-space]");
  while (!find()?.checkVisibility()) await new Promise(requestAnimationFrame);
  const found = find();
  await new Promise(requestAnimationFrame);
  if (!found.form) return sawForest();
  found.value = "Bo";
  found.form.requestSubmit();
})()"""


class Visit(NamedTuple):
    seconds: float
    requests: float
    kilobytes: float


async def start_when_full(server: Ours, table: str) -> None:
    host = server.players[0]
    async for view in server.views(table, host):
        if view["status"] == "lobby" and len(view["seats"]) == 2:
            await server.call("POST", f"/tables/{table}/start", host)


async def visit(browser: Browser, server: Ours) -> Visit:
    table = await server.call("POST", "/tables", server.players[0], {"seats": 2, "order": "seated"})
    host = asyncio.create_task(start_when_full(server, table["id"]))
    line, seen = SlowLine(server.url, ROUND_TRIP, BITS_A_SECOND), asyncio.Event()
    context = await browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, locale="en-GB"
    )
    async with line.open() as url, context, asyncio.timeout(60):
        await context.expose_function("sawForest", lambda: seen.set())
        await context.add_init_script(_VISITOR)
        page = await context.new_page()
        began = time.perf_counter()
        await page.goto(f"{url}/join/{table['invite']}", wait_until="commit")
        await seen.wait()
        host.cancel()
        return Visit(time.perf_counter() - began, line.up.requests, line.down.bytes / 1000)


async def measure(folder: Path, earlier: str, runs: int) -> dict[str, list[Visit]]:
    await asyncio.to_thread(check_out, earlier, folder)
    async with contextlib.AsyncExitStack() as stack:
        servers = {
            name: await stack.enter_async_context(
                Ours(f"sqlite:///{folder}/{number}.db", source=source).running()
            )
            for number, (name, source) in enumerate({earlier: folder, "now": ROOT}.items())
        }
        playwright = await stack.enter_async_context(async_playwright())
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program)
        visits: dict[str, list[Visit]] = {name: [] for name in servers}
        for _ in range(1 + runs):
            for name, server in servers.items():
                visits[name].append(await visit(browser, server))
        await browser.close()
    # A server compresses its files for its first visitor.
    return {name: each[1:] for name, each in visits.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", default=EARLIER, help=f"a commit (default {EARLIER})")
    parser.add_argument("--runs", type=int, default=5, help="of each, in turn (default 5)")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        visits = asyncio.run(measure(Path(folder), flags.beside, flags.runs))
    print(f"{ROUND_TRIP * 1000:g} ms and {BITS_A_SECOND / 1e6:g} Mbit/s; medians of {flags.runs}")
    print(f"{'':<10} seconds  requests  KB received  quickest  slowest")
    medians = []
    for name, each in visits.items():
        median = Visit(*map(statistics.median, zip(*each, strict=True)))
        medians.append(median.seconds)
        print(
            f"{name:<10} {median.seconds:>7.2f} {median.requests:>9.0f} {median.kilobytes:>12.0f}"
            f" {min(each).seconds:>9.2f} {max(each).seconds:>8.2f}"
        )
    print(f"Now takes {medians[1] / medians[0]:.0%} of the time.")


if __name__ == "__main__":
    main()
