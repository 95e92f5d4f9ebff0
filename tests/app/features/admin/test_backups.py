import asyncio
import gzip
import json
import shutil
import stat
import subprocess

import pytest
from typer.testing import CliRunner

from photosynthesis_server.cli import app
from photosynthesis_server.features.admin import access, archive, backups, restoring
from photosynthesis_server.platform.clock import system_clock
from photosynthesis_server.platform.config.paths import MIGRATIONS
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.platform.storage.migrate import known_schemas, sole_use
from tests.app.features.admin.support import (
    FIRST_BACKUP,
    SETUP,
    everything_in,
    refuse,
    rows_in,
    sql,
    succeed,
    table_names,
)
from tests.support.authenticator import Passkey
from tests.support.clients import Party
from tests.support.servers import COMMAND, ServerThread, clean_environment

SAMPLE = FIRST_BACKUP.read_bytes()
LINES = SAMPLE.splitlines(keepends=True)
PACKED = gzip.compress(SAMPLE, mtime=0)
LAST_EVENT = next(line for line in reversed(LINES) if b'"act"' in line)


@pytest.mark.slow
def test_a_game_backed_up_while_it_runs_goes_on_in_the_other_kind_of_database(
    own_server, postgres, tmp_path
):
    party = Party(own_server).play(*SETUP)
    ada = party.host
    ada.command(party.id, "chat", text='Grüße 🌲 "\\')
    key, passkey = ada.post("/me/recovery"), Passkey(own_server)
    passkey.save(ada)
    ending = {"id": "once", "step": 4, "actions": ["end"]}
    ack = ada.command(party.id, "act", **ending)
    view, push_key = party.view(), ada.get("/site")["push_key"]

    succeed(own_server.database_url, "backup", tmp_path)
    (file,) = tmp_path.glob("photosynthesis-*.backup")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    on_sqlite = own_server.database_url.startswith("sqlite")
    other = postgres.new_database() if on_sqlite else f"sqlite:///{tmp_path / 'new/games.db'}"
    assert "Restored 1 table and 2 guests" in succeed(other, "restore", file)
    assert everything_in(other, tmp_path) == rows_in(file)

    with ServerThread(other) as server:
        ada, bo = (guest.at(server) for guest in party.guests)
        assert ada.view(party.id) == view
        assert ada.get("/site")["push_key"] == push_key
        assert ada.get(f"/tables/{party.id}/chat")["messages"][0]["text"] == 'Grüße 🌲 "\\'
        assert server.client().post("/recoveries", key)["id"] == ada.id
        assert passkey.post(ada, "/passkeys/links", passkey.sign_in(ada))["secret"]
        assert ada.command(party.id, "act", **ending) == ack
        assert bo.act(party.id, "end")["version"] == ack["version"] + 1


def test_a_backup_shows_one_moment_and_holds_up_no_move(own_server):
    party = Party(own_server).play(*SETUP[:2])

    async def dump(meanwhile):
        async with access.opened(locate(own_server.database_url)) as database:
            values = backups.dump(database, system_clock, lambda *_: None)
            await anext(values)
            meanwhile()
            # The server's own sign of life changes by itself.
            return [value async for value in values if "pulse" not in value]

    before = asyncio.run(dump(lambda: None))
    assert asyncio.run(dump(lambda: (party.play(*SETUP[2:]), Party(own_server)))) == before
    assert len(asyncio.run(dump(lambda: None))) > len(before)


def test_the_first_backups_are_still_restored(restored):
    assert succeed(restored, "verify") == "Checked 3 tables: none damaged.\n"
    assert "playing" in succeed(restored, "list-tables", "Zoë")


