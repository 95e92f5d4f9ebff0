import pytest

from tests.support.servers import ServerThread, TurnableClock


@pytest.fixture(scope="session")
def server(new_database):
    """One server on each kind of database, shared by the tests that leave it as it is."""
    with ServerThread(new_database()) as running:
        yield running


@pytest.fixture(scope="session")
def pair(postgres):
    """Two servers on one PostgreSQL database, with one clock."""
    url, clock = postgres.new_database(), TurnableClock()
    with ServerThread(url, clock=clock) as one, ServerThread(url, clock=clock) as other:
        yield one, other


@pytest.fixture
def own_server(new_database):
    """For a test that turns the clock by days, or counts all that is sent."""
    with ServerThread(new_database()) as running:
        yield running
