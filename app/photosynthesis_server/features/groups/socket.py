"""A group's socket. It tells the group's version and who is here, and takes no messages."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from starlette.websockets import WebSocket

from ...platform import Refusal
from ...platform.channels.channel import Channel
from ...platform.channels.presence import Presence
from ...platform.channels.subscriber import Subscriber
from ...platform.secret_codes import read_table_id
from ...platform.storage import Database, tables
from ..guests.dependencies import identify_device
from ..guests.socket_watch import SocketWatch
from .refusals import GroupRefusal
from .schema import group_members, groups
from .service import Groups

_TABLES = 100


class GroupChannel(Channel):
    def __init__(self, group_id: str, database: Database, presence: Presence) -> None:
        super().__init__(group_id)
        self._database = database
        self._presence = presence

    async def presence(self) -> dict[str, Any]:
        """Those who are no longer members are sent away."""
        # Whoever arrives during the query may have joined after it.
        connected = set(self.subscribers)
        query = select(groups.c.version, group_members.c.guest_id).join(group_members)
        rows = await self._database.fetch(query.where(groups.c.id == self.id))
        members = {row.guest_id for row in rows}
        for subscriber in connected:
            if subscriber.guest_id not in members:
                subscriber.close(GroupRefusal("not_a_member" if members else "unknown_group"))
        version = rows[0].version if rows else None
        unfinished = tables.c.group_id == self.id, tables.c.finished_at.is_(None)
        newest = select(tables.c.id).where(*unfinished).order_by(tables.c.updated_at.desc())
        open_tables = [row.id for row in await self._database.fetch(newest.limit(_TABLES))]
        return {
            "type": "group",
            "version": version,
            "here": sorted(self.online() & members),
            "at_tables": sorted(await self._presence.look_up(*open_tables) & members),
        }

    def heartbeat(self, now: int) -> bytes | None:
        return self.last_presence


@dataclass
class GroupSockets:
    _database: Database
    _groups: Groups
    _presence: Presence
    _watch: SocketWatch

    @contextlib.asynccontextmanager
    async def admit(
        self, socket: WebSocket, group_id: str, subscriber: Subscriber
    ) -> AsyncIterator[tuple[Channel, None]]:
        channel_id = read_table_id(group_id) or ""
        async with self._watch.identified(subscriber, identify_device(socket), channel_id):
            if not subscriber.guest:
                raise Refusal("no_guest")
            await self._groups.of_member(group_id, subscriber.guest.id)
            channel = self._presence.channels.get(channel_id)
            yield channel or GroupChannel(channel_id, self._database, self._presence), None
