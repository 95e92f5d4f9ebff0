"""What a feature keeps of guests, and does when one changes."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection


async def _nothing(*_: object) -> None:
    pass


async def pass_rows_on(
    connection: AsyncConnection,
    column: sa.Column[str],
    giver: str,
    heir: str,
    *within: sa.ColumnElement[bool],
) -> None:
    """Where the heir has a row with the same key, that one stays."""
    table, givers = column.table, (column == giver, *within)
    if column.primary_key:
        other = table.alias().c
        same = [
            other[each.name] == (heir if each is column else each) for each in table.primary_key
        ]
        await connection.execute(sa.delete(table).where(*givers, sa.exists().where(*same)))
    await connection.execute(sa.update(table).where(*givers).values({column: heir}))


class GuestData(NamedTuple):
    """Each step runs in the transaction that changes the guest. It must be harmless to repeat."""

    # Given the guest who goes, and the one who stays.
    merge: Callable[[AsyncConnection, str, str], Awaitable[object]]
    erase: Callable[[AsyncConnection, str], Awaitable[object]] = _nothing
    # Of their name, or of the tree that they like.
    change: Callable[[AsyncConnection, str], Awaitable[object]] = _nothing
    # By a link, before that is used up.
    sign_in: Callable[[AsyncConnection, str], Awaitable[object]] = _nothing
    # Of one or more of their devices.
    sign_out: Callable[[AsyncConnection, str], Awaitable[object]] = _nothing
    # Given a table, a guest, and the name of a deleted person that this guest's seat there bore.
    erase_seat_name: Callable[[AsyncConnection, str, str, str], Awaitable[object]] = _nothing
    # Finds the tables where a guest has played as another, with that one's id.
    earlier_selves: Callable[[str], sa.Select[str, str]] | None = None
    # Finds those at whose screen a guest without a device plays.
    keepers: Callable[[str], sa.Select[str]] | None = None

    @classmethod
    def rows(cls, column: sa.Column[str]) -> "GuestData":
        """Those with the guest's id in this column pass on in a merge, and go with the guest."""
        return cls(
            lambda db, giver, heir: pass_rows_on(db, column, giver, heir),
            lambda db, guest: db.execute(sa.delete(column.table).where(column == guest)),
        )
