"""The paged lists of tables. Their queries are built once, to keep that off the event loop."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Select, bindparam, case, func, literal, select, tuple_

from ...platform import Refusal
from ...platform.storage import AnyRow, Database
from ...platform.storage.schema import presence, tables
from ...rooms.listing import summary
from ...rooms.results import own_tables, read_results
from ...tables.results import scores_of

PAGE = 20
LISTED_A_HOST = 3

_CURSOR = re.compile(r"(\d)-(\d{1,16})-([a-z2-7]{20})", re.ASCII)
_BEFORE_ALL = f"9-0-{'a' * 20}"
# Later than any deadline, and as long as a cursor's time may be.
_END_OF_TIME = 10**15
_PLACE = "rank", "time", "id"


class ListPage(NamedTuple):
    tables: list[dict[str, Any]]
    next: str | None


def _paged(ids: Select[Any], order: Iterable[ColumnElement[Any]]) -> Select[Any]:
    """The tables with these ids, from the highest rank, time and id down, after a cursor."""
    rank, time, _ = keys = tuple(order)
    cursor = [
        bindparam(f"after_{name}", type_=key.type) for name, key in zip(_PLACE, keys, strict=True)
    ]
    rest = ids.add_columns(rank.label("rank"), time.label("time")).where(
        tuple_(*keys) < tuple_(*cursor)
    )
    page = rest.order_by(*(key.desc() for key in keys)).limit(PAGE + 1).subquery()
    whole = select(tables, page.c.rank, page.c.time).join(page, page.c.id == tables.c.id)
    return whole.order_by(*(page.c[name].desc() for name in _PLACE))


def _own() -> Select[Any]:
    """Those where it is the guest's turn, the soonest due first; others under way; the finished."""
    guest = bindparam("guest", type_=tables.c.turn_guest.type)
    waiting = tables.c.turn_guest == guest
    rank = case((waiting, 2), (tables.c.status != "finished", 1), else_=0)
    urgency = literal(_END_OF_TIME, sa.BigInteger) - tables.c.due_at
    time = case((waiting & tables.c.due_at.is_not(None), urgency), else_=tables.c.updated_at)
    ids = select(tables.c.id).where(tables.c.id.in_(own_tables(guest)))
    return _paged(ids, (rank, time, tables.c.id))


def _public() -> Select[Any]:
    """A few of each host's: first those where the host is connected, and then the newest."""
    connected = select(presence.c.table_id).where(
        presence.c.table_id == tables.c.id,
        presence.c.people.contains(literal('"') + tables.c.host + literal('":')),
    )
    present = case((connected.exists(), 1), else_=0).label("present")
    columns = select(tables.c.id, tables.c.host, tables.c.created_at, present)
    listed = columns.where(tables.c.listed).subquery()
    order = "present", "created_at", "id"
    best_first = [listed.c[name].desc() for name in order]
    place = func.row_number().over(partition_by=listed.c.host, order_by=best_first)
    placed = select(listed, place.label("place")).subquery()
    return _paged(select(placed.c.id).where(placed.c.place <= LISTED_A_HOST), placed.c[order])


OWN, PUBLIC = _own(), _public()


async def read_page(
    database: Database, query: Select[Any], cursor: str | None, **values: str
) -> tuple[Sequence[AnyRow], str | None]:
    """A page's rows, and the cursor of the next."""
    rank, time, table = read_cursor(cursor)
    after = {"after_rank": rank, "after_time": time, "after_id": table}
    rows = await database.fetch(query, values | after)
    return rows[:PAGE], next_cursor(rows)


def read_cursor(cursor: str | None) -> tuple[int, int, str]:
    if not (parts := _CURSOR.fullmatch(cursor or _BEFORE_ALL)):
        raise Refusal("invalid_request", field="cursor", cause="use `next` of a page")
    return int(parts[1]), int(parts[2]), parts[3]


def next_cursor(rows: Sequence[AnyRow]) -> str | None:
    last = rows[PAGE - 1] if len(rows) > PAGE else None
    return f"{last.rank}-{last.time}-{last.id}" if last else None


async def scored_summaries(database: Database, rows: Sequence[AnyRow]) -> list[dict[str, Any]]:
    results = await read_results(database, [row.id for row in rows if row.status == "finished"])
    return [
        {
            **summary(row),
            "scores": scores_of(results[row.id]),
            "results": [result._asdict() for result in results[row.id]],
        }
        for row in rows
    ]
