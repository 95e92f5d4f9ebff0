"""Keeping a player's zone and days away."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, HOUR, SECOND, Refusal, SteadyClock
from ...platform.secret_codes import new_public_id
from ...platform.storage import AnyRow, Database
from ...tables.rests import MOST_AWAY
from ..guests.devices import Device, lock_guest_of
from .excuses import Excuses
from .schema import absences, slow_settings

YEAR = 365 * DAY
USUAL = {"zone": None, "chat": True}
_absence = absences.c


class AwayRefusal(Refusal):
    catalogue: ClassVar = {
        "bad_days_away": (422, "Days away end today or later, and begin within a year."),
        "too_long_away": (409, "You have {left} of a year's {limit} days away left."),
    }


@dataclass
class SlowSettings:
    _database: Database
    _excuses: Excuses
    _clock: SteadyClock

    async def read(self, guest_id: str) -> dict[str, Any]:
        async with self._database.connection() as connection:
            own = select(slow_settings).where(slow_settings.c.guest_id == guest_id)
            row = (await connection.execute(own)).first()
            spans = await self._of_the_year(connection, guest_id)
        coming = spans[-1] if spans and spans[-1].ends_at > self._clock() else None
        return {
            **(row._asdict() if row else USUAL),
            "away": coming and {"begins": coming.begins_at, "ends": coming.ends_at},
            "days_left": _days_left(spans),
        }

    async def change(self, device: Device, changes: Mapping[str, Any]) -> None:
        async with self._database.transaction() as connection:
            await lock_guest_of(connection, device)
            await self._store(connection, device.guest.id, changes)

    async def go_away(self, device: Device, first: date, last: date, zone: str) -> None:
        """In place of any days that are still to come."""
        guest_id, now = device.guest.id, self._clock()
        begins = max(now, self._midnight(first, zone))
        ends = self._midnight(last + timedelta(days=1), zone)
        if not begins < min(ends, now + YEAR):
            raise AwayRefusal("bad_days_away")
        async with self._database.transaction() as connection:
            await lock_guest_of(connection, device)
            await _cut_short(connection, guest_id, now)
            # Days that go on from those before are one absence with them.
            before = delete(absences).where(
                _absence.guest_id == guest_id, _absence.ends_at == begins
            )
            began = min(
                await connection.scalars(before.returning(_absence.begins_at)), default=begins
            )
            left = _days_left(await self._of_the_year(connection, guest_id))
            if _days(began, ends) > left:
                left = max(0, left - (begins - began) // DAY)
                raise AwayRefusal("too_long_away", left=left, limit=MOST_AWAY // DAY)
            row = {"id": new_public_id(), "guest_id": guest_id, "begins_at": began, "ends_at": ends}
            await connection.execute(absences.insert(), row)
            await self._store(connection, guest_id, {"zone": zone})

    async def come_back(self, device: Device) -> None:
        async with self._database.transaction() as connection:
            await lock_guest_of(connection, device)
            await _cut_short(connection, device.guest.id, self._clock())
            await self._excuses.look_again(device.guest.id)(connection)

    async def expire(self) -> None:
        await self._database.write(delete(absences).where(_absence.ends_at < self._clock() - YEAR))

    async def merge(self, connection: AsyncConnection, giver: str, heir: str) -> None:
        """The heir's own settings stay."""
        has_some = select(slow_settings.alias()).filter_by(guest_id=heir).exists()
        givers = update(slow_settings).where(slow_settings.c.guest_id == giver, ~has_some)
        await connection.execute(givers.values(guest_id=heir))
        await erase(connection, giver)
        await self._excuses.look_again(heir)(connection)

    async def _store(
        self, connection: AsyncConnection, guest_id: str, changes: Mapping[str, Any]
    ) -> None:
        insert = self._database.insert(slow_settings).values(
            {**USUAL, **changes, "guest_id": guest_id}
        )
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["guest_id"], set_=changes)
        )
        await self._excuses.look_again(guest_id)(connection)

    async def _of_the_year(self, connection: AsyncConnection, guest_id: str) -> Sequence[AnyRow]:
        own = _absence.guest_id == guest_id, _absence.ends_at >= self._clock() - YEAR
        query = select(absences).where(*own).order_by(_absence.ends_at)
        return (await connection.execute(query)).all()

    def _midnight(self, day: date, zone: str) -> int:
        moment = datetime.combine(day, time(), ZoneInfo(zone))
        return round(moment.timestamp() * SECOND) + self._clock.ahead


async def erase(connection: AsyncConnection, guest_id: str) -> None:
    await connection.execute(delete(slow_settings).where(slow_settings.c.guest_id == guest_id))


async def _cut_short(connection: AsyncConnection, guest_id: str, now: int) -> None:
    own = _absence.guest_id == guest_id
    # One that has only just begun was a slip, and costs no day.
    await connection.execute(
        delete(absences).where(own, _absence.ends_at > now, _absence.begins_at > now - HOUR)
    )
    await connection.execute(
        update(absences).where(own, _absence.ends_at > now).values(ends_at=now)
    )


def _days(begins: int, ends: int) -> int:
    """A day that is begun counts. The hour that daylight saving adds does not."""
    return max(1, math.ceil((ends - begins - HOUR) / DAY))


def _days_left(spans: Sequence[AnyRow]) -> int:
    return max(0, MOST_AWAY // DAY - sum(_days(each.begins_at, each.ends_at) for each in spans))
