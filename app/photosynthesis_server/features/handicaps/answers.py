"""Keeping people's answers to how well they know the game."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import delete, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.storage import Database, Write, guests
from ...tables import Envelope, Table
from ...tables.checks import find_seat
from ...tables.events import SeatChanged
from ...tables.form import Experience
from .schema import experience


@dataclass
class Answers:
    _database: Database

    async def of(self, guest_ids: Collection[str]) -> dict[str, Experience]:
        query = select(experience).where(experience.c.guest_id.in_(guest_ids))
        return {row.guest_id: row.answer for row in await self._database.fetch(query)}

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        event = line.event
        if not (isinstance(event, SeatChanged) and event.form):
            return
        person, answer = after.person_at(find_seat(after, event.seat_id)), event.form.experience
        # Selected, since the guest may have been deleted at this moment.
        row = select(guests.c.id, literal(answer)).where(guests.c.id == person)
        insert = self._database.insert(experience).from_select(["guest_id", "answer"], row)
        upsert = insert.on_conflict_do_update(index_elements=["guest_id"], set_={"answer": answer})
        yield lambda connection: connection.execute(upsert)


async def merge(connection: AsyncConnection, giver: str, heir: str) -> None:
    """The heir's own answer stays."""
    answered = select(experience.alias()).filter_by(guest_id=heir).exists()
    givers = experience.c.guest_id == giver
    await connection.execute(update(experience).where(givers, ~answered).values(guest_id=heir))
    await erase(connection, giver)


async def erase(connection: AsyncConnection, guest_id: str) -> None:
    await connection.execute(delete(experience).where(experience.c.guest_id == guest_id))
