"""Times when no server was there for the players, so that no clock is charged for them."""

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from .. import logs
from ..clock import MINUTE, SECOND, Outage
from .database import Database
from .schema import outages, tables

# A visitor may have waited this long for a hosting service to start the server.
WAKING = 2 * MINUTE

_REMEMBERED = 1_000
_RUNNING = tables.c.due_at.is_not(None)


async def record(database: Database, connection: AsyncConnection, outage: Outage) -> None:
    """Live clocks become due, so that they are paused at once. Slow ones have time."""
    await connection.execute(database.insert(outages).on_conflict_do_nothing(), outage._asdict())
    await connection.execute(update(tables).where(_RUNNING, tables.c.live_clock).values(due_at=0))
    logs.debug("outage noticed", seconds=(outage.ended - outage.began) // SECOND)


async def read(connection: AsyncConnection) -> list[Outage]:
    latest = select(outages.c.began, outages.c.ended).order_by(outages.c.ended.desc())
    rows = await connection.execute(latest.limit(_REMEMBERED))
    return [Outage(*row) for row in reversed(rows.all())]


async def forget_times(connection: AsyncConnection) -> None:
    """Before the games' time goes back: an outage or a claim in the future would stop all play."""
    await connection.execute(delete(outages))
    await connection.execute(
        update(tables).where(tables.c.claimed_until > 0).values(claimed_until=0)
    )


async def any_running(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> bool:
    """Whether there is such a table whose clock is running, or whose bot is on turn."""
    found = select(tables.c.id).where(_RUNNING, *conditions).exists()
    return bool(await connection.scalar(select(found)))


async def of_idle_stop(connection: AsyncConnection, stopped: int, now: int) -> int | None:
    """The server was there for whoever asked, but they may have waited past their deadline."""
    close = await any_running(connection, tables.c.due_at.between(now - WAKING, now + WAKING))
    return min(stopped, WAKING) if close else None
