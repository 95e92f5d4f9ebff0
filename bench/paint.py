"""From a tap to its paint, on a slow phone in a crowded forest: python -m bench.paint"""

import argparse
import asyncio
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from playwright.async_api import Page, async_playwright

import photosynthesis as ps
from photosynthesis_server.features.guests.dependencies import COOKIE

from .load.ours import Ours
from .load.scripts import script

FIRST_ROUND = 13
PAUSE_SECONDS = 0.3
# Any sooner, the page takes the next tap for the rest of a double tap.
TURN_TAPS, TURN_PAUSE_SECONDS = ("end", "take-over"), 0.8
# The browser reports no interaction that is quicker than this.
FLOOR_MS = 16

_OBSERVE = f"""window.durations = [];
new PerformanceObserver((list) => {{
  for (const entry of list.getEntries()) {{
    const {{ startTime, processingEnd, duration }} = entry;
    if (entry.interactionId) durations.push([duration, processingEnd - startTime]);
  }}
}}).observe({{ type: "event", durationThreshold: {FLOOR_MS} }});"""

_MIDDLE = """(selector) => {
  const target = document.querySelector(selector);
  if (!target) throw new Error(`Nothing to tap at ${selector}`);
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

# Playwright's locators would add listeners of their own to every touch.
_READY = """async () => {
  while (!document.querySelector(".surface.acting")) await new Promise(requestAnimationFrame);
  return document.querySelectorAll(".plot.occupied").length;
}"""
_ROUND = """document.querySelector(".calendar-round b").textContent"""

_CHANGE_ONE_WORD = """addEventListener("click", (event) => {
  event.stopPropagation();
  document.querySelector(".headline").textContent = event.timeStamp;
}, true)"""

_SUMS = """() => {
  const start = performance.now();
  for (let n = 0; n < 2e7; n++) window.sum = n ^ window.sum;
  return performance.now() - start;
}"""


class Tap(NamedTuple):
    """Milliseconds until its frame is on the screen, and until its script has run."""

    painted: float
    handled: float


def taps(round_number: int) -> Iterator[tuple[str, str]]:
    """The kind of each tap in a round, and its target. A turn's first move is undone and redone."""
    game, undone = script(0), False
    for text, (before, after) in zip(game.actions, pairwise(game.states), strict=True):
        if before.round != round_number:
            continue
        action = ps.Action.parse(text)
        if action.verb == "end":
            yield from [("Turn the dial", "sun-2"), ("Turn the dial", "sun-0"), ("End turn", "end")]
            if not undone and len(before.legal_actions()) > 1:
                yield "End turn", "end"
            if after.turn != before.turn:
                yield "Take the next seat", "take-over"
            undone = False
            continue
        choices = [("Choose", target) for target in action.spaces or [f"buy-{action.piece}"]]
        yield from [*choices, ("Play", "confirm")]
        if not undone:
            yield from [("Undo", "undo"), *choices, ("Play", "confirm")]
            undone = True


async def shared_table(server: Ours) -> str:
    """Four seats at one screen, so that the page plays every turn."""
    token, game = server.players[0], script(0)
    table = (await server.call("POST", "/tables", token, {"seats": 4, "order": "seated"}))["id"]
    commands: list[dict[str, object]] = [
        {"type": "add_seat", "name": n} for n in ("Bo", "Cy", "Di")
    ]
    commands.append({"type": "start"})
    for step, (action, before) in enumerate(zip(game.actions, game.states, strict=False)):
        if before.round < FIRST_ROUND:
            commands.append({"type": "act", "step": step, "actions": [action]})
    for number, command in enumerate(commands):
        await server.call(
            "POST", f"/tables/{table}/commands", token, {"id": str(number), **command}
        )
    return str(table)


async def tap(page: Page, target: str) -> Tap:
    attribute = "data-space" if target in ps.SPACES else "data-do"
    await page.touchscreen.tap(*await page.evaluate(_MIDDLE, f'[{attribute}="{target}"]'))
    await asyncio.sleep(TURN_PAUSE_SECONDS if target in TURN_TAPS else PAUSE_SECONDS)
    durations = await page.evaluate("durations.splice(0)")
    return Tap(*map(max, zip(*durations or [(FLOOR_MS, FLOOR_MS)], strict=True)))


async def play_round(page: Page, round_number: int) -> dict[str, list[Tap]]:
    times: dict[str, list[Tap]] = {}
    for kind, target in taps(round_number):
        times.setdefault(kind, []).append(await tap(page, target))
    shown = await page.evaluate(_ROUND)
    if int(shown) != round_number + 1:
        raise RuntimeError(f"The taps of round {round_number} led to round {shown}")
    return times


async def tap_without_playing(page: Page) -> dict[str, list[Tap]]:
    """What a tap costs on this machine when the page does next to nothing about it."""
    await page.evaluate(_CHANGE_ONE_WORD)
    targets = {"A space": ("b2", "d4"), "A button": ("buy-seed", "end")}
    return {kind: [await tap(page, each) for each in pair * 10] for kind, pair in targets.items()}


async def time_sums(page: Page) -> float:
    """Chromium slows a page by interrupting it, which itself takes time on a virtual machine."""
    return statistics.median([float(await page.evaluate(_SUMS)) for _ in range(5)])


def report(title: str, times: dict[str, list[Tap]]) -> None:
    print(f"\n{title:<22} taps  handled  painted  slowest (ms; the first two are medians)")
    for kind, each in {**times, "All": [*chain(*times.values())]}.items():
        painted, handled = zip(*each, strict=True)
        figures = (statistics.median(handled), statistics.median(painted), max(painted))
        print(f"{kind:<22} {len(each):>4}", *(f"{figure:>8.0f}" for figure in figures))


async def measure(database_url: str, slowdown: float) -> None:
    async with Ours(database_url).running() as server, async_playwright() as playwright:
        table, url = await shared_table(server), server.program.url
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program)
        context = await browser.new_context(
            viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
        )
        await context.add_cookies([{"name": COOKIE, "value": server.players[0], "url": url}])
        await context.add_init_script(_OBSERVE)
        await context.add_init_script("localStorage['photosynthesis.tips'] = false")
        page = await context.new_page()
        await page.goto(f"{url}/t/{table}")
        pieces = await page.evaluate(_READY)
        await page.wait_for_load_state("networkidle")
        session = await context.new_cdp_session(page)
        quick = await time_sums(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        found = await time_sums(page) / quick
        print(f"{pieces} pieces, CPU slowed {slowdown:g} times (a plain loop: {found:.1f} times)")

        report("Connected", await play_round(page, FIRST_ROUND))
        await server.program.stop()
        report("The server is gone", await play_round(page, FIRST_ROUND + 1))
        report("Only a word changes", await tap_without_playing(page))
        await browser.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4, help="of the page's CPU (default 4)")
    # Played now, or the server would close the idle connection meanwhile.
    script(0)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(f"sqlite:///{folder}/games.db", parser.parse_args().slowdown))


if __name__ == "__main__":
    main()
