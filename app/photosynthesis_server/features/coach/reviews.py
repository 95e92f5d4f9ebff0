"""The expert's review of a finished game: asked for once, made in the background, and stored."""

import asyncio
from typing import Any

import orjson
from sqlalchemy import func, select, update

from ...platform import SECOND, Clock, logs
from ...platform.errors import RelayedRefusal
from ...platform.jobs.process_pool import JobFailed, ProcessPool
from ...platform.storage import Database
from ...rooms import Rooms
from ...tables import Table, TableRefusal, record_of
from . import tasks
from .schema import reviews

PATIENCE_SECONDS = 120
MAX_ATTEMPTS = 3
# A claim is renewed with each report of progress, and lapses if its process dies.
_CLAIM = 15 * SECOND
_REPORT_SECONDS = 1
_WANTED = reviews.c.review.is_(None), reviews.c.attempts < MAX_ATTEMPTS
NEXT_DUE = select(func.min(reviews.c.requested_at)).where(*_WANTED)


class Reviews:
    def __init__(self, database: Database, rooms: Rooms, clock: Clock) -> None:
        # Not the players' pool, so that no turn waits for a review.
        self.pool = ProcessPool(1, PATIENCE_SECONDS)
        self.asked = asyncio.Event()
        self._database = database
        self._rooms = rooms
        self._clock = clock

    async def ask(self, table: Table) -> None:
        """Asking again does nothing, unless the review has failed."""
        if table.status != "finished":
            raise TableRefusal("not_finished")
        insert = self._database.insert(reviews).values(
            table_id=table.id, requested_at=self._clock()
        )
        failed = (reviews.c.attempts >= MAX_ATTEMPTS) & (reviews.c.claimed_until <= self._clock())
        await self._database.write(
            insert.on_conflict_do_update(
                index_elements=["table_id"], set_={"attempts": 0}, where=failed
            )
        )
        self.asked.set()

    async def status(self, table_id: str) -> dict[str, Any]:
        row = await self._database.fetch_one(select(reviews).where(reviews.c.table_id == table_id))
        if row is None:
            return {"status": "none", "progress": 0, "review": None}
        if row.review is not None:
            return {"status": "done", "progress": 1, "review": _read(row.review)}
        if row.claimed_until > self._clock():
            return {"status": "running", "progress": row.percent / 100, "review": None}
        status = "failed" if row.attempts >= MAX_ATTEMPTS else "waiting"
        return {"status": status, "progress": 0, "review": None}

    async def work(self) -> None:
        """Review games until none is waiting."""
        while table_id := await self._claim():
            try:
                review = await self._review(table_id)
            except (JobFailed, RelayedRefusal) as error:
                logs.warning("review failed", table=logs.short(table_id), cause=str(error))
                await self._update(table_id, claimed_until=0)
            else:
                await self._update(table_id, review=orjson.dumps(review).decode(), percent=100)

    async def _claim(self) -> str | None:
        now = self._clock()
        waiting = *_WANTED, reviews.c.claimed_until <= now
        oldest = select(reviews.c.table_id).where(*waiting).order_by(reviews.c.requested_at)
        if not (row := await self._database.fetch_one(oldest.limit(1))):
            return None
        claim = update(reviews).where(reviews.c.table_id == row.table_id, *waiting)
        claim = claim.values(claimed_until=now + _CLAIM, attempts=reviews.c.attempts + 1, percent=0)
        won = await self._database.write(claim)
        return str(row.table_id) if won else None

    async def _review(self, table_id: str) -> Any:
        async with self._rooms.visit(table_id) as room:
            record = record_of(room.table)
        progress = [0.0]
        thinking = asyncio.ensure_future(
            self.pool.run(tasks.review, record, progress=progress.append)
        )
        try:
            while not (await asyncio.wait([thinking], timeout=_REPORT_SECONDS))[0]:
                percent = int(progress[-1] * 100)
                await self._update(table_id, percent=percent, claimed_until=self._clock() + _CLAIM)
            return thinking.result()
        finally:
            thinking.cancel()
            await asyncio.wait([thinking])

    async def _update(self, table_id: str, **values: object) -> None:
        unfinished = reviews.c.table_id == table_id, reviews.c.review.is_(None)
        await self._database.write(update(reviews).where(*unfinished).values(values))


def _read(stored: str) -> dict[str, Any]:
    """The first release stored only `curve` and `mistakes`."""
    review = orjson.loads(stored)
    mattered = [each for each in review["mistakes"] if each["chance_lost"] >= 0.005]
    return {"turning_points": mattered, "best_turns": [], **review}
