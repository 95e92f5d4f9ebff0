import pytest

from tests.app.features.admin.support import FIRST_BACKUP, succeed
from tests.support.servers import ServerThread


@pytest.fixture
def own_server(new_database):
    with ServerThread(new_database()) as running:
        yield running


@pytest.fixture
def restored(new_database):
    """The URL of a database with the sample backup in it."""
    url = new_database()
    succeed(url, "restore", FIRST_BACKUP)
    return url
