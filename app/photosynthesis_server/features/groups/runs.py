"""A group that is made from a finished game, and brings that run of games along.

Each table of the run is offered to the group, and so are its rematches. A table comes along once
all its players have joined. If a crash comes in between, the outbox finishes that.
"""

from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from sqlalchemy import bindparam, select

from ...platform import Refusal
from ...platform.storage import AnyRow, Database, tables
from ...rooms import Decide, Rooms
from ...rooms.listing import summary
from ...rooms.opener import IdempotencyKey
from ...rooms.schema import members
from ...tables import Event, Table, TableRefusal, require_seated
from ...tables.events import Grouped, GroupOffered
from ...tables.schemas import Named
from ..guests.devices import Device
from ..rematches.runs import run_of
from .last_options import options_to_keep
from .refusals import GroupRefusal
from .schema import group_members
from .service import Groups

_SHOWN = 20
_MEMBERS = select(group_members.c.guest_id).where(group_members.c.group_id == bindparam("group"))
_OUTSIDERS = select(members.c.guest_id).where(
    members.c.table_id == tables.c.id, members.c.guest_id.not_in(_MEMBERS)
)
_AGREED = select(tables.c.id).where(
    tables.c.offered_group == bindparam("group"), ~_OUTSIDERS.exists()
)


@dataclass
class Runs:
    _database: Database
    _rooms: Rooms
    _groups: Groups

    async def make_group(
        self, caller: Device, name: str, table_id: str, key: IdempotencyKey | None
    ) -> str:
        """If another player of the run has just made one, the caller joins that."""
        guest_id = caller.guest.id
        async with self._rooms.visit(table_id) as room:
            table = room.table
        require_seated(table, guest_id)
        if table.status != "finished":
            raise TableRefusal("not_finished")
        run = await run_of(self._database, table.id)
        # The last table decides, so that two people at different games of a run make one group.
        async with self._rooms.visit(run[0]) as last:
            named = _group_named(last.table)
            if not await self._groups.find(named, guest_id):
                made = await self._groups.create(caller, name, key, options_to_keep(table))
                await last.change(partial(_offer, made, named))
                if _group_named(last.table) != made:
                    await self._groups.remove(made, guest_id, guest_id)
            group_id = str(_group_named(last.table))
        await self._groups.join(caller, group_id, None)
        # Read again, as a rematch may have been opened meanwhile.
        for each in await run_of(self._database, table.id):
            await self._change(each, partial(_offer, group_id, named))
        await self.bring_along(group_id)
        return group_id

    async def accept(self, caller: Device, table_id: str) -> str:
        async with self._rooms.visit(table_id) as room:
            table = room.table
        require_seated(table, caller.guest.id)
        if not (group_id := _group_named(table)):
            raise GroupRefusal("unknown_group")
        if table.offered_group:
            await self._groups.join(caller, group_id, None)
        elif caller.guest.id not in await self._groups.member_ids(group_id):
            raise GroupRefusal("group_invite_needed")
        await self.bring_along(group_id)
        return group_id

    async def awaited(self, group: AnyRow) -> list[tuple[str, list[Named]]]:
        """The newest tables that are offered to it, each with the people that it waits for."""
        offered = select(tables).where(tables.c.offered_group == group.id)
        rows = await self._database.fetch(
            offered.order_by(tables.c.created_at.desc()).limit(_SHOWN)
        )
        joined = await self._groups.member_ids(group.id) if rows else ()
        seats = ((row.id, [s for s in summary(row)["seats"] if s["own"]]) for row in rows)
        found = [(id, [Named(**s) for s in own if s["guest"] not in joined]) for id, own in seats]
        return [(id, players) for id, players in found if players]

    async def bring_along(self, group_id: str) -> None:
        if not (agreed := await self._database.fetch(_AGREED, {"group": group_id})):
            return
        joined = await self._groups.member_ids(group_id)

        def decide(table: Table, _: int) -> Event | None:
            ready = table.offered_group == group_id and table.members <= joined
            return Grouped(group_id) if ready else None

        for (table_id,) in agreed:
            await self._change(table_id, decide)

    async def _change(self, table_id: str, decide: Decide) -> None:
        try:
            async with self._rooms.visit(table_id, fresh=False) as room:
                await room.change(decide)
        except Refusal as refusal:
            # A table that is gone or damaged must not keep the others from the group.
            if refusal.status == HTTPStatus.SERVICE_UNAVAILABLE:
                raise


def _group_named(table: Table) -> str | None:
    return table.group or table.offered_group


def _offer(group_id: str, gone: str | None, table: Table, _: int) -> Event | None:
    """`gone` is a group that the run has named before, and that no longer exists."""
    named = _group_named(table)
    return GroupOffered(group_id) if named != group_id and named in (None, gone) else None
