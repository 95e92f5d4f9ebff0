"""Keeps each open socket true to its device: closed once that is signed out, or has a new guest."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from ...platform import Clock, Guest
from ...platform.channels.presence import Presence
from ...platform.channels.subscriber import Subscriber
from ...platform.jobs.background import Background
from ...platform.storage import Database, PubSub, chunks, guests
from ...tables import TableRefusal
from .changes import TOPIC, GuestChanges
from .devices import GUEST, SEEN_EVERY, Device, Devices
from .refusals import GuestRefusal
from .schema import tokens


class _Socket(NamedTuple):
    subscriber: Subscriber
    device_id: str
    channel_id: str


@dataclass
class SocketWatch:
    _database: Database
    _pubsub: PubSub
    _changes: GuestChanges
    _devices: Devices
    _presence: Presence
    _clock: Clock
    _background: Background

    def __post_init__(self) -> None:
        self._by_guest: dict[str, set[_Socket]] = {}
        # How many checks have begun. A socket that was connecting meanwhile has missed them.
        self._checks = 0
        self._stamp: str | None = None
        self._seen_at = self._clock()
        self._pubsub.subscribe(TOPIC, lambda guest_id, _: self._check_soon(guest_id))

    @contextlib.asynccontextmanager
    async def identified(
        self, subscriber: Subscriber, finding: Awaitable[Device | None], channel_id: str
    ) -> AsyncIterator[None]:
        """Gives the subscriber the guest of the device that is found, and keeps that true."""
        checks_before = self._checks
        if not (device := await finding):
            yield
            return
        subscriber.guest = device.guest
        socket = _Socket(subscriber, device.id, channel_id)
        own = self._by_guest.setdefault(device.guest.id, set())
        own.add(socket)
        if self._checks != checks_before:
            self._background.spawn(self._check([socket]))
        try:
            yield
        finally:
            own.remove(socket)
            if not own:
                del self._by_guest[device.guest.id]

    async def sweep(self) -> None:
        if (stamp := await self._changes.stamp()) != self._stamp:
            self._checks += 1
            await self._check(self._all())
            self._stamp = stamp
        if self._clock() - self._seen_at >= SEEN_EVERY:
            self._seen_at = self._clock()
            self._devices.note_seen(socket.device_id for socket in self._all())
        await self._devices.save_seen()

    def _all(self) -> list[_Socket]:
        return [socket for own in self._by_guest.values() for socket in own]

    def _check_soon(self, guest_id: str) -> None:
        self._checks += 1
        self._background.spawn(self._check(list(self._by_guest.get(guest_id, ()))))

    async def _check(self, sockets: Sequence[_Socket]) -> None:
        owners = select(tokens.c.id, *GUEST).join(guests)
        for chunk in chunks(sockets):
            query = owners.where(tokens.c.id.in_({socket.device_id for socket in chunk}))
            found = {row[0]: Guest(*row[1:]) for row in await self._database.fetch(query)}
            for socket in chunk:
                self._update(socket, found.get(socket.device_id))

    def _update(self, socket: _Socket, guest: Guest | None) -> None:
        subscriber = socket.subscriber
        assert subscriber.guest
        if guest is None:
            subscriber.close(GuestRefusal("bad_token"))
        elif guest.id != subscriber.guest.id:
            subscriber.close(TableRefusal("guest_merged"))
        elif guest != subscriber.guest:
            subscriber.guest = guest
            self._presence.note_change(socket.channel_id)
