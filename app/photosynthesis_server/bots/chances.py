"""Each player's chance of winning, for those who watch: worked out once a turn, when asked for."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import photosynthesis as ps

from ..errors.refusals import Refusal
from ..monitoring import logs
from ..runtime.background import Background
from ..runtime.process_pool import JobFailed, ProcessPool
from ..tables.model import Table

MAX_WAITING_TABLES = 8
_TABLES_KEPT = 1_000


@dataclass
class _Estimate:
    game: ps.State
    chances: list[float] | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event)


class Chances:
    def __init__(self, pool: ProcessPool, background: Background) -> None:
        """The pool is not the players', so that no turn waits for a spectator."""
        self.pool = pool
        self._background = background
        self._latest: dict[str, _Estimate] = {}
        self._waiting = 0

    async def of(self, table: Table) -> dict[str, Any]:
        """As they stood when the turn began."""
        game = table.moves.this_turn[0] if table.moves.this_turn else table.game
        if game is None:
            raise Refusal("not_started")
        estimate = self._latest.get(table.id)
        if not estimate or estimate.game != game or _failed(estimate):
            estimate = self._begin(table.id, game)
        await estimate.settled.wait()
        if _failed(estimate):
            raise Refusal("bots_busy")
        return {"round": game.round, "turn": game.turn, "chances": estimate.chances}

    def _begin(self, table_id: str, game: ps.State) -> _Estimate:
        if self._waiting >= MAX_WAITING_TABLES:
            raise Refusal("bots_busy")
        self._latest.pop(table_id, None)
        if len(self._latest) >= _TABLES_KEPT:
            del self._latest[next(iter(self._latest))]
        estimate = self._latest[table_id] = _Estimate(game)
        self._waiting += 1
        # Others wait for it too, so it must outlive the request that began it.
        self._background.spawn(self._work_out(estimate))
        return estimate

    async def _work_out(self, estimate: _Estimate) -> None:
        try:
            answer = await self.pool.run({"chances": estimate.game.to_dict()})
            estimate.chances = answer["chances"]
        except JobFailed as error:
            logs.warning("chances failed", cause=str(error))
        finally:
            self._waiting -= 1
            estimate.settled.set()


def _failed(estimate: _Estimate) -> bool:
    return estimate.settled.is_set() and estimate.chances is None
