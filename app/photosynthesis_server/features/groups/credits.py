"""The games that go with a place in a group, when that is given back to someone's new guest.

The logs stay as they are, so the heir gets no seat, and no game outside this group.
"""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, delete, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.storage import Database, tables
from ...rooms.projections import tables_naming
from .schema import credits, groups


async def credit_games(
    database: Database, connection: AsyncConnection, group_id: str, giver: str, heir: str
) -> None:
    """All the giver's tables in the group, also those that are still to finish."""
    in_group = (tables.c.group_id == group_id) | (tables.c.offered_group == group_id)
    inherited = (
        credits.c.guest_id == giver,
        credits.c.table_id.in_(select(tables.c.id).where(in_group)),
    )
    await connection.execute(update(credits).where(*inherited).values(guest_id=heir))
    own = select(tables.c.id, literal(giver), literal(heir))
    own = own.where(in_group, tables.c.id.in_(tables_naming(giver)))
    insert = database.insert(credits).from_select(["table_id", "giver", "guest_id"], own)
    await connection.execute(insert.on_conflict_do_nothing())


async def heirs_at(
    connection: AsyncConnection, table_ids: Sequence[str]
) -> dict[str, dict[str, str]]:
    """By table: for whom each giver's result counts."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for credit in await connection.execute(
        select(credits).where(credits.c.table_id.in_(table_ids))
    ):
        found[credit.table_id][credit.giver] = credit.guest_id
    return found


def groups_crediting(guest_id: str) -> ColumnElement[bool]:
    named = (credits.c.guest_id == guest_id) | (credits.c.giver == guest_id)
    return groups.c.id.in_(select(tables.c.group_id).join(credits).where(named))


async def merge_guest(connection: AsyncConnection, old: str, new: str) -> None:
    other = credits.alias()
    given_already = select(other.c.table_id).where(other.c.giver == new)
    twice = credits.c.giver == old, credits.c.table_id.in_(given_already)
    await connection.execute(delete(credits).where(*twice))
    for column in (credits.c.giver, credits.c.guest_id):
        await connection.execute(update(credits).where(column == old).values({column: new}))


def earlier_selves(guest_id: str) -> Select[str, str]:
    return select(credits.c.table_id, credits.c.giver).where(credits.c.guest_id == guest_id)
