import asyncio
import os
import sqlite3
import ssl
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
import trustme
from sqlalchemy import text

from bench.postgres import Cluster, run_sql
from photosynthesis_server.platform.errors import SetupError
from photosynthesis_server.platform.storage.database import Database, connect_postgres
from photosynthesis_server.platform.storage.location import locate
from tests.support.databases import opened

TLS = {"sslmode": "require"}


@pytest.mark.parametrize(
    ("written", "places", "rest"),
    [
        ("postgres://ada:pw@db:5432/x", "db:5432", {"user": "ada", "password": "pw"}),
        (' "PostgreSQL+asyncpg://db/x"\n', "db", {}),
        ("postgresql://:p%40ss%2Fw#rd@db/x", "db", {"password": "p@ss/w#rd"}),
        ("postgresql://:a?b=c@db/x?ssl=true", "db", {"password": "a?b=c", "sslmode": "require"}),
        ("postgresql://:pa?x=1&ss@db/x", "db", {"password": "pa?x=1&ss"}),
        ("postgresql+asyncpg://db?ssl=require&database=x", "db", TLS),
        ("postgresql://db/x?sslmode=verify-full&ssl=true", "db", {"sslmode": "verify-full"}),
        ("postgresql://db/x?requiressl=0&sslmode=verify-full", "db", {"sslmode": "verify-full"}),
        ("postgresql://db/x?options=-c+a=b", "db", {"options": "-c a=b"}),
        ("postgresql://[::1]/x?sslmode=require&channel_binding=require", "::1", TLS),
        ("postgresql://db/x?user=ada@corp", "db", {"user": "ada@corp"}),
        ("postgresql://one,two:5433/x", "one:5432,two:5433", {}),
        ("postgresql://db/x?keepalives=1&supa=base&sslmode=require&pgbouncer=true", "db", TLS),
        ("\ufeffpostgresql://db/x?SSLMode=require\r\n", "db", TLS),
        ("postgresql:///x?hostaddr=10.0.0.2", "10.0.0.2", {}),
        (r"host=db dbname=x password='it\'s #1'", "db", {"password": "it's #1"}),
        ("postgresql:///x?host=/run/postgresql", "/run/postgresql", {}),
    ],
)
def test_postgres_urls_are_read_as_libpq_reads_them(written, places, rest):
    location = locate(written)
    assert str(location) == f"PostgreSQL at {places}/x"
    assert dict(parse_qsl(urlsplit(location.dsn).query)) == {"dbname": "x", **rest}


def test_sqlite_urls_are_relative_absolute_or_at_home():
    assert locate("sqlite:///games.db").path == Path("games.db").resolve()
    assert locate("sqlite:////srv/my games.db").path == Path("/srv/my games.db")
    assert locate("sqlite:///~/games.db").path == Path.home().resolve() / "games.db"


@pytest.mark.parametrize(
    "written",
    ["games.db", "mysql://db/x", "sqlite://", "sqlite:///:memory:"],
)
def test_other_urls_are_refused_with_an_example(written):
    with pytest.raises(SetupError, match="sqlite:///file"):
        locate(written)


def test_a_location_never_shows_its_password():
    location = locate("postgres://ada:hunter2@db/games?password=hunter2")
    assert str(location) == "PostgreSQL at db/games"
    assert "hunter2" not in repr(location)
    assert str(locate("host=db dbname=games password=hunter2")) == "PostgreSQL at db/games"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("postgres://ada:hunter2@db:port/x", "cannot be read"),
        ("postgres://ada:a@hunter2@db/x", "write @ as %40"),
        ("postgres://ada:1/hunter2@db/x", "/ as %2F"),
        ("postgres://ada:hunter2 b@db/x", "a space as %20"),
        (
            "postgres://ada:hunter2@db/x?require_auth=scram-sha-256",
            "'require_auth' is not supported",
        ),
        ("postgres://ada:hunter2@db/x?sslmod=require", "'sslmod' is not supported"),
        ("postgres://ada:hunter2@db/x?hostaddr=10.0.0.2", "'hostaddr' is not supported"),
        (
            "postgres://ada:hunter2@db/x?sslrootcert=system&sslmode=require",
            "needs sslmode=verify-full",
        ),
        ("postgres://ada:hunter2@db/x?connect_timeout=soon", "connect_timeout must be"),
        ("host=db password='hunter2", "cannot be read"),
    ],
)
def test_what_is_refused_is_named(written, cause):
    with pytest.raises(SetupError, match=cause) as refused:
        locate(written)
    assert "hunter2" not in str(refused.value)


def ask(url, query):
    async def once():
        connection = await connect_postgres(locate(url), "test")
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    return asyncio.run(once())


def test_settings_reach_the_server_and_a_providers_own_parameters_do_not(postgres):
    url = f"{postgres.url()}?supa=base-pooler.x&pgbouncer=true&keepalives=1&search_path=a,b"
    assert ask(url, "SHOW search_path") == "a,b"
    assert ask(f"{url}&lock_timeout=0", "SHOW lock_timeout") == "2s"
    assert ask(f"{url}&options=-c%20work_mem%3D5MB", "SHOW work_mem") == "5MB"
    assert ask(f"host=127.0.0.1 port={postgres.port} user=postgres", "SELECT user") == "postgres"


@pytest.mark.slow
@pytest.mark.usefixtures("postgres")
def test_a_providers_url_with_an_odd_password_and_the_systems_roots(tmp_path, monkeypatch):
    authority, password = trustme.CA(), "a?b=c@d/e#f"
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    with Cluster() as cluster:
        run_sql(cluster.url(), f"CREATE ROLE ada LOGIN PASSWORD '{password}'")
        data = Path(run_sql(cluster.url(), "SHOW data_directory")[0][0])
        pem = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
        for name in ("server.crt", "server.key"):
            pem.write_to_path(data / name)
            (data / name).chmod(0o600)
            os.chown(data / name, data.stat().st_uid, -1)
        run_sql(cluster.url(), "ALTER SYSTEM SET ssl = on")
        (data / "pg_hba.conf").write_text("hostssl all ada 127.0.0.1/32 scram-sha-256\n")
        cluster.stop()
        cluster.start()

        escaped = quote(password, safe="")
        url = f"postgres://ada:{escaped}@127.0.0.1:{cluster.port}/postgres?sslrootcert=system"
        with pytest.raises(ssl.SSLCertVerificationError):
            ask(url, "SELECT user")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
        assert ask(url, "SELECT user") == "ada"


def test_an_sqlite_without_returning_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(SetupError, match=r"SQLite 3\.34\.1, and 3\.35 or newer"):
        Database(locate(f"sqlite:///{tmp_path / 'games.db'}"))


def test_sqlite_commits_are_flushed_through_the_drives_cache(tmp_path):
    async def pragmas():
        async with opened(f"sqlite:///{tmp_path / 'games.db'}") as database:
            return [
                (await database.fetch(text(f"PRAGMA {name}")))[0][0]
                for name in ("fullfsync", "synchronous")
            ]

    assert asyncio.run(pragmas()) == [1, 2]


def test_sslmode_reaches_the_driver(postgres):
    """The cluster has no certificate, so insisting on TLS must fail."""

    async def connect(mode):
        url = postgres.url().replace("postgresql", "postgres", 1)
        await (await connect_postgres(locate(f"{url}?sslmode={mode}"), "test")).close()

    asyncio.run(connect("disable"))
    with pytest.raises(ConnectionError, match="SSL"):
        asyncio.run(connect("require"))
