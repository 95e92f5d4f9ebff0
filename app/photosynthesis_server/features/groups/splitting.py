"""Splitting the members who are here into even tables."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import MINUTE, Clock, Guest
from ...platform.channels.presence import Presence
from ...platform.config.settings import Settings
from ...platform.secret_codes import new_table_id
from ...platform.storage import tables
from ...rooms import TableStore
from ...tables import openings
from ...tables.options import SPECIES
from ..guests.service import Guests
from . import membership
from .last_options import next_options
from .refusals import GroupRefusal
from .schema import groups
from .service import Groups
from .standings import Tallies

LEAST, MOST = 5, 20
# A split so soon after another is a second tap, or two people's at once, and gets the same tables.
SAME_SPLIT_WITHIN = MINUTE


def even_tables(people: Sequence[Guest]) -> list[list[Guest]]:
    """Neighbours sit together, at as few tables as will do. Their sizes differ by at most one."""
    count = math.ceil(len(people) / len(SPECIES))
    ends = [math.ceil(len(people) * number / count) for number in range(count + 1)]
    return [list(people[ends[number] : ends[number + 1]]) for number in range(count)]


@dataclass
class Splitter:
    _groups: Groups
    _guests: Guests
    _tallies: Tallies
    _presence: Presence
    _store: TableStore
    _settings: Settings
    _clock: Clock

    async def split(
        self, group_id: str, caller: Guest, chosen: list[str] | None, *, by_rating: bool
    ) -> list[str]:
        """The tables' ids. With nobody `chosen`, it is those who are here. Ties go by lot."""
        await self._guests.require_passphrase(caller)
        guest_ids = await self._presence.look_up(group_id) if chosen is None else set(chosen)
        rated = (await self._tallies.standings(group_id))["standings"] if by_rating else []
        ratings = {standing["guest"]: standing["rating"] for standing in rated}
        asker, dice, now = caller.id, random.SystemRandom(), self._clock()
        async with self._groups.locked(group_id) as connection:
            group = await membership.require_member(connection, group_id, asker)
            if recent := await _still_fresh(connection, group.last_split, now):
                return recent
            members = await membership.members_of(connection, group_id)
            people = [Guest(each.guest, each.name) for each in members if each.guest in guest_ids]
            if len(people) < len(guest_ids):
                raise GroupRefusal("unknown_member")
            if not LEAST <= len(people) <= MOST:
                raise GroupRefusal("cannot_split", least=LEAST, most=MOST)
            dice.shuffle(people)
            people.sort(key=lambda person: -ratings.get(person.id, 0))
            made, options = [], next_options(group.options, self._settings).chosen()
            for company in even_tables(people):
                dice.shuffle(company)
                made.append(new_table_id())
                opening = openings.held_lobby(company, asker, options, group_id)
                await self._store.create(connection, made[-1], opening, now, asker)
            this = update(groups).where(groups.c.id == group_id)
            await connection.execute(this.values(last_split=" ".join(made)))
        return made


async def _still_fresh(connection: AsyncConnection, split: str | None, now: int) -> list[str]:
    table_ids = (split or "").split()
    fresh = tables.c.created_at > now - SAME_SPLIT_WITHIN, tables.c.finished_at.is_(None)
    found = set(
        await connection.scalars(select(tables.c.id).where(tables.c.id.in_(table_ids), *fresh))
    )
    return [table_id for table_id in table_ids if table_id in found]
