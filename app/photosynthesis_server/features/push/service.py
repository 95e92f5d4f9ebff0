"""Browsers' subscriptions, and pushing any kind of notification to them."""

import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import Select, delete, func, select

from ...platform import Declared, Refusal, SteadyClock
from ...platform.config.settings import Settings
from ...platform.config.sites import lasts, public_site
from ...platform.outbox.posting import Poster
from ...platform.outbox.queue import Message, Outbox, Retry
from ...platform.storage import Database, Write, site_values
from ..guests.devices import Device, lock_guest_of
from ..guests.schema import tokens
from . import protocol
from .protocol import Notification
from .schema import push_subscriptions

COURIER = "push"
# Subscriptions come from strangers, so the server calls nothing but the browsers' own services.
KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+push\.apple\.com|([a-z0-9-]+\.)+notify\.windows\.com)/[!-~]*"
)
MAX_DEVICES = 10


class PushRefusal(Refusal):
    catalogue: ClassVar = {
        "unknown_push_service": (
            422,
            "Notifications cannot be sent to this browser's push service.",
        )
    }


class Notifier(NamedTuple):
    """A kind of notification."""

    kind: str
    # Words a message in a language, before each try. None if it is no longer worth sending.
    write: Callable[[Message, str], Awaitable[Notification | None]]


@dataclass
class Push:
    _database: Database
    _settings: Settings
    _clock: SteadyClock
    _outbox: Outbox
    _poster: Poster
    _declared: Declared

    def __post_init__(self) -> None:
        self.services = KNOWN_SERVICES
        self._signer: protocol.Signer

    @property
    def public_key(self) -> str:
        return self._signer.public_key

    async def load_keys(self) -> None:
        """The first process ever to start makes the key."""
        fresh = {"name": "push_key", "value": protocol.new_private_key()}
        stored = select(site_values.c.value).where(site_values.c.name == "push_key")
        async with self._database.transaction() as connection:
            await connection.execute(
                self._database.insert(site_values).on_conflict_do_nothing(), fresh
            )
            self._signer = protocol.Signer(str(await connection.scalar(stored)), self._settings)

    async def drop_earlier_addresses(self) -> None:
        """A browser goes on showing what is pushed for an address that is gone, with dead links."""
        here, column = public_site(self._settings), push_subscriptions.c
        of_device = select(tokens.c.site).where(tokens.c.id == column.device_id).scalar_subquery()
        site = func.coalesce(of_device, "")
        sites = await self._database.fetch(select(site).select_from(push_subscriptions).distinct())
        # Where a device's address is not known, it was an earlier one of the same kind as this.
        gone = [each for (each,) in sites if each != here and not lasts(each or here)]
        if gone:
            await self._database.write(delete(push_subscriptions).where(site.in_(gone)))

    async def subscribe(
        self, device: Device, endpoint: str, p256dh: str, auth: str, language: str
    ) -> None:
        if not self.services.fullmatch(endpoint):
            raise PushRefusal("unknown_push_service")
        protocol.check_keys(p256dh, auth)
        guest_id = device.guest.id
        values = {"guest_id": guest_id, "p256dh": p256dh, "auth": auth, "language": language}
        row = {**values, "device_id": device.id, "created_at": self._clock()}
        insert = self._database.insert(push_subscriptions).values(endpoint=endpoint, **row)
        column = push_subscriptions.c
        own = column.guest_id == guest_id
        newest = select(column.endpoint).where(own).order_by(column.created_at.desc())
        async with self._database.transaction() as connection:
            await lock_guest_of(connection, device)
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["endpoint"], set_=row)
            )
            surplus = column.endpoint.not_in(newest.limit(MAX_DEVICES))
            await connection.execute(delete(push_subscriptions).where(own, surplus))

    async def unsubscribe(self, guest_id: str, endpoint: str) -> None:
        column = push_subscriptions.c
        await self._database.write(
            delete(push_subscriptions).where(
                column.guest_id == guest_id, column.endpoint == endpoint
            )
        )

    def enqueue(
        self,
        kind: str,
        guests: Collection[str] | Select[str],
        *,
        expires_at: int,
        table_id: str | None = None,
        delay: int = 0,
        **payload: Any,
    ) -> Write:
        """A message for each browser of these guests. Its `Notifier` is given the payload."""
        column = push_subscriptions.c
        browsers = select(column.endpoint.label("recipient"), column.guest_id)
        return self._outbox.enqueue(
            COURIER,
            browsers.where(column.guest_id.in_(guests)),
            {"kind": kind, **payload},
            due_at=self._clock() + delay,
            expires_at=expires_at,
            table_id=table_id,
        )

    async def deliver(self, message: Message) -> Retry | None:
        column, endpoint = push_subscriptions.c, message.recipient
        # Since the message was stored, the browser may have unsubscribed or changed its guest.
        same = column.endpoint == endpoint, column.guest_id == message.guest_id
        browser = await self._database.fetch_one(select(push_subscriptions).where(*same))
        if browser is None:
            return None
        kind = message.payload["kind"]
        (notifier,) = (each for each in self._declared.of(Notifier) if each.kind == kind)
        notification = await notifier.write(message, browser.language)
        if notification is None:
            return None
        # Devices and push services go by the real time.
        if notification.deadline:
            text, time = notification.deadline
            notification = notification._replace(deadline=(text, time - self._clock.ahead))
        content = protocol.content_of(
            notification, self._settings.root_path, kind, message.table_id
        )
        body = await protocol.encrypt(content, endpoint, browser.p256dh, browser.auth)
        now = self._clock()
        headers = protocol.headers_of(notification, life=message.expires_at - now)
        headers["authorization"] = self._signer.authorization(endpoint, now - self._clock.ahead)
        answer = await self._poster.post(endpoint, body, headers)
        if answer.status in (404, 410):
            await self.unsubscribe(browser.guest_id, endpoint)
        return answer.retry
