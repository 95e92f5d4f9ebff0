"""Bringing players' nights and days away into the logs of their slow games."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy import select

from ...platform import DAY, SECOND, Clock, Refusal
from ...platform.outbox.queue import Message, Outbox
from ...platform.storage import Database, Write, tables
from ...rooms import Dispatcher, Room, Rooms
from ...rooms.schema import members
from ...tables import Envelope, Event, Table
from ...tables.events import Created, Excused
from ...tables.options import Slow
from ...tables.rests import NO_REST, Rest, Span
from .schema import absences, slow_settings

COURIER = "excuses"
# Of the whole log. Only someone who goes on changing their mind makes one so long.
MAX_EVENTS_A_TABLE = 5_000


def excuse(
    zones: Mapping[str, str], away: Mapping[str, Span], table: Table, now: int
) -> Event | None:
    """For the first seat that the log is wrong about. `zones` and `away` are by guest."""
    pace = table.options.pace
    if table.status != "playing" or not isinstance(pace, Slow):
        return None
    for seat in table.seats:
        if seat.guest is None:
            continue
        logged = table.clock.rests.get(seat.id, NO_REST)
        # Friends mostly share a zone, so another's is the best guess.
        zone = zones.get(seat.guest) or min(zones.values(), default=None)
        offset = logged.offset
        # A turn keeps its night, so that travelling neither stalls it nor ends it at once.
        if pace.hours and zone and (offset is None or seat != table.seat_on_turn):
            ahead = datetime.fromtimestamp(now / SECOND, ZoneInfo(zone)).utcoffset()
            offset = round(ahead.total_seconds() * SECOND) if ahead else 0
        if (rest := Rest(offset, logged.away_with(away.get(seat.guest), now))) != logged:
            return Excused(seat.id, rest)
    return None


@dataclass
class Excuses:
    _database: Database
    _rooms: Rooms
    _dispatcher: Dispatcher
    _outbox: Outbox
    _clock: Clock

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        """Also after each turn of hours, as clocks may have changed for daylight saving."""
        pace = after.options.pace
        if after.status != "playing" or not isinstance(pace, Slow):
            return
        same = (before.status, before.options, before.seats) == (
            "playing",
            after.options,
            after.seats,
        )
        if (
            isinstance(line.event, Created)
            or not same
            or (pace.hours and before.turn != after.turn)
        ):
            yield self._outbox.enqueue(
                COURIER, after.id, {}, due_at=line.at, expires_at=line.at + 30 * DAY
            )

    def look_again(self, guest_id: str) -> Write:
        own = select(tables.c.id.label("recipient")).join(members)
        own = own.where(members.c.guest_id == guest_id, tables.c.status == "playing")
        timed = own.where(tables.c.summary.contains('"kind":"slow"'))
        now = self._clock()
        return self._outbox.enqueue(COURIER, timed, {}, due_at=now, expires_at=now + 30 * DAY)

    async def deliver(self, message: Message) -> None:
        try:
            async with self._rooms.visit(message.recipient) as room:
                await self.bring_up_to_date(room)
        except Refusal as refusal:
            if refusal.code != "unknown_table":
                raise

    async def bring_up_to_date(self, room: Room) -> None:
        """Read anew after each event, so a process that was behind another mends its mistake."""
        while room.table.version < MAX_EVENTS_A_TABLE:
            decide = partial(excuse, *await self._known_of(room.table.members))
            if not decide(room.table, self._clock()):
                return
            await self._dispatcher.change(room, decide)

    async def _known_of(self, people: frozenset[str]) -> tuple[dict[str, str], dict[str, Span]]:
        known = select(slow_settings).where(slow_settings.c.guest_id.in_(people))
        zones = {row.guest_id: row.zone for row in await self._database.fetch(known) if row.zone}
        planned = select(absences).where(absences.c.guest_id.in_(people))
        rows = await self._database.fetch(planned.order_by(absences.c.ends_at))
        return zones, {row.guest_id: (row.begins_at, row.ends_at) for row in rows}
