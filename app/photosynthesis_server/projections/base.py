from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from ..storage.writes import PutRows, Write
from ..tables.model import Table

Rows = list[dict[str, Any]]


class Projection(Protocol):
    def update(self, before: Table, after: Table) -> Write | None:
        """The write that an event calls for, if any."""

    def write(self, table: Table) -> Write:
        """Stores all that it has of this table, whatever was there."""

    async def differences(self, connection: AsyncConnection, table: Table) -> list[str]:
        """The names of what is stored otherwise than the table says."""


@dataclass(frozen=True, slots=True)
class RowProjection:
    """Any number of rows for each table, in a database table that has a column `table_id`."""

    into: sa.Table
    # The other columns, in an order that depends only on the table.
    rows: Callable[[Table], Rows]
    # The part of a table that the rows are made from. While it stays equal, they are not made.
    source: Callable[[Table], object]

    def update(self, before: Table, after: Table) -> Write | None:
        if self.source(before) == self.source(after):
            return None
        old, new = ({tuple(row.items()) for row in self.rows(each)} for each in (before, after))
        if old - new:
            return self.write(after)
        # Writing all of them again would cost more with every row, and moves share that commit.
        added = [dict(row, table_id=after.id) for row in sorted(new - old)]
        return PutRows(self.into, [], added) if added else None

    def write(self, table: Table) -> Write:
        return PutRows(self.into, [table.id], self._full_rows(table))

    async def differences(self, connection: AsyncConnection, table: Table) -> list[str]:
        query = sa.select(self.into).where(self.into.c.table_id == table.id)
        stored = {frozenset(row.items()) for row in (await connection.execute(query)).mappings()}
        expected = {frozenset(row.items()) for row in self._full_rows(table)}
        return [] if stored == expected else [self.into.name]

    def _full_rows(self, table: Table) -> Rows:
        return [{"table_id": table.id, **row} for row in self.rows(table)]
