"""A group's webhook: setting it up, and posting to it through the outbox.

A message holds no name and no URL. Both are looked up when it is sent.
"""

from collections.abc import Iterator
from typing import Any

import orjson
from sqlalchemy import delete, select, update

from ..config.settings import Settings
from ..errors.refusals import Refusal
from ..monitoring import logs
from ..outbox.posting import Poster
from ..outbox.queue import Message, Outbox, Retry
from ..push.notices import notice_of, person_on_turn
from ..rooms.presence import Presence
from ..rooms.registry import Rooms
from ..runtime.clock import DAY, MINUTE, SECOND
from ..security import limits
from ..storage.database import AnyRow, Database
from ..storage.schema import group_webhooks
from ..storage.writes import Write
from ..tables import clocks
from ..tables.events import Envelope
from ..tables.model import Table
from ..tables.options import Slow
from . import news, posts
from .service import Groups
from .webhook_urls import Target, read_target

CHANNEL = "webhook"
# The webhook has been deleted. Discord bans those who go on posting to such.
GONE = (401, 404, 410)
# People who play a slow game at one sitting should not fill the channel.
GRACE_IF_CONNECTED = 5 * MINUTE

_hook = group_webhooks.c


class Webhooks:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        limiter: limits.Limiter,
        groups: Groups,
        rooms: Rooms,
        presence: Presence,
        outbox: Outbox,
        poster: Poster,
    ) -> None:
        self._database = database
        self._settings = settings
        self._limiter = limiter
        self._groups = groups
        self._rooms = rooms
        self._presence = presence
        self._outbox = outbox
        self._poster = poster
        outbox.channels[CHANNEL] = self._send

    async def find(self, group_id: str) -> AnyRow | None:
        query = select(group_webhooks).where(_hook.group_id == group_id)
        return await self._database.fetch_one(query)

    async def connect(
        self, group_id: str, admin: str, target: Target, language: str, site: str
    ) -> None:
        """A new URL keeps the kinds that were chosen for the one before."""
        row = {**target._asdict(), "language": language, "site": site, "failure": None}
        insert = self._database.insert(group_webhooks).values(group_id=group_id, **row)
        async with self._groups.as_admin(group_id, admin) as connection:
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["group_id"], set_=row)
            )

    async def choose_kinds(self, group_id: str, admin: str, kinds: dict[str, Any]) -> None:
        change = update(group_webhooks).where(_hook.group_id == group_id)
        async with self._groups.as_admin(group_id, admin) as connection:
            if not (await connection.execute(change.values(group_id=group_id, **kinds))).rowcount:
                raise Refusal("no_webhook")

    async def disconnect(self, group_id: str, admin: str) -> None:
        async with self._groups.as_admin(group_id, admin) as connection:
            await connection.execute(delete(group_webhooks).where(_hook.group_id == group_id))

    async def send_test(self, group: AnyRow) -> None:
        """At once and only once, so that the admin sees how it went."""
        if not (hook := await self.find(group.id)):
            raise Refusal("no_webhook")
        await self._post(hook, posts.greeting(group.name, hook.format, hook.language))

    def effect(self, before: Table, line: Envelope, after: Table) -> Iterator[Write]:
        if after.group is None:
            return
        if news.has_opened(line, after):
            yield self._enqueue("opened", after, line.at, news.stale_at(line, after))
        elif after.status == "finished" and before.status != "finished":
            yield self._enqueue("ended", after, line.at, line.at + DAY)
        elif guest := _newly_awaited(before, line, after):
            room = self._rooms.loaded(after.id)
            wait = GRACE_IF_CONNECTED if room and guest in self._presence.online(room) else 0
            deadline = clocks.deadline(after) or line.at + DAY
            yield self._enqueue("waiting", after, line.at + wait, deadline)

    def _enqueue(self, kind: posts.Kind, table: Table, due_at: int, expires_at: int) -> Write:
        wanting = select(_hook.group_id.label("recipient"))
        return self._outbox.enqueue(
            CHANNEL,
            wanting.where(_hook.group_id == table.group, _hook[kind]),
            {"kind": kind, "step": table.moves.step},
            due_at=due_at,
            expires_at=expires_at,
            table_id=table.id,
        )

    async def _send(self, message: Message) -> Retry | None:
        assert message.table_id
        kind, hook = message.payload["kind"], await self.find(message.recipient)
        if hook is None or not getattr(hook, kind) or hook.failure in GONE:
            return None
        async with self._rooms.visit(message.table_id) as room:
            table = room.table
        members = await self._groups.member_ids(hook.group_id)
        # A table stays in the group when its players are removed from that.
        if _is_stale(message, table) or members.isdisjoint(table.members):
            return None
        site = self._settings.public_url or hook.site
        try:
            text = posts.about_table(kind, table, hook.format, hook.language, site)
            return await self._post(hook, text)
        except Refusal as refusal:
            if refusal.code == "rate_limited":
                return Retry(int(refusal.details["seconds"]) * SECOND, tried=False)
            if refusal.code != "unknown_webhook_service":
                raise
            logs.warning("webhook's origin is no longer allowed", group=logs.short(hook.group_id))
            return None

    async def _post(self, hook: AnyRow, text: str) -> Retry | None:
        # The operator may have taken its origin off the list since, or Discord's API moved on.
        url, format = read_target(hook.url, hook.format, self._settings)
        self._limiter.spend(limits.POSTS, hook.group_id)
        body = orjson.dumps(posts.body_of(text, format))
        status, retry = await self._poster.post(url, body, {"content-type": "application/json"})
        failure = None if status and status < 300 else status or 0
        if failure != hook.failure:
            same = _hook.group_id == hook.group_id, _hook.url == hook.url
            async with self._database.transaction() as connection:
                await connection.execute(update(group_webhooks).where(*same), {"failure": failure})
        return retry


def _newly_awaited(before: Table, line: Envelope, after: Table) -> str | None:
    """In a slow game between people, unless it was they who have just played."""
    if not isinstance(after.options.pace, Slow) or len(after.members) < 2:
        return None
    guest = person_on_turn(after) if notice_of(before, after) else None
    return None if guest == line.guest else guest


def _is_stale(message: Message, table: Table) -> bool:
    match message.payload["kind"]:
        case "opened":
            return not news.wants_players(table)
        case "waiting":
            return table.moves.step != message.payload["step"] or not person_on_turn(table)
        case _:
            return False
