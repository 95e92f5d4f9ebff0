"""Finding the seats on which a deleted person's name still stands."""

import orjson
from sqlalchemy import select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.storage import guests, tables
from ...platform.storage.event_store import read_log
from ...rooms.codec import decode
from ...tables import Table
from ...tables.erasure import Wanted
from ...tables.folding import begin
from ...tables.shown_names import NO_NAME
from ..guests.schema import departures


async def names_left_at(connection: AsyncConnection, table: Table) -> list[Wanted]:
    found = [Wanted(guest) for guest in sorted(await _deleted(connection, set(table.members)))]
    return found + (await _carried_over(connection, table) if table.origin == "rematch" else [])


async def _carried_over(connection: AsyncConnection, table: Table) -> list[Wanted]:
    """A seat kept its name when it was handed over, and has lost that only in the game before."""
    summary = await connection.scalar(select(tables.c.summary).where(tables.c.rematch == table.id))
    if not summary or '"name":""' not in summary:
        return []
    givers = {
        (seat["guest"], seat["species"]): seat["taken_from"]
        for seat in orjson.loads(summary)["seats"]
        if seat["name"] == NO_NAME and seat["guest"] and seat["taken_from"]
    }
    if not givers:
        return []
    deleted = await _deleted(connection, set(givers.values()))
    opened = begin(table.id, decode((await read_log(connection, table.id))[0]))
    return [
        Wanted(giver, borne=frozenset([(seat.guest, seat.name)]))
        for seat in opened.seats
        if (giver := givers.get((seat.guest, seat.species))) in deleted
        and seat.guest
        and seat.name != NO_NAME
    ]


async def _deleted(connection: AsyncConnection, ids: set[str]) -> set[str]:
    """Not those whose deletion or merge is still under way."""
    known = (
        select(column).where(column.in_(ids)) for column in (guests.c.id, departures.c.guest_id)
    )
    return ids - set(await connection.scalars(union(*known))) if ids else set()
