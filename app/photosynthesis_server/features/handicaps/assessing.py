"""Telling an evened lobby what is known of each person who sits down."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...platform import DAY, Guest, Refusal
from ...platform.outbox.queue import Message, Outbox
from ...platform.storage import Database, Write
from ...rooms import Room, Rooms
from ...tables import Envelope, Event, Sender, Table, even_out
from ...tables.events import Assessed, Created
from ...tables.form import Form
from ..groups import tally
from ..groups.standings import Tallies
from . import history
from .answers import Answers

COURIER = "assess"


@dataclass
class Assessor:
    _database: Database
    _rooms: Rooms
    _outbox: Outbox
    _tallies: Tallies
    _answers: Answers

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        """Seats are also filled without a command, as by a split, and a process may crash."""
        waited = [] if isinstance(line.event, Created) else even_out.unassessed(before)
        if any(seat not in waited for seat in even_out.unassessed(after)):
            yield self._outbox.enqueue(
                COURIER,
                after.id,
                {},
                due_at=line.at,
                expires_at=line.at + 365 * DAY,
                table_id=after.id,
            )

    async def deliver(self, message: Message) -> None:
        try:
            async with self._rooms.visit(message.recipient) as room:
                await self._assess(room)
        except Refusal as refusal:
            if refusal.code != "unknown_table":
                raise

    async def before_answer(self, table: Table, sender: Sender) -> Sender:
        """An answer may come before the courier, at a table that has just been opened."""
        if even_out.unassessed(table):
            async with self._rooms.visit(table.id) as room:
                await self._assess(room)
        return sender

    async def follow(self, room: Room, before: Table, guest: Guest, command: object) -> None:
        """So that the handicaps are there when the command is answered."""
        await self._assess(room)

    async def _assess(self, room: Room) -> None:
        seen = room.table
        if not even_out.unassessed(seen):
            return
        people = {seat.id: seen.person_at(seat) for seat in seen.seats if seat.guest}
        forms = await self.forms(seen.group, set(filter(None, people.values())))

        def decide(table: Table, _: int) -> Event | None:
            # All are assessed again, since a newcomer's games also tell of those they played.
            same = [s for s in table.seats if people.get(s.id, "") == table.person_at(s)]
            if not any(seat in same for seat in even_out.unassessed(table)):
                return None
            found = (forms.get(people[seat.id] or "") or seat.form or Form() for seat in same)
            return Assessed(tuple(seat.id for seat in same), tuple(found))

        await room.change(decide)

    async def forms(self, group_id: str | None, people: set[str]) -> dict[str, Form]:
        if group_id:
            played = tally.forms_of(await self._tallies.tally(group_id), people)
        else:
            played = await history.forms_of(self._database, people)
        answers = await self._answers.of(people)
        return {guest: Form.of_answer(answer) for guest, answer in answers.items()} | played
