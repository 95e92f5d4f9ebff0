"""The tables of a run of rematches. The database walks it, and no log is replayed."""

from typing import Any, NamedTuple

from sqlalchemy import Integer, literal_column, select

from ...platform import Guest
from ...platform.storage import Database, tables
from ...rooms import Rooms
from ...rooms.listing import summary
from ...tables import TableRefusal

# On each side of a table.
MAX_RUN = 100


class Current(NamedTuple):
    """The last table of a run of rematches, as seen from one of its tables."""

    table_id: str
    # Whether the invite of any later table has been renewed, which shuts someone out.
    invite_renewed: bool
    summary: dict[str, Any]


async def last_of_run(database: Database, table_id: str) -> Current:
    zero = literal_column("0", Integer)
    first = select(tables.c.id, tables.c.rematch, zero.label("games"), zero.label("renewals"))
    run = first.where(tables.c.id == table_id).cte("run", recursive=True)
    counts = run.c.games + 1, run.c.renewals + tables.c.invite_version
    later = select(tables.c.id, tables.c.rematch, *counts)
    run = run.union_all(later.join(run, run.c.rematch == tables.c.id))
    last = select(run).order_by(run.c.games.desc()).limit(1).subquery()
    query = select(tables, last.c.renewals).join(last, last.c.id == tables.c.id)
    if not (row := await database.fetch_one(query)):
        raise TableRefusal("unknown_table")
    return Current(row.id, row.renewals > 0, summary(row))


async def run_of(database: Database, table_id: str) -> list[str]:
    """Its tables, the last first."""
    places: dict[str, int] = {}
    for step in (1, -1):
        start = select(tables.c.id, tables.c.rematch, literal_column("0", Integer).label("n"))
        run = start.where(tables.c.id == table_id).cte("run", recursive=True)
        beside = run.c.rematch == tables.c.id if step > 0 else tables.c.rematch == run.c.id
        more = select(tables.c.id, tables.c.rematch, run.c.n + 1).join(run, beside)
        run = run.union_all(more.where(run.c.n < MAX_RUN))
        places |= {row.id: step * row.n for row in await database.fetch(select(run))}
    return sorted(places, key=lambda each: -places[each]) or [table_id]


async def is_removed(rooms: Rooms, table_id: str, guest: Guest | None) -> bool:
    if guest is None:
        return False
    async with rooms.visit(table_id) as room:
        return guest.id in room.table.guests.removed
