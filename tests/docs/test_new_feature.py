"""The manual's recipe for a feature, followed in a copy of the project."""

import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.app.features.admin.support import rows_in
from tests.support.devices import link_of
from tests.support.manual import ROOT, block
from tests.support.servers import COMMAND, ServerProcess
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def copy(tmp_path, monkeypatch):
    for name in ("app", "migrations"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("static", "scripts", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    package = tmp_path / "app/photosynthesis_server"
    (package / "features/notes").mkdir()
    (package / "features/notes/__init__.py").touch()
    (package / "features/notes/feature.py").write_text(
        block("architecture.md", "python", "declare")
    )
    edit(package / "app.py", '    "guests",\n', '    "guests",\n    "notes",\n')
    creating = textwrap.indent(block("architecture.md", "python", "create_table"), "    ")
    upgrade = "def upgrade() -> None:\n"
    edit(max((tmp_path / "migrations/versions").glob("*.py")), upgrade, upgrade + creating)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "app"))
    # An edit within the same second, to the same size, would not outdate a compiled file.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return tmp_path


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_its_route_job_merge_erasure_and_backup_work(copy, new_database):
    with ServerProcess(url := new_database()) as server:
        ada, bo, cy = map(server.guest, ("Ada", "Bo", "Cy"))
        for guest, title in ((ada, "stays"), (ada, "expires"), (bo, "merged"), (cy, "erased")):
            assert guest.post("/me/notes", {"title": title}) == {"title": title}
        bo.post("/links", link_of(ada) | {"merge": True})
        cy.call("DELETE", "/me")
        server.sql("UPDATE notes SET expires_at = 0 WHERE title = 'expires'")
        wait_for(lambda: not server.sql("SELECT 1 FROM notes WHERE title = 'expires'"))
    subprocess.run([*COMMAND, "backup", copy / "a.backup", "--database-url", url], check=True)
    saved = {row["title"]: row["guest_id"] for row in rows_in(copy / "a.backup")["notes"]}
    assert saved == {"stays": ada.id, "merged": ada.id}


def test_the_import_contract_takes_it_only_in_its_place_in_the_list(copy):
    def broken():
        command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
        said = subprocess.run(command, cwd=copy, env=os.environ, capture_output=True, text=True)
        assert bool(said.returncode) == ("BROKEN" in said.stdout), said
        return bool(said.returncode)

    listing = copy / "app/photosynthesis_server/app.py"
    assert not broken()
    edit(listing, '"guests",\n    "notes",', '"notes",\n    "guests",')
    assert broken()
    edit(listing, '    "notes",\n', "")
    assert broken()
