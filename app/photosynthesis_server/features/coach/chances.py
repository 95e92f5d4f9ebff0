"""Each player's chance of winning, for those who watch: worked out once a turn, when asked for."""

from ...platform import Refusal
from ...platform.compression import Body
from ...platform.jobs.compute import Compute
from ...tables import Table, TableRefusal
from ..bots.players import BotRefusal
from . import tasks


class Estimates(Compute):
    """It has a process of its own, so that nothing else waits for a spectator."""

    most_waiting = 8

    async def of(self, table: Table) -> Body:
        """As they stood when the turn began."""
        game = table.moves.this_turn[0] if table.moves.this_turn else table.game
        if game is None:
            raise TableRefusal("not_started")
        try:
            return await self.body(table.id, tasks.chances, game, lambda: [game])
        except Refusal:
            raise BotRefusal("bots_busy") from None
