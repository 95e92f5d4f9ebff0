"""`verify` and `salvage` on files whose pages have really been overwritten."""

import contextlib
import gzip
import random
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

from photosynthesis_server.features.groups.changes import BRING_ALONG, COUNT
from tests.app.features.admin.support import (
    FIRST_BACKUP,
    attempt,
    everything_in,
    refuse,
    rows_in,
    sql,
    succeed,
)
from tests.support.clients import Party
from tests.support.games import conformance_game
from tests.support.groups import Circle
from tests.support.servers import ServerProcess, ServerThread

PAGE = 4096
FIRST_RELEASE = Path(__file__).parents[3] / "release/stored/0001/sqlite.db.gz"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A file in which `tokens`, `chat` and `events` each fill several pages."""
    folder = tmp_path_factory.mktemp("sound")
    url = f"sqlite:///{folder / 'games.db'}"
    with ServerThread(url) as server:
        circle = Circle(server)
        circle.table(*circle.guests).play(*conformance_game(2)[:12])
        parties = [Party(server).play(*conformance_game(2)[:50]) for _ in range(3)]
        for number in range(50):
            server.refill()
            parties[0].host.command(parties[0].id, "chat", text=f"{number} {'trees ' * 40}")
        guests = [server.guest(f"Guest {number}") for number in range(70)]
    return SimpleNamespace(
        content=(folder / "games.db").read_bytes(),
        rows=everything_in(url, folder),
        circle=circle,
        guests=[*circle.guests, *(guest for party in parties for guest in party.guests), *guests],
    )


class Damaged:
    def __init__(self, folder, content):
        self.folder, self.path = folder, folder / "games.db"
        self.url, self.restored = f"sqlite:///{self.path}", f"sqlite:///{folder / 'restored.db'}"
        self.path.write_bytes(content)

    def root(self, name):
        with contextlib.closing(sqlite3.connect(self.path)) as file:
            query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
            return file.execute(query, (name,)).fetchone()[0]

    def leaves(self, name):
        """The pages under a root that has only leaves, by SQLite's file format."""
        page = self.path.read_bytes()[(self.root(name) - 1) * PAGE :][:PAGE]
        assert page[0] in (2, 5), f"{name} has only one page"

        def number(at, size):
            return int.from_bytes(page[at : at + size])

        return [*(number(number(12 + 2 * n, 2), 4) for n in range(number(3, 2))), number(8, 4)]

    def rows_on(self, page):
        return int.from_bytes(self.path.read_bytes()[(page - 1) * PAGE + 3 :][:2])

    def overwrite(self, *pages, noise=False):
        with self.path.open("r+b") as file:
            for page in pages:
                file.seek((page - 1) * PAGE)
                file.write(random.Random(page).randbytes(PAGE) if noise else bytes(PAGE))

    def salvage(self):
        """The lines on what was lost, and the rows, which restore and then verify."""
        before, saved = self.path.read_bytes(), self.folder / "saved.backup"
        first, *losses, last = succeed(self.url, "salvage", saved).splitlines()
        assert (first.startswith("Saved"), "`restore`" in last) == (True, True)
        assert self.path.read_bytes() == before
        succeed(self.restored, "restore", saved)
        assert "none damaged" in succeed(self.restored, "verify")
        return losses, rows_in(saved)


@pytest.fixture
def file(tmp_path, sound):
    return Damaged(tmp_path, sound.content)


def differing(rows, sound):
    """Salvaging rebuilds the lists, which raises a group's versions and queues its upkeep."""
    upkeep = COUNT, BRING_ALONG

    def plain(found):
        return found | {
            "groups": [row | {"version": 0, "standings_version": 0} for row in found["groups"]],
            "outbox": [row for row in found["outbox"] if row["channel"] not in upkeep],
        }

    saved, before = plain(rows), plain(sound.rows)
    return {name for name in before if saved[name] != before[name]}


