"""The server behind the real PgBouncer."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import text

from bench.postgres import free_port
from photosynthesis_server.platform.errors import SetupError
from photosynthesis_server.platform.storage import checks
from photosynthesis_server.platform.storage.database import Database
from photosynthesis_server.platform.storage.location import locate
from tests.support.clients import Party
from tests.support.servers import COMMAND, ServerProcess, ServerThread, clean_environment
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={behind}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = {mode}
default_pool_size = 30
"""


@contextlib.contextmanager
def pooled(postgres, mode):
    """The URL of an empty database, by way of the pooler."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    port = free_port()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as folder:
        # PgBouncer refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text('"postgres" ""\n')
        Path(folder, "ini").write_text(
            CONFIGURATION.format(behind=postgres.port, port=port, mode=mode)
        )
        with subprocess.Popen([program, "-q", "ini"], cwd=folder, user=user) as pooler:
            try:
                wait_for(listening, "PgBouncer to start")
                yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
            finally:
                pooler.kill()


def test_two_servers_play_through_a_pooler_in_session_mode(postgres):
    with (
        pooled(postgres, "session") as url,
        ServerProcess(f"{url}?supa=base&statement_timeout=7s") as one,
        ServerThread(url) as other,
    ):
        party = Party(one)
        with other.client().socket(party.id) as fan:
            party.play("place a1", "place a2")
            assert fan.until(lambda view: view["step"] == 2) == party.view()
        assert other.call(other.parts[Database].fetch(text("SHOW lock_timeout"))) == [("2s",)]
    assert '"event":"ignored a parameter of the database URL"' in one.output
    assert ("supa" in one.output, "statement_timeout" in one.output) == (True, False)


def test_transaction_mode_is_named_as_the_cause(postgres, monkeypatch):
    with pooled(postgres, "transaction") as url:
        # The first try meets no other client's prepared statements, and the later ones do.
        monkeypatch.setattr(checks, "HEARING_SECONDS", 0.2)
        with pytest.raises(SetupError, match="pooler in transaction mode"):
            asyncio.run(checks.check_postgres(locate(url)))
        for command in (["serve", "--port", "0"], ["serve", "--port", "0"], ["verify"]):
            done = subprocess.run(
                [*COMMAND, *command, "--database-url", url],
                env=clean_environment(),
                capture_output=True,
                text=True,
            )
            (line,) = done.stderr.splitlines()
            assert (done.returncode, "pooler in transaction mode" in line) == (1, True)
