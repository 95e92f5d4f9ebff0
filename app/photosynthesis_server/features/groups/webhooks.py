"""A group's webhook: setting it up, and posting to it through the outbox.

A message holds no name and no URL. Both are looked up when it is sent.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson
from sqlalchemy import delete, select, update

from ...platform import DAY, MINUTE, SECOND, Refusal, limits, logs
from ...platform.config.settings import Settings
from ...platform.outbox.posting import Poster
from ...platform.outbox.queue import Message, Outbox, Retry
from ...platform.storage import AnyRow, Database, Write
from ...rooms import Rooms
from ...tables import Envelope, Table, clocks
from ...tables.options import Slow
from ..push.notices import notice_of, person_on_turn
from . import news, posts
from .bulletins import Bulletins, Wording
from .refusals import GroupRefusal
from .schema import group_webhooks
from .service import Groups
from .webhook_urls import Target, read_target

COURIER = "webhook"
# The webhook has been deleted. Discord bans those who go on posting to such.
GONE = (401, 404, 410)
# People who play a slow game at one sitting should not fill the channel.
GRACE_IF_CONNECTED = 5 * MINUTE

# Counted by group. Discord takes five posts at once, and 30 a minute.
POSTS = limits.Rate("posts to a channel", 5, 20)
_hook = group_webhooks.c


@dataclass
class Webhooks:
    _database: Database
    _settings: Settings
    _limiter: limits.Limiter
    _groups: Groups
    _rooms: Rooms
    _outbox: Outbox
    _poster: Poster
    _bulletins: Bulletins

    async def find(self, group_id: str) -> AnyRow | None:
        query = select(group_webhooks).where(_hook.group_id == group_id)
        return await self._database.fetch_one(query)

    async def connect(self, group: AnyRow, target: Target, language: str, site: str) -> None:
        """A new URL keeps the kinds that were chosen for the one before."""
        row = {**target._asdict(), "language": language, "site": site, "failure": None}
        insert = self._database.insert(group_webhooks).values(group_id=group.id, **row)
        async with self._groups.as_admin(group) as connection:
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["group_id"], set_=row)
            )

    async def choose_kinds(self, group: AnyRow, kinds: dict[str, Any]) -> None:
        change = update(group_webhooks).where(_hook.group_id == group.id)
        async with self._groups.as_admin(group) as connection:
            if not (await connection.execute(change.values(group_id=group.id, **kinds))).rowcount:
                raise GroupRefusal("no_webhook")

    async def disconnect(self, group: AnyRow) -> None:
        async with self._groups.as_admin(group) as connection:
            await connection.execute(delete(group_webhooks).where(_hook.group_id == group.id))

    async def send_test(self, group: AnyRow) -> None:
        """At once and only once, so that the admin sees how it went."""
        if not (hook := await self.find(group.id)):
            raise GroupRefusal("no_webhook")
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
            wait = GRACE_IF_CONNECTED if room and guest in room.online() else 0
            deadline = clocks.deadline(after) or line.at + DAY
            yield self._enqueue("waiting", after, line.at + wait, deadline)

    def _enqueue(self, kind: posts.Kind, table: Table, due_at: int, expires_at: int) -> Write:
        wanting = select(_hook.group_id.label("recipient"))
        return self._outbox.enqueue(
            COURIER,
            wanting.where(_hook.group_id == table.group, _hook[kind]),
            {"kind": kind, "step": table.moves.step},
            due_at=due_at,
            expires_at=expires_at,
            table_id=table.id,
        )

    async def deliver(self, message: Message) -> Retry | None:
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
        return await self._try(
            hook, posts.about_table(kind, table, hook.format, hook.language, site)
        )

    async def deliver_news(self, message: Message) -> Retry | None:
        hook = await self.find(message.recipient)
        if hook is None or not hook.news or hook.failure in GONE:
            return None
        wording = Wording(hook.language, hook.format)
        if not (notice := await self._bulletins.notice(message, wording)):
            return None
        lines = [notice.text]
        if notice.when:
            time = posts.time_of(notice.when, hook.format, hook.language)
            lines.append(wording.say("news.when", time=time))
        lines.append(f"{self._settings.public_url or hook.site}{notice.path}")
        return await self._try(hook, "\n".join(lines))

    async def _try(self, hook: AnyRow, text: str) -> Retry | None:
        try:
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
        self._limiter.spend(POSTS, hook.group_id)
        body = orjson.dumps(posts.body_of(text, format))
        status, retry = await self._poster.post(url, body, {"content-type": "application/json"})
        failure = None if status and status < 300 else status or 0
        if failure != hook.failure:
            same = _hook.group_id == hook.group_id, _hook.url == hook.url
            await self._database.write(update(group_webhooks).where(*same), {"failure": failure})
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
