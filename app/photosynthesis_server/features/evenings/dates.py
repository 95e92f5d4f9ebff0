"""The date of a group's next evening: setting it, answering, and being reminded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import DAY, HOUR, SteadyClock
from ...platform.jobs.background import survive
from ...platform.storage import AnyRow, Database
from ..groups import membership
from ..groups.bulletins import Bulletins, Notice, Wording
from ..groups.schema import group_members
from ..groups.service import Groups
from .calendar import LASTS, moment_of, next_step, next_week_after, time_of
from .gatherings import Evenings
from .refusals import EveningRefusal
from .schema import date_answers, dates

KIND = "date"
MAX_NOTE = 300
FARTHEST = 366 * DAY
# Games of those who come early belong to the evening.
EARLY = HOUR
NEXT_DUE = select(func.min(dates.c.due_at))
_answer = date_answers.c


def start_of(date: AnyRow) -> int:
    return time_of(moment_of(date.local, date.zone))


@dataclass
class Dates:
    _database: Database
    _groups: Groups
    _evenings: Evenings
    _bulletins: Bulletins
    _clock: SteadyClock

    async def find(self, group_id: str) -> AnyRow | None:
        async with self._database.connection() as connection:
            return await _find(connection, group_id)

    async def answers(self, group_id: str) -> dict[str, bool]:
        member = group_members.c
        still_in = (member.group_id == _answer.group_id) & (member.guest_id == _answer.guest_id)
        query = select(_answer.guest_id, _answer.coming).join(group_members, still_in)
        rows = await self._database.fetch(
            query.where(_answer.group_id == group_id).order_by(member.joined_at)
        )
        return {row.guest_id: row.coming for row in rows}

    async def set(self, group: AnyRow, wanted: Mapping[str, Any]) -> None:
        """`wanted` has `local`, `zone`, `weekly` and `note`. Another time asks everyone anew."""
        at = time_of(moment_of(wanted["local"], wanted["zone"]))
        async with self._groups.as_admin(group) as connection:
            now, before = self._real_time(), await _find(connection, group.id)
            row = {**wanted, "set_at": now}
            if before and start_of(before) == at:
                await connection.execute(update(dates).where(dates.c.group_id == group.id), row)
                return
            if not now - HOUR < at < now + FARTHEST:
                raise EveningRefusal("date_passed" if at < now else "date_too_far")
            await _clear(connection, group.id)
            due_at = self._clock.ahead + (next_step(at, now) if at > now else now)
            await connection.execute(
                dates.insert(), {**row, "group_id": group.id, "due_at": due_at}
            )
            await self._tell(connection, group.id, "set", at, but=group.guest_id)

    async def cancel(self, group: AnyRow) -> None:
        async with self._groups.as_admin(group) as connection:
            if (date := await _find(connection, group.id)) and start_of(date) > self._real_time():
                await self._tell(connection, group.id, "cancelled", start_of(date), group.guest_id)
            await _clear(connection, group.id)

    async def answer(self, group: AnyRow, at: int | None, *, coming: bool) -> None:
        """`at` is the time that they were shown."""
        row = {"group_id": group.id, "guest_id": group.guest_id, "coming": coming}
        insert = self._database.insert(date_answers).values(row)
        async with self._groups.locked(group.id, group.guest_id) as connection:
            await membership.require_member(connection, group.id, group.guest_id)
            if not (date := await _find(connection, group.id)):
                raise EveningRefusal("no_date")
            if at not in (None, start_of(date)):
                raise EveningRefusal("date_changed")
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["group_id", "guest_id"], set_=row)
            )

    async def do_what_is_due(self) -> None:
        due = select(dates.c.group_id).where(dates.c.due_at <= self._clock())
        for (group_id,) in await self._database.fetch(due):
            await survive(self._look_at(group_id))

    async def _look_at(self, group_id: str) -> None:
        async with self._groups.locked(group_id) as connection:
            # Another process may have been first.
            if (date := await _find(connection, group_id)) and date.due_at <= self._clock():
                await self._take_step(connection, date)

    async def _take_step(self, connection: AsyncConnection, date: AnyRow) -> None:
        now, local, group_id = self._real_time(), date.local, date.group_id
        if now >= start_of(date) + LASTS:
            if not date.weekly:
                await _clear(connection, group_id)
                return
            await connection.execute(delete(date_answers).where(_answer.group_id == group_id))
            local = next_week_after(moment_of(local, date.zone), now)
        at = time_of(moment_of(local, date.zone))
        if now >= at:
            await self._evenings.begin(connection, group_id, at - EARLY + self._clock.ahead)
        elif now >= at - DAY:
            await self._tell(connection, group_id, "soon" if now >= at - HOUR else "reminder", at)
        step = {"local": local, "due_at": next_step(at, now) + self._clock.ahead}
        await connection.execute(update(dates).where(dates.c.group_id == group_id).values(step))

    async def _tell(
        self, connection: AsyncConnection, group_id: str, what: str, at: int, but: str = ""
    ) -> None:
        """All who have not said no."""
        member = group_members.c
        staying_away = select(_answer.guest_id).where(_answer.group_id == group_id, ~_answer.coming)
        told = select(member.guest_id).where(member.group_id == group_id, member.guest_id != but)
        to = (await connection.scalars(told.where(member.guest_id.not_in(staying_away)))).all()
        until = at + HOUR + self._clock.ahead
        for write in self._bulletins.send(KIND, group_id, until=until, to=to, what=what, at=at):
            await write(connection)

    async def word(self, group_id: str, about: dict[str, Any], words: Wording) -> Notice | None:
        date, what, path = await self.find(group_id), about["what"], f"/g/{group_id}"
        if what == "cancelled":
            return None if date else Notice(words.say("news.date_cancelled"), path)
        if not date or start_of(date) != about["at"]:
            return None
        coming = sum((await self.answers(group_id)).values())
        sentences = (
            words.say(
                "news.date_set_weekly" if what == "set" and date.weekly else f"news.date_{what}"
            ),
            coming and words.say("news.date_coming", count=coming),
            words.text(date.note, MAX_NOTE),
        )
        return Notice(" ".join(s for s in sentences if s), path, moment_of(date.local, date.zone))

    def _real_time(self) -> int:
        return self._clock() - self._clock.ahead


async def _find(connection: AsyncConnection, group_id: str) -> AnyRow | None:
    return (await connection.execute(select(dates).where(dates.c.group_id == group_id))).first()


async def _clear(connection: AsyncConnection, group_id: str) -> None:
    for table in (dates, date_answers):
        await connection.execute(delete(table).where(table.c.group_id == group_id))
