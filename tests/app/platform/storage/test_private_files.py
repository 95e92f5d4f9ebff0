"""No file with players' data can be read by another user of the machine."""

import gzip
import os
import stat
from pathlib import Path

import pytest

from photosynthesis_server.platform.storage.migrate import known_schemas
from photosynthesis_server.platform.storage.private_files import make_private
from tests.app.features.admin.support import FIRST_BACKUP, succeed
from tests.support.servers import ServerProcess

FIRST_RELEASE = Path(__file__).parents[3] / "release/stored/0001/sqlite.db.gz"


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


def private(name, *endings):
    return {name + ending: 0o600 for ending in ("", *endings)}


@pytest.mark.slow
def test_a_new_servers_files(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path / 'games.db'}") as server:
        server.guest()
        assert private("games.db", "-wal", "-shm", ".lock").items() <= modes(tmp_path).items()


@pytest.mark.slow
def test_an_earlier_releases_files_and_the_copy_before_its_upgrade(tmp_path):
    name, left = "games [1].db", ("-wal", "-shm", ".lock", ".before-0001")
    (tmp_path / name).write_bytes(gzip.decompress(FIRST_RELEASE.read_bytes()))
    for other in (*(name + ending for ending in left), "notes.txt"):
        (tmp_path / other).touch()
    with ServerProcess(f"sqlite:///{tmp_path / name}"):
        expected = private(name, *left, f".before-{known_schemas()[0]}") | {"notes.txt": 0o666}
        assert expected.items() <= modes(tmp_path).items()


def test_what_the_commands_make(tmp_path):
    first, second = (f"sqlite:///{tmp_path / name}" for name in ("first.db", "second.db"))
    (tmp_path / "first.db").touch()
    succeed(first, "restore", FIRST_BACKUP)
    succeed(first, "move-database", "--to", second)
    succeed(second, "backup", tmp_path / "saved")
    assert {"first.db", "second.db", "saved"} <= modes(tmp_path).keys()
    assert set(modes(tmp_path).values()) == {0o600}


def test_side_files_lie_beside_a_links_target(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    for name in ("real.db", "real.db-wal"):
        (disk / name).touch()
    (tmp_path / "games.db").symlink_to(disk / "real.db")
    make_private(tmp_path / "games.db")
    assert modes(disk) == private("real.db", "-wal")
