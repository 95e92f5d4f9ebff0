"""Whether a game counts in a group, where that is settled after it was opened."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ...platform import DAY
from ...platform.storage import AnyRow, Database, Write
from ...rooms import Rooms
from ...tables import Envelope, Event, Table, TableRefusal, require_seated
from ...tables.events import Grouped, Ruled
from ...tables.handlers.registry import MAX_CHANGES_A_PLAYER
from ..rematches.runs import run_of
from .bulletins import Bulletins, Notice, Wording
from .refusals import GroupRefusal
from .service import Groups

KIND = "ruling"


def can_come_into(table: Table, members: Collection[str]) -> bool:
    """A game without spectators is shown only to a group that all its players are in."""
    inside = table.members.intersection(members)
    open_to_them = table.options.spectators or inside == table.members
    return table.origin in ("lobby", "rematch") and len(inside) >= 2 and open_to_them


@dataclass
class Rulings:
    _database: Database
    _rooms: Rooms
    _groups: Groups
    _bulletins: Bulletins

    async def correct(self, group: AnyRow, table_id: str, *, friendly: bool) -> None:
        admin = group.guest_id

        def decide(table: Table, _: int) -> Event | None:
            if table.group != group.id:
                raise TableRefusal("unknown_table")
            if table.status == "lobby":
                raise TableRefusal("not_started")
            if table.guests.changes.get(admin, 0) >= MAX_CHANGES_A_PLAYER:
                raise TableRefusal("change_limit")
            return None if table.friendly == friendly else Ruled(admin, friendly)

        async with self._rooms.visit(table_id) as room:
            await room.change(decide, admin)

    async def open_to(self, table: Table, guest_id: str) -> Sequence[AnyRow]:
        """The groups that this guest could add the table to."""
        if guest_id not in table.members or await self._is_taken(table):
            return []
        joined = await self._groups.of_guest(guest_id)
        return [g for g in joined if can_come_into(table, await self._groups.member_ids(g.id))]

    async def add(self, group: AnyRow, table_id: str) -> bool:
        """With the rest of its run, as far as that may come. Says whether the game is friendly."""
        members = await self._groups.member_ids(group.id)
        async with self._rooms.visit(table_id) as room:
            table = room.table
            require_seated(table, group.guest_id)
            if table.group != group.id and await self._is_taken(table):
                raise GroupRefusal("in_another_group")
            if not can_come_into(table, members):
                raise GroupRefusal("too_few_members")
            for each in await run_of(self._database, table.id):
                async with self._rooms.visit(each) as other:
                    if not await self._is_taken(seen := other.table):
                        await other.change(partial(_added, group, members, seen))
            return room.table.friendly

    async def _is_taken(self, table: Table) -> bool:
        """A log goes on naming a group that has been deleted."""
        return await self._groups.find(table.group or table.offered_group, "") is not None

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if isinstance(line.event, Ruled) and after.group and not line.event.group:
            yield from self._bulletins.send(KIND, after.group, until=line.at + DAY, table=after.id)

    async def word(self, group_id: str, about: dict[str, str], words: Wording) -> Notice | None:
        if not await self._rooms.exists(about["table"]):
            return None
        async with self._rooms.visit(about["table"]) as room:
            table = room.table
        names = {each.guest: each.name for each in await self._groups.members(group_id)}
        if not table.ruling or table.ruling.by not in names:
            return None
        text = words.say(
            "news.ruled_friendly" if table.friendly else "news.ruled_counted",
            name=words.text(names[table.ruling.by]),
            players=words.players(table.seats),
        )
        return Notice(text, f"/t/{table.id}")


def _added(group: AnyRow, members: set[str], seen: Table, table: Table, _: int) -> Event | None:
    unmoved = (table.group, table.offered_group) == (seen.group, seen.offered_group)
    if not (unmoved and group.guest_id in table.members and can_come_into(table, members)):
        return None
    if table.status == "lobby":
        return Grouped(group.id)
    # Or a player could bring in the games that they have won, and leave the others out.
    return Ruled(group.guest_id, friendly=not group.admin, group=group.id)