def test_a_small_file_with_a_bad_page_keeps_all_its_other_rows(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    succeed(url, "restore", FIRST_BACKUP)
    before, file = (
        everything_in(url, tmp_path),
        Damaged(tmp_path, (tmp_path / "games.db").read_bytes()),
    )
    file.overwrite(file.root("chat"))
    assert "damaged in `chat`" in refuse(url, "verify")
    losses, rows = file.salvage()
    assert losses == [f"`chat`: {len(before['chat'])} of its rows could not be read."]
    assert rows == before | {"chat": []}


@pytest.mark.slow
def test_a_bad_page_of_chat_is_found_and_costs_only_its_own_lines(file, sound):
    page = file.leaves("chat")[1]
    lost = file.rows_on(page)
    file.overwrite(page)
    assert refuse(file.url, "verify") == (
        "The database is damaged in `chat`.\n"
        "`photosynthesis salvage` saves what can still be read.\n"
    )
    assert "`photosynthesis salvage`" in refuse(file.url, "backup", file.folder)
    losses, rows = file.salvage()
    assert losses == [f"`chat`: {lost} of its rows could not be read."]
    assert (differing(rows, sound), len(rows["chat"])) == ({"chat"}, 50 - lost)
    assert all(row in sound.rows["chat"] for row in rows["chat"])


@pytest.mark.slow
def test_a_bad_page_of_tokens_signs_nobody_out(file, sound):
    page = file.leaves("tokens")[0]
    count = file.rows_on(page)
    file.overwrite(page, noise=True)
    assert "damaged in `tokens`" in refuse(file.url, "verify")
    (loss,), rows = file.salvage()
    assert loss.startswith(f"`tokens`: {count} of its rows had to be made again.")
    assert differing(rows, sound) == {"tokens"}
    with ServerThread(file.restored) as server:
        for guest in sound.guests:
            assert server.client(guest.token).get("/me")["id"] == guest.id


@pytest.mark.slow
def test_a_bad_page_of_events_takes_its_games_back_and_names_them(file, sound):
    def logs(rows):
        events = sorted(rows["events"], key=lambda row: row["version"])
        return {
            t["id"]: [e for e in events if e["table_id"] == t["id"]] for t in sound.rows["tables"]
        }

    file.overwrite(file.leaves("events")[1])
    assert "damaged in `events`" in refuse(file.url, "verify")
    losses, rows = file.salvage()
    before, after = logs(sound.rows), logs(rows)
    shorter = {table for table in before if after[table] != before[table]}
    assert 1 <= len(shorter) < len(before)
    for table in shorter:
        assert after[table] == before[table][: len(after[table])]
        (line,) = (line for line in losses if line.startswith(table))
        assert ("anything later is lost" if after[table] else "this table is lost") in line


@pytest.mark.slow
@pytest.mark.parametrize("with_indexes", [False, True])
def test_lost_guests_tables_and_groups_take_nothing_with_them(file, sound, with_indexes):
    names = ["guests", "tables", "groups"]
    indexes = [f"sqlite_autoindex_{name}_1" for name in names] + ["sqlite_autoindex_tables_2"]
    file.overwrite(*[file.root(name) for name in names + indexes * with_indexes])
    losses, rows = file.salvage()
    assert differing(rows, sound) <= set(names)
    assert (rows["tables"] == sound.rows["tables"]) != with_indexes
    assert sum("had to be made again" in line for line in losses) == 3
    with ServerThread(file.restored) as server:
        ada = server.client(sound.circle.admin.token)
        assert ada.get("/me")["name"] == "Ada"
        assert [each["name"] for each in ada.get(sound.circle.path)["members"]] == ["Ada", "Bo"]
        assert server.client(sound.guests[-1].token).get("/me")["name"] == "?"


@pytest.mark.slow
def test_a_group_whose_members_are_made_again_has_an_admin(file):
    file.overwrite(file.root("group_members"))
    _, rows = file.salvage()
    assert sorted(row["admin"] for row in rows["group_members"]) == [False, True]


@pytest.mark.slow
def test_a_bad_index_is_found_and_costs_nothing(file, sound):
    file.overwrite(file.root("sqlite_autoindex_guests_1"))
    assert "damaged in `guests`" in refuse(file.url, "verify")
    losses, rows = file.salvage()
    assert (losses, differing(rows, sound)) == (["No row is missing."], set())


@pytest.mark.slow
@pytest.mark.parametrize("value", ["CAST(x'ff' AS TEXT)", "x'00'"])
def test_a_value_that_no_backup_could_hold_costs_its_row(file, value):
    sql(file.url, f"UPDATE chat SET text = {value} WHERE number = 7")
    assert "damaged in `chat`" in refuse(file.url, "verify")
    assert file.salvage()[0] == ["`chat`: 1 of its rows could not be read."]


@pytest.mark.slow
def test_rows_that_a_restore_would_refuse_are_found(file, sound):
    with contextlib.closing(sqlite3.connect(file.path)) as connection, connection:
        connection.execute("DELETE FROM guests WHERE id = ?", (sound.guests[-1].id,))
    assert "`tokens` refers to rows that `guests` lacks." in refuse(file.url, "verify")
    assert file.salvage()[0] == ["`tokens`: 1 of its rows belonged to what is lost."]


@pytest.mark.slow
def test_a_file_that_is_cut_short(tmp_path, sound):
    file = Damaged(tmp_path, sound.content[: -2 * PAGE - 100])
    assert "`photosynthesis salvage`" in refuse(file.url, "verify")
    _, rows = file.salvage()
    assert len(rows["tables"]) == len(sound.rows["tables"])


@pytest.mark.slow
def test_a_file_of_the_first_release(tmp_path):
    file = Damaged(tmp_path, gzip.decompress(FIRST_RELEASE.read_bytes()))
    ((events,),) = sql(file.url, "SELECT count(*) FROM events")
    file.overwrite(file.root("chat"))
    (loss,), rows = file.salvage()
    assert (loss.startswith("`chat`"), len(rows["events"])) == (True, events)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_whichever_pages_are_bad_it_is_found_and_what_is_saved_verifies(file, sound, seed):
    later = range(file.root("guests"), len(sound.content) // PAGE + 1)
    pages = [n for n in later if b"CREATE " not in sound.content[(n - 1) * PAGE : n * PAGE]]
    file.overwrite(*random.Random(seed).sample(pages, 4), noise=seed % 2)
    assert "none damaged" not in refuse(file.url, "verify")
    losses, rows = file.salvage()
    assert losses != ["No row is missing."] or differing(rows, sound) == set()


@pytest.mark.slow
def test_what_cannot_be_salvaged_is_refused_and_leaves_no_file(file):
    saved = file.folder / "saved.backup"
    file.overwrite(1)
    assert "Restore a backup" in refuse(file.url, "salvage", saved)
    assert "There is no database" in refuse(file.restored, "salvage", saved)
    assert "Only an SQLite file" in refuse("postgresql://localhost/games", "salvage", saved)
    assert "is the database itself" in refuse(file.url, "salvage", file.path, "--overwrite")
    assert not [*file.folder.glob("*backup*")]


@pytest.mark.slow
def test_a_running_server_must_be_stopped_and_its_last_writes_are_saved(tmp_path):
    url, saved = f"sqlite:///{tmp_path / 'games.db'}", tmp_path / "saved.backup"
    with ServerProcess(url) as server:
        guest = server.guest()
        assert "Another server is using" in refuse(url, "salvage", saved)
        server.kill()
    assert (tmp_path / "games.db-wal").stat().st_size > 0
    assert "No row is missing." in succeed(url, "salvage", saved)
    assert [row["id"] for row in rows_in(saved)["guests"]] == [guest.id]


@pytest.mark.slow
def test_a_bad_page_in_postgresql_is_found(postgres):
    first, second = postgres.new_database(), postgres.new_database()
    succeed(first, "restore", FIRST_BACKUP)
    original, copy = (url.rpartition("/")[2] for url in (first, second))
    # A copy of its files has no page in PostgreSQL's memory yet.
    maintenance = postgres.new_database()
    sql(maintenance, f"DROP DATABASE {copy}")
    sql(maintenance, f"CREATE DATABASE {copy} TEMPLATE {original} STRATEGY FILE_COPY")
    where = "SELECT current_setting('data_directory'), pg_relation_filepath('chat')"
    Path(*sql(second, where)[0]).write_bytes(b"\xff" * 8192)
    assert attempt(second, "verify") == (1, "The database is damaged in `chat`.\n")
