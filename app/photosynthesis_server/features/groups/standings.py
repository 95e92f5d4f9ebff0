"""A group's standings: its stored tally, and the games that have ended since.

Games are read in one fixed order, so each counts once, and counting anew gives the same figures.
`changes.py` drops a tally when a game that it has passed is added, changed or deleted.
"""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

import orjson
from sqlalchemy import BigInteger, bindparam, select, tuple_

from ...platform.storage import AnyRow, Database, tables
from ...rooms.results import results_at
from .credits import heirs_at
from .membership import members_of
from .schema import group_tallies, groups
from .tally import Tally, count_game, standings_of

# Games at a time. Moves wait while these are counted.
_PAGE = 40
_ORDER = tables.c.finished_at, tables.c.id
_STORED = select(group_tallies).where(
    group_tallies.c.group_id == bindparam("group"), group_tallies.c.since == bindparam("since")
)
_LATER_GAMES = (
    select(*_ORDER)
    .where(tables.c.group_id == bindparam("group"), tables.c.finished_at.is_not(None))
    .where(tuple_(*_ORDER) > tuple_(bindparam("at", type_=BigInteger), bindparam("table")))
    .order_by(*_ORDER)
    .limit(_PAGE)
)


class Tallies:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Pages that ask while all games are being counted anew wait for that.
        self._counting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def tally(self, group_id: str, since: int = 0) -> Tally:
        async with self._counting.setdefault(group_id, asyncio.Lock()):
            tally, _ = await self._count(group_id, since)
        return tally

    async def standings(
        self, group_id: str, since: int = 0, *, rated: bool = True
    ) -> dict[str, Any]:
        """Of the games that ended from `since` on."""
        tally = await self.tally(group_id, since)
        async with self._database.connection() as connection:
            members = await members_of(connection, group_id)
        return standings_of(tally, {member.guest: member.name for member in members}, rated=rated)

    async def store(self, group_id: str) -> None:
        """So that the next request has no games left to count."""
        async with self._counting.setdefault(group_id, asyncio.Lock()):
            group = await self._database.fetch_one(select(groups).where(groups.c.id == group_id))
            for since in {0, group.season_began or 0} if group else ():
                tally, last = await self._count(group_id, since)
                if group and last:
                    await self._save(group, since, last, tally)

    async def _count(self, group_id: str, since: int) -> tuple[Tally, tuple[int, str] | None]:
        """The tally, and its last game if that was not in the stored one."""
        stored = await self._database.fetch_one(_STORED, {"group": group_id, "since": since})
        tally: Tally = orjson.loads(stored.tally) if stored else {}
        start = (stored.last_finished_at, stored.last_table) if stored else (since, "")
        last = await self._count_on(tally, group_id, start)
        return tally, None if last == start else last

    async def _count_on(
        self, tally: Tally, group_id: str, last: tuple[int, str]
    ) -> tuple[int, str]:
        while True:
            after = {"group": group_id, "at": last[0], "table": last[1]}
            if not (games := await self._database.fetch(_LATER_GAMES, after)):
                return last
            table_ids = [game.id for game in games]
            async with self._database.connection() as connection:
                results = await results_at(connection, table_ids)
                heirs = await heirs_at(connection, table_ids)
            for at, table_id in games:
                count_game(tally, table_id, at, results[table_id], heirs[table_id])
                last = at, table_id
            if len(games) < _PAGE:
                return last

    async def _save(self, group: AnyRow, since: int, last: tuple[int, str], tally: Tally) -> None:
        """Unless a game has changed while they were being counted."""
        unchanged = select(groups.c.id).where(
            groups.c.id == group.id, groups.c.standings_version == group.standings_version
        )
        row = {
            "last_finished_at": last[0],
            "last_table": last[1],
            "tally": orjson.dumps(tally).decode(),
        }
        insert = self._database.insert(group_tallies).values(group_id=group.id, since=since, **row)
        async with self._database.transaction() as connection:
            if await connection.scalar(unchanged.with_for_update(key_share=True)):
                await connection.execute(
                    insert.on_conflict_do_update(index_elements=["group_id", "since"], set_=row)
                )
