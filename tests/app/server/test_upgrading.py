"""A rolling deploy, onto the database of the last release."""

import asyncio
import contextlib
import gzip
import json
import subprocess

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from bench.postgres import find_programs, run_sql
from photosynthesis_server.platform.errors import SetupError
from photosynthesis_server.platform.storage.location import locate
from photosynthesis_server.server import upgrading
from photosynthesis_server.server.serving import bind
from tests.release.store import STORED
from tests.support.clients import refusal
from tests.support.servers import ServerProcess
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def stored(name):
    return gzip.decompress((STORED / "0001" / name).read_bytes())


@pytest.fixture
def in_use(postgres):
    """Its URL. An older server is known by its beat, so there is one for each second to come."""
    url = postgres.new_database()
    load = [find_programs() / "psql", "-X", "-v", "ON_ERROR_STOP=1", url]
    subprocess.run(load, input=stored("postgres.sql.gz"), check=True)
    beats = "SELECT n, (extract(epoch FROM now()) + n) * 1000 FROM generate_series(0, 600) n"
    run_sql(url, f"INSERT INTO processes (id, seen_at) {beats}")
    return url


def test_new_servers_look_healthy_until_the_older_has_stopped_and_then_take_over(in_use):
    table = json.loads(stored("postgres.json.gz"))["tables"]["under_way"]

    def status(server, path):
        with contextlib.suppress(httpx.TransportError):
            return server.client().http.get(server.url + path).status_code

    with contextlib.ExitStack() as running:
        servers = [ServerProcess(in_use).launch() for _ in range(2)]
        for server in servers:
            running.callback(server.stop)
        for server in servers:
            wait_for(lambda server=server: status(server, "/healthz") == 200, "a health check")
        ada = server.client(table["token"])
        assert (status(server, "/readyz"), status(server, "/")) == (503, 503)
        assert refusal(ada.view, table["id"]) == "unavailable"
        with pytest.raises(InvalidStatus):
            ada.socket(table["id"])
        assert server.sql("SELECT version_num FROM alembic_version") == [("0001",)]

        server.sql("DELETE FROM processes")
        for server in servers:
            view = ada.at(server.wait_until_ready()).view(table["id"])
            assert view["game"] == table["answers"][""]["view"]["game"]
    assert all("waiting for older servers to stop" in server.output for server in servers)
    assert sum(server.output.count("migrated the database") for server in servers) == 1


def test_if_the_older_never_stops_it_fails_with_the_steps(in_use, monkeypatch):
    monkeypatch.setattr(upgrading, "PATIENCE_SECONDS", 0)
    steps = r"Nothing was changed.*docker compose stop server.*health check to /healthz"
    with bind("127.0.0.1", 0) as listener, pytest.raises(SetupError, match=steps):
        asyncio.run(upgrading.upgrade_when_free(locate(in_use), listener))
    assert run_sql(in_use, "SELECT version_num FROM alembic_version") == [("0001",)]