def test_a_later_version_migrates_what_it_restores(new_database, tmp_path):
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (scripts / "versions/later.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = 'later', '{known_schemas()[0]}'\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('guests') as guests:\n"
        "        guests.alter_column('name', new_column_name='nickname')\n"
    )
    url = new_database()
    with FIRST_BACKUP.open("rb") as file:
        values = archive.read_values(file)
        asyncio.run(restoring.restore(values, locate(url), lambda *_: None, scripts))
    assert ("Zoë 🌲",) in sql(
        url, "SELECT nickname FROM guests JOIN tokens ON guest_id = guests.id"
    )


def with_header(**changes):
    return json.dumps(json.loads(LINES[0]) | changes).encode() + b"\n" + b"".join(LINES[1:])


BAD_FILES = [
    (b"", "does not begin as"),
    (b"SQLite format 3\0", "does not begin as"),
    (gzip.compress(b'{"format": 1, "players": []}'), "does not begin as"),
    (with_header(version=2), "format 2, from a newer version"),
    (with_header(schema="9999"), "schema '9999', from a newer version"),
    (with_header(rows=None), "first line is damaged"),
    (PACKED[:-1], "cut short"),
    (PACKED[: len(PACKED) * 3 // 4], "cut short"),
    (PACKED[:-8] + bytes(4) + PACKED[-4:], "damaged (CRC"),
    (b"".join(LINES[:-1]), "cut short"),
    (SAMPLE[:-5], f"line {len(LINES)} is damaged"),
    (SAMPLE + SAMPLE, "goes on after its end"),
    (SAMPLE.replace(LAST_EVENT, b""), "it should have"),
    (SAMPLE.replace(LAST_EVENT, LAST_EVENT * 2), "rows of events do not fit"),
    (SAMPLE.replace(LAST_EVENT, b'["x' + LAST_EVENT[2:]), "rows of events do not fit"),
    (SAMPLE.replace(LAST_EVENT, b"[1]\n"), "wrong number of values"),
    (SAMPLE.replace(LAST_EVENT, LAST_EVENT.replace(b'"act"', b"7")), "events.kind is of the wrong"),
    (SAMPLE.replace(b'"table":"chat"', b'"table":"talk"'), "no table 'talk'"),
    (SAMPLE.replace(b'"receipt"', b'"recipe"'), "columns of events"),
    (LINES[0] + bytes(archive.MAX_LINE_BYTES + 1), "line 2 is longer than 16 MiB"),
]


def test_a_bad_file_is_refused_with_its_reason_and_leaves_nothing(new_database, tmp_path):
    url, file = new_database(), tmp_path / "bad.backup"
    assert "No such file" in refuse(url, "restore", file)
    # Most are refused before the kind of database matters.
    late = [case for case in BAD_FILES if "do not fit" in case[1] or "CRC" in case[1]]
    for content, reason in BAD_FILES if url.startswith("sqlite") else late:
        file.write_bytes(content)
        assert reason in refuse(url, "restore", file)
        if url.startswith("sqlite"):
            assert not locate(url).path.exists()
        else:
            assert table_names(url) == []


def test_a_backup_that_was_unpacked_and_saved_on_windows_is_restored(tmp_path):
    file, url = tmp_path / "saved.txt", f"sqlite:///{tmp_path / 'games.db'}"
    file.write_bytes(b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n") + b"\r\n")
    succeed(url, "restore", file)
    assert ("Zoë 🌲",) in sql(url, "SELECT name FROM guests")


def test_a_folder_that_is_made_for_the_database_is_private(tmp_path):
    succeed(f"sqlite:///{tmp_path / 'new/games.db'}", "restore", FIRST_BACKUP)
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o700


@pytest.mark.slow
def test_only_an_empty_database_without_a_server_is_restored_into(new_database, tmp_path):
    url = new_database()
    with ServerThread(url):
        if not url.startswith("sqlite"):
            assert "A server is using" in refuse(url, "restore", FIRST_BACKUP)
    untouched = everything_in(url, tmp_path)
    (tmp_path / "half").write_bytes(b"".join(LINES[:-1]))
    assert "cut short" in refuse(url, "restore", tmp_path / "half")
    assert everything_in(url, tmp_path) == untouched

    succeed(url, "restore", FIRST_BACKUP)
    filled = everything_in(url, tmp_path)
    assert "is not empty (tables: 3, guests: 3)" in refuse(url, "restore", FIRST_BACKUP)
    assert everything_in(url, tmp_path) == filled


def test_no_file_is_overwritten_by_accident_or_by_a_failed_backup(restored, tmp_path):
    file = tmp_path / "games.backup"
    file.write_text("precious")
    assert "add --overwrite" in refuse(restored, "backup", file)
    assert "No such file" in refuse(restored, "backup", tmp_path / "missing/games.backup")
    if restored.startswith("sqlite"):
        own_file = locate(restored).path
        assert "the database itself" in refuse(restored, "backup", own_file, "--overwrite")
    sql(restored, "DROP TABLE chat")
    assert "Cannot use the database" in refuse(restored, "backup", file, "--overwrite")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(file, "precious")]


@pytest.mark.slow
def test_a_backup_goes_through_a_pipe_and_shows_progress_on_a_terminal(tmp_path):
    one, other = (f"sqlite:///{tmp_path / name}" for name in ("one.db", "other.db"))
    succeed(one, "restore", FIRST_BACKUP)

    terminal = {"TTY_COMPATIBLE": "1", "TERM": "xterm"}
    saved = CliRunner().invoke(app, ["backup", "-", "--database-url", one], env=terminal)
    rows = json.loads(gzip.decompress(saved.stdout_bytes).splitlines()[0])["rows"]
    assert f"{rows}/{rows}" in saved.stderr
    restore = [*COMMAND, "restore", "-", "--database-url", other]
    subprocess.run(restore, input=saved.stdout_bytes, env=clean_environment(), check=True)
    assert everything_in(other, tmp_path) == everything_in(one, tmp_path)


def test_moving_copies_everything(restored, postgres, tmp_path):
    target, before = postgres.new_database(), everything_in(restored, tmp_path)
    assert "one and the same" in refuse(restored, "move-database", "--to", restored)
    assert "Copied 3 tables and 3 guests" in succeed(restored, "move-database", "--to", target)
    assert everything_in(target, tmp_path) == everything_in(restored, tmp_path) == before
    assert "is not empty" in refuse(restored, "move-database", "--to", target)


def test_a_database_in_use_is_not_moved(restored, tmp_path):
    target = tmp_path / "target.db"
    with sole_use(locate(restored)), ServerThread(restored):
        assert "server is using" in refuse(restored, "move-database", "--to", f"sqlite:///{target}")
        assert "server is using" in refuse(restored, "restore", FIRST_BACKUP)
    assert not target.exists()


COMMANDS = [
    ("backup", "-"),
    ("verify",),
    ("list-tables",),
    ("list-guests",),
    ("delete-table", "a" * 20),
    ("delete-guest", "a" * 12),
    ("seat-links", "--public-url", "https://example.org"),
]


def test_no_command_makes_a_database(new_database, tmp_path):
    url = new_database()
    for command in [*COMMANDS, ("move-database", "--to", f"sqlite:///{tmp_path / 'target.db'}")]:
        assert "Name yours with --database-url" in refuse(url, *command)
    if url.startswith("sqlite"):
        assert list(locate(url).path.parent.iterdir()) == []
    else:
        assert table_names(url) == []


@pytest.mark.parametrize(
    ("known", "reason"), [(["0000"], "from a newer version"), (["next", "other"], "older schema")]
)
def test_no_command_touches_another_schema(restored, monkeypatch, known, reason):
    sql(restored, "UPDATE alembic_version SET version_num = 'other'")
    monkeypatch.setattr(access, "known_schemas", lambda _: known)
    for command in COMMANDS:
        assert reason in refuse(restored, *command)
    assert sql(restored, "SELECT * FROM alembic_version") == [("other",)]
