"""Bots at tables: playing their turns, and giving hints."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, ClassVar

import photosynthesis as ps

from ...platform import Refusal, logs, metrics
from ...platform.config.settings import Settings
from ...platform.errors import RelayedRefusal
from ...platform.fair_queue import step_aside
from ...platform.jobs.process_pool import JobFailed, ProcessPool
from ...rooms import Decide
from ...tables import Event, Table, TableRefusal, events
from ...tables.options import BotSpeed
from ...tables.timers import bot_on_turn
from .thinking import choose

PATIENCE_SECONDS = 15
# A table's pause between a bot's acts, as a multiple of the server's.
_PAUSES: dict[BotSpeed, float] = {"instant": 0, "fast": 0.4, "normal": 1, "slow": 2}
MAX_WAITING_HINTS = 50
# From asking to the end of the search. What is left of three seconds is for the quickest answers.
THINKING_SECONDS = 1.2


class BotRefusal(Refusal):
    catalogue: ClassVar = {"bots_busy": (429, "The bots are busy. Try again in a moment.")}


class _Overtaken(TableRefusal):
    """The table has moved on, been paused, or had its seat taken back."""


class Players:
    def __init__(self, settings: Settings) -> None:
        self.pool = ProcessPool(settings.bot_processes, PATIENCE_SECONDS)
        self.sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
        # The seconds between a bot's acts, so that people can follow them.
        self._pause = settings.bot_pause
        self._waiting = Counter[str]()
        # Each kind queues apart, so a hint waits only for the turns that are being thought about.
        self._queues = {kind: asyncio.Semaphore(self.pool.size) for kind in ("turn", "hint")}

    async def play_turn(self, table: Table, change: Callable[[Decide], Awaitable[int]]) -> None:
        """Each act names the step that it was chosen at, so no other process can repeat it."""
        level, game, step = bot_on_turn(table), table.game, table.moves.step
        if level is None or game is None:
            return
        shown, pause = time.monotonic(), self._pause * _PAUSES[table.options.bot_speed]
        for actions in _as_acts(await self._choose(level, game)):
            await self.sleep(shown + pause - time.monotonic())
            try:
                await change(partial(_act, step=step, actions=actions))
            except _Overtaken:
                return
            step, shown = step + 1, time.monotonic()

    async def hint(self, table: Table) -> dict[str, Any]:
        assert table.game
        if self._waiting["hint"] >= MAX_WAITING_HINTS:
            raise BotRefusal("bots_busy")
        step_aside()
        try:
            return {"step": table.moves.step, **await self._think("hint", table.game, "expert")}
        except JobFailed as error:
            logs.warning("hint failed", cause=str(error))
            raise BotRefusal("bots_busy") from None

    async def _choose(self, level: str, game: ps.State) -> list[ps.Action]:
        try:
            answer = await self._think("turn", game, level)
            return _whole_turn(game, answer["actions"])
        except (JobFailed, RelayedRefusal, ps.GameError) as error:
            metrics.BOT_FALLBACKS.inc()
            logs.warning("bot failed; playing a quick turn", bot=level, cause=str(error))
            return quick_turn(game)

    async def _think(self, kind: str, game: ps.State, level: str) -> Any:
        """Those who wait share the time, so that under load all think less and none is late."""
        latest = time.monotonic() + THINKING_SECONDS
        self._waiting[kind] += 1
        try:
            async with self._queues[kind]:
                share = THINKING_SECONDS * self.pool.size / self._waiting.total()
                until = min(latest, time.monotonic() + share)
                return await self.pool.run(choose, game, level, kind == "hint", until)
        finally:
            self._waiting[kind] -= 1


def quick_turn(game: ps.State) -> list[ps.Action]:
    """A legal turn without thought: collect, grow, buy a tree, end."""
    turn: list[ps.Action] = []
    while not turn or not turn[-1].ends_turn:
        legal = game.legal_actions()
        useful = [a for a in legal if a.verb != "plant" and a.piece != "seed" and not a.ends_turn]
        turn.append((useful or legal)[-1])
        game = game.play(turn[-1])
    return turn


def _whole_turn(game: ps.State, texts: Sequence[str]) -> list[ps.Action]:
    turn = []
    for action in map(ps.Action.parse, texts):
        game = game.play(action)
        turn.append(action)
        if action.ends_turn:
            return turn
    raise JobFailed("the turn has no end")


def _as_acts(turn: Sequence[ps.Action]) -> list[list[str]]:
    """A purchase goes with what follows it, as a person's would."""
    acts: list[list[str]] = [[]]
    for action in turn:
        acts[-1].append(str(action))
        if action.verb != "buy":
            acts.append([])
    return acts[:-1]


def _act(table: Table, _now: int, *, step: int, actions: list[str]) -> Event:
    if table.moves.step != step or not bot_on_turn(table):
        raise _Overtaken("stale_step")
    return events.Acted(tuple(actions))
