import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bench.postgres import run_sql
from photosynthesis_server.platform.config.paths import MIGRATIONS
from photosynthesis_server.platform.errors import SetupError
from photosynthesis_server.platform.storage import schema
from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.platform.storage.liveness import Liveness
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.platform.storage.migrate import migrate
from tests.support.clients import Party
from tests.support.servers import ServerThread


def run_migrations(url, *scripts):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate(locate(url), *scripts)).result()


@pytest.fixture
def next_release(tmp_path):
    """This release's migrations, and one more."""
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    head = ScriptDirectory(str(MIGRATIONS)).get_current_head()
    (scripts / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {head!r}\n"
        "def upgrade(): op.execute('ALTER TABLE guests ADD COLUMN hat TEXT')"
    )
    return scripts


def test_the_migrations_make_the_schema_that_the_code_uses(server):
    async def differences():
        async with server.parts[Database].connection() as connection:
            return await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
            )

    assert server.call(differences()) == []


def test_older_code_refuses_a_newer_schema(new_database, next_release):
    url = new_database()
    run_migrations(url, next_release)
    with pytest.raises(SetupError, match="schema next, from a newer version"):
        run_migrations(url)


def test_an_sqlite_file_is_copied_before_it_is_migrated(tmp_path, next_release):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    with ServerThread(url) as server:
        party = Party(server).play("place a1")
        before = party.view()
    run_migrations(url, next_release)
    with ServerThread(f"{url}.before-next") as earlier:
        assert party.host.at(earlier).view(party.id) == before


def test_an_upgrade_waits_until_every_older_process_has_stopped(postgres, next_release):
    url = postgres.new_database()
    with ServerThread(url) as older:
        older.call(older.parts[Liveness].beat())
        with pytest.raises(SetupError, match="Stop every process"):
            run_migrations(url, next_release)
    run_migrations(url, next_release)
    assert run_sql(url, "SELECT hat FROM guests") == []


def test_a_database_that_cannot_serve_is_refused_with_the_cause(postgres):
    latin, shared = (
        postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"),
        postgres.new_database(),
    )
    run_sql(shared, "CREATE TABLE events (x int)")
    for url, cause in (
        (latin, "encoding LATIN1"),
        (shared, 'table "events" of another program'),
        (postgres.url("missing"), 'database "missing" does not exist'),
        (postgres.url() + "?sslmode=require", "SSL"),
        (postgres.url() + "?sslmode=sometimes", "sslmode"),
    ):
        with pytest.raises(SetupError, match=cause):
            run_migrations(url)
