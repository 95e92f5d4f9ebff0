"""A table's own row: what lists and timers need to know of it."""

from typing import Any

import orjson
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..platform.storage import AnyRow
from ..platform.storage.schema import LISTING, tables
from ..tables import Table, clocks, timers
from ..tables.view import stored_summary_of, with_shown_names
from . import small_forest


def is_listed(table: Table) -> bool:
    """A public table is listed while a stranger can sit down at it, or watch its people."""
    options = table.options
    seat_free = table.status == "lobby" and len(table.seats) < options.seats
    open_to_all = seat_free or (options.spectators and table.status != "finished")
    return options.visibility == "public" and open_to_all and bool(table.people_playing)


def listing_of(table: Table) -> dict[str, Any]:
    """A value for each column of `schema.LISTING`."""
    seat = table.seat_on_turn
    shown = {**stored_summary_of(table), "packed_forest": small_forest.pack(table)}
    return {
        "invite_version": table.invite_version,
        "updated_at": table.updated_at,
        "status": table.status,
        "listed": is_listed(table),
        "host": table.host,
        "turn_guest": seat.guest if seat and not seat.bot and not table.clock.paused else None,
        "due_at": timers.due_at(table),
        "live_clock": clocks.is_live(table),
        "summary": orjson.dumps(shown).decode(),
        "rematch": table.run.rematch,
        "group_id": table.group,
        "offered_group": table.offered_group,
        "finished_at": table.ending.at,
    }


async def listing_differences(connection: AsyncConnection, table: Table) -> list[str]:
    stored = (await connection.execute(select(*LISTING).where(tables.c.id == table.id))).one()
    expected = listing_of(table)
    # An outage makes every live clock due at once, until a server has paused it.
    if stored.live_clock and stored.due_at == 0 and expected["live_clock"]:
        del expected["due_at"]
    return [name for name, value in expected.items() if getattr(stored, name) != value]


def summary(row: AnyRow) -> dict[str, Any]:
    """Without the forest, which is only for those who may watch."""
    shown = {**orjson.loads(row.summary), "updated": row.updated_at}
    shown.pop("packed_forest", None)
    return with_shown_names(shown)


def forest(row: AnyRow) -> dict[str, Any] | None:
    # After an upgrade, a listing has none until it is rebuilt.
    return small_forest.unpack(orjson.loads(row.summary).get("packed_forest"))
