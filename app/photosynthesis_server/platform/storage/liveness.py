"""Each process writes a regular beat, which reveals dead processes, outages and failing writes.

Ages are measured on the database's clock, the one clock that all machines share. An idle process
writes no beats. It watches its own clock instead, so that this time is not counted as an outage. A
beat also carries the games' time, so that no process falls behind when a machine's clock is set
back.
"""

import asyncio
import math
import time
from typing import NamedTuple

import orjson
import sqlalchemy as sa
from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from .. import logs
from ..clock import DAY, MINUTE, SECOND, Clock, Outage, SteadyClock, system_clock
from ..config.hosting import HostingService
from ..errors import Refusal
from ..secret_codes import new_public_id
from . import outages
from .database import Database, Unavailable
from .schema import events, processes, site_values, tables

BEAT_SECONDS = 2
# A process that is silent for this long is dead; when all are, it is an outage.
SILENCE = 8 * SECOND
# The site value that holds the last beat.
_LAST_BEAT = "pulse"


class _Beat(NamedTuple):
    """The last one that any process has written."""

    # On the database's clock. The other times are on the games' clock.
    at: int
    outage: Outage
    # Whether its process then went idle. The field is stored under this name.
    rest: bool = False
    clock: int = 0
    # The deployment, if its hosting service may now stop it because nobody is there.
    idle_in: str | None = None

    @classmethod
    def read(cls, stored: str) -> "_Beat":
        fields = orjson.loads(stored)
        fields["outage"] = Outage(*fields["outage"])
        return cls(**{name: fields[name] for name in cls._fields if name in fields})

    def written(self) -> str:
        return orjson.dumps(self._asdict() | {"outage": list(self.outage)}).decode()


class _Moment(NamedTuple):
    """While a machine sleeps, its monotonic clock stands still and its wall clock runs on."""

    monotonic: float
    wall: float


def _database_now(*, is_postgres: bool) -> ColumnElement[int]:
    if is_postgres:
        return sa.cast(func.date_part("epoch", func.clock_timestamp()) * SECOND, sa.BigInteger)
    return sa.cast((func.julianday("now") - 2440587.5) * 86_400 * SECOND, sa.BigInteger)


def running_processes(*, is_postgres: bool) -> Select[int]:
    # A beat from the future was written before the clock was set back.
    alive = func.abs(_database_now(is_postgres=is_postgres) - processes.c.seen_at) < SILENCE
    return select(func.count()).select_from(processes).where(alive)


