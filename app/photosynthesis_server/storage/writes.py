"""What is written in an event's transaction, if the event wins its place in the log."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Table, delete, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from .schema import tables

Write = Callable[[AsyncConnection], Awaitable[object]]


@dataclass(slots=True)
class UpdateListing:
    """The write that most events have. A batch makes it in the same statement as its events."""

    table_id: str
    columns: dict[str, Any]

    async def __call__(self, connection: AsyncConnection) -> None:
        await connection.execute(
            update(tables).where(tables.c.id == self.table_id).values(self.columns)
        )


@dataclass(slots=True)
class PutRows:
    """Adds rows to a database table, after deleting all that it holds about some tables."""

    into: Table
    cleared: list[str]
    rows: list[dict[str, Any]]

    async def __call__(self, connection: AsyncConnection) -> None:
        if self.cleared:
            await connection.execute(
                delete(self.into).where(self.into.c.table_id.in_(self.cleared))
            )
        if self.rows:
            insert = postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert
            await connection.execute(insert(self.into).on_conflict_do_nothing(), self.rows)


def combined(writes: Iterable[Write]) -> list[Write]:
    """The writes of different tables' events, in as few statements as they allow."""
    putting: dict[Table, PutRows] = {}
    others = []
    for write in writes:
        if isinstance(write, PutRows):
            whole = putting.setdefault(write.into, PutRows(write.into, [], []))
            whole.cleared += write.cleared
            whole.rows += write.rows
        else:
            others.append(write)
    return [*putting.values(), *others]
