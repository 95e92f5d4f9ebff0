"""Reading a season from the database."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select, true, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform.storage import AnyRow, guests, tables
from ...rooms.listing import summary
from ...rooms.results import results_at
from ...tables.results import scores_of
from ..groups.credits import heirs_at
from ..groups.history import person_at
from ..groups.membership import members_of
from .league import Game
from .points import points_of
from .schema import entrants, fixtures, seasons
from .state import Season, SeasonTable

# Games at a time. Moves wait while these are counted.
_PAGE = 40
_ORDER = tables.c.finished_at, tables.c.id


async def rows_of(connection: AsyncConnection, group_id: str) -> Sequence[AnyRow]:
    """The newest first."""
    query = select(seasons).where(seasons.c.group_id == group_id)
    return (await connection.execute(query.order_by(seasons.c.number.desc()))).all()


async def find_row(
    connection: AsyncConnection, group_id: str, number: int | None = None
) -> AnyRow | None:
    """Without a number, the latest."""
    this = true() if number is None else seasons.c.number == number
    query = select(seasons).where(seasons.c.group_id == group_id, this)
    return (await connection.execute(query.order_by(seasons.c.number.desc()).limit(1))).first()


async def read_season(connection: AsyncConnection, row: AnyRow, now: int) -> Season:
    own = await _own_tables(connection, row)
    if row.rounds:
        finished = sorted((t for t in own if t.points and t.round), key=_order_of_starting)
        games = [Game(table.id, table.round, table.points) for table in finished]
    else:
        but = [*(table.id for table in own), *await _added_too_late(connection, row)]
        games = await _games_in_its_time(connection, row, but)
    finalists = {guest for table in own if not table.round for guest in table.points}
    return Season(row, await _names(connection, row, finalists), games, own, now)


class Scored(NamedTuple):
    """Whoever has been given a player's place in the group stands for them."""

    # As lists show it.
    summary: dict[str, Any]
    people: set[str]
    # If it is not friendly.
    points: dict[str, float]


async def scored(
    connection: AsyncConnection, rows: Sequence[AnyRow], *, walkovers: bool
) -> list[Scored]:
    table_ids = [row.id for row in rows]
    found, heirs = await results_at(connection, table_ids), await heirs_at(connection, table_ids)

    def score(row: AnyRow) -> Scored:
        results, heir = found[row.id], heirs[row.id]
        shown = {
            **summary(row),
            "finished": row.finished_at,
            "scores": scores_of(results),
            "results": [
                {**each._asdict(), "guest": heir.get(each.guest or "", each.guest)}
                for each in results
            ],
        }
        people = {heir.get(guest, guest) for guest in map(person_at, shown["seats"]) if guest}
        return Scored(shown, people, points_of(results, heir, walkovers=walkovers))

    return [score(row) for row in rows]


def _order_of_starting(table: SeasonTable) -> tuple[int, int, str]:
    """So that nobody who is losing can win their round at a second table."""
    return table.summary["started"], table.summary["finished"], table.id


async def _own_tables(connection: AsyncConnection, season: AnyRow) -> list[SeasonTable]:
    its = fixtures.c.group_id == season.group_id, fixtures.c.season == season.number
    query = select(tables, fixtures.c.round).join(fixtures).where(*its)
    rows = (await connection.execute(query.order_by(tables.c.created_at, tables.c.id))).all()
    made = []
    for row, (shown, people, points) in zip(
        rows, await scored(connection, rows, walkovers=True), strict=True
    ):
        too_late = season.ended_at is not None and (row.finished_at or 0) > season.ended_at
        counts = not (too_late or shown["options"]["friendly"])
        made.append(SeasonTable(row.round, row.created_at, shown, people, points if counts else {}))
    return made


async def _added_too_late(connection: AsyncConnection, season: AnyRow) -> list[str]:
    """A game that is brought into the group must not unseat a champion."""
    if season.ended_at is None:
        return []
    added = tables.c.group_id == season.group_id, tables.c.summary.contains('"added":true')
    rows = await connection.execute(select(tables).where(*added))
    return [row.id for row in rows if summary(row)["ruling"]["at"] >= season.ended_at]


async def _games_in_its_time(
    connection: AsyncConnection, season: AnyRow, but: Sequence[str]
) -> list[Game]:
    query = select(*_ORDER).where(tables.c.group_id == season.group_id, tables.c.id.not_in(but))
    if season.ended_at is not None:
        query = query.where(tables.c.finished_at < season.ended_at)
    games: list[Game] = []
    later: ColumnElement[bool] = tables.c.finished_at >= season.began_at
    while page := (
        await connection.execute(query.where(later).order_by(*_ORDER).limit(_PAGE))
    ).all():
        table_ids = [row.id for row in page]
        found, heirs = (
            await results_at(connection, table_ids),
            await heirs_at(connection, table_ids),
        )
        counted = (each for each in table_ids if not any(row.friendly for row in found[each]))
        games += (
            Game(id, None, points_of(found[id], heirs[id], walkovers=False)) for id in counted
        )
        later = tuple_(*_ORDER) > tuple(page[-1])
    return [game for game in games if game.points]


async def _names(
    connection: AsyncConnection, season: AnyRow, finalists: set[str]
) -> dict[str, str | None]:
    """Whoever has played the final stays, or its loser would be champion once they had left."""
    if season.ended_at is None:
        names = {each.guest: each.name for each in await members_of(connection, season.group_id)}
        others = finalists - names.keys()
    else:
        its = entrants.c.group_id == season.group_id, entrants.c.season == season.number
        names, others = {}, {*await connection.scalars(select(entrants.c.guest_id).where(*its))}
    known = select(guests.c.id, guests.c.name).where(guests.c.id.in_(others))
    found = dict((await connection.execute(known)).all()) if others else {}
    return {**names, **{guest: found.get(guest) for guest in others}}