class Liveness:
    def __init__(
        self, database: Database, clock: SteadyClock, service: HostingService | None = None
    ) -> None:
        self.process_id = new_public_id()
        # Oldest first.
        self.outages: list[Outage] = []
        # Rises whenever this process has had to register anew, and so has lost its presence rows.
        self.registrations = 0
        self.wall_clock: Clock = system_clock
        self._database = database
        self._clock = clock
        self._service = service
        self._lock = asyncio.Lock()
        self._beaten_at: _Moment | None = None
        self._failure: BaseException | None = None
        # Stays true through a commit whose answer is lost.
        self._registering = False
        # Whether `_beaten_at` is a moment of idling, which the database knows nothing of.
        self._was_idle = False
        self._schema: str | None = None

    async def begin_idling(self) -> None:
        no_warning = bool(self._service and self._service.kills_at_once)
        await self.beat(before_idling=True, unused=no_warning)

    def stay_idle(self) -> bool:
        """In place of a beat. False if this machine has slept or frozen, and must write one."""
        if still_here := self._was_idle and self.is_current:
            self._beaten_at = self._now()
        return still_here

    async def beat(
        self, unless_within: float = 0, *, before_idling: bool = False, unused: bool = False
    ) -> None:
        """Write a beat, unless the last one is at most that many seconds old."""
        if not self._was_idle and self._beaten_within(unless_within * SECOND):
            return
        earlier_failure = self._failure
        async with self._lock:
            if not self._was_idle and self._beaten_within(unless_within * SECOND):
                return
            # Callers share the try that they waited on, or each would wait for one more timeout.
            if self._failure and self._failure is not earlier_failure:
                raise Unavailable(self._failure)
            # Not its end: an outage can pass while a commit hangs or this process is frozen.
            began = self._now()
            try:
                async with self._database.transaction() as connection:
                    known = await self._write(
                        connection, self._slept_until(began), before_idling, unused
                    )
            except Unavailable as error:
                self._failure = error.__cause__
                raise
            self.outages = known
            self.registrations += self._registering
            self._registering = False
            self._beaten_at, self._was_idle = began, before_idling

    @property
    def is_current(self) -> bool:
        """Whether the last beat is too recent for an outage to have passed since."""
        return self._beaten_within(SILENCE)

    @property
    def up_since(self) -> int:
        return self.outages[-1].ended if self.outages else 0

    async def retire(self, *, unused: bool) -> None:
        if self._was_idle or (unused and self._service):
            await self.beat(unused=unused)
        await self._database.write(delete(processes).where(processes.c.id == self.process_id))

    def _now(self) -> _Moment:
        return _Moment(time.monotonic() * SECOND, self.wall_clock())

    def _beaten_within(self, milliseconds: float) -> bool:
        return self._since_beat() < milliseconds

    def _since_beat(self) -> float:
        then, now = self._beaten_at, self._now()
        return max(now.monotonic - then.monotonic, now.wall - then.wall) if then else math.inf

    def _slept_until(self, now: _Moment) -> int:
        """The time since the last beat if this machine has slept since then, and otherwise 0."""
        then = self._beaten_at
        if then and (now.wall - then.wall) - (now.monotonic - then.monotonic) > SILENCE:
            return round(now.wall - then.wall)
        return 0

    async def _write(
        self, connection: AsyncConnection, slept: int, before_idling: bool, unused: bool
    ) -> list[Outage]:
        if self._was_idle or not self._schema:
            await self._require_same_schema(connection)
        shared = site_values.c.name == _LAST_BEAT
        stored = await connection.scalar(
            select(site_values.c.value).where(shared).with_for_update()
        )
        last = _Beat.read(stored) if stored else None
        asked_at = self._clock()
        now = await connection.scalar(select(_database_now(is_postgres=self._database.is_postgres)))
        assert now is not None
        alone = await self._forget_the_dead(connection, now)

        outage = Outage(0, 0)
        if last:
            last = await self._keep_up_with(connection, last, now - last.at, alone)
            outage = last.outage
            away = await self._time_away(connection, last, now, slept if alone else 0, alone)
            if away is not None:
                began = max(asked_at - away, outage.ended, last.clock)
                outage = Outage(began, max(began, self._clock()))
                await outages.record(self._database, connection, outage)

        idle_in = self._service.deployment if self._service and unused else None
        # Not read anew: this process may have been frozen since it asked the database.
        clock = max(asked_at, outage.ended, last.clock if last else 0)
        beat = _Beat(now, outage, before_idling, clock, idle_in)
        await connection.execute(self._database.set_site_value(_LAST_BEAT, beat.written()))
        # Inserts nothing, but fails if moves could not be written.
        nothing = select(events).where(sa.false())
        await connection.execute(events.insert().from_select(events.c.keys(), nothing))
        own = processes.c.id == self.process_id
        known = await connection.execute(update(processes).where(own).values(seen_at=now))
        if not known.rowcount:
            self._registering = True
            await connection.execute(processes.insert().values(id=self.process_id, seen_at=now))
        return self.outages if outage.ended == self.up_since else await outages.read(connection)

    @property
    def _starting(self) -> bool:
        return not self.registrations

    async def _forget_the_dead(self, connection: AsyncConnection, now: int) -> bool:
        """True if no other process is left. One that is forgotten by mistake registers anew."""
        # No other server can be running on an SQLite file.
        silence = 0 if self._starting and not self._database.is_postgres else SILENCE
        others = processes.c.id != self.process_id
        dead = func.abs(now - processes.c.seen_at) >= silence
        await connection.execute(delete(processes).where(others, dead))
        return not await connection.scalar(select(func.count()).where(others))

    async def _keep_up_with(
        self, connection: AsyncConnection, last: _Beat, age: int, alone: bool
    ) -> _Beat:
        """Carry on from the last beat's time, if this process's clock is behind it."""
        if not self._clock.is_behind(last.clock):
            return last
        first = alone and self._starting
        far_ahead = self._clock.is_behind(last.clock - DAY)
        if first and far_ahead and not await outages.any_running(connection):
            # That would take months to wear off, and no clock is running that needs it.
            await outages.forget_times(connection)
            return last._replace(clock=self._clock(), outage=Outage(0, 0))
        # A process that was killed may have made moves for a while after its last beat.
        self._clock.skip_to(last.clock + (SILENCE if first else min(max(0, age), SILENCE)))
        logs.warning("this machine's clock is behind", seconds=self._clock.ahead // SECOND)
        return last

    async def _time_away(
        self, connection: AsyncConnection, last: _Beat, now: int, slept: int, alone: bool
    ) -> int | None:
        """How long the outage was that ends with this beat. None if there was none."""
        silent = now - last.at
        if silent < -SECOND and last.clock:
            # The database's clock has been set back.
            silent = self._clock() - last.clock
        # Had another process been at work since, its last beat would tell of the database's outage.
        if self._was_idle and last.rest:
            silent = min(silent, round(self._since_beat()))
        if silent <= SILENCE and not slept and not (alone and self._starting):
            return None
        away = max(0, silent, slept)
        if not self._service or await outages.any_running(connection, tables.c.live_clock):
            return away
        if self._starting and last.idle_in == self._service.deployment:
            return await outages.of_idle_stop(connection, away, self._clock())
        return await self._time_unsuspended(connection, last, away) if slept else away

    async def _time_unsuspended(
        self, connection: AsyncConnection, last: _Beat, away: int
    ) -> int | None:
        """On a service, a machine sleeps only while it is suspended, and a request wakes it."""
        # Its clock is put right seconds later, and a turn that began before then would seem old.
        if await outages.any_running(connection, tables.c.updated_at > last.clock - MINUTE):
            return away
        assert self._beaten_at
        awake = round(self._now().monotonic - self._beaten_at.monotonic)
        return awake if awake > SILENCE else None

    async def _require_same_schema(self, connection: AsyncConnection) -> None:
        """A newer version cannot see a process that is idle, and may have migrated meanwhile."""
        schema = await connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        self._schema = self._schema or schema
        if schema != self._schema:
            logs.warning("a newer version has upgraded the database; stop this server")
            raise Refusal("unavailable")
