"""A group's tables: those that are open, and then its finished games, each the newest first."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import orjson
import sqlalchemy as sa
from sqlalchemy import (
    Column,
    ColumnElement,
    Select,
    bindparam,
    func,
    literal_column,
    select,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.secret_codes import read_table_id
from ...platform.storage import AnyRow, Database, tables
from ...rooms.schema import members, results
from ...tables import TableRefusal
from ..lobbies import lists
from .credits import heirs_at
from .schema import credits, group_members
from .seating import Meetings

Part = Literal["open", "finished"]

GAMES_REMEMBERED = 100
_END_OF_TIME = 2**62

_SEATED_MEMBERS = (
    select(members.c.guest_id)
    .join(group_members, group_members.c.guest_id == members.c.guest_id)
    .where(members.c.table_id == tables.c.id, group_members.c.group_id == tables.c.group_id)
)
# Not a lobby that all have left, nor a rematch among people who are no longer members.
IS_OPEN = tables.c.finished_at.is_(None) & _SEATED_MEMBERS.correlate(tables).exists()


def _query(rank: int, time: Column[Any], condition: ColumnElement[bool]) -> Select[Any]:
    """Each part has a query of its own, so that a page of a long history is read off the index."""
    before = tuple_(bindparam("time", type_=sa.BigInteger), bindparam("table"))
    return (
        select(tables, literal_column(str(rank), sa.Integer).label("rank"), time.label("time"))
        .where(tables.c.group_id == bindparam("group"), condition)
        .where(tuple_(time, tables.c.id) < before)
        .order_by(time.desc(), tables.c.id.desc())
        .limit(lists.PAGE + 1)
    )


_FINISHED = tables.c.finished_at.is_not(None)
_PARTS = (
    ("open", 1, _query(1, tables.c.created_at, IS_OPEN)),
    ("finished", 0, _query(0, tables.c.finished_at, _FINISHED)),
)
_CREDITED = (credits.c.table_id == results.c.table_id) & (credits.c.giver == results.c.guest)
_OWN_RESULT = (
    select(results.c.seat)
    .outerjoin(credits, _CREDITED)
    .where(results.c.table_id == tables.c.id)
    .where(func.coalesce(credits.c.guest_id, results.c.guest) == bindparam("guest"))
)
_OWN_GAMES = _query(0, tables.c.finished_at, _FINISHED & _OWN_RESULT.correlate(tables).exists())


async def read_page(
    database: Database, group_id: str, cursor: str | None, only: Part | None
) -> lists.ListPage:
    after_rank, time, table = lists.read_cursor(cursor)
    rows: list[AnyRow] = []
    for part, rank, query in _PARTS:
        if only in (None, part) and rank <= after_rank and len(rows) <= lists.PAGE:
            before = time if rank == after_rank else _END_OF_TIME
            rows += await database.fetch(query, {"group": group_id, "time": before, "table": table})
    return await _page_of(database, rows)


async def read_games_of(
    database: Database, group_id: str, guest_id: str, cursor: str | None
) -> lists.ListPage:
    rank, time, table = lists.read_cursor(cursor)
    before = {"time": _END_OF_TIME if rank else time, "table": table}
    rows = await database.fetch(_OWN_GAMES, {"group": group_id, "guest": guest_id, **before})
    return await _page_of(database, rows)


async def read_game(database: Database, group_id: str, table_id: str) -> dict[str, Any]:
    this = tables.c.group_id == group_id, tables.c.id == (read_table_id(table_id) or "")
    if not (rows := await database.fetch(select(tables).where(*this))):
        raise TableRefusal("unknown_table")
    return (await _page_of(database, rows)).tables[0]


async def meetings_in(connection: AsyncConnection, group_id: str) -> Meetings:
    """Of its latest games, those under way included."""
    begun = select(tables.c.id, tables.c.summary).where(tables.c.group_id == group_id)
    under_way = begun.where(tables.c.finished_at.is_(None), tables.c.status == "playing")
    finished = begun.where(_FINISHED).order_by(tables.c.finished_at.desc())
    rows = [
        row
        for query in (under_way, finished)
        for row in await connection.execute(query.limit(GAMES_REMEMBERED))
    ]
    heirs = await heirs_at(connection, [row.id for row in rows])
    games = ((heirs[row.id], orjson.loads(row.summary)) for row in rows)
    return Meetings(
        [heir.get(guest or "", guest) for guest in map(person_at, game.get("seats", ()))]
        for heir, game in games
    )


def person_at(seat: Mapping[str, Any]) -> str | None:
    """Of a summary's seat. None for a bot, and for someone at a screen who is no member."""
    return seat.get("member") or (seat["guest"] if seat.get("own") else None)


async def _page_of(database: Database, rows: Sequence[AnyRow]) -> lists.ListPage:
    summaries = await lists.scored_summaries(database, rows[: lists.PAGE])
    found = [
        {**each, "finished": row.finished_at} for each, row in zip(summaries, rows, strict=False)
    ]
    return lists.ListPage(found, lists.next_cursor(rows))
