"""A guest's games as one zip file of records."""

import io
import zipfile
from datetime import UTC, datetime

import regex
from sqlalchemy import select

from ...platform import SECOND
from ...platform.storage import tables
from ...rooms import TableStore
from ...rooms.codec import DamagedLog
from ...rooms.results import own_tables
from ...tables import Table, record_of

GAMES_A_FILE = 200
_LETTERS_A_NAME = 12
# Four names of this many bytes fit into any file system's 255.
_BYTES_A_NAME = 56
# A letter or digit, with the vowel signs, accents and joiners that it is written with.
_LETTER = regex.compile(r"[\p{L}\p{N}][\p{M}\p{Join_Control}]*")


async def zip_of_games(store: TableStore, guest_id: str, part: int) -> bytes:
    """Part 1 has the oldest games, so that new ones do not move the others between parts."""
    skipped = (part - 1) * GAMES_A_FILE
    started = tables.c.id.in_(own_tables(guest_id)), tables.c.status != "lobby"
    query = select(tables.c.id, tables.c.created_at).where(*started)
    query = query.order_by(tables.c.created_at, tables.c.id).offset(skipped).limit(GAMES_A_FILE)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number, row in enumerate(await store.database.fetch(query), skipped + 1):
            try:
                async with store.database.connection() as connection:
                    table = await store.load(connection, row.id)
            except DamagedLog:
                # One must not keep someone from all their other games.
                continue
            if table:
                day = datetime.fromtimestamp(row.created_at / SECOND, UTC)
                entry = zipfile.ZipInfo(file_name(number, day, table), day.timetuple()[:6])
                archive.writestr(entry, record_of(table).to_json(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def file_name(number: int, day: datetime, table: Table) -> str:
    """Only letters and digits of the names. The table's id is left out: it lets anyone watch."""
    names = (_short_name(seat.name) for seat in table.seats)
    return "-".join([f"{number:04}", f"{day:%Y-%m-%d}", *filter(None, names)]) + ".json"


def _short_name(name: str) -> str:
    letters = _LETTER.findall(name)[:_LETTERS_A_NAME]
    while len("".join(letters).encode()) > _BYTES_A_NAME:
        letters.pop()
    return "".join(letters)
