"""The parts of one server process, wired together in one place."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from .background import Background
from .bots import players, reviews
from .bots.pool import Pool
from .bundled import STATIC
from .clock import Clock
from .duties.hosts import HostWatch
from .duties.scheduler import POLL_SECONDS, Scheduler
from .guests.service import Guests
from .limits import Limiter
from .lobbies.directory import Directory
from .operations.erasures import ErasureWatch
from .pages.assets import Assets
from .push.service import Push
from .refusals import Refusal
from .rooms.desk import Desk
from .rooms.presence import Presence
from .rooms.registry import Rooms
from .rooms.subscriber import encode
from .rooms.talk import Talk
from .settings import Settings
from .storage.database import Database
from .storage.journal import Journal
from .storage.location import locate
from .storage.news import News
from .storage.pulse import BEAT_SECONDS, Pulse

HEARTBEAT_SECONDS = 5
SWEEP_SECONDS = 3
TIDY_SECONDS = 60 * 60


class Services:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.settings = settings
        self.clock = clock
        self.assets = Assets(STATIC)
        self.limiter = Limiter(clock, enabled=not settings.no_rate_limit)
        self.background = background = Background()

        self.database = database = Database(locate(settings.database_url))
        self.pulse = Pulse(database, clock)
        self.news = News(database, self.pulse.process_id)
        self.journal = Journal(database, self.news)

        self.guests = Guests(database, clock, settings.passphrase)
        self.directory = Directory(database, self.journal, clock)
        self.rooms = rooms = Rooms(self.journal, self.news, clock, background)
        self.presence = Presence(database, self.news, self.pulse, rooms)
        self.talk = Talk(database, self.news, rooms, clock, background)
        self.erasures = ErasureWatch(database, rooms, self.talk)
        self.desk = Desk(settings, self.limiter, self.pulse, self.presence, self.talk)

        self.players = players.Players(
            Pool(settings.bot_processes, players.PATIENCE_SECONDS), settings.bot_pause
        )
        self.reviews = reviews.Reviews(database, rooms, Pool(1, reviews.PATIENCE_SECONDS), clock)
        self.scheduler = Scheduler(
            database, rooms, self.desk, self.presence, self.players, clock, background
        )
        self.hosts = HostWatch(rooms, self.presence, clock)
        self.push = Push(database, settings, clock, background)
        rooms.observers += [self.scheduler.observe, self.push.observe]

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The database must have been migrated."""
        try:
            await self.push.load_keys()
            await self.pulse.beat()
            every = self.background.every
            every(BEAT_SECONDS, lambda: self.pulse.beat(unless_within=BEAT_SECONDS / 2))
            every(1, self.news.listen)
            every(1, self.presence.publish, self.presence.changed)
            every(POLL_SECONDS, self.scheduler.poll, self.scheduler.wake)
            every(SWEEP_SECONDS, self.sweep, self.news.missed)
            every(SWEEP_SECONDS, self.reviews.work, self.reviews.asked)
            every(HEARTBEAT_SECONDS, self.send_heartbeats)
            every(TIDY_SECONDS, self.tidy)
            yield
        finally:
            await self.database.until_idle(5)
            await self.background.stop()
            await self.journal.drain()
            await self.players.pool.close()
            await self.reviews.pool.close()
            with contextlib.suppress(Refusal):
                await self.pulse.retire()
            await self.database.close()

    async def sweep(self) -> None:
        """Find by looking what news should have brought, and what no news announces."""
        self.presence.sweep()
        await self.rooms.sweep()
        await self.talk.sweep()
        await self.erasures.sweep()
        await self.hosts.sweep()

    async def tidy(self) -> None:
        await self.directory.expire_lobbies()
        await self.guests.expire_links()

    async def send_heartbeats(self) -> None:
        for room in self.rooms:
            if room.subscribers:
                beat = {"type": "heartbeat", "version": room.table.version, "time": self.clock()}
                room.broadcast(encode(beat))
                # Moves get through between rooms, however many there are.
                await asyncio.sleep(0)
