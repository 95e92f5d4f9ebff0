"""What a merge or a deletion of a guest does to their groups."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from . import credits
from .changes import BRING_ALONG, GroupChanges, groups_of, touch_groups
from .membership import drop_member, lock_with_companions, pass_on_place
from .schema import group_claims, group_members, groups


async def merge_guest(
    changes: GroupChanges, connection: AsyncConnection, giver: str, heir: str
) -> None:
    for group_id in await _lock_groups_of(changes, connection, giver):
        await pass_on_place(connection, group_id, giver, heir)
        await changes.later(BRING_ALONG, groups.c.id == group_id)(connection)
    heirs = select(group_claims.c.group_id).where(group_claims.c.guest_id == heir)
    givers = group_claims.c.guest_id == giver
    await connection.execute(delete(group_claims).where(givers, group_claims.c.group_id.in_(heirs)))
    await connection.execute(update(group_claims).where(givers).values(guest_id=heir))
    await _vouch_for(connection, giver, heir)
    await credits.merge_guest(connection, giver, heir)


async def erase_guest(changes: GroupChanges, connection: AsyncConnection, guest_id: str) -> None:
    """Their credits go last, with their own row: they show where else their name stands."""
    await lock_with_companions(connection, guest_id)
    for group_id in await _lock_groups_of(changes, connection, guest_id):
        await drop_member(connection, group_id, guest_id)
    await connection.execute(delete(group_claims).where(group_claims.c.guest_id == guest_id))
    await _vouch_for(connection, guest_id, None)


async def _vouch_for(connection: AsyncConnection, old: str, new: str | None) -> None:
    votes = update(group_members).where(group_members.c.vouches_for == old)
    await connection.execute(votes.values(vouches_for=new))


async def _lock_groups_of(
    changes: GroupChanges, connection: AsyncConnection, guest_id: str
) -> Sequence[str]:
    """Marks every group that knows the guest as changed, and gives those that they are in."""
    claimed = select(group_claims.c.group_id).where(group_claims.c.guest_id == guest_id)
    await touch_groups(connection, groups_of(guest_id))
    await touch_groups(connection, groups.c.id.in_(claimed))
    await changes.outdate_standings(connection, credits.groups_crediting(guest_id))
    return (await connection.scalars(select(groups.c.id).where(groups_of(guest_id)))).all()
