"""A member who has lost everything asks for their place back, and an admin says whose it was."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, Clock
from ...platform.storage import AnyRow, Database, guests
from ...tables import TableRefusal
from ..guests.devices import Device, lock_guest_of
from . import companions, credits, membership
from .changes import BRING_ALONG, GroupChanges
from .refusals import GroupRefusal
from .schema import group_claims, groups
from .service import Groups, renew_invite

MAX_CLAIMS = 10
CLAIM_LIFE = 7 * DAY


@dataclass
class Claims:
    _database: Database
    _groups: Groups
    _changes: GroupChanges
    _clock: Clock

    async def waiting(self, group_id: str) -> Sequence[AnyRow]:
        async with self._database.connection() as connection:
            return await _waiting(connection, group_id)

    async def ask(self, group_id: str, caller: Device) -> None:
        """The asker names no member, and so learns nothing of who is in the group."""
        guest_id = caller.guest.id
        async with self._groups.locked(group_id, guest_id) as connection:
            await lock_guest_of(connection, caller)
            if await membership.find_group(connection, group_id, guest_id) is None:
                raise GroupRefusal("unknown_group")
            askers = {claim.guest for claim in await _waiting(connection, group_id)}
            if guest_id in askers:
                return
            if len(askers) >= MAX_CLAIMS:
                raise GroupRefusal("too_many_claims")
            claim = {"group_id": group_id, "guest_id": guest_id, "asked_at": self._clock()}
            await connection.execute(group_claims.insert(), claim)

    async def withdraw(self, group_id: str, guest_id: str) -> None:
        async with self._groups.locked(group_id) as connection:
            await membership.drop_claim(connection, group_id, guest_id)

    async def answer(self, group: AnyRow, asker: str, member: str | None) -> None:
        """`member` is whose place the asker gets, or None for a no."""
        group_id, admin = group.id, group.guest_id
        async with self._groups.locked(group_id, asker, member or asker) as connection:
            await membership.require_member(connection, group_id, admin, admin=True)
            if not await membership.drop_claim(connection, group_id, asker):
                raise TableRefusal("unknown_request")
            if member is None:
                return
            members = {each.guest for each in await membership.members_of(connection, group_id)}
            if member not in members:
                raise GroupRefusal("unknown_member")
            if member in (admin, asker) or asker == admin:
                raise TableRefusal("not_yourself")
            if asker not in members:
                await membership.require_room_for_group(connection, asker)
            await companions.cancel_links(connection, member)
            await membership.pass_on_place(connection, group_id, member, asker)
            await credits.credit_games(self._database, connection, group_id, member, asker)
            await self._changes.outdate_standings(connection, groups.c.id == group_id)
            await self._changes.later(BRING_ALONG, groups.c.id == group_id)(connection)
            # The old guest knows the invite, and may be a browser in a stranger's hands.
            await renew_invite(connection, group_id)

    async def expire(self) -> None:
        old = group_claims.c.asked_at < self._clock() - CLAIM_LIFE
        await self._database.write(delete(group_claims).where(old))


async def _waiting(connection: AsyncConnection, group_id: str) -> Sequence[AnyRow]:
    claim = group_claims.c
    query = select(claim.guest_id.label("guest"), guests.c.name).join(guests)
    query = query.where(claim.group_id == group_id).order_by(claim.asked_at, claim.guest_id)
    return (await connection.execute(query)).all()
