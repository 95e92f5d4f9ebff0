"""Making salvaged rows fit together again, so that a lost row takes few others with it.

The connection that is given checks no references.
"""

import contextlib
from collections.abc import AsyncIterator

from sqlalchemy import Table, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ...platform import Declared
from ...platform.secret_codes import new_invite
from ...platform.storage import schema
from ...platform.storage.appends import EventRow
from ...platform.storage.event_store import read_log
from ...platform.storage.scavenging import Loss, Remnant, StandIn
from ...platform.storage.schema import events, guests, tables
from ...rooms.codec import DamagedLog, replayed
from ...rooms.projections import Projection
from ...tables import model, view_of
from ...tables.shown_names import seat_name

_TABLES = StandIn(
    tables,
    # `rebuild` fills in the listing.
    lambda: {
        "invite": new_invite(),
        "created_at": 0,
        **{each.name: each.type.python_type() for each in schema.LISTING if not each.nullable},
    },
    "The games are whole, unless named below, but an invite may be new",
)


async def mend(
    connection: AsyncConnection, losses: dict[str, Loss], declared: Declared
) -> list[str]:
    """Returns a line for each thing that is lost or changed."""
    stand_ins = {each.table: each for each in (_TABLES, *declared.of(StandIn))}
    unmissed = set(schema.metadata.sorted_tables) - set(schema.lasting_tables())
    unmissed |= {each.into for each in declared.of(Projection)}
    unmissed |= {table for table, each in stand_ins.items() if not each.meaning}

    async def made_again(table: Table, remnants: list[Remnant]) -> list[Remnant]:
        values = stand_ins[table].values if table in stand_ins else dict
        return [row for row in remnants if await _stand_in(connection, table, values() | row)]

    damaged = {
        table: losses[name] for name, table in schema.metadata.tables.items() if name in losses
    }
    cut = {row["table_id"] for row in damaged.pop(events, Loss([], False)).remnants}
    notes, made = [], dict[Table, list[Remnant]]()
    for table, (remnants, uncounted) in damaged.items():
        made[table] = await made_again(table, remnants)
        lost = "an unknown number" if uncounted else len(remnants) - len(made[table])
        if lost and table not in unmissed:
            notes.append(f"`{table.name}`: {lost} of its rows could not be read.")
    for parent in damaged.keys() & stand_ins.keys():
        lacking = [{"id": each} async for each in _referred_to(connection, parent)]
        made[parent] += await made_again(parent, lacking)

    names, about_games = await _mend_logs(connection, cut)
    if guests in damaged:
        seated = [{"id": each} for each in names if damaged[guests].uncounted]
        made[guests] += await made_again(guests, seated)
        for guest_id in names.keys() & {row["id"] for row in made[guests]}:
            await connection.execute(
                update(guests).where(guests.c.id == guest_id).values(name=names[guest_id])
            )
    notes += [note async for note in _drop_strays(connection, unmissed)]
    notes += [
        f"`{table.name}`: {len(made[table])} of its rows had to be made again. {meaning}."
        for table, _, meaning in stand_ins.values()
        if meaning and made.get(table)
    ]
    return notes + about_games


async def _stand_in(connection: AsyncConnection, table: Table, remnant: Remnant) -> bool:
    """Stores it, unless it lacks a value that it must have, or is there already."""
    row = {k: v for k, v in remnant.items() if k in table.c}
    if not all(column.name in row for column in table.primary_key):
        return False
    return bool((await connection.execute(table.insert().prefix_with("OR IGNORE"), row)).rowcount)


async def _referred_to(connection: AsyncConnection, parent: Table) -> AsyncIterator[str]:
    """The ids that it lacks, though other rows refer to them."""
    for table in schema.metadata.sorted_tables:
        for key in (key for key in table.foreign_keys if key.references(parent)):
            lacking = key.parent.is_not(None), key.parent.not_in(select(key.column))
            for each in await connection.scalars(select(key.parent).distinct().where(*lacking)):
                yield each


async def _mend_logs(
    connection: AsyncConnection, cut: set[str]
) -> tuple[dict[str, str], list[str]]:
    """Keeps each log as far as it replays. Returns the seated guests' names, and what is lost."""
    names: dict[str, str] = {}
    notes = []
    listed = select(tables.c.id, tables.c.updated_at).order_by(tables.c.updated_at)
    for table_id, last_played in (await connection.execute(listed)).all():
        log, this = await read_log(connection, table_id), tables.c.id == table_id
        past = _replayed(table_id, log)
        beyond = events.c.table_id == table_id, ~events.c.version.between(1, len(past))
        await connection.execute(delete(events).where(*beyond))
        if not past:
            await connection.execute(delete(tables).where(this))
            notes.append(f"{table_id}: this table is lost.")
            continue
        table = past[-1]
        undated = update(tables).where(this, tables.c.created_at == 0)
        await connection.execute(undated.values(created_at=log[0].at))
        # Of the seats of a shared screen, the first to be taken is the guest's own.
        seats = sorted(table.seats, key=lambda seat: -seat.arrival)
        names |= {seat.guest: seat.name for seat in seats if seat.guest and seat.name}
        if table_id in cut or len(past) < len(log) or table.updated_at < last_played:
            notes.append(f"{table_id}: {_where_it_stands(table)}; anything later is lost.")
    return names, notes


def _replayed(table_id: str, log: list[EventRow]) -> list[model.Table]:
    """The table after each event, up to the last that replays and can be shown."""
    past: list[model.Table] = []
    with contextlib.suppress(DamagedLog):
        past.extend(table for _, table in replayed(table_id, log))
    while past:
        with contextlib.suppress(Exception):
            view_of(past[-1])
            break
        past.pop()
    return past


def _where_it_stands(table: model.Table) -> str:
    players = ", ".join(map(seat_name, table.seats)) or "nobody"
    if table.status == "finished":
        return f"the game of {players} is kept to its end"
    if table.game:
        return f"the game of {players} stands in round {table.game.round}"
    return f"the table of {players} stands in its lobby"


async def _drop_strays(connection: AsyncConnection, unmissed: set[Table]) -> AsyncIterator[str]:
    for table in schema.metadata.sorted_tables:
        dropped = 0
        for key in table.foreign_keys:
            stray = key.parent.is_not(None), key.parent.not_in(select(key.column))
            dropped += (await connection.execute(delete(table).where(*stray))).rowcount
        if dropped and table not in unmissed:
            yield f"`{table.name}`: {dropped} of its rows belonged to what is lost."
