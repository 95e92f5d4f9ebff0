"""What follows when a group or one of its tables changes: for its pages, standings and run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, delete, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, Clock
from ...platform.channels.presence import Presence
from ...platform.outbox.queue import Outbox
from ...platform.storage import Write, tables
from ...rooms.projections import MEMBERS
from ...tables import Envelope, Table
from ...tables.events import Created, GroupOffered
from ...tables.results import results_of
from .schema import group_members, group_tallies, groups

# The couriers that store a group's standings, and that add the tables whose players have joined.
COUNT, BRING_ALONG = "standings", "run"
_LIFE = 365 * DAY


def groups_of(guest_id: str) -> ColumnElement[bool]:
    joined = select(group_members.c.group_id).where(group_members.c.guest_id == guest_id)
    return groups.c.id.in_(joined)


async def touch_groups(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Their open pages load them again. It also locks them for the transaction."""
    await connection.execute(update(groups).where(which).values(version=groups.c.version + 1))


@dataclass
class GroupChanges:
    _presence: Presence
    _outbox: Outbox
    _clock: Clock

    async def announce(self, connection: AsyncConnection, group_id: str) -> None:
        """As `touch_groups`, and its pages hear of it at once, not with the next sweep."""
        await touch_groups(connection, groups.c.id == group_id)
        await self._presence.announce(connection, group_id)

    async def outdate_standings(
        self,
        connection: AsyncConnection,
        which: ColumnElement[bool],
        from_game: tuple[int, str] | None = None,
    ) -> None:
        """Drops the tallies that have passed this game (its end, and its table), or all."""
        # First, so that a tally which is being counted at this moment is not saved afterwards.
        newer = {column: column + 1 for column in (groups.c.version, groups.c.standings_version)}
        await connection.execute(update(groups).where(which).values(newer))
        tally = group_tallies.c
        last = tuple_(tally.last_finished_at, tally.last_table)
        theirs = tally.group_id.in_(select(groups.c.id).where(which))
        passed = last >= from_game if from_game else true()
        await connection.execute(delete(group_tallies).where(theirs, passed))
        await self.later(COUNT, which)(connection)

    def later(self, courier: str, which: ColumnElement[bool]) -> Write:
        """Has that work done for each of these groups, by any process and also after a crash."""
        now, recipients = self._clock(), select(groups.c.id.label("recipient")).where(which)
        return self._outbox.enqueue(courier, recipients, {}, due_at=now, expires_at=now + _LIFE)

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if group_id := after.group or before.group:
            yield partial(self.announce, group_id=group_id)
        if after.group and after.ending.at is not None:
            changed = before.group != after.group or results_of(before) != results_of(after)
            this, game = groups.c.id == after.group, (after.ending.at, after.id)
            if changed:
                yield partial(self.outdate_standings, which=this, from_game=game)
        if after.offered_group:
            new = isinstance(line.event, Created | GroupOffered)
            if new or MEMBERS.rows(before) != MEMBERS.rows(after):
                yield self.later(BRING_ALONG, groups.c.id == after.offered_group)

    async def forget_table(self, connection: AsyncConnection, table_id: str) -> None:
        its_group = select(tables.c.group_id).where(tables.c.id == table_id)
        await self.outdate_standings(connection, groups.c.id.in_(its_group))
