"""A group's sockets. Each is told the group's version and who is here, whenever either changes.

Who is connected to other processes is in `presence`, under the group's id, as for a table.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import orjson
from sqlalchemy import delete, select

from ..errors.refusals import Refusal
from ..rooms.subscriber import Subscriber, encode
from ..runtime.background import Background
from ..runtime.pacing import in_slices
from ..storage.database import AnyRow, Database, chunks
from ..storage.pubsub import PubSub
from ..storage.schema import group_members, groups, presence
from ..tables.events import Envelope
from ..tables.model import Table

# Changes within this time share one look at the database, and one message.
_GATHER_SECONDS = 0.05


@dataclass(slots=True)
class _Watched:
    subscribers: set[Subscriber] = field(default_factory=set)
    # The members as of this version.
    version: int | None = None
    members: set[str] = field(default_factory=set)
    message: bytes | None = None


class GroupWatch:
    def __init__(self, database: Database, pubsub: PubSub, background: Background) -> None:
        self._database = database
        self._pubsub = pubsub
        self._background = background
        self._watched: dict[str, _Watched] = {}
        self._to_check: set[str] = set()
        self._to_announce: set[str] = set()
        self._working = False
        pubsub.subscribe("group", lambda group_id, _: self._recheck(group_id))

    def arrive(self, group_id: str, subscriber: Subscriber) -> None:
        watched = self._watched.setdefault(group_id, _Watched())
        watched.subscribers.add(subscriber)
        watched.version = watched.message = None
        self.announce(group_id)

    def depart(self, group_id: str, subscriber: Subscriber) -> None:
        self._watched[group_id].subscribers.remove(subscriber)
        if not self._watched[group_id].subscribers:
            del self._watched[group_id]
        self.announce(group_id)

    def announce(self, group_id: str) -> None:
        """It has changed in this process. Without this, the sweep would find that out."""
        self._to_announce.add(group_id)
        self._to_check.add(group_id)
        self._work_soon()

    def observe(self, before: Table, line: Envelope, after: Table) -> None:
        if after.group and not after.plain_move:
            self.announce(after.group)

    def sweep(self) -> None:
        self._to_check.update(self._watched)
        self._work_soon()

    async def send_heartbeats(self) -> None:
        async for watched in in_slices(list(self._watched.values())):
            _broadcast(watched)

    async def here(self, group_id: str) -> set[str]:
        query = select(presence).where(presence.c.table_id == group_id)
        return self._everyone(group_id, await self._database.fetch(query))

    def _recheck(self, group_id: str) -> None:
        if group_id in self._watched:
            self._to_check.add(group_id)
            self._work_soon()

    def _work_soon(self) -> None:
        if self._to_check and not self._working:
            self._working = True
            self._background.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._to_check:
                await asyncio.sleep(_GATHER_SECONDS)
                checking, self._to_check = self._to_check, set()
                try:
                    for chunk in chunks(list(checking), 50):
                        await self._check(chunk)
                except Refusal:
                    self._to_check |= checking
                    raise
        finally:
            self._working = False

    async def _check(self, group_ids: Sequence[str]) -> None:
        rows: dict[str, list[AnyRow]] = {group_id: [] for group_id in group_ids}
        for row in await self._database.fetch(
            select(presence).where(presence.c.table_id.in_(group_ids))
        ):
            rows[row.table_id].append(row)
        for group_id, stored in rows.items():
            await self._store_own_people(group_id, stored)
        if news := self._to_announce.intersection(group_ids):
            self._to_announce -= news
            async with self._database.connection() as connection:
                await self._pubsub.publish(connection, [("group", each, None) for each in news])
        if watched := [group_id for group_id in group_ids if group_id in self._watched]:
            query = select(groups.c.id, groups.c.version).where(groups.c.id.in_(watched))
            versions = {row.id: row.version for row in await self._database.fetch(query)}
            for group_id in watched:
                await self._tell(group_id, versions.get(group_id), rows[group_id])

    async def _store_own_people(self, group_id: str, stored: list[AnyRow]) -> None:
        process, names = self._pubsub.process_id, self._own_people(group_id)
        own = next((_names(row) for row in stored if row.process_id == process), {})
        if own == names:
            return
        this = presence.c.table_id == group_id, presence.c.process_id == process
        async with self._database.transaction() as connection:
            await connection.execute(delete(presence).where(*this))
            if names:
                people = orjson.dumps({"names": names, "anonymous": 0}).decode()
                row = {"table_id": group_id, "process_id": process, "people": people}
                await connection.execute(presence.insert(), row)

    async def _tell(self, group_id: str, version: int | None, stored: list[AnyRow]) -> None:
        if not (watched := self._watched.get(group_id)):
            return
        if version is None or version != watched.version:
            # Whoever arrives during the query may have joined after it, and gets the next check.
            connected = set(watched.subscribers)
            query = select(group_members.c.guest_id).where(group_members.c.group_id == group_id)
            watched.members = {row.guest_id for row in await self._database.fetch(query)}
            watched.version = version if connected >= watched.subscribers else None
            for subscriber in connected:
                if subscriber.guest and subscriber.guest.id not in watched.members:
                    subscriber.close(
                        Refusal("not_a_member" if watched.members else "unknown_group")
                    )
        here = sorted(self._everyone(group_id, stored) & watched.members)
        message = encode({"type": "group", "version": version, "here": here})
        if message != watched.message:
            watched.message = message
            _broadcast(watched)

    def _own_people(self, group_id: str) -> dict[str, str]:
        subscribers = self._watched.get(group_id, _Watched()).subscribers
        return dict(subscriber.guest for subscriber in subscribers if subscriber.guest)

    def _everyone(self, group_id: str, stored: Sequence[AnyRow]) -> set[str]:
        elsewhere = (row for row in stored if row.process_id != self._pubsub.process_id)
        return set(self._own_people(group_id)).union(*map(_names, elsewhere))


def _names(row: AnyRow) -> dict[str, str]:
    names: dict[str, str] = orjson.loads(row.people)["names"]
    return names


def _broadcast(watched: _Watched) -> None:
    if watched.message:
        for subscriber in watched.subscribers:
            subscriber.send(watched.message)
