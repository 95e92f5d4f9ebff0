import pytest

from tests.support.push import PushService
from tests.support.servers import ServerThread


@pytest.fixture(scope="session")
def server(new_database):
    """Not the one that other folders share, since these tests let days pass."""
    with ServerThread(new_database()) as running:
        yield running


@pytest.fixture
def service(server):
    with PushService() as stand_in:
        yield stand_in.serve(server)
        server.sql("DELETE FROM push_subscriptions")
