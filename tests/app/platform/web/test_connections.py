"""What proxies and other sites' cookies do to a connection."""

import asyncio

import pytest

from photosynthesis_server.platform.config.settings import Settings
from photosynthesis_server.server.serving import uvicorn_config
from tests.support.clients import Party, Socket
from tests.support.servers import ServerProcess


def client_seen(trusted, peer):
    """Whom the application takes for the sender of a request that `peer` has forwarded."""
    scope = {"type": "http", "client": (peer, 1), "headers": [(b"x-forwarded-for", b"192.0.2.7")]}

    async def app(scope, receive, send):
        pass

    config = uvicorn_config(lambda: app, Settings(trusted_proxies=trusted))
    config.load()
    asyncio.run(config.loaded_app(scope, None, None))
    return scope["client"][0]


@pytest.mark.parametrize(
    ("trusted", "peer", "believed"),
    [
        ("127.0.0.1", "::ffff:127.0.0.1", True),
        ("10.0.0.0/8, ::1", "::ffff:10.1.2.3", True),
        ("::ffff:127.0.0.1", "127.0.0.1", True),
        ("*", "::ffff:10.1.2.3", True),
        ("127.0.0.1", "::ffff:127.0.0.2", False),
        ("", "127.0.0.1", False),
    ],
)
def test_a_trusted_proxy_is_known_in_either_notation(trusted, peer, believed):
    assert client_seen(trusted, peer) == ("192.0.2.7" if believed else peer)


def test_an_idle_connection_outlasts_the_ten_minutes_of_the_most_patient_proxies():
    assert uvicorn_config(lambda: None, Settings()).timeout_keep_alive > 600


@pytest.fixture(scope="module")
def process(tmp_path_factory):
    with ServerProcess(f"sqlite:///{tmp_path_factory.mktemp('process') / 'games.db'}") as server:
        yield server


@pytest.mark.slow
@pytest.mark.parametrize("crumbs", [1, 200])
def test_a_socket_takes_as_many_foreign_cookies_as_a_request(process, crumbs):
    party = Party(process)
    foreign = [("cookie", f"other{n}={'x' * (24_000 // crumbs)}") for n in range(crumbs)]
    address = f"{process.url.replace('http', 'ws')}/api/v1/tables/{party.id}/socket"
    with Socket(
        address, [("cookie", f"photosynthesis_guest={party.host.token}"), *foreign]
    ) as socket:
        assert socket.receive()["guest"] == party.host.id
