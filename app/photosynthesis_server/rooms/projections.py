"""Rows that are stored beside the logs, so that lists need not replay them.

A projection holds nothing that its table's log does not, so it can always be made again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from ..platform.storage import Write
from ..tables import Table
from .schema import members, mentions

Rows = list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Projection:
    """Any number of rows for each table, in a database table that has a column `table_id`."""

    into: sa.Table
    # The other columns, in an order that depends only on the table.
    rows: Callable[[Table], Rows]
    # The part of a table that the rows are made from. While it stays equal, they are not made.
    source: Callable[[Table], object]

    def update(self, before: Table, after: Table) -> Write | None:
        if self.source(before) == self.source(after):
            return None
        old, new = ({tuple(row.items()) for row in self._full_rows(t)} for t in (before, after))
        if old - new:
            return self.write(after)
        # Writing all of them again would cost more with every row, and moves share that commit.
        added = [*map(dict, sorted(new - old))]
        return partial(self._put, added, None) if added else None

    def write(self, table: Table) -> Write:
        """Stores all that it has of this table, whatever was there."""
        return partial(self._put, self._full_rows(table), table.id)

    async def differences(self, connection: AsyncConnection, table: Table) -> list[str]:
        query = sa.select(self.into).where(self.into.c.table_id == table.id)
        stored = {frozenset(row.items()) for row in (await connection.execute(query)).mappings()}
        expected = {frozenset(row.items()) for row in self._full_rows(table)}
        return [] if stored == expected else [self.into.name]

    async def _put(self, rows: Rows, replacing: str | None, connection: AsyncConnection) -> None:
        if replacing:
            await connection.execute(sa.delete(self.into).where(self.into.c.table_id == replacing))
        if rows:
            insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
            await connection.execute(insert(self.into).on_conflict_do_nothing(), rows)

    def _full_rows(self, table: Table) -> Rows:
        return [{"table_id": table.id, **row} for row in self.rows(table)]


class OnRebuild(NamedTuple):
    """Runs once the projections have been made again, as after an upgrade or a salvage."""

    step: Write


def _listed_for(table: Table) -> list[str]:
    """Those with a seat, and whoever opened a record.

    Someone whose seat was given away unasked keeps the game. Once it ends, `results` has them.
    """
    parts = table.parts if table.status == "playing" else ()
    unasked = {part.guest for part in parts if part.guest and part.given_by is not None}
    return [table.opened_by] if table.opened_by else sorted(table.members | unasked)


MEMBERS = Projection(
    members,
    rows=lambda table: [{"guest_id": guest} for guest in _listed_for(table)],
    source=lambda table: table.opened_by or (table.seats, table.parts, table.status),
)
MENTIONS = Projection(
    mentions,
    rows=lambda table: [{"guest_id": guest} for guest in sorted(table.guests.mentioned)],
    source=lambda table: table.guests.mentioned,
)


def tables_naming(guest_id: str) -> sa.CompoundSelect[str]:
    # A log that was already damaged at an upgrade has members, but no mentions.
    return sa.union(
        *(sa.select(t.c.table_id).where(t.c.guest_id == guest_id) for t in (mentions, members))
    )
