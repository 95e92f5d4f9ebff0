from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, select

import photosynthesis as ps

from ...platform.storage import Database, Write
from ...tables import Envelope, Table, TableRefusal, checks
from ..positions.describe import with_purchase
from .schema import plans

_plan = plans.c


def whole_turn(game: ps.State, planned: Sequence[str]) -> list[str]:
    """With its purchases and its end. Empty if any of it can no longer be played."""
    turn: list[str] = []
    try:
        for step in (*planned, "end"):
            for action in with_purchase(game, step):
                game = game.play(action)
                turn.append(action)
    except ps.IllegalAction:
        return []
    return turn


@dataclass
class Plans:
    _database: Database

    async def of_guest(self, table: Table, guest_id: str) -> list[dict[str, Any]]:
        query = select(plans).where(_plan.table_id == table.id, _plan.guest_id == guest_id)
        return [
            {**row._asdict(), "actions": row.actions.split(",")}
            for row in await self._database.fetch(query.order_by(_plan.seat))
            if table.seats[row.seat].guest == guest_id
        ]

    async def keep(self, table: Table, guest_id: str, seat: int, plan: dict[str, Any]) -> None:
        """A seat has one. Without actions, it is dropped."""
        checks.require_seated(table, guest_id)
        checks.require_playing(table)
        if seat >= len(table.seats) or table.seats[seat].guest != guest_id:
            raise TableRefusal("not_your_seat")
        assert table.game
        # A device that was offline must not replace a later plan.
        if plan["round"] < table.game.round:
            raise TableRefusal("stale_step")
        if not plan["actions"]:
            this = _plan.table_id == table.id, _plan.seat == seat
            await self._database.write(delete(plans).where(*this))
            return
        row = {**plan, "guest_id": guest_id, "actions": ",".join(plan["actions"])}
        insert = self._database.insert(plans).values(table_id=table.id, seat=seat, **row)
        await self._database.write(
            insert.on_conflict_do_update(index_elements=["table_id", "seat"], set_=row)
        )

    async def instead_of_timeout(self, table: Table) -> list[str]:
        """The turn to play, if its player has asked for that and has not begun it otherwise."""
        game, seat = table.game, table.seat_on_turn
        if not (game and seat and seat.guest) or table.moves.this_turn:
            return []
        for plan in await self.of_guest(table, seat.guest):
            if plan["on_timeout"] and (plan["seat"], plan["round"]) == (game.turn, game.round):
                return whole_turn(game, plan["actions"])
        return []

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if (before.status, after.status) == ("playing", "finished"):
            yield lambda db: db.execute(delete(plans).where(_plan.table_id == after.id))
