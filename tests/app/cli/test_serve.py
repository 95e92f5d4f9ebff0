import contextlib
import re
import socket
import subprocess

import httpx
import psutil
import pytest

from bench.postgres import free_port
from photosynthesis_server.platform.config.settings import load_settings
from photosynthesis_server.platform.errors import SetupError
from photosynthesis_server.server import serving
from tests.support.clients import Party
from tests.support.servers import COMMAND, ServerProcess, clean_environment
from tests.support.waiting import PATIENCE, wait_for


def failure(*flags):
    """The one line with which the server declines to start."""
    done = subprocess.run(
        [*COMMAND, "serve", *flags], env=clean_environment(), capture_output=True, text=True
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return line


@pytest.fixture
def serve_here(monkeypatch):
    """For refusals, which need no process of their own. Logging stays as pytest has it."""
    monkeypatch.setattr(serving.logs, "configure", lambda *_: None)
    return lambda **flags: serving.serve(
        load_settings(port=0, **flags), lambda _: pytest.fail("the server started")
    )


@pytest.mark.slow
def test_with_no_database_url_it_names_its_file_and_keeps_other_servers_off(tmp_path, serve_here):
    folders = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "PHOTOSYNTHESIS_PORT": "0"}
    with subprocess.Popen(
        [*COMMAND, "serve"], env=clean_environment(**folders), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            lines = [server.stdout.readline() for _ in range(3)]
            (file,) = tmp_path.rglob("photosynthesis.db")
            with pytest.raises(SetupError, match="Another server is using"):
                serve_here(database_url=f"sqlite:///{file}")
        finally:
            server.terminate()
    assert re.fullmatch(r"Photosynthesis is running at http://localhost:[1-9]\d+\n", lines[0])
    assert lines[2] == f"Games are stored in {file}\n"


def test_several_workers_on_sqlite_are_refused(tmp_path, serve_here):
    with pytest.raises(SetupError, match="Several workers need PostgreSQL"):
        serve_here(database_url=f"sqlite:///{tmp_path / 'games.db'}", workers=2)


@pytest.mark.slow
def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert (
            failure("--port", str(port))
            == f"Error: Port {port} is in use. Choose another with --port."
        )


@pytest.mark.slow
def test_a_database_that_is_not_there_gets_one_line_without_its_password():
    line = failure(
        "--port", "0", "--database-url", f"postgres://ada:hunter2@127.0.0.1:{free_port()}/x"
    )
    assert line.startswith("Error: Cannot use the database (PostgreSQL at 127.0.0.1:")
    assert "hunter2" not in line


@pytest.mark.slow
def test_servers_that_start_together_migrate_once_and_workers_share_tables(postgres):
    url = postgres.new_database()
    servers = [
        ServerProcess(url, "--workers", "2", "--metrics-token", "m").launch(),
        ServerProcess(url).launch(),
    ]
    try:
        workers, replica = (server.wait_until_ready() for server in servers)
        party = Party(workers)
        with replica.client().socket(party.id) as fan:
            party.play("place a1", "place a2")
            assert fan.until(lambda view: view["step"] == 2) == party.view()
        metrics = party.host.http.get(f"{workers.url}/metrics", headers=workers.client("m").headers)
        assert "photosynthesis_events_total 4.0" in metrics.text
    finally:
        for server in servers:
            server.stop()
    assert sum(server.output.count("migrated the database") for server in servers) == 1


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_dead_workers_leave_the_gauges_and_one_that_cannot_start_is_a_failure(postgres):
    url = postgres.new_database()
    with ServerProcess(url, "--workers", "2", "--metrics-token", "m") as server:

        def sockets_are(number):
            with contextlib.suppress(httpx.TransportError):
                scraped = httpx.get(
                    f"{server.url}/metrics", headers=server.client("m").headers, trust_env=False
                )
                return f"photosynthesis_sockets {number}.0" in scraped.text

        with server.client().socket(Party(server).id) as fan:
            fan.receive()
            wait_for(lambda: sockets_are(1), "the socket to be counted")
            for worker in workers_of(server):
                worker.kill()
            wait_for(lambda: sockets_are(0), "the dead worker's socket to be forgotten")

        server.sql("DROP TABLE site_values")
        workers_of(server)[0].kill()
        assert server.process.wait(PATIENCE) == 1
    assert "Error: A worker could not be started" in server.output
