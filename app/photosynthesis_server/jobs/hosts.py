"""Jobs that depend on who is online: starting clocks that wait for someone, and
passing the host's role on when the host has been away for a while."""

from functools import partial
from weakref import WeakKeyDictionary

from ..rooms.presence import Presence
from ..rooms.registry import Rooms
from ..rooms.room import Room
from ..runtime.clock import Clock
from ..runtime.pacing import spread_out
from ..tables import events, timers
from ..tables.events import Event
from ..tables.model import Table


class HostWatch:
    def __init__(self, rooms: Rooms, presence: Presence, clock: Clock) -> None:
        self._rooms = rooms
        self._presence = presence
        self._clock = clock
        self._missing: WeakKeyDictionary[Room, tuple[str | None, int]] = WeakKeyDictionary()

    async def sweep(self) -> None:
        async for room in spread_out(list(self._rooms), 16):
            if room.table.clock.absent and timers.arrivals(
                room.table, online := self._presence.online(room)
            ):
                await room.change(partial(_arrive, online=online))
            host, now = room.table.host, self._clock()
            if not timers.next_host(room.table, self._presence.online(room)):
                self._missing.pop(room, None)
            elif room not in self._missing or self._missing[room][0] != host:
                self._missing[room] = host, now
            elif now - self._missing[room][1] >= timers.HOST_GONE_AFTER:
                online = await self._presence.look_up_online(room)
                await room.change(partial(_pass_on, host=host, online=online))


def _arrive(table: Table, _now: int, *, online: set[str]) -> Event | None:
    """For those who connected just as the game began, or were here when its pace changed."""
    return timers.arrivals(table, online)


def _pass_on(table: Table, _now: int, *, host: str | None, online: set[str]) -> Event | None:
    successor = timers.next_host(table, online) if table.host == host else None
    return events.HostChanged(successor) if successor else None
