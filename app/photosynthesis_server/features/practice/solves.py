"""Who has solved which puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, Clock
from ...platform.storage import AnyRow, Database
from ..groups.changes import groups_of, touch_groups
from ..groups.schema import group_members
from ..guests.devices import lock_guests
from ..guests.hooks import pass_rows_on
from .puzzles import collection
from .schema import puzzle_solves

# The last of them shows the answer.
HINT_STEPS = 3
_solve = puzzle_solves.c


@dataclass
class Solves:
    _database: Database
    _clock: Clock

    async def of(self, guest_id: str) -> Sequence[AnyRow]:
        query = select(puzzle_solves).where(_solve.guest_id == guest_id)
        return await self._database.fetch(query.order_by(_solve.solved_at, _solve.puzzle))

    async def add(self, guest_id: str, puzzle: str, at: int | None, tries: int, hints: int) -> None:
        """The first solve stands, until the puzzle is the day's and is solved on that day."""
        at = self._clock() if at is None else min(at, self._clock())
        on_its_day = collection().of_the_day(at) == puzzle
        result = {"solved_at": at, "tries": tries, "hints": hints}
        insert = self._database.insert(puzzle_solves).values(
            guest_id=guest_id, puzzle=puzzle, **result
        )
        earlier = _solve.solved_at < (at - at % DAY if on_its_day else 0)
        async with self._database.transaction() as connection:
            await lock_guests(connection, guest_id)
            stored = await connection.scalar(
                insert.on_conflict_do_update(
                    index_elements=["guest_id", "puzzle"], set_=result, where=earlier
                ).returning(_solve.puzzle)
            )
            if stored and on_its_day:
                await touch_groups(connection, groups_of(guest_id))

    async def merge(self, connection: AsyncConnection, giver: str, heir: str) -> None:
        """The heir's solves stand, but not an old one against today's of the day's puzzle."""
        puzzle, since_midnight = self._today()
        givers, heirs = (
            (_solve.guest_id == guest, _solve.puzzle == puzzle) for guest in (giver, heir)
        )
        if await connection.scalar(select(_solve.tries).where(*givers, since_midnight)):
            await connection.execute(delete(puzzle_solves).where(*heirs, ~since_midnight))
        await pass_rows_on(connection, _solve.guest_id, giver, heir)

    async def today_in(self, group_id: str) -> tuple[str, Sequence[AnyRow]]:
        """The day's puzzle, and the members' solves of it, the best first."""
        puzzle, since_midnight = self._today()
        members = select(group_members.c.guest_id).where(group_members.c.group_id == group_id)
        query = select(puzzle_solves).where(
            _solve.guest_id.in_(members),
            _solve.puzzle == puzzle,
            since_midnight,
        )
        # A miss tells as much as a hint does. Those who saw the answer come last.
        best_first = _solve.hints == HINT_STEPS, _solve.tries + _solve.hints, _solve.solved_at
        return puzzle, await self._database.fetch(query.order_by(*best_first))

    def _today(self) -> tuple[str, ColumnElement[bool]]:
        """The day's puzzle, and whether a solve is of this day."""
        now = self._clock()
        return collection().of_the_day(now), _solve.solved_at >= now - now % DAY
