"""The first two schemas held English names for bots and the deleted. An upgrade takes them out."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa
from alembic import command

from photosynthesis_server.platform.config.paths import MIGRATIONS
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.platform.storage.migrate import alembic_config, connected, migrating
from tests.support.servers import ServerThread

TABLE, DAMAGED, FORMER = "a" * 20, "b" * 20, "Former player"
OPTIONS = {
    "seats": 4,
    "rules": {"revolutions": 3, "shade_blocks": False, "last_light": False},
    "visibility": "private",
    "order": "seated",
    "spectators": True,
    "hints": None,
    "pace": {"kind": "untimed"},
}


def created(name, guest):
    seats = [{"name": name, "species": "oak", "guest": guest}]
    return None, "created", {"origin": "lobby", "options": OPTIONS, "host": guest, "seats": seats}


def seated(name, species, **who):
    return who.get("guest", "ada"), "seated", {"name": name, "species": species, **who}


def changed(sender, seat_id, name, species):
    return sender, "seat_changed", {"seat_id": seat_id, "name": name, "species": species}


def upgraded(url, log, chat=()):
    """A server on a database of schema 0002, which also holds a log that cannot be read."""

    def fill(connection):
        command.upgrade(alembic_config(MIGRATIONS, connection), "0002")
        stored = sa.MetaData()
        stored.reflect(connection)

        def add(table, **row):
            connection.execute(stored.tables[table].insert(), row)

        for id, name in {"ada": "Ada", "eve": "Eve", "namesake": FORMER}.items():
            add("guests", id=id, name=name, created_at=1)
        listing = {"invite_version": 0, "created_at": 1, "updated_at": 1, "status": "playing"}
        listing |= {"listed": False, "live_clock": False, "summary": '{"name":"Strong bot"'}
        for id in (TABLE, DAMAGED):
            add("tables", id=id, invite=id[:8], **listing)
        add("events", table_id=DAMAGED, version=1, at=1, kind="created", data='{"seats":[{')
        for version, (guest, kind, data) in enumerate(log, 1):
            row = {"version": version, "guest_id": guest, "kind": kind, "data": json.dumps(data)}
            add("events", table_id=TABLE, at=1, **row)
        for number, (guest, name, text) in enumerate(chat, 1):
            row = {"number": number, "guest_id": guest, "name": name, "text": text}
            add("chat", table_id=TABLE, at=1, command_key=bytes([number]), **row)

    async def store():
        async with connected(locate(url)) as database, migrating(database) as connection:
            await connection.run_sync(fill)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, store()).result()
    return ServerThread(url)


def seats_at(server):
    return [(seat["name"], seat["unnamed"]) for seat in server.client().view(TABLE)["seats"]]


def test_bots_and_the_deleted_lose_their_english_names(new_database):
    log = [
        created("Ada", "ada"),
        seated(FORMER, "maple", guest="gone"),
        seated("Casual bot", "spruce", bot="casual"),
        changed("ada", 3, "Casual bot", "poplar"),
        ("ada", "started", {"order": [1, 2, 3]}),
        ("gone", "asked", {"request": {"kind": "abandon", "name": FORMER, "seat_id": 2}}),
        changed(None, 2, FORMER, "maple"),
        (None, "removed", {"guest": "gone", "level": "strong"}),
    ]
    chat = [("eve", FORMER, "From a seat that was given to me"), ("gone", FORMER, "[deleted]")]
    with upgraded(new_database(), log, chat) as server:
        assert seats_at(server) == [("Ada", None), (FORMER, "former"), ("Casual bot", "casual")]
        lines = server.client().get(f"/tables/{TABLE}/chat")["messages"]
        assert [(line["unnamed"], line["deleted"]) for line in lines] == [
            ("former", False),
            ("former", True),
        ]
        stored = repr(server.sql("SELECT data FROM events"))
        assert FORMER not in stored
        assert "Casual bot" not in stored


def test_names_that_were_typed_stay(new_database):
    handed_over = ["handed_over", {"request_id": 8, "seat_ids": [4], "host": False}]
    log = [
        created(FORMER, "namesake"),
        seated("Casual bot", "maple", bot="casual"),
        seated("Casual bot", "spruce", bot="casual"),
        seated("Expert bot", "poplar", bot="expert"),
        changed("namesake", 2, "Strong bot", "maple"),
        changed("ada", 3, FORMER, "spruce"),
        ("namesake", "started", {"order": [1, 2, 3, 4]}),
        ("eve", "asked", {"request": {"kind": "seat", "name": "Eve", "seat_id": 4}}),
        ("namesake", "answered", {"request_id": 8, "agree": True, "then": [handed_over]}),
        changed("eve", 4, "Expert bot", "poplar"),
    ]
    chat = [("namesake", FORMER, "[deleted]"), ("eve", "Eve", "[deleted]")]
    with upgraded(new_database(), log, chat) as server:
        typed = [FORMER, "Strong bot", FORMER, "Expert bot"]
        assert seats_at(server) == [(name, None) for name in typed]
        lines = server.client().get(f"/tables/{TABLE}/chat")["messages"]
        assert [(line["unnamed"], line["deleted"]) for line in lines] == [(None, False)] * 2
