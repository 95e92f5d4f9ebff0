"""Rows that other features keep for a member of a group."""

from typing import NamedTuple

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

from ..guests.hooks import GuestData, pass_rows_on


class MemberRows(NamedTuple):
    """They go with a place that is given back. The key has `group_id` and `guest_id`."""

    table: Table

    async def pass_on(
        self, connection: AsyncConnection, giver: str, heir: str, group_id: str | None = None
    ) -> None:
        within = [self.table.c.group_id == group_id] if group_id else []
        await pass_rows_on(connection, self.table.c.guest_id, giver, heir, *within)

    def of_guests(self) -> GuestData:
        """They pass on in a merge too. Their foreign key decides what a deletion does."""
        return GuestData(merge=self.pass_on)
