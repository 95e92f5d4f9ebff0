"""An evening as it happens: it begins at its date or with a split, and ends when play does."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, HOUR, MINUTE, Clock
from ...platform.jobs.background import survive
from ...platform.secret_codes import new_table_id
from ...platform.storage import AnyRow, Database, tables
from ...rooms.listing import summary
from ..groups import membership
from ..groups.bulletins import Bulletins
from ..groups.service import Groups
from .refusals import EveningRefusal
from .schema import evenings

RECAP = "recap"
# It ends so long after its last game, if no other has begun.
QUIET = 30 * MINUTE
# A table at which nothing has happened for so long does not keep it open.
LEFT_BEHIND = HOUR
WITHOUT_GAMES, LONGEST = 4 * HOUR, 12 * HOUR
MAX_TABLES = 60
_LOOK_AGAIN = 5 * MINUTE
NEXT_DUE = select(func.min(evenings.c.due_at)).where(evenings.c.due_at.is_not(None))


async def latest_of(connection: AsyncConnection, group_id: str) -> AnyRow | None:
    query = select(evenings).where(evenings.c.group_id == group_id)
    return (await connection.execute(query.order_by(evenings.c.began_at.desc()).limit(1))).first()


async def tables_of(connection: AsyncConnection, evening: AnyRow) -> Sequence[AnyRow]:
    """The oldest first. Once it has ended, only the finished."""
    own = select(tables).where(tables.c.group_id == evening.group_id).limit(MAX_TABLES)
    span = tables.c.finished_at.between(
        evening.began_at, evening.ended_at or evening.began_at + DAY
    )
    queries = [own.where(span).order_by(tables.c.finished_at.desc())]
    if evening.ended_at is None:
        astir = tables.c.finished_at.is_(None), tables.c.updated_at >= evening.began_at
        queries.append(own.where(*astir).order_by(tables.c.updated_at.desc()))
    rows = [row for query in queries for row in await connection.execute(query)]
    return sorted(filter(_at_one_sitting, rows), key=lambda row: (row.created_at, row.id))


def _at_one_sitting(row: AnyRow) -> bool:
    shown = summary(row)
    return shown["options"]["pace"]["kind"] != "slow" and len(shown["seats"]) > 1


@dataclass
class Evenings:
    _database: Database
    _groups: Groups
    _bulletins: Bulletins
    _clock: Clock

    async def begin(self, connection: AsyncConnection, group_id: str, since: int) -> None:
        """With the group locked. An evening that is on goes on."""
        latest, due_at = await latest_of(connection, group_id), self._clock() + QUIET
        if latest and latest.ended_at is None and since < latest.began_at + LONGEST:
            await _change(connection, latest, due_at=due_at)
            return
        if latest and latest.ended_at is None:
            await self._end(connection, latest, since)
        # No game belongs to two evenings.
        began_at = max(since, latest.ended_at + 1) if latest and latest.ended_at else since
        row = {"id": new_table_id(), "group_id": group_id, "began_at": began_at, "due_at": due_at}
        await connection.execute(evenings.insert(), row)

    async def end(self, group: AnyRow) -> None:
        """So that nobody has to wait for the recap."""
        async with self._groups.locked(group.id) as connection:
            await membership.require_member(connection, group.id, group.guest_id)
            evening = await latest_of(connection, group.id)
            if evening and evening.ended_at is None:
                rows = await tables_of(connection, evening)
                if any(row.status == "playing" and self._is_astir(row) for row in rows):
                    raise EveningRefusal("still_playing")
                await self._end(connection, evening, self._clock())

    async def do_what_is_due(self) -> None:
        due = select(evenings).where(evenings.c.due_at <= self._clock())
        for found in await self._database.fetch(due):
            await survive(self._look_at(found.group_id))

    async def _look_at(self, group_id: str) -> None:
        async with self._groups.locked(group_id) as connection:
            # Another process may have been first.
            evening = await latest_of(connection, group_id)
            if evening and evening.due_at is not None and evening.due_at <= self._clock():
                await self._end_if_quiet(connection, evening)

    async def _end_if_quiet(self, connection: AsyncConnection, evening: AnyRow) -> None:
        now, rows = self._clock(), await tables_of(connection, evening)
        ends = [row.finished_at + QUIET for row in rows if row.finished_at]
        over_at = max(ends, default=evening.began_at + WITHOUT_GAMES)
        if any(row.finished_at is None and self._is_astir(row) for row in rows):
            over_at = max(over_at, now + _LOOK_AGAIN)
        if (over_at := min(over_at, evening.began_at + LONGEST)) <= now:
            await self._end(connection, evening, over_at)
        else:
            await _change(connection, evening, due_at=min(over_at, now + QUIET))

    def _is_astir(self, row: AnyRow) -> bool:
        return bool(row.updated_at > self._clock() - LEFT_BEHIND)

    async def _end(self, connection: AsyncConnection, evening: AnyRow, at: int) -> None:
        await _change(connection, evening, ended_at=at, due_at=None)
        for write in self._bulletins.send(RECAP, evening.group_id, until=at + DAY, id=evening.id):
            await write(connection)


async def _change(connection: AsyncConnection, evening: AnyRow, **values: int | None) -> None:
    await connection.execute(update(evenings).where(evenings.c.id == evening.id).values(values))
