"""Rows that other features keep for a member of a group."""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Table, delete, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..guests.hooks import GuestData


class MemberRows(NamedTuple):
    """They go with a place that is given back. The key has `group_id` and `guest_id`."""

    table: Table

    async def pass_on(
        self, connection: AsyncConnection, giver: str, heir: str, group_id: str | None = None
    ) -> None:
        """Where the heir has a row already, that one stays."""
        row, other = self.table.c, self.table.alias().c
        within: ColumnElement[bool] = row.group_id == group_id if group_id else true()
        key: list[Column[object]] = [c for c in self.table.primary_key if c.name != "guest_id"]
        heirs = select(*(other[column.name] for column in key)).where(other.guest_id == heir)
        givers = row.guest_id == giver, within
        await connection.execute(delete(self.table).where(*givers, tuple_(*key).in_(heirs)))
        await connection.execute(update(self.table).where(*givers).values(guest_id=heir))

    def of_guests(self) -> GuestData:
        """They pass on in a merge too. Their foreign key decides what a deletion does."""
        return GuestData(merge=self.pass_on)
