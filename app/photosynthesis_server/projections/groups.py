"""What a table's events mean for its group: its page is out of date, and perhaps its standings."""

from functools import partial

from sqlalchemy import ColumnElement, delete, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..storage.schema import group_members, group_tallies, groups
from ..storage.writes import Write
from ..tables.model import Table
from ..tables.results import results_of


def groups_of(guest_id: str) -> ColumnElement[bool]:
    joined = select(group_members.c.group_id).where(group_members.c.guest_id == guest_id)
    return groups.c.id.in_(joined)


async def touch_groups(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    """Their open pages load them again. It also locks them for the transaction."""
    await connection.execute(update(groups).where(which).values(version=groups.c.version + 1))


async def outdate_standings(
    connection: AsyncConnection,
    which: ColumnElement[bool],
    from_game: tuple[int, str] | None = None,
) -> None:
    """Drops the tallies that have passed this game (when it finished, and its table), or all."""
    # First, so that a tally which is being counted at this moment is not saved afterwards.
    newer = {"version": groups.c.version + 1, "standings_version": groups.c.standings_version + 1}
    await connection.execute(update(groups).where(which).values(newer))
    tally = group_tallies.c
    passed = tuple_(tally.last_finished_at, tally.last_table) >= from_game if from_game else true()
    theirs = tally.group_id.in_(select(groups.c.id).where(which))
    await connection.execute(delete(group_tallies).where(theirs, passed))


class GroupVersion:
    def update(self, before: Table, after: Table) -> Write | None:
        grouped = after if after.group else before
        return self.write(grouped) if grouped.group else None

    def write(self, table: Table) -> Write:
        return partial(touch_groups, which=groups.c.id == table.group) if table.group else _nothing

    async def differences(self, connection: AsyncConnection, table: Table) -> list[str]:
        return []


class Tallies:
    """A tally goes on from its last game, so it must go when a game up to that one changes."""

    def update(self, before: Table, after: Table) -> Write | None:
        if after.group is None or after.ending.at is None:
            return None
        changed = before.group != after.group or results_of(before) != results_of(after)
        return self.write(after) if changed else None

    def write(self, table: Table) -> Write:
        if table.group is None or table.ending.at is None:
            return _nothing
        game = table.ending.at, table.id
        return partial(outdate_standings, which=groups.c.id == table.group, from_game=game)

    async def differences(self, connection: AsyncConnection, table: Table) -> list[str]:
        return []


async def _nothing(_: AsyncConnection) -> None:
    pass
