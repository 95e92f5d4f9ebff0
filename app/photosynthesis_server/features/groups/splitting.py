"""Splitting the members who are here into even tables."""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import MINUTE, Clock, Guest
from ...platform.channels.presence import Presence
from ...platform.config.settings import Settings
from ...platform.secret_codes import new_table_id
from ...platform.storage import AnyRow, tables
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


# A member, and then those of their companions who play too.
Screen = Sequence[Guest]


def even_tables(screens: Sequence[Screen]) -> list[list[Screen]]:
    """Neighbours sit together, at tables as few and as even as whole screens allow."""
    waiting, made = list(screens), []
    while people := _people_at(waiting):
        size = math.ceil(people / math.ceil(people / len(SPECIES)))
        company = [waiting.pop(0)]
        for screen in list(waiting):
            if _people_at([*company, screen]) <= size:
                company.append(screen)
                waiting.remove(screen)
        made.append(company)
    return made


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
            screens = _screens(members, guest_ids)
            dice.shuffle(screens)
            screens.sort(key=lambda screen: -ratings.get(screen[0].id, 0))
            companies = even_tables(screens)
            if any(_people_at(company) < 2 for company in companies):
                raise GroupRefusal("left_alone")
            made, options = [], next_options(group.options, self._settings).chosen()
            for company in companies:
                dice.shuffle(company)
                made.append(new_table_id())
                opening = openings.held_lobby(company, asker, options, group_id)
                await self._store.create(connection, made[-1], opening, now, asker)
            this = update(groups).where(groups.c.id == group_id)
            await connection.execute(this.values(last_split=" ".join(made)))
        return made


def _people_at(screens: Sequence[Screen]) -> int:
    return sum(map(len, screens))


def _screens(members: Sequence[AnyRow], guest_ids: Collection[str]) -> list[Screen]:
    chosen = [each for each in members if each.guest in guest_ids]
    if len(chosen) < len(guest_ids):
        raise GroupRefusal("unknown_member")
    if not LEAST <= len(chosen) <= MOST:
        raise GroupRefusal("cannot_split", least=LEAST, most=MOST)
    screens = {each.guest: [membership.as_guest(each)] for each in chosen if not each.keeper}
    for companion in (each for each in chosen if each.keeper):
        if companion.keeper not in screens:
            raise GroupRefusal("needs_own_device")
        screens[companion.keeper].append(membership.as_guest(companion))
    return [*screens.values()]


async def _still_fresh(connection: AsyncConnection, split: str | None, now: int) -> list[str]:
    table_ids = (split or "").split()
    fresh = tables.c.created_at > now - SAME_SPLIT_WITHIN, tables.c.finished_at.is_(None)
    found = set(
        await connection.scalars(select(tables.c.id).where(tables.c.id.in_(table_ids), *fresh))
    )
    return [table_id for table_id in table_ids if table_id in found]
