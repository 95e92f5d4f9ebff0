"""A group's news, such as a date or a champion: pushed to members, and posted to its channel.

A message says only what it is about. It is worded when it is sent, and dropped if no longer true.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, select

from ...platform import SECOND, Clock, Declared
from ...platform.config.languages import translate
from ...platform.outbox.queue import Message, Outbox
from ...platform.storage import Write
from ...tables import Seat
from ..push import words
from ..push.protocol import Notification
from ..push.service import Push
from . import posts
from .schema import group_members, group_webhooks
from .service import Groups
from .webhook_urls import Format

PUSH_KIND, COURIER = "group_news", "bulletin"


class Notice(NamedTuple):
    text: str
    # The page that it leads to.
    path: str
    # The time that it is about. Each reader gets it in their own zone, where that can be done.
    when: datetime | None = None


class Wording(NamedTuple):
    language: str
    # None for a push message.
    format: Format | None = None

    def say(self, key: str, **values: object) -> str:
        return translate(self.language, key, **values)

    def text(self, typed: str, longest: int = posts.LONGEST_NAME) -> str:
        """For whatever a person has typed."""
        return words.isolated(posts.as_text(typed, self.format, longest) if self.format else typed)

    def players(self, seats: Iterable[Seat]) -> str:
        named = (seat._replace(name=self.text(seat.name)) if seat.guest else seat for seat in seats)
        return words.names_of(named, self.language)


class Bulletin(NamedTuple):
    """A kind of news."""

    kind: str
    # Given the group's id and what was sent.
    word: Callable[[str, dict[str, Any], Wording], Awaitable[Notice | None]]


@dataclass
class Bulletins:
    _push: Push
    _outbox: Outbox
    _groups: Groups
    _declared: Declared
    _clock: Clock

    def send(
        self,
        kind: str,
        group_id: str,
        *,
        until: int,
        to: Collection[str] | Select[str] = (),
        **about: Any,
    ) -> Iterator[Write]:
        """It is pushed `to` those of these members who want the group's notifications."""
        member, hook = group_members.c, group_webhooks.c
        told = select(member.guest_id).where(member.group_id == group_id, member.notify)
        news: dict[str, Any] = {"news": kind, "group": group_id, "about": about}
        yield self._push.enqueue(
            PUSH_KIND, told.where(member.guest_id.in_(to)), expires_at=until, **news
        )
        channel = select(hook.group_id.label("recipient")).where(hook.group_id == group_id)
        yield self._outbox.enqueue(
            COURIER, channel.where(hook.news), news, due_at=self._clock(), expires_at=until
        )

    async def notice(self, message: Message, wording: Wording) -> Notice | None:
        news = message.payload
        (bulletin,) = (each for each in self._declared.of(Bulletin) if each.kind == news["news"])
        return await bulletin.word(news["group"], news["about"], wording)

    async def write_push(self, message: Message, language: str) -> Notification | None:
        group = await self._groups.find(message.payload["group"], message.guest_id or "")
        if not group or not group.notify:
            return None
        if not (notice := await self.notice(message, Wording(language))):
            return None
        when = translate(language, "news.when", time="{time}")
        return Notification(
            group.name,
            notice.text,
            notice.path,
            f"{group.id} {message.payload['news']}",
            urgency="high" if notice.when else "normal",
            deadline=(when, round(notice.when.timestamp() * SECOND)) if notice.when else None,
        )
