"""Jobs that depend on who is online: starting clocks that wait for someone, and
passing the host's role on when the host has been away for a while."""

from functools import partial
from weakref import WeakKeyDictionary

from ...platform import Clock
from ...platform.channels.presence import Presence
from ...rooms import Room, Rooms
from ...tables import Event, Table, events, timers


class HostWatch:
    def __init__(self, rooms: Rooms, presence: Presence, clock: Clock) -> None:
        self._rooms = rooms
        self._presence = presence
        self._clock = clock
        self._missing: WeakKeyDictionary[Room, tuple[str | None, int]] = WeakKeyDictionary()

    async def sweep(self) -> None:
        for room in self._rooms:
            if room.table.clock.absent and timers.arrivals(room.table, online := room.online()):
                await room.change(partial(_arrive, online=online))
            host, now = room.table.host, self._clock()
            if not timers.next_host(room.table, room.online()):
                self._missing.pop(room, None)
            elif room not in self._missing or self._missing[room][0] != host:
                self._missing[room] = host, now
            elif now - self._missing[room][1] >= timers.HOST_GONE_AFTER:
                online = await self._presence.look_up(room.id)
                await room.change(partial(_pass_on, host=host, online=online))


def _arrive(table: Table, _now: int, *, online: set[str]) -> Event | None:
    """For those who connected just as the game began, or were here when its pace changed."""
    return timers.arrivals(table, online)


def _pass_on(table: Table, _now: int, *, host: str | None, online: set[str]) -> Event | None:
    successor = timers.next_host(table, online) if table.host == host else None
    return events.HostChanged(successor) if successor else None
