"""The games that go on while faults strike."""

import asyncio
import contextlib
import random
import time
from typing import Any

from .client import Client
from .ledger import Command
from .stage import Stage
from .tables import open_table, require_acknowledged, require_same_views
from .waiting import require, until, waiting_for

# People and bots at each game in turn.
_COMPANIES = ((2, 0), (1, 1), (3, 0), (2, 1), (4, 0))


class Lane:
    """Plays one whole game after another."""

    def __init__(self, stage: Stage, number: int, seed: int, pace: float) -> None:
        self.players: list[Client] = []
        # One on each server.
        self.spectators: list[Client] = []
        # When each move was first sent, and when it was acknowledged.
        self._moves: list[tuple[float, float]] = []
        self._stage = stage
        self._number = number
        self._chance = random.Random(f"{seed} {number}")
        self._pace = pace
        self._last_game = False

    def first_ack_after(self, moment: float) -> float | None:
        """When a move that was first sent after this moment was acknowledged, if one has been."""
        return next((acked for sent, acked in self._moves if sent > moment), None)

    def hurry(self) -> None:
        """Finish this game without stopping to think, and start no other."""
        self._pace, self._last_game = 0, True

    async def play(self) -> None:
        games: list[asyncio.Task[Any]] = []
        while not self._last_game:
            over = asyncio.Event()
            company = _COMPANIES[(self._number + len(games)) % len(_COMPANIES)]
            # The next game begins while this one is being checked.
            games.append(self._stage.spawn(self._game(*company, over)))
            await over.wait()
        await asyncio.gather(*games)

    async def _game(self, people: int, bots: int, over: asyncio.Event) -> None:
        stage = self._stage
        table = await open_table(stage, people, people + bots, order="random")
        for _ in range(bots):
            await table.command({"type": "add_bot", "level": "beginner"})
        async with contextlib.AsyncExitStack() as stack:
            enter = stack.enter_async_context
            players = [await enter(stage.client(table.id, guest)) for guest in table.guests]
            await table.command({"type": "start"})
            self.players, self.spectators = players, []
            turns = [stage.spawn(self._take_turns(player)) for player in players]
            spectators = [await enter(stage.client(table.id, None, s)) for s in stage.servers]
            self.spectators = spectators
            await asyncio.gather(*turns)
            over.set()

            await require_same_views(stage, players + spectators)
            seated = sorted(guest.id for guest in table.guests)
            await until(
                lambda: all(c.presence and c.presence["online"] == seated for c in spectators),
                "both servers to show every player as online",
            )

    async def _take_turns(self, player: Client) -> None:
        while player.view["status"] != "finished":
            if _on_turn(player):
                await asyncio.sleep(self._chance.uniform(0, 2 * self._pace))
                await self._move(player)
            else:
                player.changed.clear()
                async with waiting_for("a game to go on"):
                    await player.changed.wait()

    async def _move(self, player: Client) -> None:
        if self._chance.random() < 0.03 and (step := player.view["step"]):
            late = await player.send(player.draft("act", step=step - 1, actions=["end"]))
            require(late.refusals == {"stale_step"}, "a stale move was not refused as one")
        sent = time.monotonic()
        require_acknowledged(await player.send(self._choose(player)))
        self._moves.append((sent, time.monotonic()))

    def _choose(self, player: Client) -> Command:
        view, roll = player.view, self._chance.random()
        last = view["log"][-1]["actions"][-1] if view["log"] else "end"
        if roll < 0.04:
            return player.draft_rename()
        if roll < 0.14 and not last.startswith(("end", "place")):
            return player.draft("undo", step=view["step"])
        action = self._chance.choice(view["legal"])
        return player.draft("act", step=view["step"], actions=[action])


def _on_turn(player: Client) -> bool:
    view = player.view
    assert player.guest
    playing = view["status"] == "playing"
    return bool(playing and view["seats"][view["game"]["turn"]]["guest"] == player.guest.id)
